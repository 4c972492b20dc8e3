"""Which dice a move is played on: the seed's, the table's, or those that an undo has kept."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.report import Move
from warcouncil_rules.internal.dice import Dice, Roll, SeededDice, TableDice, mixed
from warcouncil_rules.wording import counted
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Played
from warcouncil_server.battle.headlines import headline
from warcouncil_server.battle.kept_dice import DiceTray, KeptDice, MixedDice
from warcouncil_server.battle.moves import play
from warcouncil_server.battle.state import MoveDice
from warcouncil_server.rules.registry import EDITIONS

Numbers = tuple[int, ...] | None


class NewDice(NamedTuple):
    """Numbers from the table, for the dice that no undo has kept."""

    numbers: tuple[int, ...]
    roll_rest: bool = False


def play_move(
    draft: Draft,
    move: Move,
    move_dice: MoveDice,
    entered: Numbers,
    new: NewDice | None,
    nonces: tuple[str, ...],
) -> Played:
    """`entered` is for all the dice. The caller puts into the event the turn that follows."""
    if entered is not None:
        return _in_place_of_any_kept(draft, move, move_dice, entered)
    if move_dice.entered:
        with suppress(Refusal):
            return on_numbers(draft, move, move_dice.entered)
    nonces = nonces if move_dice.nonces is None else move_dice.nonces
    key = mixed(move_dice.seed, nonces)
    if move_dice.kept or new:
        played = _on_mixed_dice(draft, move, key, move_dice.kept, new)
    else:
        played = _played(draft, move, SeededDice(key))
        if move_dice.entered:
            draft.note("The dice entered before the undo no longer fit, so the server rolls.")
    is_all_entered = played.entered is not None and played.sources is None
    return played if is_all_entered else replace(played, seed=move_dice.seed, nonces=nonces)


def on_numbers(draft: Draft, move: Move, entered: tuple[int, ...]) -> Played:
    dice = TableDice(entered)
    played = _played(draft, move, dice)
    _require_none_spare(entered, dice)
    return replace(played, entered=entered)


def _in_place_of_any_kept(
    draft: Draft, move: Move, move_dice: MoveDice, entered: tuple[int, ...]
) -> Played:
    played = on_numbers(draft, move, entered)
    if move_dice.kept is None:
        return played
    tray = DiceTray(move_dice.kept, draft.battle.play_state.forces)
    rolls = (roll for line in played.lines for roll in line.dice)
    pairs = ((roll, tray.take(roll.sides, roll.purpose, roll.key)) for roll in rolls)
    if any(kept and kept.roll.value != roll.value for roll, kept in pairs):
        draft.note("The GM entered other dice in place of those that the undo had kept.")
    return played


def _on_mixed_dice(
    draft: Draft, move: Move, key: str, kept: KeptDice | None, new: NewDice | None
) -> Played:
    attempt, numbers = kept.attempt if kept else 0, new.numbers if new else ()
    seeded = SeededDice(key, attempt) if new is None or new.roll_rest else None
    dice = MixedDice(DiceTray(kept, draft.battle.play_state.forces), numbers, seeded)
    played = _played(draft, move, dice)
    _require_none_spare(numbers, dice.table)
    if new is None and 0 < (fresh := dice.sources.count("seed")) < len(dice.rolled):
        more = counted(fresh, "new die", "new dice")
        draft.note(f"The kept dice stand. The server rolls {more}, for what has changed.")
    shown = tuple(roll.value for roll in dice.rolled)
    if set(dice.sources) <= {"table"} and (new or shown):
        return replace(played, entered=shown)
    if "table" not in dice.sources and _follow_from(key, dice.rolled):
        return played
    return replace(played, entered=shown, sources=tuple(dice.sources), attempt=attempt)


def _follow_from(seed: str, rolls: Sequence[Roll]) -> bool:
    dice = SeededDice(seed)
    return all(dice.roll(roll.sides, roll.purpose) == roll.value for roll in rolls)


def _require_none_spare(entered: Sequence[int], dice: Dice) -> None:
    if len(dice.rolled) < len(entered):
        message = f"Too many dice: {len(entered)} entered, and {len(dice.rolled)} needed."
        raise Refusal(ErrorCode.BAD_DICE, message, f"dice[{len(dice.rolled)}]")


def _played(draft: Draft, move: Move, dice: Dice) -> Played:
    before = draft.battle.play_state
    after, lines = play(before, move, dice)
    turn, edition = draft.battle.turn, EDITIONS[before.ruleset]
    version, lead = before.rules.version, headline(before, after, lines)
    return Played(move.model_dump(), version, lines, after, turn, worded_by=edition, headline=lead)
