"""Taking the last move back, in plain sight of everyone."""

from dataclasses import replace

from warcouncil_protocol.commands import Undo
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Undone
from warcouncil_server.battle.state import UNDO_DEPTH, Battle, Checkpoint, Turn
from warcouncil_server.battle.steps import asked_differently
from warcouncil_server.rules.log import Line

_WHAT = {
    "start": "the start of the battle",
    "step": "the last step",
    "edit": "the last edit",
    "action": "the last action",
    "end": "the end of the battle",
}


def undoable(battle: Battle) -> str | None:
    return _WHAT[battle.checkpoints[-1].kind] if battle.checkpoints else None


def undo(draft: Draft, command: Undo) -> None:
    battle = draft.battle
    if not battle.checkpoints:
        limit = f" Undo reaches back {UNDO_DEPTH} moves." if battle.phase != "muster" else ""
        raise Refusal(ErrorCode.NOTHING_TO_UNDO, f"There is nothing to undo.{limit}")
    if command.reopen and command.dice == "same":
        raise invalid("reopen", "needs fresh dice, since everyone has seen these")
    checkpoint = battle.checkpoints[-1]
    turn = replace(
        _with_the_same_dice(battle, checkpoint), step=battle.turn.step + 1, deadline=None
    )
    terms = ["the dice stay the same"]
    if command.dice == "fresh":
        seals = {} if command.reopen else turn.seals
        seeds = draft.world.seed(), draft.world.seed()
        turn = Turn(turn.step, *seeds, seals, locked=turn.locked and bool(seals))
        terms = ["fresh dice", "the picks are open again"] if command.reopen else ["fresh dice"]
    text = f"The GM undid {undoable(battle)}."
    draft.emit(
        Undone(Line(battle.situation.round, "gm", text, None, terms), checkpoint.situation, turn)
    )


def _with_the_same_dice(battle: Battle, checkpoint: Checkpoint) -> Turn:
    then, now = checkpoint.turn, battle.turn
    if checkpoint.kind in ("start", "step"):
        return replace(then, action_seed=now.action_seed, locked=True, entered=checkpoint.entered)
    # Picks made since the GM's move stand if they still fit. If not, the earlier ones come back.
    changed = asked_differently(checkpoint.situation, battle.situation)
    seals = {picker: seal for picker, seal in now.seals.items() if picker not in changed}
    seals |= {picker: seal for picker, seal in then.seals.items() if picker in changed}
    action_seed = now.action_seed if checkpoint.kind == "edit" else then.action_seed
    return replace(now, seals=seals, action_seed=action_seed)
