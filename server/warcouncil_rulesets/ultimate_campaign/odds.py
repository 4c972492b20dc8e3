"""The odds without tactics: exact for a plain duel, and otherwise sampled from a fixed seed.

Tactics can turn a battle round, so a note says how the autopilot fares with them.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from math import ceil
from random import Random

from warcouncil_rules import SIDES, Side
from warcouncil_rules.odds import (
    Advantage,
    Estimate,
    Odds,
    PairedSample,
    SampleDice,
    SilentLog,
    estimates_from,
    margin,
)

from . import autopilot, duel, play
from .profile import total
from .revision import revise
from .state import Army, Battle, Battlefield

_ASSUMED = "Armies keep the standard tactic and strategy, and give no orders."
_FINE, _FAIR = 0.01, 0.02
_ONE_ESTIMATE, _BRIEF_WORK, _MOST_WORK = 40_000, 100_000, 700_000
"""In phases fought by one army, so that a sample never depends on the clock. Past brief work a fair
margin will do."""
_PILOTED_ARMIES, _PILOTED_WORK = 8, 3_500
_FEWEST_PILOTED, _MOST_PILOTED = 25, 200


def estimates(state: Battlefield) -> Iterator[Estimate]:
    battle = _without_tactics(state)
    if duel.applies(battle):
        return iter([Estimate(duel.forecast(battle).victory)])
    return estimates_from(_played(battle, _ONE_ESTIMATE)[0].verdict for _ in count())


def _without_tactics(state: Battlefield) -> Battle:
    dice = SampleDice(Random(0))
    log = SilentLog(dice, state.round)
    options = state.setup.options.model_copy(update={"tactics": False})
    return revise(state, replace(state.setup, options=options), log).seen.played_with(dice, log)


def _played(
    start: Battle, most_work: int, pilot: Callable[[Battle], play.Choices] | None = None
) -> tuple[Battle, int]:
    """To its end, or as far as the work goes, and the work that it took."""
    battle, work = start.played_with(start.dice, start.log), 0
    while not battle.verdict and work < most_work:
        work += len(battle.present) + 1
        play.step(battle, pilot(battle) if pilot else {})
    return battle, work


def forecast(state: Battlefield) -> Odds:
    odds = _forecast(_without_tactics(state))
    if not state.setup.options.tactics:
        return odds
    with_tactics = _under_autopilot(state) or "Good picks can change the chances greatly."
    return odds.model_copy(update={"note": f"{odds.note} {with_tactics}"})


def _under_autopilot(state: Battlefield) -> str | None:
    """In words, unless the battle is too large or too long for a brief sample."""
    if len(state.seen.present) > _PILOTED_ARMIES:
        return None
    dice, winners, work = SampleDice(Random(0)), Counter[Side | None](), 0
    start = state.seen.played_with(dice, SilentLog(dice, state.round))
    while work < _PILOTED_WORK and winners.total() < _MOST_PILOTED:
        battle, effort = _played(start, _PILOTED_WORK, autopilot.choices)
        work += effort
        winners[battle.verdict.winner if battle.verdict else None] += 1
    if (battles := winners.total()) < _FEWEST_PILOTED:
        return None
    a, b = (f"{state.setup.name(side)} won {winners[side] / battles:.0%}" for side in SIDES)
    sample = f"{battles} battles, give or take {ceil(100 * margin(battles))} points"
    return f"With the autopilot's picks on both sides, {a} and {b} ({sample})."


def _forecast(battle: Battle) -> Odds:
    known = Odds(
        exact=True,
        note=_ASSUMED,
        strength={side: battle.strength(side) for side in SIDES},
        victory={},
        armies={army.label: _key_figures(army) for army in battle.armies.values()},
    )
    if not duel.applies(battle):
        return known.model_copy(update=_sampled(battle))
    even = duel.forecast(battle)
    advantage = {
        side: Advantage(label="+1 OM", victory=duel.forecast(battle, side).victory)
        for side in SIDES
    }
    found = {"victory": even.victory, "mean_losses": even.losses, "advantage": advantage}
    return known.model_copy(update=found)


def _key_figures(army: Army) -> dict[str, float]:
    profile = army.profile
    acr = profile.level or float(profile.acr)
    return {"acr": acr, "hp": profile.hp, "dv": total(profile.dv), "om": total(profile.om)}


def _sampled(start: Battle) -> dict[str, object]:
    sample, losses, work = PairedSample(), Counter[Side](), 0
    start = start.played_with(sample.dice, start.log)
    while sample.margin > (_FINE if work < _BRIEF_WORK else _FAIR) and work < _MOST_WORK:
        battle, effort = _played(start, _MOST_WORK + _ONE_ESTIMATE - work)
        work += effort
        sample.record(battle.verdict.winner if battle.verdict else None)
        for army in battle.armies.values():
            losses[army.side] += army.lost
    return {
        "exact": False,
        "margin": sample.margin,
        "note": f"From {sample.battles:,} battles. Each army keeps to its target. {_ASSUMED}",
        "victory": sample.victory,
        "mean_losses": {side: losses[side] / sample.battles for side in SIDES},
    }
