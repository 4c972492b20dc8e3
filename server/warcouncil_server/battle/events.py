"""What the journal stores, and every transition of a battle.

An event carries its outcome, so `evolve` rolls no die and asks no ruleset.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal, assert_never

from pydantic import Field

from warcouncil_protocol.report import Move
from warcouncil_protocol.scenario import Options
from warcouncil_protocol.seats import SIDES, Picker, Seat
from warcouncil_protocol.view import Proof, TrendPoint
from warcouncil_server.battle.situation import Situation
from warcouncil_server.battle.state import (
    RECENT_ENTRIES,
    REVOKED_TOKENS,
    TREND_POINTS,
    UNDO_DEPTH,
    Applicant,
    Battle,
    Checkpoint,
    Drive,
    Logged,
    Seal,
    Turn,
)
from warcouncil_server.rules.log import Line


@dataclass(frozen=True)
class Created:
    battle: Battle
    kind: Literal["created"] = "created"


@dataclass(frozen=True)
class Mustered:
    situation: Situation
    kind: Literal["mustered"] = "mustered"


@dataclass(frozen=True)
class Sealed:
    picker: Picker
    seal: Seal | None
    kind: Literal["sealed"] = "sealed"


@dataclass(frozen=True)
class Locked:
    kind: Literal["locked"] = "locked"


@dataclass(frozen=True)
class Timed:
    deadline: float | None
    kind: Literal["timed"] = "timed"


@dataclass(frozen=True)
class Played:
    move: Move
    rules_version: int
    proof: Proof | None
    entered: tuple[int, ...] | None
    lines: tuple[Line, ...]
    situation: Situation
    turn: Turn
    kind: Literal["played"] = "played"


@dataclass(frozen=True)
class Undone:
    line: Line
    situation: Situation
    turn: Turn
    kind: Literal["undone"] = "undone"


@dataclass(frozen=True)
class Noted:
    line: Line
    kind: Literal["noted"] = "noted"


@dataclass(frozen=True)
class Configured:
    title: str
    table: Options
    kind: Literal["configured"] = "configured"


@dataclass(frozen=True)
class Driven:
    drive: Drive
    kind: Literal["driven"] = "driven"


@dataclass(frozen=True)
class Revoked:
    seat: Seat
    token: str
    kind: Literal["revoked"] = "revoked"


@dataclass(frozen=True)
class Queued:
    applicants: tuple[Applicant, ...]
    kind: Literal["queued"] = "queued"


Event = Annotated[
    Created
    | Mustered
    | Sealed
    | Locked
    | Timed
    | Played
    | Undone
    | Noted
    | Configured
    | Driven
    | Queued
    | Revoked,
    Field(discriminator="kind"),
]


def evolve(battle: Battle, event: Event) -> Battle:  # noqa: C901 (one flat table of transitions)
    turn = battle.turn
    match event:
        case Created():
            return event.battle
        case Mustered():
            return replace(battle, situation=event.situation)
        case Sealed():
            seals = {**turn.seals, event.picker: event.seal}
            kept = {picker: seal for picker, seal in seals.items() if seal}
            return replace(battle, turn=replace(turn, seals=kept))
        case Locked():
            return replace(battle, turn=replace(turn, locked=True))
        case Timed():
            return replace(battle, turn=replace(turn, deadline=event.deadline))
        case Played():
            return _played(battle, event)
        case Undone():
            return _undone(battle, event)
        case Noted():
            return replace(battle, log=_extended(battle.log, logged(event, battle.next_entry)))
        case Configured():
            return replace(battle, title=event.title, table=event.table)
        case Driven():
            return replace(battle, drive=event.drive)
        case Queued():
            return replace(battle, applicants=event.applicants)
        case Revoked():
            revoked = (*battle.revoked, battle.tokens[event.seat])[-REVOKED_TOKENS:]
            return replace(
                battle, tokens={**battle.tokens, event.seat: event.token}, revoked=revoked
            )
        case _:
            assert_never(event)


def logged(event: Played | Undone | Noted, first: int) -> list[Logged]:
    """The event's log entries, numbered from `first`."""
    if not isinstance(event, Played):
        return [Logged(first, event.line)]
    entered = event.entered is not None
    return [Logged(number, line, entered) for number, line in enumerate(event.lines, first)]


def _played(battle: Battle, event: Played) -> Battle:
    first = battle.next_entry
    entries = (first, first + len(event.lines))
    before = replace(battle.situation)  # without its caches, which outweigh it
    checkpoint = Checkpoint(event.move.kind, before, battle.turn, event.entered, entries)
    trend = battle.trend or [_trend_point(battle.situation)]
    return replace(
        battle,
        situation=event.situation,
        turn=event.turn,
        checkpoints=(*battle.checkpoints, checkpoint)[-UNDO_DEPTH:],
        log=_extended(battle.log, logged(event, first)),
        trend=_trend_to(trend, event.situation),
        proof=event.proof or battle.proof,
    )


def _undone(battle: Battle, event: Undone) -> Battle:
    undone = range(*battle.checkpoints[-1].entries)
    log = [replace(each, undone=True) if each.number in undone else each for each in battle.log]
    return replace(
        battle,
        situation=event.situation,
        turn=event.turn,
        drive="paused",
        checkpoints=battle.checkpoints[:-1],
        log=_extended(log, logged(event, battle.next_entry)),
        trend=[] if event.situation.phase == "muster" else _trend_to(battle.trend, event.situation),
    )


def _extended(log: Sequence[Logged], entries: Sequence[Logged]) -> tuple[Logged, ...]:
    return (*log, *entries)[-RECENT_ENTRIES:]


def _trend_to(trend: Sequence[TrendPoint], situation: Situation) -> list[TrendPoint]:
    earlier = trend[: bisect_left(trend, situation.told_round, key=lambda point: point.round)]
    return [*earlier, _trend_point(situation)][-TREND_POINTS:]


def _trend_point(situation: Situation) -> TrendPoint:
    standings = (situation.panels[side].standing for side in SIDES)
    a, b = (round(100 * float(each.value) / (each.max or 1), 1) for each in standings)
    return TrendPoint(round=situation.told_round, a=a, b=b)
