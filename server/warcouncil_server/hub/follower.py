"""Following what other nodes do to the documents that this one holds, and telling them who is here.

Nothing here settles anything: the journal's key does. This only keeps audiences up to date.
"""

import asyncio
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any

import structlog

from warcouncil_protocol.messages import Presence
from warcouncil_server.battle.encoding import encode
from warcouncil_server.hub.containment import contained
from warcouncil_server.hub.session import Session
from warcouncil_server.store.journal import Cluster, News, StoreError

_UNKNOWN = Presence(connected={}, names={})

log = structlog.get_logger()


class Follower:
    def __init__(self, cluster: Cluster, sessions: Mapping[str, Session[Any]]) -> None:
        self._cluster = cluster
        self._sessions = sessions
        self._published: dict[str, Presence] = {}
        self._woken: set[str] = set()
        self._has_work = asyncio.Event()
        self._exchanging = asyncio.Lock()  # so that an older headcount never overtakes a newer

    def wake(self, document_id: str) -> None:
        if document_id in self._sessions:
            self._woken.add(document_id)
            self._has_work.set()

    async def follow(self) -> None:
        while await self._has_work.wait():
            self._has_work.clear()
            woken, self._woken = self._woken, set()
            with suppress(StoreError):  # the next poll makes up for it, or reports it
                await self._exchange(woken)

    async def poll(self) -> None:
        try:
            await self._cluster.listen(self.wake)
        except StoreError as error:
            log.warning("not listening to other nodes, only polling", cause=str(error))
        async with self._exchanging:
            if not await self._cluster.heartbeat():
                self._published.clear()
        await self._exchange({*self._sessions, *self._published})

    async def _exchange(self, document_ids: Collection[str]) -> None:
        async with self._exchanging:
            await self._publish(document_ids)
            held = [self._sessions[each] for each in document_ids if each in self._sessions]
            news = await self._cluster.news(document_ids) if held else {}
            await asyncio.gather(*(_take_in(each, news.get(each.document.id)) for each in held))

    async def _publish(self, document_ids: Collection[str]) -> None:
        changed: dict[str, Presence | None] = {}
        for document_id in document_ids:
            session = self._sessions.get(document_id)
            here = session.audience.here if session else None
            if here != self._published.get(document_id):
                changed[document_id] = here
        if changed:
            bodies = {key: encode(here) if here else None for key, here in changed.items()}
            self._published |= dict.fromkeys(changed, _UNKNOWN)  # if it fails, it may yet be stored
            await self._cluster.publish(bodies)
        for document_id, here in changed.items():
            if here:
                self._published[document_id] = here
            else:
                del self._published[document_id]


async def _take_in(session: Session[Any], news: News | None) -> None:
    with contained("could not follow", document=session.document.id):
        if news:
            session.audience.count_in(news.headcounts)
        if news is None or news.position != session.position:
            await session.catch_up()
