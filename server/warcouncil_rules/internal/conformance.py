"""What must hold for every ruleset, tried on its ready-made battles."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from inspect import getfile
from itertools import islice, product
from math import sqrt
from pathlib import Path
from random import Random
from traceback import extract_tb
from typing import Any

import orjson

from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.scenario import Modifier
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_protocol.seats import PICKERS, SIDES, Picker, Side, enemy
from warcouncil_protocol.view import Pick
from warcouncil_rules.internal.actions import read_action
from warcouncil_rules.internal.deeds import Deed, Doer, Stakes
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.disclosure import Known, disclose_words, summary_json
from warcouncil_rules.internal.display import Secret
from warcouncil_rules.internal.log import Line, Log
from warcouncil_rules.internal.playout import Pilot, asked, at_random, autopilot_view, sample, tally
from warcouncil_rules.internal.ruleset import (
    AnyRuleset,
    Ruleset,
    examples_of,
    models_of,
    read_setup,
)
from warcouncil_rules.internal.state import Picks, Setup, State, dump_state, load_state

SEEDS = range(5)
MOST_STEPS = 2000
STEPS_WITH_DEEDS = 3
SIMULATED_STEPS = 1500
STANDARD_ERRORS = 4
_HIDDEN_REASON = "a hidden reason that nobody may read"

AnySetup = Setup[Any, Any]


class Fault(AssertionError):
    pass


@dataclass(frozen=True)
class Finding:
    promise: str
    fault: str | None


@dataclass(frozen=True)
class _Step:
    before: State
    picks: Picks
    seed: str
    after: State
    lines: tuple[Line, ...]


def check(ruleset: type[AnyRuleset]) -> None:
    """Raises an `AssertionError` that lists each fault. `warcouncil ruleset check` runs this."""
    if faults := [f"{each.promise}: {each.fault}" for each in findings(ruleset()) if each.fault]:
        raise Fault("\n".join(faults))


def findings(rules: AnyRuleset) -> Iterator[Finding]:
    """The first two promises come before the rest, which cannot be tried without them."""
    setups: dict[str, AnySetup] = {}
    fault = _fault_in(rules, lambda: setups.update(_examples(rules)))
    yield Finding("Its models and examples can be read", fault)
    for promise, test in () if fault else _PROMISES.items():
        faults = ((name, _fault_in(rules, lambda: test(rules, setups[name]))) for name in setups)  # noqa: B023
        fault = next((f"in {name}, {fault}" for name, fault in faults if fault), None)
        yield Finding(promise, fault)
        if fault and test is _battles_end:
            return


def described(error: BaseException, rules: AnyRuleset) -> str:
    """With the last line of the ruleset's own that it passed through."""
    frames, folder = extract_tb(error.__traceback__), Path(getfile(type(rules))).parent
    *_, frame = [each for each in frames if Path(each.filename).is_relative_to(folder)] or frames
    return f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"


def _fault_in(rules: AnyRuleset, test: Callable[[], object]) -> str | None:
    try:
        test()
    except (Fault, Refusal) as fault:
        return str(fault)
    except Exception as error:
        return described(error, rules)
    return None


def _examples(rules: AnyRuleset) -> dict[str, AnySetup]:
    for model in models_of(rules):
        model.model_json_schema()  # the forms are built from it
    rules.options_model.parse({}, "options")
    setups = {}
    for name, path in examples_of(rules).items():
        scenario = read_scenario(path)
        if scenario.ruleset != rules.id or len(scenario.forces) < len(SIDES):
            raise Fault(f'{path.name} needs the ruleset "{rules.id}", and both forces')
        setups[name] = read_setup(rules, scenario.options, scenario.forces)
    if not setups:
        raise Fault("the folder `examples`, beside the ruleset's module, has no TOML scenario")
    return setups


def _battle(rules: AnyRuleset, setup: AnySetup, seed: int, pilot: Pilot) -> Iterator[_Step]:
    state, random = rules.opening(setup), Random(seed)
    for number in range(MOST_STEPS):
        if state.verdict:
            return
        step = _step(rules, state, _picks(rules, state, pilot, random), f"{seed} {number}")
        yield step
        state = step.after
    raise Fault(f"a battle is not over after {MOST_STEPS:,} steps")


def _picks(rules: AnyRuleset, state: State, pilot: Pilot, random: Random) -> dict[Picker, Pick]:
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


def _step(rules: AnyRuleset, state: State, picks: Picks, seed: str) -> _Step:
    dice = SeededDice(seed)
    log = Log(dice, state.round)
    after = rules.step(state, picks, dice, log)
    return _Step(state, picks, seed, after, log.close())


