"""A battle's whole story, read from its journal: the full log and the report."""

from collections.abc import Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from warcouncil_protocol.commands import ReadLog
from warcouncil_protocol.report import Record, Report
from warcouncil_protocol.seats import Seat
from warcouncil_protocol.view import Entry
from warcouncil_server.battle.events import Event, Noted, Played, Undone, logged
from warcouncil_server.battle.state import Battle
from warcouncil_server.battle.story import Logged
from warcouncil_server.battle.views import known_to
from warcouncil_server.rules.dice import proof_json
from warcouncil_server.rules.disclosure import Known


@dataclass
class _Happening:
    event: Played | Undone | Noted
    log: list[Logged]
    undone: bool = False


def log_page(battle: Battle, events: Iterable[Event], seat: Seat, page: ReadLog) -> list[Entry]:
    log = [each for happening in _happenings(events) for each in happening.log]
    earlier = log if page.before is None else log[: page.before - 1]
    known = known_to(battle, seat)
    return [each.entry(known) for each in earlier[-page.limit :]]


def report(battle: Battle, events: Iterable[Event], audience: Seat) -> Report:
    known = known_to(battle, audience)
    happenings = _happenings(events)
    played = [each.event for each in happenings if isinstance(each.event, Played)]
    # A move holds whole forces and picks, and one move alone is of no use: show all or none.
    with_moves = battle.phase == "ended" or not any(_keeps_secrets(each, known) for each in played)
    rules = battle.situation.rules
    return Report(
        battle=battle.id,
        title=battle.title,
        ruleset=rules.id,
        rules_version=min((each.rules_version for each in played), default=rules.version),
        audience=audience,
        phase=battle.phase,
        records=[_record(each, known, with_moves) for each in happenings],
        result=battle.situation.result,
    )


def _happenings(events: Iterable[Event]) -> list[_Happening]:
    happenings: list[_Happening] = []
    standing: list[_Happening] = []
    next_entry = 1
    for event in events:
        if not isinstance(event, Played | Undone | Noted):
            continue
        happening = _Happening(event, logged(event, next_entry))
        happenings.append(happening)
        next_entry += len(happening.log)
        if isinstance(event, Played):
            standing.append(happening)
        elif isinstance(event, Undone):
            taken_back = standing.pop()
            taken_back.undone = True
            taken_back.log = [replace(each, undone=True) for each in taken_back.log]
    return happenings


def _keeps_secrets(event: Played, known: Known) -> bool:
    summaries = event.situation.summaries.values()
    return bool(event.situation.held) or any(summary.owners - known for summary in summaries)


def _record(happening: _Happening, known: Known, with_move: bool) -> Record:
    event = happening.event
    log = [each.entry(known) for each in happening.log]
    if not isinstance(event, Played):
        return Record(kind="undo" if isinstance(event, Undone) else "note", log=log)
    return Record(
        kind=event.move["kind"],
        move=event.move if with_move else None,
        proof=proof_json(event.seed) if event.seed else None,
        log=log,
        summaries={side: each.to(known) for side, each in event.situation.summaries.items()},
        undone=happening.undone,
    )
