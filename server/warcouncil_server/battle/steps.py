"""Playing a move with the right dice, and the turn that follows it."""

from collections.abc import Sequence
from dataclasses import replace

from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.report import EditMove, Move, StartMove, StepMove
from warcouncil_protocol.seats import PICKERS, Picker
from warcouncil_protocol.view import Proof
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Locked, Played
from warcouncil_server.battle.guards import require_nobody_waiting, require_phase
from warcouncil_server.battle.moves import play
from warcouncil_server.battle.situation import Situation
from warcouncil_server.battle.state import Turn
from warcouncil_server.rules.dice import SeededDice, TableDice, commitment
from warcouncil_server.rules.log import Line

Numbers = tuple[int, ...] | None


def resolve(draft: Draft, entered: Numbers = None) -> None:
    """Play the open step, on the GM's numbers if there are any."""
    battle = draft.battle
    situation, turn = battle.situation, battle.turn
    require_phase(battle, "muster", "fighting")
    require_nobody_waiting(battle)
    move: Move
    if battle.phase == "muster":
        move = StartMove(options=situation.house_rules, forces=situation.forces)
    else:
        move = StepMove(picks={picker: seal.pick for picker, seal in turn.seals.items()})
    if entered is None:
        entered = turn.entered
    try:
        after, lines, proof = _roll(situation, move, turn.seed, entered)
    except Refusal as refusal:
        if entered is None or turn.locked or not turn.seals:
            raise
        # Which dice a step wants hints at the picks, so from here on they cannot change.
        draft.emit(Locked())
        draft.refusal = refusal
        return
    following = Turn(turn.step + 1, draft.world.seed(), turn.action_seed)
    draft.emit(Played(move, situation.rules.version, proof, entered, lines, after, following))


def intervene(draft: Draft, move: Move, entered: Numbers = None) -> None:
    """Play a move of the GM's. The picks stand, but for those whose questions it changes."""
    before, turn = draft.battle.situation, draft.battle.turn
    after, lines, proof = _roll(before, move, turn.action_seed, entered)
    if isinstance(move, EditMove):
        proof = None
    if proof:
        turn = replace(turn, action_seed=draft.world.seed())
    changed = asked_differently(before, after)
    if changed or after.phase != before.phase:
        seals = {picker: seal for picker, seal in turn.seals.items() if picker not in changed}
        turn = replace(turn, step=turn.step + 1, seals=seals, deadline=None)
    draft.emit(Played(move, before.rules.version, proof, entered, lines, after, turn))


def asked_differently(one: Situation, other: Situation) -> list[Picker]:
    """Those for whom a pick made in one situation might not be legal in the other."""

    def choices(situation: Situation, picker: Picker) -> dict[str, list[str]]:
        questions = situation.questions.get(picker, [])
        return {question.id: [option.id for option in question.options] for question in questions}

    return [picker for picker in PICKERS if choices(one, picker) != choices(other, picker)]


def _roll(
    before: Situation, move: Move, seed: str, entered: Sequence[int] | None
) -> tuple[Situation, tuple[Line, ...], Proof | None]:
    if entered is None:
        return *play(before, move, SeededDice(seed)), Proof(commitment=commitment(seed), seed=seed)
    dice = TableDice(entered)
    after, lines = play(before, move, dice)
    if len(dice.rolled) < len(entered):
        message = f"Too many dice: {len(entered)} entered, and {len(dice.rolled)} needed."
        raise Refusal(ErrorCode.BAD_DICE, message, f"dice[{len(dice.rolled)}]")
    return after, lines, None
