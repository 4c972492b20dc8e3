"""Who is connected to a document, and keeping their views current."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from operator import or_
from typing import Generic, Protocol

import orjson
import structlog

from warcouncil_protocol import PROTOCOL_VERSION
from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import CloseCode
from warcouncil_protocol.messages import Presence
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle.party import Holder
from warcouncil_server.hub import presence
from warcouncil_server.hub.batches import in_batches
from warcouncil_server.hub.diff import Differ
from warcouncil_server.hub.document import D, DocumentKind, Views

BYTES_AT_A_TIME = 1_000_000
"""After sending so many, a document lets the others have a turn."""
BYTES_PER_WRITE = 10_000
"""A write to a socket takes about as long as copying so many."""

log = structlog.get_logger()


class Peer(Protocol):
    """A connection. Neither method waits, so a slow peer delays nobody."""

    def send(self, message: bytes) -> None: ...

    def dismiss(self, code: CloseCode, reason: str) -> None: ...


@dataclass(eq=False, slots=True)
class Member:
    peer: Peer
    seat: Seat
    token: str
    name: str | None
    commander: str | None = None

    @property
    def holder(self) -> Holder:
        return Holder(self.seat, self.commander)


@dataclass
class _Channel:
    """All the devices of one link. They share a view, so each diff is made and encoded once."""

    parts: Sequence[Json]
    """Of the view as they last got it."""
    seq: int = 0
    members: set[Member] = field(default_factory=set)
    is_behind: bool = False
    """Set while a bug keeps the latest view from being made."""

    def patch_to(self, parts: Sequence[Json], differ: Differ) -> list[Json]:
        patch: list[Json] = []
        for old, new in zip(self.parts, parts, strict=True):
            if old is not new:
                patch += differ.diff(old, new)
        return patch

    def move_to(self, parts: Sequence[Json], differ: Differ) -> bytes | None:
        """Returns the diff that its members must be sent, if any."""
        diff = None
        if patch := self.patch_to(parts, differ):
            diff = orjson.dumps({"type": "diff", "seq": self.seq + 1, "patch": patch})
            self.seq += 1
        self.parts, self.is_behind = parts, False
        return diff


async def _deliver(messages: Iterable[tuple[_Channel, bytes]]) -> None:
    """It pauses only for a crowd or for large messages."""
    sent = 0
    for channel, message in messages:
        for member in list(channel.members):
            if member in channel.members:  # it may have left during a pause
                member.peer.send(message)
            sent += BYTES_PER_WRITE + len(message)
            if sent > BYTES_AT_A_TIME:
                sent = 0
                await asyncio.sleep(0)


def snapshot(view: Json, seq: int, now: float) -> bytes:
    return orjson.dumps(
        {"type": "snapshot", "protocol": PROTOCOL_VERSION, "seq": seq, "now": now, "view": view}
    )


class Audience(Generic[D]):
    def __init__(self, kind: DocumentKind[D], document: D) -> None:
        self.here: Presence | None = None
        """Who is connected to this node, as last counted."""
        self.on_count: Callable[[], None] = lambda: None
        self._elsewhere: list[bytes] = []
        self._kind = kind
        self._document = document
        self._viewed: tuple[D, Views] | None = None
        self._channels: dict[Holder, _Channel] = {}
        self._announcer: asyncio.Task[None] | None = None
        self._has_news = False

    def __len__(self) -> int:
        return sum(len(channel.members) for channel in self._channels.values())

    def __contains__(self, holder: Holder) -> bool:
        return holder in self._channels

    def view(self, document: D, holder: Holder) -> Sequence[Json]:
        """Its parts are kept, so it can be built in a thread before it is needed."""
        viewed = self._viewed
        if viewed is None or viewed[0] is not document:
            viewed = self._viewed = document, self._kind.views(document, viewed and viewed[1])
        return viewed[1].of(holder)

    def admit(self, member: Member, now: float) -> None:
        holder = member.holder
        if holder not in self._channels:
            self._channels[holder] = _Channel(self.view(self._document, holder))
        channel = self._channels[holder]
        if channel.is_behind and (
            diff := channel.move_to(self.view(self._document, holder), Differ())
        ):
            for each in channel.members:
                each.peer.send(diff)
        member.peer.send(snapshot(reduce(or_, channel.parts), channel.seq, now))
        channel.members.add(member)
        self._announce_soon()

    def remove(self, member: Member) -> None:
        if channel := self._channels.get(member.holder):
            channel.members.discard(member)
            if not channel.members:
                del self._channels[member.holder]
            self._announce_soon()

    def rehearse(self, document: D, differ: Differ) -> None:
        """For a thread: work out the views and diffs, so that `show` need only send them."""
        for holder, channel in self._channels.copy().items():
            with suppress(Exception):  # `show` meets it again, and reports it
                channel.patch_to(self.view(document, holder), differ)

    async def show(self, document: D, differ: Differ) -> None:
        self._document = document
        await _deliver(self._diffs(differ))

    def count_in(self, headcounts: list[bytes]) -> None:
        """Take `here` as each of the other nodes has it."""
        if headcounts != self._elsewhere:
            self._elsewhere = headcounts
            self._announce_soon()

    async def dismiss_revoked(self, tokens: Mapping[Holder, str]) -> None:
        async for member in in_batches(self._members()):
            if member.token != tokens.get(member.holder):
                self._dismiss(member, CloseCode.REVOKED, "The GM revoked this link.")

    async def dismiss_all(self, code: CloseCode, reason: str) -> None:
        async for member in in_batches(self._members()):
            self._dismiss(member, code, reason)

    def _diffs(self, differ: Differ) -> Iterator[tuple[_Channel, bytes]]:
        for holder, channel in self._channels.copy().items():
            try:
                if diff := channel.move_to(self.view(self._document, holder), differ):
                    yield channel, diff
            except Exception:  # the change is committed, so the other seats must still hear of it
                channel.is_behind = True
                log.exception("could not be shown", seat=holder.seat)

    def _members(self) -> list[Member]:
        return [member for channel in self._channels.values() for member in channel.members]

    def _dismiss(self, member: Member, code: CloseCode, reason: str) -> None:
        channel = self._channels.get(member.holder)
        if channel and member in channel.members:  # it may have left during a pause
            self.remove(member)
            member.peer.dismiss(code, reason)

    def _announce_soon(self) -> None:
        self._has_news = True
        if self._announcer is None or self._announcer.done():
            self._announcer = asyncio.create_task(self._announce_while_there_is_news())

    async def _announce_while_there_is_news(self) -> None:
        while self._has_news:
            # Telling a crowd of each arrival would cost its size squared, so the bigger, the rarer.
            await asyncio.sleep(0.05 + len(self) / 1000)
            self._has_news = False
            await self._announce()

    async def _announce(self) -> None:
        names: dict[Seat, list[str | None]] = {}
        for member in self._members():
            names.setdefault(member.seat, []).append(member.name)
        self.here = presence.count(names) if names else None
        self.on_count()
        if self.here is None:
            return
        elsewhere = [Presence.model_validate_json(each) for each in self._elsewhere]
        message = presence.combine(self.here, elsewhere).model_dump_json().encode()
        await _deliver([(channel, message) for channel in self._channels.values()])
