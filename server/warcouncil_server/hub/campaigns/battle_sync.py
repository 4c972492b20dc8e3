"""Keeping a campaign in step with its open battles, each of which has a journal of its own.

No transaction spans two journals. The campaign's says which battles should exist, and notes what it
has seen of them. Every step here can be repeated, by any node, after a crash at any point.
"""

from contextlib import suppress
from functools import partial
from typing import ClassVar

from warcouncil_protocol.campaign.archive import SavedService
from warcouncil_protocol.commands import Revoke
from warcouncil_protocol.report import Report
from warcouncil_server.battle import history
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.party import Holder
from warcouncil_server.battle.state import Battle
from warcouncil_server.campaign import battles
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.moves import create_battle
from warcouncil_server.campaign.service import services
from warcouncil_server.campaign.state import Campaign
from warcouncil_server.hub.battles.kind import BATTLES, decided
from warcouncil_server.hub.campaigns.job import Job
from warcouncil_server.hub.campaigns.kind import amend
from warcouncil_server.hub.campaigns.party_sync import sync_parties
from warcouncil_server.hub.campaigns.sharing import share_with_battles
from warcouncil_server.hub.document import Decision
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.journalling import commit_of, read_events
from warcouncil_server.hub.session import Session
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.store.journal import PositionTaken


async def create_battles(campaign: Session[Campaign]) -> None:
    """Start the journal of each battle that the campaign has only announced."""
    store, environment = campaign.services.store, campaign.services.environment
    for battle in campaign.document.open_battles("gm"):
        if not battle.created:
            draft = await in_a_thread(create_battle, campaign.document, battle, environment())
            commit = await in_a_thread(commit_of, BATTLES, decided(draft), 0)
            with suppress(PositionTaken):
                await store.append(commit)
            await amend(campaign, partial(battles.note_created, battle_id=battle.id))


async def revoke_in_battles(hub: Hub, campaign: Session[Campaign], command: Revoke) -> None:
    """So that whoever was admitted to the seat in an open battle loses it too."""

    def revoke(battle: Battle, environment: Environment) -> Decision[Battle]:
        return BATTLES.decide(battle, Holder("gm"), command, environment)

    for battle in campaign.document.open_battles("gm"):
        if session := await hub.session(BATTLES, battle.id):
            await session.amend(revoke)


class BattleSync:
    """Watches the open battles for as long as someone is at the campaign."""

    _running: ClassVar[dict[Session[Campaign], "BattleSync"]] = {}

    def __init__(self, hub: Hub, campaign: Session[Campaign]) -> None:
        self._hub = hub
        self._campaign = campaign
        self._watched: dict[str, Session[Battle]] = {}
        self._users: set[object] = set()
        self._job = Job(self._reconcile, campaign.document.id)
        campaign.watchers.add(self._job.wake)

    @classmethod
    def start(cls, hub: Hub, campaign: Session[Campaign], user: object) -> "BattleSync":
        """Everyone at a campaign shares one, which runs until the last of them stops it."""
        sync = cls._running[campaign] = cls._running.get(campaign) or cls(hub, campaign)
        sync._users.add(user)
        return sync

    async def catch_up(self) -> None:
        await self._job.run()

    def stop(self, user: object) -> None:
        self._users.discard(user)
        if self._users or self._job.stopped:
            return
        del self._running[self._campaign]
        self._job.stopped = True
        self._campaign.watchers.discard(self._job.wake)
        self._watch_only(set())

    async def _reconcile(self) -> None:
        if self._campaign.deleted:
            return
        await create_battles(self._campaign)
        await sync_parties(self._hub, self._campaign)
        await share_with_battles(self._hub, self._campaign)
        created = [each.id for each in self._campaign.document.open_battles("gm") if each.created]
        self._watch_only(set(created))
        for battle_id in created:
            battle = await self._hub.session(BATTLES, battle_id)
            if self._job.stopped:
                return
            if battle is None:
                await amend(self._campaign, partial(battles.note_deleted, battle_id=battle_id))
            else:
                self._watched[battle_id] = battle
                battle.watchers.add(self._job.wake)
                await self._take_news(battle)

    async def _take_news(self, session: Session[Battle]) -> None:
        battle, position = session.document, session.position
        if not battles.is_news(self._campaign.document, battle.id, position, battle.play_state):
            return
        report: Report | None = None
        served: tuple[SavedService, ...] = ()
        if battle.phase == "ended":
            entries = await session.services.store.entries(battle.id, position)
            events = partial(read_events, BATTLES, entries)
            report = await in_a_thread(history.report, battle, events(), "watch")
            served = await in_a_thread(services, events())

        def note(draft: Draft) -> None:
            battles.note_ending(draft, battle.id, position, battle.play_state, report, served)

        await amend(self._campaign, note)

    def _watch_only(self, battle_ids: set[str]) -> None:
        for battle_id in self._watched.keys() - battle_ids:
            self._watched.pop(battle_id).watchers.discard(self._job.wake)
