"""Battles played by the autopilot, for `simulate` and for odds that can only be sampled."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import sqrt
from random import Random
from typing import Any

from warcouncil_protocol.odds import Simulation
from warcouncil_protocol.seats import PICKERS, SIDES, Picker, Side
from warcouncil_protocol.view import Number, Pick, Question
from warcouncil_server.rules.dice import SampleDice
from warcouncil_server.rules.disclosure import Known, disclose_panel
from warcouncil_server.rules.log import SilentLog
from warcouncil_server.rules.ruleset import Outlook, Ruleset, StateT

Pilot = Callable[[Outlook, Random], Pick]


def outlook(
    rules: Ruleset[Any, Any, StateT], state: StateT, picker: Picker, questions: Sequence[Question]
) -> Outlook:
    known: Known = frozenset(SIDES if picker == "gm" else [picker])
    return Outlook(
        picker=picker,
        round=state.round,
        options=state.setup.options,
        questions=questions,
        summary=lambda side: disclose_panel(rules.panel(state, side), known),
    )


def at_random(outlook: Outlook, random: Random) -> Pick:
    return {question.id: random.choice(question.options).id for question in outlook.questions}


def play_out(
    rules: Ruleset[Any, Any, StateT],
    state: StateT,
    random: Random,
    pilots: Mapping[Picker, Pilot] | None = None,
) -> StateT:
    """Play to the verdict. The autopilot answers for whoever has no other pilot."""
    dice = SampleDice(random)
    log = SilentLog(dice, state.round)
    while state.verdict is None:
        picks: dict[Picker, Pick] = {}
        for picker in PICKERS:
            if questions := rules.questions(state, picker):
                pilot = (pilots or {}).get(picker, rules.autopilot)
                picks[picker] = pilot(outlook(rules, state, picker, questions), random)
        state = rules.step(state, picks, dice, log)
    return state


def tally(rules: Ruleset[Any, Any, StateT], endings: Iterable[StateT]) -> Simulation:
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
        victory={
            "a": winners["a"] / battles,
            "b": winners["b"] / battles,
            "none": winners[None] / battles,
        },
        mean_losses={side: sum(losses[side].elements()) / battles for side in SIDES},
        mean_rounds=rounds / battles,
        losses={side: sorted(losses[side].items()) for side in SIDES},
    )


def margin(battles: int) -> float:
    """Half the 95% interval of a sampled chance, at its widest."""
    return 1.96 * sqrt(0.25 / battles)
