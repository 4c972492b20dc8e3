"""The GM's last word on a named soldier's fate."""

from dataclasses import replace

from warcouncil_rules import Dice, Log, Side, invalid
from warcouncil_rules.models import choose

from .death_contest import DeathContest
from .models import Overrule
from .state import Engagement, roll_call


def with_fates(state: Engagement) -> dict[str, tuple[Side, int]]:
    """The part of the roll call whose Death Contest is over."""
    places = roll_call(state.setup).items()
    return {name: place for name, place in places if state.results[place[0]].soldiers}


def overrule(state: Engagement, action: Overrule, dice: Dice, log: Log) -> Engagement:
    places = with_fates(state)
    try:
        side, index = places[choose(action.soldier, places, "soldier")]
    except ValueError as error:
        raise invalid("action.soldier", str(error)) from None
    result = state.results[side]
    soldiers = list(result.soldiers)
    before = soldiers[index]
    if before.fate is action.fate:
        raise invalid("action.fate", f"{before.name} is already {before.fate}")
    reasons = [action.reason] if action.reason else []
    after = replace(before, fate=action.fate, overruled=True)
    after = soldiers[index] = DeathContest(state, side, dice, log).check_rank(after, reasons)
    text = f"{log.actor} overrules: {after.name} is {after.fate}, not {before.fate}"
    if after.promoted != before.promoted:
        text += f", and {'rises' if after.promoted else 'does not rise'} in rank"
    log.say("gm", f"{text}.", side, reasons)
    return state.with_result(side, replace(result, soldiers=tuple(soldiers)))
