"""Those who have no link yet: finding the room that they knock at, and telling how they stand."""

import asyncio
import time
from typing import Any

import orjson

from warcouncil_protocol.commands import Claim
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.rooms import Knock
from warcouncil_server.battle import admission
from warcouncil_server.battle.room import is_invitation, no_such_room, read_code
from warcouncil_server.battle.tokens import document_of
from warcouncil_server.hub.audience import Member, Peer
from warcouncil_server.hub.campaigns.kind import CAMPAIGNS
from warcouncil_server.hub.campaigns.sharing import share_with_battles
from warcouncil_server.hub.containment import contained
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.invitations import standing
from warcouncil_server.hub.kinds import kind_of
from warcouncil_server.hub.session import Session
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.store.journal import Store

READ_EVERY_SECONDS = 0.5


class RoomCodes:
    """The open rooms of every node. A crowd of wrong codes shares each read of the database."""

    def __init__(self) -> None:
        self._documents: dict[str, str] = {}
        self._read_at = -READ_EVERY_SECONDS
        self._reading = asyncio.Lock()

    async def find(self, store: Store, code: str) -> str | None:
        """It may have been closed since, which its document will tell."""
        asked_at = time.monotonic()
        if code not in self._documents:
            async with self._reading:
                if self._read_at <= asked_at:
                    await asyncio.sleep(self._read_at + READ_EVERY_SECONDS - time.monotonic())
                    began = time.monotonic()
                    self._documents = await in_a_thread(_by_code, await store.listings())
                    self._read_at = began
        return self._documents.get(code)


async def knock(hub: Hub, codes: RoomCodes, peer: Peer, command: Knock) -> Ok:
    given = command.room
    if is_invitation(given):
        session = await _session(hub, document_of(given))
    else:
        session = await _session(hub, await codes.find(hub.services.store, read_code(given)))
    if session is None:
        raise no_such_room(given)
    # It is stored as a spectator's, but its sender joins no audience.
    knocker = Member(peer, "watch", session.document.tokens["watch"], command.name)
    answer = await session.change(knocker, command)
    if session.kind is CAMPAIGNS:
        await share_with_battles(hub, session)
    return answer.model_copy(
        update={"code": admission.code_of(command.secret), "at": session.document.id}
    )


async def claim(hub: Hub, command: Claim) -> Ok:
    session = await _session(hub, command.at)
    applicants = session.document.applicants if session else ()
    return standing(hub.services, command.id, admission.claim(applicants, command))


async def _session(hub: Hub, document_id: str | None) -> Session[Any] | None:
    return await hub.session(kind_of(document_id), document_id) if document_id else None


def _by_code(listings: list[bytes]) -> dict[str, str]:
    found = {}
    for listing in listings:
        with contained("a listing is damaged"):
            if b'"room_token"' in listing:
                row = orjson.loads(listing)
                found[row["room_code"]] = document_of(row["room_token"])
    return found
