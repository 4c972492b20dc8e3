"""What the journal stores, and every transition of a battle.

An event carries its outcome, so `evolve` rolls no die and asks no ruleset.
"""

from collections.abc import Collection, Iterable
from itertools import count
from typing import assert_never

from msgspec import Raw, field
from msgspec.structs import replace

from warcouncil_protocol.base import Json
from warcouncil_protocol.report import DieSource
from warcouncil_protocol.scenario import Options
from warcouncil_protocol.seats import Picker, Seat, Side
from warcouncil_protocol.view import Pick
from warcouncil_rules.internal.log import Line
from warcouncil_rules.internal.stored_struct import StoredStruct
from warcouncil_server.battle.encoding import encode
from warcouncil_server.battle.headlines import StoredHeadline, by_kind
from warcouncil_server.battle.kept_dice import entered_lines
from warcouncil_server.battle.party import Commander, OpenDeed
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.battle.prepared import Prepared
from warcouncil_server.battle.recent_log import Logged
from warcouncil_server.battle.reveal import reveal_of
from warcouncil_server.battle.room import Room
from warcouncil_server.battle.state import (
    UNDO_DEPTH,
    Applicant,
    Battle,
    Checkpoint,
    Pacing,
    Seal,
    Turn,
)
from warcouncil_server.battle.tokens import REVOKED_TOKENS
from warcouncil_server.battle.trend import trend_to
from warcouncil_server.battle.webhook import OwnWebhook


class Created(StoredStruct, frozen=True, tag="created"):
    battle: Battle


class Mustered(StoredStruct, frozen=True, tag="mustered"):
    play_state: PlayState = field(name="situation")


class Sealed(StoredStruct, frozen=True, tag="sealed"):
    picker: Picker
    seal: Seal | None
    """Format 1 withdrew a pick with none."""


class Unsealed(StoredStruct, frozen=True, tag="unsealed"):
    """A pick that is not whole, or no longer sealed."""

    picker: Picker
    answers: Seal


class Advised(StoredStruct, frozen=True, tag="advised"):
    commander: str
    advice: Pick


class PartyChanged(StoredStruct, frozen=True, tag="party_changed"):
    commanders: tuple[Commander, ...]
    sharing: tuple[Side, ...]


class DeedsChanged(StoredStruct, frozen=True, tag="deeds_changed"):
    deeds: tuple[OpenDeed, ...]


class Locked(StoredStruct, frozen=True, tag="locked"):
    """The seals, or in the muster the players' forces, can no longer change."""

    locked: bool = True


class Timed(StoredStruct, frozen=True, tag="timed"):
    deadline: float | None


class Seeded(StoredStruct, frozen=True, tag="seeded"):
    """The next move is to roll as it did before the battle was exported."""

    turn: Turn


class Played(StoredStruct, frozen=True, tag="played"):
    move: Json
    """A `Move`, as a report has it."""
    rules_version: int
    lines: tuple[Line, ...]
    play_state: PlayState = field(name="situation")
    turn: Turn
    seed: str | None = None
    entered: tuple[int, ...] | None = None
    """The GM's numbers, in place of a seed. With `sources`, the numbers of all the dice."""
    sources: tuple[DieSource, ...] | None = None
    attempt: int = 0
    worded_by: str | None = None
    nonces: tuple[str, ...] = ()
    """These four are as a report's `Record` has them."""
    headline: StoredHeadline | None = None


class Undone(StoredStruct, frozen=True, tag="undone"):
    line: Line
    play_state: PlayState = field(name="situation")
    turn: Turn
    fresh_dice: bool | None = None


class Noted(StoredStruct, frozen=True, tag="noted"):
    line: Line
    passage: str | None = None
    """The id of the prepared one that it speaks."""
    with_move: bool = False
    """The move just before set it off, so an undo takes both back."""


class PreparedChanged(StoredStruct, frozen=True, tag="prepared_changed"):
    prepared: tuple[Prepared, ...]


class BeatShown(StoredStruct, frozen=True, tag="beat_shown"):
    beat: int


class Configured(StoredStruct, frozen=True, tag="configured"):
    title: str
    table: Options


class PacingChanged(StoredStruct, frozen=True, tag="driven"):
    pacing: Pacing = field(name="drive")


class Revoked(StoredStruct, frozen=True, tag="revoked"):
    seat: Seat
    token: str


class ApplicantsChanged(StoredStruct, frozen=True, tag="applicants_changed"):
    applicants: tuple[Applicant, ...]


class RoomChanged(StoredStruct, frozen=True, tag="room_changed"):
    room: Room | None


class WebhookChanged(StoredStruct, frozen=True, tag="webhook_changed"):
    webhook: OwnWebhook | None


class Inherited(StoredStruct, frozen=True, tag="inherited"):
    """What its campaign has now."""

    room: Room | None
    knocks: tuple[Applicant, ...]
    webhook: OwnWebhook | None


class Reminded(StoredStruct, frozen=True, tag="reminded"):
    deadline: float | None


Event = (
    Created
    | Mustered
    | Sealed
    | Unsealed
    | Advised
    | PartyChanged
    | DeedsChanged
    | Locked
    | Timed
    | Seeded
    | Played
    | Undone
    | Noted
    | PreparedChanged
    | BeatShown
    | Configured
    | PacingChanged
    | ApplicantsChanged
    | RoomChanged
    | WebhookChanged
    | Inherited
    | Reminded
    | Revoked
)