def _some_steps(rules: AnyRuleset, setup: AnySetup) -> Iterator[_Step]:
    return (step for seed in SEEDS for step in _battle(rules, setup, seed, rules.autopilot))


def _seen(rules: AnyRuleset, step: _Step, readers: Sequence[Side]) -> list[object]:
    """All that the step shows to someone who knows the secrets of `readers`."""
    known: Known = frozenset(readers)
    questions = asked(rules, step.after)
    return [
        [(each.text, disclose_words(each.reasons, known), each.dice) for each in step.lines],
        [summary_json(rules.panel(step.after, side), known) for side in SIDES],
        [questions.get(side) for side in readers],
        step.after.verdict,
    ]


def _battles_end(rules: AnyRuleset, setup: AnySetup) -> None:
    for side in SIDES:
        rules.muster(setup.forces[side], side, setup.options)
    for step in _some_steps(rules, setup):
        if step.picks and step.before.round < 1:
            raise Fault("it asks questions in round 0, so give its opening `round=1`")
        rules.offers(step.after)
        for side in SIDES:
            standing = rules.panel(step.after, side).standing
            if isinstance(standing.value, str) or standing.max is None:
                raise Fault("a panel's `standing` needs a number and a `max`")
            rules.losses(step.after, side)


def _same_seed_same_battle(rules: AnyRuleset, setup: AnySetup) -> None:
    for seed in SEEDS:
        first, second = (_battle(rules, setup, seed, rules.autopilot) for _ in range(2))
        for step, again in zip(first, second, strict=False):
            if step != again:
                raise Fault(f"round {step.before.round} went two ways on the same dice")
            if _step(rules, step.before, step.picks, step.seed) != step:
                raise Fault(f"round {step.before.round} changed the state that it was given")
            if seed == SEEDS[0]:
                _require_actions_alike(rules, step.after)


def _require_actions_alike(rules: AnyRuleset, state: State) -> None:
    """Those that the first of each of their choices is enough to take."""

    def outcome(given: Json) -> object:
        dice = SeededDice("action")
        log = Log(dice, state.round)
        with suppress(Refusal):
            action, _ = read_action(given, rules.action_models, rules.offers(state))
            return rules.act(state, action, dice, log), log.close()
        return None

    for offer in rules.offers(state):
        given = {"kind": offer.kind} | {
            name: each[0] for name, each in offer.choices.items() if each
        }
        first = outcome(given)
        if any(outcome(given) != first for _ in SEEDS):
            raise Fault(f'the action "{offer.kind}" went two ways on the same dice')


def _state_survives_storage(rules: AnyRuleset, setup: AnySetup) -> None:
    forces = {side: force.model_dump(mode="json") for side, force in setup.forces.items()}
    if read_setup(rules, setup.options.model_dump(mode="json"), forces) != setup:
        raise Fault("the forces or options do not read back as they were")
    for step in _some_steps(rules, setup):
        restored = _restored(rules, step.before)
        again = _step(rules, restored, step.picks, step.seed)
        if _seen(rules, again, SIDES) != _seen(rules, step, SIDES):
            raise Fault(f"round {step.before.round} goes another way once it has been stored")
        _require_portable(rules, restored, step.after)


def _restored(rules: AnyRuleset, state: State) -> State:
    stored = orjson.loads(orjson.dumps(dump_state(state)))
    restored: State = load_state(rules.state_type, stored, state.setup)
    if lost := [name for name, each in vars(restored).items() if each != vars(state)[name]]:
        raise Fault(f"the state's `{lost[0]}` does not read back as it was")
    return restored


def _require_portable(rules: AnyRuleset, *states: State) -> None:
    """Odds are worked out in another process, from a state with all that play has cached on it."""
    try:
        pickle.dumps((rules, states))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise Fault(f"a state in play cannot be pickled: {error}") from None


def _secrets_stay_in(rules: AnyRuleset, setup: AnySetup) -> None:
    for side in SIDES:
        for step in _some_steps(rules, _with_a_hidden_modifier(setup, side)):
            if _HIDDEN_REASON in repr(_seen(rules, step, [enemy(side)])):
                raise Fault("the enemy can read the reason of a hidden modifier")
            for line in step.lines:
                if any(isinstance(x, Secret) and x.text in line.text for x in line.reasons):
                    raise Fault(f'a secret is also in the text of its line: "{line.text}"')
            if side in step.picks and rules.keeps_sealed(step.before):
                _require_sealed(rules, step, side)


