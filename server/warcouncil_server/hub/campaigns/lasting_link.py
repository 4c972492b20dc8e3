"""A campaign's token in a seat at whichever battle is current.

Nothing is stored for it: the campaign's journal says which battle, and whether the token holds.
"""

from dataclasses import replace

from warcouncil_protocol.base import Json
from warcouncil_protocol.commands import Change, Claim, Query, Revoke, ShowLinks
from warcouncil_protocol.errors import CloseCode, ErrorCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.party import DismissCommander, SetCommander
from warcouncil_protocol.rooms import ShowInvitation
from warcouncil_server.battle.party import Holder
from warcouncil_server.battle.state import Battle
from warcouncil_server.campaign.parties import token_in
from warcouncil_server.campaign.shared import SharedChange
from warcouncil_server.campaign.state import Campaign
from warcouncil_server.campaign.views import idle_view
from warcouncil_server.hub.audience import Member, snapshot
from warcouncil_server.hub.battles.at_battle import AtBattle
from warcouncil_server.hub.battles.kind import BATTLES
from warcouncil_server.hub.campaigns.at_campaign import answer_about_links, welcome
from warcouncil_server.hub.campaigns.battle_sync import create_battles
from warcouncil_server.hub.campaigns.job import Job
from warcouncil_server.hub.campaigns.party_sync import follow_up, sync_parties
from warcouncil_server.hub.campaigns.sharing import change_shared, share_with_battles
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.invitations import invitation
from warcouncil_server.hub.session import Session


class LastingLink:
    """To the battle it is a peer, so that being sent away from there closes no socket."""

    def __init__(self, hub: Hub, campaign: Session[Campaign], member: Member) -> None:
        self._hub = hub
        self._campaign = campaign
        self._member = member
        self._seat: AtBattle | None = None
        self._idle_view: Json | None = None
        """What it was last sent, while it has no seat."""
        self._job = Job(self._follow, campaign.document.id)
        campaign.watchers.add(self._campaign_changed)

    async def arrive(self) -> None:
        await create_battles(self._campaign)
        await sync_parties(self._hub, self._campaign)
        await share_with_battles(self._hub, self._campaign)
        await self._job.run()
        self._campaign.seat_of(self._member)

    def welcome(self, command_id: str) -> Ok:
        campaign = self._campaign.document.id
        return welcome(command_id, self._member, campaign=campaign, battle=self._battle)

    async def answer(self, command: Change | Query) -> Ok:
        seen = self._battle
        await self._campaign.refresh()
        if isinstance(command, Revoke | ShowLinks):
            answer = await answer_about_links(self._hub, self._campaign, self._member, command)
            return self._with_lasting_links(answer)
        await self._job.run()
        self._campaign.seat_of(self._member)
        if isinstance(command, ShowInvitation):
            return invitation(self._campaign.services, command.id, self._campaign.document.room)
        if isinstance(command, SharedChange):
            answer = await change_shared(
                self._hub, self._campaign, self._member, self._seat, command
            )
            await self._job.run()
            return answer
        if self._seat is None and isinstance(command, SetCommander | DismissCommander):
            answer = await self._campaign.change(self._member, command)
            await sync_parties(self._hub, self._campaign)
            await self._job.run()  # so that the view has it before the answer comes
            return self._with_lasting_links(answer)
        if self._seat is None:
            message = "The campaign has no battle now. This link will follow its next one."
            raise Refusal(ErrorCode.NO_BATTLE, message)
        if isinstance(command, Change) and seen not in (None, self._battle):
            raise Refusal(ErrorCode.STALE_STEP, "The campaign has moved on to another battle.")
        seat = self._seat
        answer = await seat.answer(command)
        if isinstance(command, Claim) and answer.seat:
            return self._as_admitted(answer, Holder(answer.seat, answer.commander), seat.battle)
        return await follow_up(self._hub, self._campaign, seat.battle, command, answer)

    def leave(self) -> None:
        self._job.stopped = True
        self._campaign.watchers.discard(self._campaign_changed)
        self._stand_up()

    def send(self, message: bytes) -> None:
        self._member.peer.send(message)

    def dismiss(self, code: int, reason: str) -> None:
        """The battle was deleted, or its own token for the seat or commander replaced."""
        self._seat = None
        self._job.wake()

    @property
    def _battle(self) -> str | None:
        return self._seat.battle.id if self._seat else None

    @property
    def _wanted(self) -> str | None:
        known = self._campaign.document.open_battles(self._member.seat)
        return next((each.id for each in reversed(known) if each.created), None)

    def _campaign_changed(self) -> None:
        """Whoever may no longer see a battle leaves it here and now, before its next diff."""
        campaign, member = self._campaign, self._member
        if campaign.deleted:
            self.leave()
            member.peer.dismiss(CloseCode.DELETED, "This campaign was deleted.")
        elif member.token != campaign.document.holders.get(member.holder):
            self.leave()
            member.peer.dismiss(CloseCode.REVOKED, "The GM revoked this link.")
        elif self._seat is None or self._wanted != self._battle:
            self._stand_up()
            self._job.wake()

    async def _follow(self) -> None:
        while self._seat is None and not self._job.stopped:
            wanted = self._wanted
            session = await self._hub.session(BATTLES, wanted) if wanted else None
            if session and self._token_in(session.document) is None:
                await sync_parties(self._hub, self._campaign)
            if session:
                await session.prepare_for(self._member.holder)
            if self._job.stopped or wanted != self._wanted or (session and session.deleted):
                continue
            if session is None or (token := self._token_in(session.document)) is None:
                self._show_no_battle()
                return
            self._seat = AtBattle(session, replace(self._member, peer=self, token=token))
            self._idle_view = None

    def _token_in(self, battle: Battle) -> str | None:
        """None while the battle has yet to hear of this commander, or has revoked their link."""
        token = battle.holders.get(self._member.holder)
        if self._member.commander and token != token_in(battle.id, self._member.token):
            return None
        return token

    def _show_no_battle(self) -> None:
        view = idle_view(self._campaign.document, self._member.holder)
        if view != self._idle_view:
            self._idle_view = view
            self.send(snapshot(view, 0, self._campaign.services.clock()))

    def _stand_up(self) -> None:
        if self._seat:
            self._seat.leave()
            self._seat = None

    def _as_admitted(self, answer: Ok, holder: Holder, battle: Battle) -> Ok:
        """They get the campaign's link, unless theirs was revoked since."""
        token = self._campaign.document.holders.get(holder)
        if token is None or answer.token != battle.holders.get(holder):
            return answer
        lasting = {"token": token, "tokens": {holder.seat: token}}
        return self._with_lasting_links(answer.model_copy(update=lasting))

    def _with_lasting_links(self, answer: Ok) -> Ok:
        """To the current battle, where the campaign's own answer has those to its page."""
        link, update = self._campaign.services.link, dict[str, object]()
        if answer.tokens:
            update["links"] = {seat: link(token) for seat, token in answer.tokens.items()}
        if answer.token:
            update["link"] = link(answer.token)
        if answer.commander_links:
            party = self._campaign.document.commanders
            update["commander_links"] = {each.id: link(each.token) for each in party}
        return answer.model_copy(update=update)
