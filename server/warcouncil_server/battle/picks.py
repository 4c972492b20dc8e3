"""Sealing, changing and withdrawing picks."""

from collections.abc import Sequence
from random import Random

from warcouncil_protocol.base import choose
from warcouncil_protocol.commands import Autopick, SealPick, Withdraw
from warcouncil_protocol.errors import ErrorCode, Refusal, field_path
from warcouncil_protocol.seats import Picker, Seat
from warcouncil_protocol.view import Pick, Question
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Sealed
from warcouncil_server.battle.guards import acting_side, require_phase, require_step
from warcouncil_server.battle.state import Battle, Seal
from warcouncil_server.rules.playout import outlook


def pick(draft: Draft, seat: Seat, command: SealPick | Withdraw | Autopick) -> None:
    battle = draft.battle
    picker = _picker(battle, seat, command)
    _require_open(battle, picker, command.step)
    match command:
        case SealPick():
            answers = complete(battle.situation.questions[picker], command.pick)
            draft.emit(Sealed(picker, Seal(answers, "gm" if seat == "gm" else "side")))
            deed = "picked"
        case Withdraw():
            draft.emit(Sealed(picker, None))
            deed = "withdrew the pick"
        case Autopick():
            seal_by_autopilot(draft, picker)
            deed = "had the autopilot pick"
    if seat == "gm" and picker != "gm" and battle.table.control.of(picker) != "gm":
        draft.note(f"The GM {deed} for {battle.situation.name(picker)}.", picker)


def seal_by_autopilot(draft: Draft, picker: Picker) -> None:
    situation = draft.battle.situation
    questions = situation.questions[picker]
    seen = outlook(situation.rules, situation.live, picker, questions)
    answers = situation.rules.autopilot(seen, Random(draft.world.seed()))
    draft.emit(Sealed(picker, Seal(complete(questions, answers), "autopilot")))


def complete(questions: Sequence[Question], given: Pick) -> Pick:
    """A legal answer to every question, with defaults for those left out."""
    ids = [question.id for question in questions]
    answers = {_choose(key, ids, "question", key): value for key, value in given.items()}
    completed = {}
    for question in questions:
        answer = answers.get(question.id, question.default)
        if answer is None:
            raise _illegal(question.id, "needs an answer")
        options = [option.id for option in question.options]
        completed[question.id] = _choose(answer, options, "option", question.id)
    return completed


def _picker(battle: Battle, seat: Seat, command: SealPick | Withdraw | Autopick) -> Picker:
    if seat == "gm" and not command.side and battle.gm_picks_as in battle.situation.questions:
        return battle.gm_picks_as
    side = acting_side(seat, command.side)
    player = battle.table.control.of(side)
    if seat != "gm" and player != "players":
        who = "The GM" if player == "gm" else "The autopilot"
        raise Refusal(ErrorCode.FORBIDDEN, f"{who} is playing this side.")
    return side


def _require_open(battle: Battle, picker: Picker, step: int) -> None:
    require_step(battle, step)
    require_phase(battle, "fighting")
    if picker not in battle.situation.questions:
        message = f"{battle.situation.name(picker)} has nothing to pick in this step."
        raise Refusal(ErrorCode.ILLEGAL_PICK, message)
    if battle.turn.locked and picker in battle.turn.seals:
        raise Refusal(ErrorCode.LOCKED, "The picks are locked, since the dice are already cast.")


def _choose(given: str, known: Sequence[str], what: str, question_id: str) -> str:
    try:
        return choose(given, known, what)
    except ValueError as error:
        raise _illegal(question_id, str(error)) from None


def _illegal(question_id: str, problem: str) -> Refusal:
    path = field_path(["pick", question_id])
    return Refusal(ErrorCode.ILLEGAL_PICK, f"{path}: {problem}", path)