def _with_a_hidden_modifier(setup: AnySetup, side: Side) -> AnySetup:
    force = setup.forces[side]
    if "modifiers" not in type(force).model_fields:
        return setup
    modifiers = (*force.modifiers, Modifier(reason=_HIDDEN_REASON, value=1, hidden=True))
    return replace(
        setup, forces={**setup.forces, side: force.model_copy(update={"modifiers": modifiers})}
    )


def _require_sealed(rules: AnyRuleset, step: _Step, side: Side) -> None:
    for seed in SEEDS:
        picks = {**step.picks, side: _picks(rules, step.before, at_random, Random(seed))[side]}
        other = _step(rules, step.before, picks, step.seed)
        if _seen(rules, other, [enemy(side)]) != _seen(rules, step, [enemy(side)]):
            raise Fault("a step that keeps its picks sealed gives them away")


def _deeds_count(rules: AnyRuleset, setup: AnySetup) -> None:
    steps = islice(_battle(rules, setup, 0, rules.autopilot), STEPS_WITH_DEEDS)
    for state, side in product([step.before for step in steps], SIDES):
        force, played_on = state.setup.forces[side], list[State]()
        character = next(iter(rules.characters(force)), None)
        for doer in Doer(side, "Mira"), Doer(side, "Mira", character, tuple(rules.troops(force))):
            offered = rules.stakes(state, doer)
            rules.risk(state, doer)
            rules.fate(state, doer)
            if len({each.id for each in offered}) < len(offered):
                raise Fault("two kinds of deed have the same id")
            for stakes in offered:
                attempt = partial(_try_deed, rules, state, doer, stakes, played_on)
                if fault := _fault_in(rules, attempt):
                    raise Fault(f'the deed "{stakes.id}" in round {state.round}: {fault}')


def _try_deed(
    rules: AnyRuleset, state: State, doer: Doer, stakes: Stakes, played_on: list[State]
) -> None:
    """Many deeds leave the same state, so `played_on` keeps those that have been tried."""

    def settled(succeeded: bool, at_risk: bool) -> _Step:
        dice = SeededDice("deed")
        log = Log(dice, state.round)
        deed = Deed(doer, stakes.id, succeeded, at_risk, secret=True)
        return _Step(state, {}, "deed", rules.settle_deed(state, deed, dice, log), log.close())

    before = dump_state(state)
    success, failure, backfire = settled(True, False), settled(False, False), settled(False, True)
    if dump_state(state) != before:
        raise Fault("it changed the state that it was given")
    if success.after == failure.after and type(rules).settle_deed is not Ruleset.settle_deed:
        raise Fault("success and failure come to the same")
    for each in success, failure, backfire:
        if stakes.suggestion in repr(_seen(rules, each, [enemy(doer.side)])):
            raise Fault("done in secret, it tells the enemy what it was")
        if each.after not in played_on:
            played_on.append(each.after)
            _play_on(rules, each.after)


def _play_on(rules: AnyRuleset, state: State) -> None:
    after, dice = _restored(rules, state), SeededDice("halt")
    _require_portable(rules, state)
    rules.offers(after)
    if not after.verdict:
        _step(rules, after, _picks(rules, after, rules.autopilot, Random(0)), "next")
        rules.halt(after, dice, Log(dice, after.round))


def _odds_agree(rules: AnyRuleset, setup: AnySetup) -> None:
    opening = rules.opening(setup)
    odds, pilots = rules.odds(opening), dict.fromkeys(PICKERS, rules.assumed_by_odds)
    played = tally(rules, sample(rules, opening, Random("check"), SIMULATED_STEPS, pilots))
    for winner, share in played.victory.items():
        chance = odds.victory[winner]
        error = sqrt(max(chance * (1 - chance), 1 / played.battles) / played.battles)
        if abs(chance - share) > STANDARD_ERRORS * error + odds.margin:
            who = "nobody" if winner == "none" else f"side {winner}"
            found = f"{share:.0%} of {played.battles:,} battles"
            raise Fault(f"the odds give {who} {chance:.0%}, and it won {found}")


_PROMISES: Mapping[str, Callable[[AnyRuleset, AnySetup], None]] = {
    "The autopilot plays each battle to its end": _battles_end,
    "The same seed gives the same battle": _same_seed_same_battle,
    "Its state survives storage": _state_survives_storage,
    "Secrets stay in": _secrets_stay_in,
    "Each kind of deed counts, and play goes on": _deeds_count,
    "Its odds agree with simulation": _odds_agree,
}
