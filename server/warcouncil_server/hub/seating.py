"""What a connection holds once it has joined, and how it gets that."""

from typing import Protocol

from warcouncil_protocol import PROTOCOL_VERSION
from warcouncil_protocol.commands import Change, Join, Query
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_server.battle.state import Battle, bad_token, battle_of
from warcouncil_server.hub.audience import Member, Peer
from warcouncil_server.hub.battles import BATTLES
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.queries import answer_query
from warcouncil_server.hub.session import Session


class Seating(Protocol):
    def welcome(self, command_id: str) -> Ok:
        """The answer to the join."""

    async def answer(self, command: Change | Query) -> Ok: ...

    def leave(self) -> None: ...


async def join(hub: Hub, peer: Peer, command: Join) -> Seating:
    """Seat `peer`, and send it a snapshot."""
    if command.protocol > PROTOCOL_VERSION:
        message = f"This server speaks protocol {PROTOCOL_VERSION}. It needs an upgrade."
        raise Refusal(ErrorCode.UNSUPPORTED_PROTOCOL, message, "protocol")
    session = await hub.session(BATTLES, battle_of(command.token))
    if session is None:
        raise bad_token()
    seat = session.document.seat_of(command.token)
    return AtBattle(session, Member(peer, seat, command.token, command.name))


class AtBattle:
    def __init__(self, session: Session[Battle], member: Member) -> None:
        self._session = session
        self._member = member
        session.audience.admit(member, session.services.clock())

    def welcome(self, command_id: str) -> Ok:
        return Ok(
            type="ok", id=command_id, battle=self._session.document.id, seat=self._member.seat
        )

    async def answer(self, command: Change | Query) -> Ok:
        if isinstance(command, Change):
            return await self._session.change(self._member, command)
        return await answer_query(self._session, self._member, command)

    def leave(self) -> None:
        self._session.audience.remove(self._member)
