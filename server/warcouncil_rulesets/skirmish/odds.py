"""Sampled odds: the autopilot plays both sides, from fixed seeds, for a fixed amount of work."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any

from warcouncil_rules import SIDES, Number, Ruleset, Side
from warcouncil_rules.odds import (
    Advantage,
    Estimate,
    Odds,
    SampleDice,
    SilentLog,
    estimates_from,
    margin,
    tally,
)
from warcouncil_rules.wording import counted, number

from .autopilot import Sighting, plan
from .combat import fight_round
from .orders import Answers, menus
from .panels import reach, strength
from .profile import Baseline
from .state import Battlefield, FieldedArmy
from .strikes import to_hit

# The sample depends on the work done, never on the clock. See `_effort` for the unit.
_WORK = 10_000
_WORK_PER_ARMY = 1800
_MAX_BATTLES = 1000
_BUDGETS_IN_ALL = 4
"""For the battle as it stands and with either advantage, which may last much longer."""


def forecast(rules: Ruleset[Any, Any, Battlefield], state: Battlefield) -> Odds:
    samples = _sample([state, *(_with_advantage(state, side) for side in SIDES)])
    even, *favoured = (tally(rules, endings) for endings in samples)
    note = f"From {counted(even.battles, 'battle')} with the autopilot on both sides."
    if any(ending.verdict is None for endings in samples for ending in endings):
        note += " Those too long to play to the end count as won by nobody."
    return Odds(
        exact=False,
        margin=margin(even.battles),
        note=note,
        strength={side: strength(state.of(side)) for side in SIDES},
        victory=even.victory,
        advantage={
            side: Advantage(label="+1 attack for every army", victory=each.victory)
            for side, each in zip(SIDES, favoured, strict=True)
        },
        mean_losses=even.mean_losses,
        armies={army.label: _key_figures(state, army) for army in state.armies if army.on_field},
    )


def estimates(state: Battlefield) -> Iterator[Estimate]:
    budget = _WORK + _WORK_PER_ARMY * len(state.armies)
    return estimates_from(_play_within(budget, state, Random(seed))[0].verdict for seed in count())


def _sample(fields: list[Battlefield]) -> list[list[Battlefield]]:
    """The endings of each. All play the same seeds, so that they do not differ by luck."""
    budget = _WORK + _WORK_PER_ARMY * len(fields[0].armies)
    samples: list[list[Battlefield]] = [[] for _ in fields]
    spent = [0] * len(fields)
    for seed in range(_MAX_BATTLES):
        for index, state in enumerate(fields):
            ending, work = _play_within(budget, state, Random(seed))
            samples[index].append(ending)
            spent[index] += work
        if spent[0] >= budget or sum(spent) >= _BUDGETS_IN_ALL * budget:
            break
    return samples


def _play_within(budget: int, state: Battlefield, random: Random) -> tuple[Battlefield, int]:
    """Where the battle ended or the budget ran out, and the work that it took."""
    work = 0
    for after in rehearse(state, random):
        work += _effort(state, after)
        state = after
        if work >= budget:
            break
    return state, work


def _effort(before: Battlefield, after: Battlefield) -> int:
    """What a round cost: 3 for each army, and more for one whose conditions must be redone."""
    return sum(
        3 if new.troops is old.troops else 3 + round(2 * len(new.troops.effects) ** 1.4)
        for old, new in zip(before.armies, after.armies, strict=True)
    )


def rehearse(state: Battlefield, random: Random) -> Iterator[Battlefield]:
    """Each round of the very battle that `play_out` plays, in a tenth of the time.

    It hands the autopilot its figures directly, where `play_out` words every question and panel.
    """
    dice = SampleDice(random)
    log = SilentLog(dice, state.round)
    tables = state.setup.options.tables
    hidden = {side: [x.id for x in state.armies if not x.known_to(side)] for side in SIDES}
    while state.verdict is None:
        plain = {army.id: _sighting(army) for army in state.armies if army.fighting}
        answers: dict[str, Answers] = {}
        for side in SIDES:
            seen = plain
            for name in hidden[side]:
                if name in plain:
                    seen = seen | {name: Sighting.of_hidden(plain[name].hp, plain[name].standing)}
            answers |= plan(menus(state, side), seen, tables, random)
        state = fight_round(state, answers, dice, log)
        yield state


def _sighting(army: FieldedArmy) -> Sighting:
    statistics, standing = army.statistics, army.standing
    profile = statistics.profile
    actions = profile.actions(standing)
    attack, damage, ac = statistics.as_shown
    abilities = _reaches(profile.baseline, actions) if profile.abilities else {}
    attacks = profile.attacks(actions)
    return Sighting(army.hp, standing, actions, attacks, attack, damage, ac, abilities)


@lru_cache(maxsize=4096)
def _reaches(baseline: Baseline, actions: int) -> dict[str, tuple[str, int]]:
    return {name: reach(ability, actions) for name, ability in baseline.abilities.items()}


def _with_advantage(state: Battlefield, side: Side) -> Battlefield:
    def keener(army: FieldedArmy) -> FieldedArmy:
        return army.with_troops(
            block=army.block.model_copy(update={"attack": army.block.attack + 1})
        )

    return replace(state, armies=tuple(keener(a) if a.side == side else a for a in state.armies))


def _key_figures(state: Battlefield, army: FieldedArmy) -> dict[str, Number]:
    statistics, target = army.statistics, state.first_enemy(army)
    return {
        "actions": army.actions,
        "success": number(to_hit(statistics, target.statistics).value) if target else 0,
        "ac": number(statistics.melee_ac.value),
        "speed": number(army.profile.speed.value) if army.hp else 0,
        "leadership": number(statistics.leadership.value),
    }
