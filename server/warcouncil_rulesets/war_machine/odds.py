"""Exact odds for one fight, and sampled ones for several armies or a siege by weeks."""

from collections.abc import Iterator
from itertools import count
from random import Random

from warcouncil_rules import SIDES, Dice, Number
from warcouncil_rules.odds import (
    Advantage,
    Estimate,
    Odds,
    PairedSample,
    SampleDice,
    Victory,
    estimates_from,
)

from . import field
from .lines import best_opponents, lines
from .modifiers import RatingSheet
from .panels import strength
from .play import Play
from .questions import USUAL_SPLIT, should_retreat
from .siege import Siege, require_one_army_a_side
from .state import Battle

_FINE, _FAIR = 0.01, 0.02
_BATCH = 100
_BRIEF_WORK, _MOST_WORK = 40_000, 400_000
"""In dice rolled. Past the first a fair margin will do, and past the second any."""
_ADVANTAGE = 10


def forecast(state: Battle) -> Odds:
    require_one_army_a_side(state.setup)
    play = Play(state)
    line = lines(play)
    alone = play.sheet.one_a_side and not play.options.weekly
    if alone and play.phase != "mercy" and line["a"] and line["b"]:
        odds = _exact(play)
    else:
        odds = _sampled(state, is_certain=alone)
    strengths = {side: strength(play, side).value for side in SIDES}
    return odds.model_copy(update={"strength": strengths, "armies": _armies(play.sheet)})


def estimates(state: Battle) -> Iterator[Estimate]:
    require_one_army_a_side(state.setup)
    sheet, dice = Play(state).sheet, SampleDice(Random(0))
    if sheet.one_a_side and not sheet.options.weekly:
        return iter([Estimate(forecast(state).victory)])
    return estimates_from(_played(state, dice).verdict for _ in count())


def _armies(sheet: RatingSheet) -> dict[str, dict[str, Number]]:
    return {
        sheet.army_name(side, place): {"br": x.br} | ({} if x.bfr is None else {"bfr": x.bfr})
        for side in SIDES
        for place, x in enumerate(sheet.ratings[side])
    }


def _differences(lead: int, die: int) -> dict[int, float]:
    """The chance of each, since ties are rolled again."""
    ways = {lead + gap: die - abs(gap) for gap in range(1 - die, die) if lead + gap}
    total = sum(ways.values())
    return {difference: count / total for difference, count in ways.items()}


def _victory(lead: int, die: int) -> Victory:
    chances = _differences(lead, die)
    a, b = (sum(x for gap, x in chances.items() if gap * sign > 0) for sign in (1, -1))
    return {"a": a / (a + b), "b": b / (a + b), "none": 0}


def _exact(play: Play) -> Odds:
    combat, bodies = play.tables.combat, {side: play.in_the_field(side)[0] for side in SIDES}
    lead = play.sheet.lead(bodies["a"], bodies["b"], play.sheet.ground)
    losses = {side: play.losses(side) for side in SIDES}
    for difference, chance in _differences(lead, combat.die).items():
        for side, outcome in zip(SIDES, play.sheet.outcomes(difference), strict=True):
            losses[side] += chance * field.adjusted(play, side, outcome).percent
    label = f"A +{_ADVANTAGE} modifier"
    return Odds(
        exact=True,
        note="These leave out tactics and mercy.",
        strength={},
        victory=_victory(lead, combat.die),
        advantage={
            side: Advantage(label=label, victory=_victory(lead + sign * _ADVANTAGE, combat.die))
            for side, sign in zip(SIDES, (1, -1), strict=True)
        },
        mean_losses=losses,
    )


def _sampled(state: Battle, *, is_certain: bool) -> Odds:
    sample, losses = PairedSample(), dict.fromkeys(SIDES, 0.0)
    while (
        sample.margin > (_FINE if sample.rolls < _BRIEF_WORK else _FAIR)
        and sample.rolls < _MOST_WORK
    ):
        for _ in range(_BATCH):
            play = _played(state, sample.dice)
            sample.record(play.verdict.winner if play.verdict else None)
            for side in SIDES:
                losses[side] += play.losses(side)
    battles = sample.battles
    sampled = f"From {battles:,} battles that the autopilot plays, without tactics or mercy."
    return Odds(
        exact=is_certain,
        margin=0 if is_certain else sample.margin,
        note="The dice have fallen. These leave out mercy." if is_certain else sampled,
        strength={},
        victory=sample.victory,
        mean_losses={side: total / battles for side, total in losses.items()},
    )


def _played(state: Battle, dice: Dice) -> Play:
    play = Play(state)
    (_besiege if play.options.weekly else _fight)(play, dice)
    return play


def _besiege(play: Play, dice: Dice) -> None:
    play.round, siege = max(play.round, 1), Siege(play)
    while not play.verdict:
        siege.week(siege.advice(), dice)


def _fight(play: Play, dice: Dice) -> None:
    while not play.verdict:
        match play.phase:
            case "ratings":
                field.begin_round(play)
            case "split":
                field.split(play, USUAL_SPLIT)
            case "pair":
                field.pair(play, best_opponents(play, lines(play)), dice)
            case "fight":
                field.fight(play, {}, dice)
            case "mercy":
                field.show_mercy(play, ())
            case _:
                field.stay(play, [side for side in SIDES if should_retreat(play, side)])
