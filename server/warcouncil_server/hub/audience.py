"""Who is connected to a document, and keeping their views current."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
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
from warcouncil_server.hub.diff import Differ
from warcouncil_server.hub.document import D, DocumentKind, Views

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

    def send(self, message: bytes) -> None:
        for member in self.members:
            member.peer.send(message)

    def update(self, parts: Sequence[Json], differ: Differ) -> None:
        patch: list[Json] = []
        for old, new in zip(self.parts, parts, strict=True):
            if old is not new:
                patch += differ.diff(old, new)
        if patch:
            self.send(orjson.dumps({"type": "diff", "seq": self.seq + 1, "patch": patch}))
            self.seq += 1
        self.parts, self.is_behind = parts, False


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
        self._views: Views | None = None
        self._viewed: D | None = None
        """The document that `_views` are of."""
        self._channels: dict[Holder, _Channel] = {}
        self._announcement: asyncio.TimerHandle | None = None

    def __len__(self) -> int:
        return sum(len(channel.members) for channel in self._channels.values())

    def admit(self, member: Member, now: float) -> None:
        if member.holder not in self._channels:
            self._channels[member.holder] = _Channel(self._view(member.holder))
        channel = self._channels[member.holder]
        if channel.is_behind:
            channel.update(self._view(member.holder), Differ())
        member.peer.send(snapshot(reduce(or_, channel.parts), channel.seq, now))
        channel.members.add(member)
        self._announce_soon()

    def remove(self, member: Member) -> None:
        if channel := self._channels.get(member.holder):
            channel.members.discard(member)
            if not channel.members:
                del self._channels[member.holder]
            self._announce_soon()

    def show(self, document: D) -> None:
        self._document = document
        differ = Differ()
        for holder, channel in self._channels.items():
            try:
                channel.update(self._view(holder), differ)
            except Exception:  # the change is committed, so the other seats must still hear of it
                channel.is_behind = True
                log.exception("could not be shown", seat=holder.seat)

    def count_in(self, headcounts: list[bytes]) -> None:
        """Take `here` as each of the other nodes has it."""
        if headcounts != self._elsewhere:
            self._elsewhere = headcounts
            self._announce_soon()

    def dismiss_revoked(self, tokens: Mapping[Holder, str]) -> None:
        for member in self._members():
            if member.token != tokens.get(member.holder):
                self._dismiss(member, CloseCode.REVOKED, "The GM revoked this link.")

    def dismiss_all(self, code: CloseCode, reason: str) -> None:
        for member in self._members():
            self._dismiss(member, code, reason)

    def _view(self, holder: Holder) -> Sequence[Json]:
        if self._views is None or self._viewed is not self._document:
            self._views = self._kind.views(self._document, self._views)
            self._viewed = self._document
        return self._views.of(holder)

    def _members(self) -> list[Member]:
        return [member for channel in self._channels.values() for member in channel.members]

    def _dismiss(self, member: Member, code: CloseCode, reason: str) -> None:
        self.remove(member)
        member.peer.dismiss(code, reason)

    def _announce_soon(self) -> None:
        # Telling a crowd of each arrival would cost its size squared, so the bigger, the rarer.
        if self._announcement is None:
            delay = 0.05 + len(self) / 1000
            self._announcement = asyncio.get_running_loop().call_later(delay, self._announce)

    def _announce(self) -> None:
        self._announcement = None
        names: dict[Seat, list[str | None]] = {}
        for member in self._members():
            names.setdefault(member.seat, []).append(member.name)
        self.here = presence.count(names) if names else None
        self.on_count()
        if self.here is None:
            return
        elsewhere = [Presence.model_validate_json(each) for each in self._elsewhere]
        message = presence.combine(self.here, elsewhere).model_dump_json().encode()
        for channel in self._channels.values():
            channel.send(message)
