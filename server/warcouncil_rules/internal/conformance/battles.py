"""What must hold within a battle."""

import pickle
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, product
from math import sqrt
from random import Random

import orjson

from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.scenario import Modifier
from warcouncil_protocol.seats import PICKERS, SIDES, Side, enemy
from warcouncil_rules.internal.actions import read_action
from warcouncil_rules.internal.conformance.faults import Fault, fault_in, require_typed
from warcouncil_rules.internal.conformance.playing import (
    SEEDS,
    AnySetup,
    Step,
    battle,
    picks_of,
    require_state,
    some_steps,
    take_step,
)
from warcouncil_rules.internal.deeds import Deed, Doer, Stakes
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.disclosure import Known, disclose_words, summary_json
from warcouncil_rules.internal.display import Panel, Secret
from warcouncil_rules.internal.log import Line, Log, lines_of
from warcouncil_rules.internal.playout import asked, at_random, sample, tally
from warcouncil_rules.internal.ruleset import (
    AnyRuleset,
    Ruleset,
    read_setup,
)
from warcouncil_rules.internal.state import State, Verdict, dump_state, load_state

STEPS_WITH_DEEDS = 3
SIMULATED_STEPS = 1500
STANDARD_ERRORS = 4
_HIDDEN_REASON = "a hidden reason that nobody may read"


def _seen(rules: AnyRuleset, step: Step, readers: Sequence[Side]) -> list[object]:
    """All that the step shows to someone who knows the secrets of `readers`."""
    known: Known = frozenset(readers)
    questions = asked(rules, step.after)
    return [
        [(each.text, disclose_words(each.reasons, known), each.dice) for each in step.lines],
        [summary_json(rules.panel(step.after, side), known) for side in SIDES],
        [questions.get(side) for side in readers],
        step.after.verdict,
    ]


def battles_end(rules: AnyRuleset, setup: AnySetup) -> None:
    for side in SIDES:
        rules.muster(setup.forces[side], side, setup.options)
    for step in some_steps(rules, setup):
        if step.picks and step.before.round < 1:
            raise Fault("it asks questions in round 0, so give its opening `round=1`")
        rules.offers(step.after)
        for line in step.lines:
            require_typed(line, Line, f'the line "{line.text}"')
        require_typed(step.after.verdict, Verdict | None, "the verdict")
        for side in SIDES:
            require_typed(panel := rules.panel(step.after, side), Panel, "a panel")
            standing = panel.standing
            if isinstance(standing.value, str) or standing.max is None:
                raise Fault("a panel's `standing` needs a number and a `max`")
            rules.losses(step.after, side)


def same_seed_same_battle(rules: AnyRuleset, setup: AnySetup) -> None:
    for seed in SEEDS:
        first, second = (battle(rules, setup, seed, rules.autopilot) for _ in range(2))
        for step, again in zip(first, second, strict=False):
            if step != again:
                raise Fault(f"round {step.before.round} went two ways on the same dice")
            if take_step(rules, step.before, step.picks, step.seed) != step:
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
            return rules.act(state, action, dice, log), lines_of(log)
        return None

    for offer in rules.offers(state):
        given = {"kind": offer.kind} | {
            name: each[0] for name, each in offer.choices.items() if each
        }
        first = outcome(given)
        if any(outcome(given) != first for _ in SEEDS):
            raise Fault(f'the action "{offer.kind}" went two ways on the same dice')


def state_survives_storage(rules: AnyRuleset, setup: AnySetup) -> None:
    forces = {side: force.model_dump(mode="json") for side, force in setup.forces.items()}
    if read_setup(rules, setup.options.model_dump(mode="json"), forces) != setup:
        raise Fault("the forces or options do not read back as they were")
    for step in some_steps(rules, setup):
        restored = _restored(rules, step.before)
        again = take_step(rules, restored, step.picks, step.seed)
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


def secrets_stay_in(rules: AnyRuleset, setup: AnySetup) -> None:
    for side in SIDES:
        for step in some_steps(rules, _with_a_hidden_modifier(setup, side)):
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


def _require_sealed(rules: AnyRuleset, step: Step, side: Side) -> None:
    for seed in SEEDS:
        picks = {**step.picks, side: picks_of(rules, step.before, at_random, Random(seed))[side]}
        other = take_step(rules, step.before, picks, step.seed)
        if _seen(rules, other, [enemy(side)]) != _seen(rules, step, [enemy(side)]):
            raise Fault("a step that keeps its picks sealed gives them away")


def deeds_count(rules: AnyRuleset, setup: AnySetup) -> None:
    steps = islice(battle(rules, setup, 0, rules.autopilot), STEPS_WITH_DEEDS)
    for state, side in product([step.before for step in steps], SIDES):
        force, played_on = state.setup.forces[side], list[State]()
        character = next(iter(rules.characters(force)), None)
        for doer in Doer(side, "Mira"), Doer(side, "Mira", character, tuple(rules.troops(force))):
            offered = rules.stakes(state, doer)
            require_typed(offered, Sequence[Stakes], "the list of stakes")
            rules.risk(state, doer)
            rules.fate(state, doer)
            if len({each.id for each in offered}) < len(offered):
                raise Fault("two kinds of deed have the same id")
            for stakes in offered:
                attempt = partial(_try_deed, rules, state, doer, stakes, played_on)
                if fault := fault_in(rules, attempt):
                    raise Fault(f'the deed "{stakes.id}" in round {state.round}: {fault}')


def _try_deed(
    rules: AnyRuleset, state: State, doer: Doer, stakes: Stakes, played_on: list[State]
) -> None:
    """Many deeds leave the same state, so `played_on` keeps those that have been tried."""

    def settled(succeeded: bool, at_risk: bool) -> Step:
        dice = SeededDice("deed")
        log = Log(dice, state.round)
        deed = Deed(doer, stakes.id, succeeded, at_risk, secret=True)
        return Step(state, {}, "deed", rules.settle_deed(state, deed, dice, log), lines_of(log))

    before = dump_state(state)
    success, failure, backfire = settled(True, False), settled(False, False), settled(False, True)
    if dump_state(state) != before:
        raise Fault("it changed the state that it was given")
    if success.after == failure.after and type(rules).settle_deed is not Ruleset.settle_deed:
        raise Fault("success and failure come to the same")
    for each in success, failure, backfire:
        require_state(rules, each.after, "settle_deed")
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
        take_step(rules, after, picks_of(rules, after, rules.autopilot, Random(0)), "next")
        rules.halt(after, dice, Log(dice, after.round))


def odds_agree(rules: AnyRuleset, setup: AnySetup) -> None:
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