def evolve(battle: Battle, event: Event) -> Battle:  # noqa: C901 (one flat table of transitions)
    turn = battle.turn
    match event:
        case Created():
            return event.battle
        case Mustered():
            return replace(battle, play_state=event.play_state)
        case Sealed():
            return replace(battle, turn=turn.having(event.picker, event.seal, sealed=True))
        case Advised():
            advice = turn.advice | {event.commander: event.advice}
            return replace(battle, turn=replace(turn, advice=advice))
        case PartyChanged():
            return _party_changed(battle, event)
        case DeedsChanged():
            return replace(battle, deeds=event.deeds)
        case Unsealed():
            return replace(battle, turn=turn.having(event.picker, event.answers, sealed=False))
        case Locked():
            return replace(battle, turn=replace(turn, locked=event.locked))
        case Timed():
            return replace(battle, turn=replace(turn, deadline=event.deadline))
        case Seeded():
            return replace(battle, turn=event.turn)
        case Played():
            return _played(battle, event)
        case Undone():
            return _undone(battle, event)
        case Noted():
            return _noted(battle, event)
        case PreparedChanged():
            return replace(battle, prepared=event.prepared)
        case BeatShown():
            return replace(battle, reveal=battle.reveal and replace(battle.reveal, held=event.beat))
        case Configured():
            reveal = battle.reveal and battle.reveal.under(event.table)
            return replace(battle, title=event.title, table=event.table, reveal=reveal)
        case PacingChanged():
            return replace(battle, pacing=event.pacing)
        case ApplicantsChanged():
            return replace(battle, applicants=event.applicants)
        case RoomChanged():
            return replace(battle, room=event.room)
        case WebhookChanged():
            return replace(battle, webhook=event.webhook)
        case Inherited():
            knocks = event.knocks
            return replace(battle, room=event.room, campaign_knocks=knocks, webhook=event.webhook)
        case Reminded():
            return replace(battle, reminded=event.deadline)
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
    entered = entered_lines(event.lines, event.sources, event.entered is not None)
    entries = list(map(Logged, count(first), event.lines, entered))
    if entries:
        lead = event.headline or by_kind(event.lines)
        entries[-1] = replace(entries[-1], headline=lead, first=first)
    return entries


def _noted(battle: Battle, event: Noted) -> Battle:
    log = battle.log.extended(logged(event, battle.log.next_number))
    if event.passage is None:
        return replace(battle, log=log)
    checkpoints = battle.checkpoints
    if event.with_move:
        move = checkpoints[-1]
        entries, passages = (move.entries[0], log.next_number), (*move.passages, event.passage)
        checkpoints = (*checkpoints[:-1], replace(move, entries=entries, passages=passages))
    prepared = _marked(battle.prepared, [event.passage], spoken=True)
    return replace(battle, log=log, checkpoints=checkpoints, prepared=prepared)


def _marked(
    prepared: Iterable[Prepared], ids: Collection[str], *, spoken: bool
) -> tuple[Prepared, ...]:
    return tuple(replace(each, spoken=spoken) if each.id in ids else each for each in prepared)


def _party_changed(battle: Battle, event: PartyChanged) -> Battle:
    tokens, ids = ({getattr(each, name) for each in event.commanders} for name in ("token", "id"))
    revoked = [each.token for each in battle.commanders if each.token not in tokens]
    return replace(
        battle,
        commanders=event.commanders,
        sharing=event.sharing,
        revoked=(*battle.revoked, *revoked)[-REVOKED_TOKENS:],
        deeds=tuple(each for each in battle.deeds if each.commander in ids),
    )


def _played(battle: Battle, event: Played) -> Battle:
    first = battle.log.next_number
    entries = (first, first + len(event.lines))
    before = Raw(encode(battle.play_state))
    rolls = tuple(roll for line in event.lines for roll in line.dice)
    rolled = event.move.get("action", {}).get("deed")
    deed = next((each for each in battle.deeds if each.id == rolled), None)
    dice = rolls, event.sources, event.nonces
    checkpoint = Checkpoint(
        event.move["kind"], before, battle.turn, event.entered, entries, *dice, deed
    )
    return replace(
        battle,
        play_state=event.play_state,
        turn=event.turn,
        checkpoints=(*battle.checkpoints, checkpoint)[-UNDO_DEPTH:],
        log=battle.log.extended(logged(event, first)),
        trend=trend_to(battle.trend or trend_to([], battle.play_state), event.play_state),
        reveal=reveal_of(event.move["kind"], event.lines, first, battle.table),
        revealed=event.seed or battle.revealed,
        revealed_nonces=event.nonces if event.seed else battle.revealed_nonces,
        deeds=tuple(each for each in battle.deeds if each is not deed),
    )


def _undone(battle: Battle, event: Undone) -> Battle:
    log = battle.log.striking_out(range(*battle.checkpoints[-1].entries))
    deeds, deed = battle.deeds, battle.checkpoints[-1].deed
    if deed and any(each.id == deed.commander for each in battle.commanders):
        deeds = (*(each for each in deeds if each.commander != deed.commander), deed)
    return replace(
        battle,
        deeds=deeds,
        play_state=event.play_state,
        turn=event.turn,
        pacing="paused",
        reveal=None,
        prepared=_marked(battle.prepared, battle.checkpoints[-1].passages, spoken=False),
        checkpoints=battle.checkpoints[:-1],
        log=log.extended(logged(event, log.next_number)),
        trend=[]
        if event.play_state.phase == "muster"
        else trend_to(battle.trend, event.play_state),
    )
