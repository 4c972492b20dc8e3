"""Playing a move with the right dice, and the turn that follows it."""

from contextlib import suppress

from msgspec.structs import replace

from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.report import EditMove, Move, StartMove, StepMove
from warcouncil_protocol.seats import PICKERS, Picker
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Locked, Played
from warcouncil_server.battle.guards import require_nobody_waiting, require_phase
from warcouncil_server.battle.moves import play
from warcouncil_server.battle.picks import complete
from warcouncil_server.battle.situation import Situation
from warcouncil_server.battle.state import Cast, Turn
from warcouncil_server.battle.world import World
from warcouncil_server.rules.dice import Dice, SeededDice, TableDice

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
    try:
        played = _play(draft, move, turn.step_dice[0], entered)
    except Refusal as refusal:
        if entered is None or turn.locked or not turn.seals:
            raise
        # Which dice a step wants hints at the picks, so from here on they cannot change.
        draft.emit(Locked())
        draft.refusal = refusal
        return
    draft.emit(replace(played, turn=_next_turn(turn, played.situation, draft.world)))


def intervene(draft: Draft, move: Move, entered: Numbers = None) -> None:
    """Play a move of the GM's. The picks stand, but for those whose questions it changes."""
    before, turn = draft.battle.situation, draft.battle.turn
    if isinstance(move, EditMove):
        played = _on_numbers(draft, move, ())
    else:
        played = _play(draft, move, turn.action_dice[0], entered)
        turn = replace(turn, action_dice=turn.action_dice[1:] or draft.world.fresh_dice())
    changed = asked_differently(before, played.situation)
    if changed or played.situation.phase != before.phase:
        seals = {picker: seal for picker, seal in turn.seals.items() if picker not in changed}
        turn = replace(turn, step=turn.step + 1, seals=seals, deadline=None)
    draft.emit(replace(played, turn=turn))


def asked_differently(one: Situation, other: Situation) -> list[Picker]:
    """Those for whom a pick made in one situation might not be legal in the other."""

    def choices(situation: Situation, picker: Picker) -> dict[str, list[str]]:
        questions = situation.questions.get(picker, [])
        return {question.id: [option.id for option in question.options] for question in questions}

    return [picker for picker in PICKERS if choices(one, picker) != choices(other, picker)]


def _next_turn(turn: Turn, situation: Situation, world: World) -> Turn:
    """If everyone has seen its dice before an undo, the picks made then are back, and locked."""
    dice = turn.step_dice[1:] or world.fresh_dice()
    seals = {}
    for picker, seal in (dice[0].seals or {}).items():
        with suppress(KeyError, Refusal):  # an edit may have changed the questions
            seals[picker] = replace(seal, pick=complete(situation.questions[picker], seal.pick))
    return Turn(turn.step + 1, dice, turn.action_dice, seals, locked=dice[0].seals is not None)


def _play(draft: Draft, move: Move, cast: Cast, entered: Numbers) -> Played:
    """The event has the turn as it is now: the caller puts in the one that follows."""
    if entered is not None:
        return _on_numbers(draft, move, entered)
    if cast.entered:
        with suppress(Refusal):
            return _on_numbers(draft, move, cast.entered)
    played = _played(draft, move, SeededDice(cast.seed))
    if cast.entered:
        draft.note("The dice entered before the undo no longer fit, so the server rolls.")
    return replace(played, seed=cast.seed)


def _on_numbers(draft: Draft, move: Move, entered: tuple[int, ...]) -> Played:
    dice = TableDice(entered)
    played = _played(draft, move, dice)
    if len(dice.rolled) < len(entered):
        message = f"Too many dice: {len(entered)} entered, and {len(dice.rolled)} needed."
        raise Refusal(ErrorCode.BAD_DICE, message, f"dice[{len(dice.rolled)}]")
    return replace(played, entered=entered)


def _played(draft: Draft, move: Move, dice: Dice) -> Played:
    before = draft.battle.situation
    after, lines = play(before, move, dice)
    return Played(move.model_dump(), before.rules.version, lines, after, draft.battle.turn)
