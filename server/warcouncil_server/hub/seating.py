"""What a connection holds once it has joined, and how it gets that."""

from typing import Protocol

from warcouncil_protocol import PROTOCOL_VERSION
from warcouncil_protocol.commands import Change, Join, Query
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_server.battle.tokens import bad_token, document_of
from warcouncil_server.hub.audience import Member, Peer
from warcouncil_server.hub.battles.at_battle import AtBattle
from warcouncil_server.hub.battles.kind import BATTLES
from warcouncil_server.hub.campaigns.at_campaign import AtCampaign
from warcouncil_server.hub.campaigns.at_own_link import AtOwnLink
from warcouncil_server.hub.campaigns.kind import CAMPAIGNS
from warcouncil_server.hub.campaigns.lasting_link import LastingLink
from warcouncil_server.hub.document import Document
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.kinds import kind_of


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
    if kind_of(document_of(command.token)) is CAMPAIGNS:
        return await _join_campaign(hub, peer, command)
    if command.to == "campaign":
        raise Refusal(ErrorCode.BAD_TOKEN, "This is not a link to a campaign.", "token")
    session = await hub.session(BATTLES, document_of(command.token))
    if session is None:
        raise bad_token()
    member = _member(peer, session.document, command)
    await session.prepare_for(member.holder)
    session.seat_of(member)  # it may have been revoked meanwhile
    if session.document.campaign:
        return AtOwnLink(hub, session, member)
    return AtBattle(session, member)


def _member(peer: Peer, document: Document, command: Join) -> Member:
    seat, commander = document.holder_of(command.token)
    return Member(peer, seat, command.token, command.name, commander)


async def _join_campaign(hub: Hub, peer: Peer, command: Join) -> Seating:
    session = await hub.session(CAMPAIGNS, document_of(command.token))
    if session is None:
        raise bad_token()
    member = _member(peer, session.document, command)
    seating: AtCampaign | LastingLink
    if command.to == "campaign":
        seating = AtCampaign(hub, session, member)
    else:
        seating = LastingLink(hub, session, member)
    try:
        await seating.arrive()
    except BaseException:
        seating.leave()
        raise
    return seating
