"""The documents that are in memory, the way in to them, and their upkeep."""

import asyncio
import math
from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import structlog

from warcouncil_server.hub.containment import contained
from warcouncil_server.hub.document import D, DocumentKind
from warcouncil_server.hub.follower import Follower
from warcouncil_server.hub.journalling import rebuild, replay
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.session import Session
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.store.journal import StoreError

POLL_SECONDS = 1.0
SWEEP_SECONDS = 30

log = structlog.get_logger()


class Hub:
    def __init__(self, services: Services, kind_of: Callable[[str], DocumentKind[Any]]) -> None:
        self._kind_of = kind_of
        self.services = services
        self.has_database = True
        """As of the last poll."""
        self._sessions: dict[str, Session[Any]] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        """So that a crowd that comes at once loads its document only once."""
        self._asked_for: set[str] = set()
        """Since the last sweep. Their askers may still be at work on them."""
        self._unloadable: set[str] = set()
        """Due documents that a bug keeps from loading. Each sweep allows another try."""
        cluster = services.store.cluster
        self._follower = Follower(cluster, self._sessions) if cluster else None
        self._upkeep: list[asyncio.Task[None]] = []

    def __len__(self) -> int:
        return len(self._sessions)

    async def start(self) -> None:
        await self._wake_due(math.inf)
        self._upkeep = [
            asyncio.create_task(self._poll()),
            asyncio.create_task(self._keep_sweeping()),
        ]
        if self._follower:
            self._upkeep.append(asyncio.create_task(self._follower.follow()))

    async def close(self) -> None:
        for task in self._upkeep:
            task.cancel()
        await asyncio.gather(*self._upkeep, return_exceptions=True)
        await asyncio.gather(*(session.close() for session in self._sessions.values()))
        self.services.forecaster.close()

    async def session(self, kind: DocumentKind[D], document_id: str) -> Session[D] | None:
        """Up to date, and loaded if need be. It is dropped while it has no audience or watcher."""
        if self._kind_of(document_id) is not kind:
            return None
        while True:  # during any wait, it may be swept, or loaded by another join
            if session := self._sessions.get(document_id):
                await session.refresh()
                if session is self._sessions.get(document_id):
                    self._asked_for.add(document_id)
                    return None if session.deleted else session
            else:
                async with self._loading.setdefault(document_id, asyncio.Lock()):
                    if document_id not in self._sessions:
                        return await self._load(kind, document_id)

    async def forget(self, document_id: str) -> None:
        """Send away whoever is at a document that has been deleted."""
        if session := self._sessions.pop(document_id, None):
            await session.mark_deleted()
            await session.close()

    def sweep(self) -> None:
        """Drop the documents that are idle, and that nobody has asked for since the last sweep."""
        self._unloadable.clear()
        idle = {key for key, each in self._sessions.items() if each.idle}
        for document_id in idle - self._asked_for:
            del self._sessions[document_id]
        self._asked_for.clear()

    async def _load(self, kind: DocumentKind[D], document_id: str) -> Session[D] | None:
        store = self.services.store
        if not (stored := await store.load(document_id)):
            return None
        document = await in_a_thread(rebuild, kind, stored)
        await in_a_thread(kind.due, document)  # slow only the first time, when it asks the rules
        if (newer := await store.since(document_id, stored.position)) is None:  # deleted meanwhile
            return None
        document, position = replay(kind, document, newer), stored.position + len(newer)
        session = Session(self.services, kind, document, position)
        self._sessions[document_id] = session
        self._asked_for.add(document_id)
        if self._follower:
            session.audience.on_count = partial(self._follower.wake, document_id)
            self._follower.wake(document_id)
        return session

    async def _wake_due(self, by: float) -> None:
        """Load the documents that have a deadline running or were playing themselves out."""
        for document_id in await self.services.store.due(by):
            if document_id not in self._sessions and document_id not in self._unloadable:
                try:
                    await self.session(self._kind_of(document_id), document_id)
                except StoreError as error:
                    log.error("database failed", document=document_id, cause=str(error))
                except Exception:
                    log.exception("could not be loaded", document=document_id)
                    self._unloadable.add(document_id)

    async def _poll(self) -> None:
        while True:
            try:
                with contained("the poll failed"):
                    await self._look_around()
            except StoreError as error:
                if self.has_database:
                    log.error("database lost", cause=str(error))
                self.has_database = False
            else:
                if not self.has_database:
                    log.info("database back")
                self.has_database = True
            await asyncio.sleep(POLL_SECONDS)

    async def _look_around(self) -> None:
        await self.services.store.check()
        for session in [each for each in self._sessions.values() if each.in_doubt]:
            with contained("could not catch up", document=session.document.id):
                await session.catch_up()
        if self._follower:
            await self._follower.poll()
            await self._wake_due(self.services.clock())  # the node that held them may have died

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self.sweep()
