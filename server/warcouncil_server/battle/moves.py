"""Putting one move to the rules. A live battle and `verify` both go through `play`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from warcouncil_protocol.dice import as_recorded
from warcouncil_protocol.report import ActionMove, EditMove, EndMove, Move, StartMove, StepMove
from warcouncil_protocol.seats import Side
from warcouncil_protocol.view import Pick, Question
from warcouncil_rules.internal.actions import read_action
from warcouncil_rules.internal.dice import Dice
from warcouncil_rules.internal.log import Line, Log, lines_of
from warcouncil_rules.internal.playout import asked
from warcouncil_rules.internal.ruleset import AnyRuleset, read_setup
from warcouncil_rules.internal.state import Setup, State, Verdict
from warcouncil_rules.wording import modifier_reasons
from warcouncil_server.battle import house_rules
from warcouncil_server.battle.deed_moves import DeedAction, play_deed
from warcouncil_server.battle.play_state import Held, PlayState, under_way
from warcouncil_server.rules.failures import blaming


def play(before: PlayState, move: Move, dice: Dice) -> tuple[PlayState, tuple[Line, ...]]:
    with blaming(before.rules), as_recorded():
        return _play(before, move, dice)


def _play(before: PlayState, move: Move, dice: Dice) -> tuple[PlayState, tuple[Line, ...]]:
    rules, held = before.rules, before.held
    log = Log(dice, before.round)
    match move:
        case StartMove():
            state = _start(
                rules, read_setup(rules, move.options, move.forces), move.pause, dice, log
            )
        case StepMove():
            held = _reveal(before, move, log)
            state = rules.step(before.live, move.picks, dice, log)
        case EditMove():
            state = _edit(before, move, log)
        case ActionMove() if move.action.get("kind") == "deed":
            state = play_deed(before, DeedAction.parse(move.action, "action"), dice, log)
        case ActionMove():
            log.actor = move.by or log.actor
            action, _ = read_action(move.action, rules.action_models, rules.offers(before.live))
            state = rules.act(before.live, action, dice, log)
        case EndMove():
            state = _end(before, move, dice, log)
    is_poised = (
        move.pause if isinstance(move, StartMove) else before.is_poised and move.kind != "step"
    )
    after = under_way(before, state, log.round, held, is_poised)
    if after.result and after.result != before.result:
        lost = (f"{count} for {after.name(side)}" for side, count in after.result.losses.items())
        losses = f"Losses ({rules.loss_unit}): {', '.join(lost)}"
        gist = state.verdict.gist if state.verdict else None
        log.say("result", after.result.summary, after.result.winner, [losses], gist=gist)
    return after, lines_of(log)


def _start(rules: AnyRuleset, setup: Setup[Any, Any], pause: bool, dice: Dice, log: Log) -> State:
    state: State = rules.opening(setup)
    if asked(rules, state):
        log.say("story", "The armies take the field, and await their first orders.")
    elif pause:
        log.say("story", "The armies take the field.")
    else:
        log.round = state.round
        state = rules.step(state, {}, dice, log)
    return state


def _reveal(before: PlayState, move: StepMove, log: Log) -> Held:
    """Log the picks, unless the rules keep them sealed. Returns those still held."""
    labels = dict(before.held)
    for picker, questions in before.questions.items():
        labels[picker] = [
            *labels.get(picker, []),
            *_labels(questions, move.picks[picker], move.by.get(picker, {})),
        ]
    if before.rules.keeps_sealed(before.live):
        return labels
    for picker in sorted(labels):
        side = None if picker == "gm" else picker
        log.say("reveal", f"{before.name(picker)} picked:", side, labels[picker])
    return {}


def _labels(questions: Sequence[Question], pick: Pick, by: dict[str, str]) -> list[str]:
    """One for each answer, or for each group of them, with the name of its commander."""
    labels = []
    for (group, name), members in groupby(questions, lambda each: (each.group, by.get(each.id))):
        chosen = [
            o.label for question in members for o in question.options if o.id == pick[question.id]
        ]
        told = [f"{group}: {', '.join(chosen)}"] if group else chosen
        labels += [f"{each} ({name})" if name else each for each in told]
    return labels


def _edit(before: PlayState, move: EditMove, log: Log) -> State:
    setup = before.edited(move)
    if changes := house_rules.changes(before.setup.options, setup.options, names_in(setup)):
        log.say("gm", "The GM changed the options.", reasons=changes)
    for side in move.forces:
        old, new = (getattr(each.forces[side], "modifiers", ()) for each in (before.setup, setup))
        added = new[len(old) :] if new[: len(old)] == old else ()
        log.say("gm", f"The GM edited {setup.name(side)}.", side, modifier_reasons(side, added))
    state: State = before.rules.revise(before.live, setup, log)
    return state


def names_in(setup: Setup[Any, Any]) -> dict[Side, str]:
    return {side: setup.name(side) for side in setup.forces}


def _end(before: PlayState, move: EndMove, dice: Dice, log: Log) -> State:
    state: State = before.rules.halt(before.live, dice, log)
    outcome = f"{before.name(move.winner)} wins" if move.winner else "there is no winner"
    gist = "The GM called a halt" + (
        f", and gave the day to {before.name(move.winner)}." if move.winner else ", with no winner."
    )
    return replace(state, verdict=Verdict(move.winner, f"The GM ends the battle: {outcome}.", gist))
