"""Battles played by the autopilot, for `simulate` and for odds that can only be sampled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from math import sqrt
from random import Random
from sys import maxsize
from typing import TYPE_CHECKING, NamedTuple

from warcouncil_protocol.odds import Odds, Simulation, Victory
from warcouncil_protocol.seats import PICKERS, SIDES, Picker, Side
from warcouncil_protocol.view import Number, Pick, Question
from warcouncil_rules.internal.dice import SampleDice
from warcouncil_rules.internal.disclosure import Known, disclose_panel
from warcouncil_rules.internal.display import Panel
from warcouncil_rules.internal.log import SilentLog
from warcouncil_rules.internal.state import AutopilotView, State, StateT, Verdict

if TYPE_CHECKING:
    from warcouncil_rules.internal.ruleset import AnyRuleset

ODDS_STEPS = 10_000
LONGEST_BATTLE = 100_000

Pilot = Callable[[AutopilotView, Random], Pick]
Pilots = Mapping[Picker, Pilot]


class Estimate(NamedTuple):
    victory: Victory
    margin: float = 0
    """As in `Odds`: 0 if it is exact."""


def asked(rules: AnyRuleset, state: State) -> dict[Picker, list[Question]]:
    """For those who are asked anything."""
    pickers = () if state.verdict else PICKERS
    return {each: list(them) for each in pickers if (them := rules.questions(state, each))}


def autopilot_view(
    rules: AnyRuleset,
    state: State,
    picker: Picker,
    questions: Sequence[Question],
    panel: Callable[[Side], Panel] | None = None,
) -> AutopilotView:
    """`panel` stands in for the ruleset's, so that several pickers can share one that is kept."""
    panel = panel or partial(rules.panel, state)
    known: Known = frozenset(SIDES if picker == "gm" else [picker])
    return AutopilotView(
        picker=picker,
        round=state.round,
        options=state.setup.options,
        questions=questions,
        summary=lambda side: disclose_panel(panel(side), known),
    )


def at_random(view: AutopilotView, random: Random) -> Pick:
    return {question.id: random.choice(question.options).id for question in view.questions}


def play_out(
    rules: AnyRuleset, state: StateT, random: Random, pilots: Pilots | None = None
) -> StateT:
    """Play to the verdict. The autopilot answers for whoever has no other pilot."""
    return next(sample(rules, state, random, 1, pilots))


def sample(
    rules: AnyRuleset, start: StateT, random: Random, steps: int, pilots: Pilots | None = None
) -> Iterator[StateT]:
    """The endings of as many battles as begin within so many steps."""
    dice = SampleDice(random)
    log, first = SilentLog(dice, start.round), _views(rules, start)
    while steps > 0:
        state, length = start, 0
        while state.verdict is None:
            if (length := length + 1) > LONGEST_BATTLE:
                raise RuntimeError(f"A battle of {rules.name} does not end.")
            picks = {}
            for view in first if length == 1 else _views(rules, state):
                pilot = (pilots or {}).get(view.picker, rules.autopilot)
                defaults = {each.id: each.default for each in view.questions if each.default}
                picks[view.picker] = defaults | pilot(view, random)
            log.round = state.round
            state = rules.step(state, picks, dice, log)
        steps -= max(length, 1)
        yield state


def _views(rules: AnyRuleset, state: State) -> list[AutopilotView]:
    panel = cache(partial(rules.panel, state))
    return [autopilot_view(rules, state, *each, panel) for each in asked(rules, state).items()]


def sampled_odds(rules: AnyRuleset, state: State) -> Odds:
    """Seeded, so that the same battle always shows the same odds."""
    pilots = dict.fromkeys(PICKERS, rules.assumed_by_odds)
    played = tally(rules, sample(rules, state, Random(0), ODDS_STEPS, pilots))
    return Odds(
        exact=False,
        margin=margin(played.battles),
        note=f"From {played.battles:,} battles in which the autopilot plays both sides.",
        strength=strengths(rules, state),
        victory=played.victory,
        mean_losses=played.mean_losses,
    )


def strengths(rules: AnyRuleset, state: State) -> dict[Side, Number]:
    shown = {side: rules.panel(state, side).strength.value for side in SIDES}
    return {side: 0 if isinstance(each, str) else each for side, each in shown.items()}


def sampled_estimates(rules: AnyRuleset, state: State) -> Iterator[Estimate]:
    pilots = dict.fromkeys(PICKERS, rules.assumed_by_odds)
    return estimates_from(x.verdict for x in sample(rules, state, Random(0), maxsize, pilots))


def estimates_from(verdicts: Iterable[Verdict | None]) -> Iterator[Estimate]:
    """A better one after each sampled battle."""
    winners: Counter[Side | None] = Counter()
    for battles, verdict in enumerate(verdicts, 1):
        winners[verdict.winner if verdict else None] += 1
        yield Estimate(shares(winners), margin(battles))


def shares(winners: Counter[Side | None]) -> Victory:
    a, b, nobody = (winners[each] / winners.total() for each in (*SIDES, None))
    return {"a": a, "b": b, "none": nobody}


def tally(rules: AnyRuleset, endings: Iterable[State]) -> Simulation:
    winners: Counter[Side | None] = Counter()
    losses: dict[Side, Counter[Number]] = {side: Counter() for side in SIDES}
    rounds = 0
    for ending in endings:
        winners[ending.verdict.winner if ending.verdict else None] += 1
        rounds += ending.round
        for side in SIDES:
            losses[side][rules.losses(ending, side)] += 1
    battles = winners.total()
    return Simulation(
        battles=battles,
        victory=shares(winners),
        mean_losses={side: sum(losses[side].elements()) / battles for side in SIDES},
        mean_rounds=rounds / battles,
        losses={side: sorted(losses[side].items()) for side in SIDES},
    )


def margin(battles: int) -> float:
    """Half the 95% interval of a sampled chance, at its widest."""
    return 1.96 * sqrt(0.25 / battles)
