"""A seat at the campaign itself."""

from contextlib import suppress

from warcouncil_protocol.campaign import commands
from warcouncil_protocol.commands import Change, DrawQr, Query, Revoke, ShowLinks
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.party import DismissCommander, SetCommander
from warcouncil_protocol.rooms import ShowInvitation
from warcouncil_server.battle.guards import require_gm
from warcouncil_server.campaign.shared import SharedChange
from warcouncil_server.campaign.state import Campaign
from warcouncil_server.hub.audience import Member
from warcouncil_server.hub.battles.queries import draw_qr
from warcouncil_server.hub.campaigns.battle_sync import BattleSync, revoke_in_battles
from warcouncil_server.hub.campaigns.kind import links
from warcouncil_server.hub.campaigns.party_sync import sync_parties
from warcouncil_server.hub.campaigns.queries import answer_query
from warcouncil_server.hub.campaigns.sharing import change_shared
from warcouncil_server.hub.containment import contained
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.invitations import invitation
from warcouncil_server.hub.session import Session
from warcouncil_server.store.journal import StoreError


class AtCampaign:
    def __init__(self, hub: Hub, session: Session[Campaign], member: Member) -> None:
        self._hub = hub
        self._session = session
        self._member = member
        self._sync = BattleSync.start(hub, session, self)

    async def arrive(self) -> None:
        await self._sync.catch_up()
        await self._session.prepare_for(self._member.holder)
        self._session.seat_of(self._member)  # it may have been revoked meanwhile
        self._session.audience.admit(self._member, self._session.services.clock())

    def welcome(self, command_id: str) -> Ok:
        campaign = self._session.document.id
        return welcome(command_id, self._member, campaign=campaign)

    async def answer(self, command: Change | Query) -> Ok:
        await self._session.refresh()
        await self._sync.catch_up()
        match command:
            case Revoke() | ShowLinks():
                return await answer_about_links(self._hub, self._session, self._member, command)
            case ShowInvitation():
                self._session.seat_of(self._member)
                return invitation(self._session.services, command.id, self._session.document.room)
            case _ if isinstance(command, SharedChange):
                return await change_shared(self._hub, self._session, self._member, None, command)
            case DrawQr():
                require_gm(self._session.seat_of(self._member), command.type)
                return await draw_qr(command)
            case commands.CampaignChange() | SetCommander() | DismissCommander():
                answer = await self._session.change(self._member, command)
                # The command is committed whatever happens here, and the sync tries again.
                with suppress(StoreError), contained("could not follow up", command=command.type):
                    await self._sync.catch_up()
                return answer
            case commands.CampaignQuery():
                seat = self._session.seat_of(self._member)
                return await answer_query(self._hub, self._session, seat, command)
            case _:
                message = f'"{command.type}" is for a battle. Join with `to` left out.'
                raise Refusal(ErrorCode.NOT_JOINED, message)

    def leave(self) -> None:
        self._session.audience.remove(self._member)
        self._sync.stop(self)


def welcome(command_id: str, member: Member, **documents: str | None) -> Ok:
    own = {"commander": member.commander} if member.commander else {}
    return Ok(type="ok", id=command_id, seat=member.seat, **documents, **own)


async def answer_about_links(
    hub: Hub, session: Session[Campaign], member: Member, command: Revoke | ShowLinks
) -> Ok:
    if isinstance(command, ShowLinks):
        require_gm(session.seat_of(member), command.type)
        await sync_parties(hub, session)
        return links(session.services, command.id, session.document)
    answer = await session.change(member, command)
    await revoke_in_battles(hub, session, command)
    return answer
