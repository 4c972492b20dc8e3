"""Checking a report: every die against its seed, and every step against the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.report import Record, Report, StartMove, StepMove
from warcouncil_protocol.view import Entry, Proof
from warcouncil_server.battle.moves import play
from warcouncil_server.battle.picks import complete
from warcouncil_server.battle.situation import Situation
from warcouncil_server.battle.story import Logged
from warcouncil_server.battle.undo import FRESH_DICE
from warcouncil_server.battle.views import EVERYTHING
from warcouncil_server.rules.dice import SeededDice, TableDice, commitment
from warcouncil_server.rules.disclosure import disclose_panel
from warcouncil_server.rules.registry import RULESETS

_NOT_MOVES = ("undo", "note")
_STEPS = ("start", "step")


@dataclass(frozen=True)
class Verification:
    dice_checked: int
    dice_entered: int
    """Rolled at the table, so there is no seed to check them against."""
    moves_checked: int
    moves_skipped_because: str | None
    alterations: list[str]


class _Altered(Exception):
    """Once a move differs, all that follow do too, so the replay stops at the first."""


def verify(report: Report) -> Verification:
    entries = [entry for record in report.records for entry in record.log]
    alterations = [*_gaps(entries), *_altered_dice(report.records), *_altered_undos(report.records)]
    if (report.phase == "ended") != (report.result is not None):
        alterations.append("The report's phase and its result disagree.")
    skipped_because = _why_not_replay(report)
    if not skipped_because:
        try:
            _replay(report)
        except _Altered as altered:
            alterations.append(str(altered))
    return Verification(
        dice_checked=sum(len(entry.dice) for entry in entries if not entry.entered),
        dice_entered=sum(len(entry.dice) for entry in entries if entry.entered),
        moves_checked=0 if skipped_because else len(_moves(report)),
        moves_skipped_because=skipped_because,
        alterations=alterations,
    )


def _moves(report: Report) -> list[Record]:
    return [record for record in report.records if record.kind not in _NOT_MOVES]


def _gaps(entries: Sequence[Entry]) -> Iterator[str]:
    for expected, entry in enumerate(entries, 1):
        if entry.number != expected:
            yield f"Log entry {expected} is missing or out of place."
            return


def _altered_dice(records: Sequence[Record]) -> Iterator[str]:
    for index, record in enumerate(records, 1):
        proof = record.proof
        if proof is None:
            if any(entry.dice and not entry.entered for entry in record.log):
                yield f"Record {index} has dice but no seed."
        elif commitment(proof.seed) != proof.commitment:
            yield f"Record {index}: the seed is not the one whose hash was published."
        else:
            dice = SeededDice(proof.seed)
            for number, die in ((entry.number, die) for entry in record.log for die in entry.dice):
                rolled = dice.roll(die.sides, die.purpose)
                if rolled != die.value:
                    yield (
                        f"Log entry {number}: the d{die.sides} for {die.purpose} "
                        f"shows {die.value}, but the seed rolls {rolled}."
                    )


def _altered_undos(records: Sequence[Record]) -> Iterator[str]:
    """Each undo matches a move that is marked undone, and hides no reroll."""
    standing: list[Record] = []
    kept: dict[bool, list[Proof | None]] = {True: [], False: []}  # steps, and the GM's actions
    for index, record in enumerate(records, 1):
        if record.kind == "undo":
            if not standing or not (undone := standing.pop()).undone:
                yield f"Record {index} is an undo, but no move is marked as undone."
                return
            if any(entry.reasons[:1] == [FRESH_DICE] for entry in record.log):
                kept = {True: [], False: []}
            elif undone.kind != "edit":
                kept[undone.kind in _STEPS].append(undone.proof)
        elif record.kind != "note":
            standing.append(record)
            seeds = [] if record.kind == "edit" else kept[record.kind in _STEPS]
            if seeds and (promised := seeds.pop()) and record.proof not in (promised, None):
                yield f"Record {index} has a new seed, though the undo says the dice stay the same."
    if any(record.undone for record in standing):
        yield "A move is marked as undone, but no undo follows it."


def _why_not_replay(report: Report) -> str | None:
    rules = RULESETS.get(report.ruleset)
    if rules is None:
        return "this version of War Council does not have the report's ruleset"
    if report.rules_version != rules.version:
        return f"it was played under rules version {report.rules_version}, not {rules.version}"
    if report.phase != "ended" and any(record.move is None for record in _moves(report)):
        return "the battle is not over, and this report withholds secrets"
    return None


def _replay(report: Report) -> None:
    situations = [Situation(report.ruleset, {}, {}, {})]
    for index, record in enumerate(report.records, 1):
        if record.kind == "undo":
            situations = situations[:-1] or situations
        elif record.kind != "note":
            situations.append(_replay_move(situations[-1], record, index))
    if (situations[-1].result, situations[-1].phase) != (report.result, report.phase):
        raise _Altered("The result is not the one that the steps lead to.")


def _replay_move(before: Situation, record: Record, index: int) -> Situation:
    move = record.move
    if move is None or move.kind != record.kind:
        raise _Altered(f"Record {index} lacks its move.")
    if isinstance(move, StartMove) != (before.phase == "muster"):
        raise _Altered(f"Record {index} is out of place.")
    shown = [die.value for entry in record.log for die in entry.dice]
    try:
        if isinstance(move, StepMove):
            asked = before.questions.items()
            move = StepMove(picks={who: complete(qs, move.picks.get(who, {})) for who, qs in asked})
        dice = SeededDice(record.proof.seed) if record.proof else TableDice(shown)
        after, lines = play(before, move, dice)
    except Refusal as refusal:
        raise _Altered(f"Record {index} cannot be played: {refusal}") from None
    for entry, line in zip_longest(record.log, lines):
        if entry is None or line is None:
            raise _Altered(f"Record {index} has more or fewer log entries than the rules give.")
        replayed = Logged(entry.number, line, not record.proof, record.undone)
        _compare(entry, replayed.entry(EVERYTHING))
    for side, panel in after.panels.items():
        if record.summaries.get(side) != disclose_panel(panel, EVERYTHING):
            raise _Altered(f"Record {index}: side {side} is not as the rules leave it.")
    return after


def _compare(shown: Entry, replayed: Entry) -> None:
    for name, value in replayed:
        if getattr(shown, name) != value:
            right = f": the rules give {value!r}" if name != "dice" else ""
            raise _Altered(f"Log entry {shown.number} differs in its {name}{right}.")
