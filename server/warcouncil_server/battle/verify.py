"""Checking a report: every die against its seed, and every step against the rules."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.report import Record, Report, StartMove, StepMove
from warcouncil_protocol.view import Entry, Proof
from warcouncil_rules.internal.dice import TableDice
from warcouncil_rules.internal.disclosure import disclose_panel
from warcouncil_server.battle.answers import complete
from warcouncil_server.battle.comparing import Altered, Comparison
from warcouncil_server.battle.dice_check import check_dice
from warcouncil_server.battle.headlines import headline
from warcouncil_server.battle.kept_dice import entered_lines
from warcouncil_server.battle.moves import play
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.battle.recent_log import Logged
from warcouncil_server.battle.views import EVERYTHING
from warcouncil_server.rules.registry import EDITIONS, RULESETS

_NOT_MOVES = ("undo", "note")
_STEPS = ("start", "step")
_FRESH_DICE_IN_0_1 = "fresh dice"


@dataclass(frozen=True)
class Verification:
    dice_checked: int
    dice_entered: int
    """Rolled at the table, so there is no seed to check them against."""
    moves_checked: int
    moves_skipped_because: str | None
    rules_known: bool
    alterations: list[str]
    reworded: list[str]
    """Where the figures are right, and the words are not those that this version writes."""

    @property
    def verified(self) -> bool:
        return not (self.alterations or self.moves_skipped_because)


def verify(report: Report) -> Verification:
    entries = [entry for record in report.records for entry in record.log]
    dice = check_dice(report.records)
    alterations = [*_gaps(entries), *dice.alterations, *_altered_undos(report.records)]
    if (report.phase == "ended") != (report.result is not None):
        alterations.append("The report's phase and its result disagree.")
    unknown_rules = _unknown_rules(report)
    skipped_because = unknown_rules or _withheld(report)
    comparison = Comparison()
    if not skipped_because:
        try:
            _replay(report, comparison)
        except Altered as altered:  # all that follows would differ too
            alterations.append(str(altered))
    return Verification(
        dice_checked=dice.checked,
        dice_entered=dice.entered,
        moves_checked=0 if skipped_because else len(_moves(report)),
        moves_skipped_because=skipped_because,
        rules_known=not unknown_rules,
        alterations=alterations,
        reworded=comparison.reworded,
    )


def _moves(report: Report) -> list[Record]:
    return [record for record in report.records if record.kind not in _NOT_MOVES]


def _gaps(entries: Sequence[Entry]) -> Iterator[str]:
    for expected, entry in enumerate(entries, 1):
        if entry.number != expected:
            yield f"Log entry {expected} is missing or out of place."
            return


def _altered_undos(records: Sequence[Record]) -> Iterator[str]:
    """Each undo matches a move that is marked undone, and hides no reroll."""
    standing: list[Record] = []
    kept: dict[bool, list[Proof | None]] = {True: [], False: []}  # steps, and the GM's actions
    for index, record in enumerate(records, 1):
        if record.kind == "undo":
            if not standing or not (undone := standing.pop()).undone:
                yield f"Record {index} is an undo, but no move is marked as undone."
                return
            if _has_fresh_dice(record):
                kept = {True: [], False: []}
            elif _takes_dice(undone):
                kept[undone.kind in _STEPS].append(undone.proof)
        elif record.kind != "note":
            standing.append(record)
            seeds = kept[record.kind in _STEPS] if _takes_dice(record) else []
            if seeds and (promised := seeds.pop()) and record.proof not in (promised, None):
                yield f"Record {index} has a new seed, though the undo says the dice stay the same."
    if any(record.undone for record in standing):
        yield "A move is marked as undone, but no undo follows it."


def _takes_dice(record: Record) -> bool:
    """A report that withholds its moves does not say which start was paused."""
    if record.kind == "start" and record.move is None:
        return any(entry.dice for entry in record.log) or record.proof is not None
    return record.kind != "edit" and not (isinstance(record.move, StartMove) and record.move.pause)


def _has_fresh_dice(undo: Record) -> bool:
    if undo.fresh_dice is None:
        return any(entry.reasons[:1] == [_FRESH_DICE_IN_0_1] for entry in undo.log)
    return undo.fresh_dice


def _unknown_rules(report: Report) -> str | None:
    rules = RULESETS.get(report.ruleset)
    if rules is None:
        return "this War Council does not have the report's ruleset"
    if report.rules_version != rules.version:
        return f"it was played under rules version {report.rules_version}, not {rules.version}"
    return None


def _withheld(report: Report) -> str | None:
    if report.phase != "ended" and any(record.move is None for record in _moves(report)):
        return "the battle is not over, and this report withholds secrets"
    return None


def _replay(report: Report, comparison: Comparison) -> None:
    play_states = [PlayState(report.ruleset, {}, {}, {})]
    for index, record in enumerate(report.records, 1):
        if record.kind == "undo":
            play_states = play_states[:-1] or play_states
        elif record.kind != "note":
            play_states.append(_replay_move(play_states[-1], record, index, comparison))
    if play_states[-1].phase != report.phase:
        raise Altered("The result is not the one that the steps lead to.")
    if report.result and play_states[-1].result:
        comparison.results(report.result, play_states[-1].result)


def _replay_move(
    before: PlayState, record: Record, index: int, comparison: Comparison
) -> PlayState:
    move = record.move
    if move is None or move.kind != record.kind:
        raise Altered(f"Record {index} lacks its move.")
    if isinstance(move, StartMove) != (before.phase == "muster"):
        raise Altered(f"Record {index} is out of place.")
    shown = [die.value for entry in record.log for die in entry.dice]
    try:
        if isinstance(move, StepMove):
            asked = before.questions.items()
            picks = {who: complete(qs, move.picks.get(who, {})) for who, qs in asked}
            move = StepMove(picks=picks, by=move.by)
        after, lines = play(before, move, TableDice(shown))  # `check_dice` answers for those
    except Refusal as refusal:
        raise Altered(f"Record {index} cannot be played: {refusal}") from None
    if len(record.log) != len(lines):
        raise Altered(f"Record {index} has more or fewer log entries than the rules give.")
    comparison.learn_names(move.model_dump())
    comparison.is_our_wording = record.worded_by == EDITIONS[before.ruleset]
    entered = entered_lines(lines, record.sources, not record.proof)
    for entry, line, by_hand in zip(record.log, lines, entered, strict=True):
        replayed = Logged(entry.number, line, by_hand, record.undone)
        comparison.entries(entry, replayed.entry(EVERYTHING))
    comparison.headlines(record.log, lines, headline(before, after, lines))
    for side, panel in after.panels.items():
        where = f"Record {index}: side {side}"
        comparison.summaries(where, record.summaries.get(side), disclose_panel(panel, EVERYTHING))
    return after
