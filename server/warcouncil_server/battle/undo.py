"""Taking the last move back, in plain sight of everyone."""

from msgspec.structs import replace

from warcouncil_protocol.commands import Undo
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Undone
from warcouncil_server.battle.state import UNDO_DEPTH, Battle, Cast, Checkpoint, Turn
from warcouncil_server.battle.steps import asked_differently
from warcouncil_server.rules.log import Line

SAME_DICE = "the dice stay the same"
FRESH_DICE = "fresh dice"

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
    terms = [SAME_DICE]
    if command.dice == "fresh":
        seals = {} if command.reopen else turn.seals
        dice = draft.world.fresh_dice(), draft.world.fresh_dice()
        turn = Turn(turn.step, *dice, seals, locked=turn.locked and bool(seals))
        terms = [FRESH_DICE, "the picks are open again"] if command.reopen else [FRESH_DICE]
    text = f"The GM undid {undoable(battle)}."
    draft.emit(
        Undone(
            Line(battle.situation.round, "gm", text, None, tuple(terms)), checkpoint.situation, turn
        )
    )


def _with_the_same_dice(battle: Battle, checkpoint: Checkpoint) -> Turn:
    then, now = checkpoint.turn, battle.turn
    if checkpoint.kind in ("start", "step"):
        kept = Cast(then.step_dice[0].seed, checkpoint.entered, then.seals)
        return Turn(now.step, (kept, *now.step_dice), now.action_dice, then.seals, locked=True)
    # Picks made since the GM's move stand if they still fit. If not, the earlier ones come back.
    changed = asked_differently(checkpoint.situation, battle.situation)
    seals = {picker: seal for picker, seal in now.seals.items() if picker not in changed}
    seals |= {picker: seal for picker, seal in then.seals.items() if picker in changed}
    if checkpoint.kind == "edit":
        return replace(now, seals=seals)
    kept = Cast(then.action_dice[0].seed, checkpoint.entered)
    return replace(now, seals=seals, action_dice=(kept, *now.action_dice))
