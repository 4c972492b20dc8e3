"""Playing an example with the autopilot, and keeping each step."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

from warcouncil_protocol.seats import Picker
from warcouncil_protocol.view import Pick
from warcouncil_rules.internal.conformance.faults import Fault
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.log import Line, Log, lines_of
from warcouncil_rules.internal.playout import Pilot, asked, autopilot_view
from warcouncil_rules.internal.ruleset import (
    AnyRuleset,
)
from warcouncil_rules.internal.state import Picks, Setup, State

SEEDS = range(5)
MOST_STEPS = 2000

AnySetup = Setup[Any, Any]


@dataclass(frozen=True)
class Step:
    before: State
    picks: Picks
    seed: str
    after: State
    lines: tuple[Line, ...]


def battle(rules: AnyRuleset, setup: AnySetup, seed: int, pilot: Pilot) -> Iterator[Step]:
    state, random = rules.opening(setup), Random(seed)
    for number in range(MOST_STEPS):
        if state.verdict:
            return
        step = take_step(rules, state, picks_of(rules, state, pilot, random), f"{seed} {number}")
        yield step
        state = step.after
    raise Fault(f"a battle is not over after {MOST_STEPS:,} steps")


def picks_of(rules: AnyRuleset, state: State, pilot: Pilot, random: Random) -> dict[Picker, Pick]:
    picks = {}
    for picker, questions in asked(rules, state).items():
        given = pilot(autopilot_view(rules, state, picker, questions), random)
        picks[picker] = {each.id: given.get(each.id, each.default or "") for each in questions}
        if len(picks[picker]) < len(questions):
            raise Fault(f"two questions for {picker} have the same id")
        for question in questions:
            if picks[picker][question.id] not in [each.id for each in question.options]:
                raise Fault(f'the autopilot has no legal answer to "{question.id}"')
    return picks


def take_step(rules: AnyRuleset, state: State, picks: Picks, seed: str) -> Step:
    dice = SeededDice(seed)
    log = Log(dice, state.round)
    after = rules.step(state, picks, dice, log)
    require_state(rules, after, "step")
    return Step(state, picks, seed, after, lines_of(log))


def some_steps(rules: AnyRuleset, setup: AnySetup) -> Iterator[Step]:
    return (step for seed in SEEDS for step in battle(rules, setup, seed, rules.autopilot))


def require_state(rules: AnyRuleset, given: object, method: str) -> None:
    if not isinstance(given, State):
        wanted, found = rules.state_type.__name__, type(given).__name__
        raise Fault(f"`{method}` must return the next {wanted}, and returned {found}")
