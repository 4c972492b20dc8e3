"""The documents that are in memory, and the way in to them."""

import asyncio
from typing import Any

import structlog

from warcouncil_server.hub.document import D, Kind
from warcouncil_server.hub.journalling import restore
from warcouncil_server.hub.kinds import kind_of
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.session import Session

SWEEP_SECONDS = 60

log = structlog.get_logger()


class Hub:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._sessions: dict[str, Session[Any]] = {}
        self._sweeper: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Wake the documents that have a deadline running or were playing themselves out."""
        for document_id in await self.services.store.due():
            try:
                await self.session(kind_of(document_id), document_id)
            except Exception:
                log.exception("could not be loaded", document=document_id)
        self._sweeper = asyncio.create_task(self._sweep())

    async def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
        await asyncio.gather(*(session.close() for session in self._sessions.values()))
        await self.services.forecaster.close()

    async def session(self, kind: Kind[D], document_id: str) -> Session[D] | None:
        """Loaded if need be. It is dropped again while it has no audience and no watcher."""
        if kind_of(document_id) is not kind:
            return None
        if document_id not in self._sessions:
            stored = await self.services.store.load(document_id)
            if stored and document_id not in self._sessions:  # another join may have loaded it
                session = Session(self.services, kind, restore(kind, stored), stored.position)
                self._sessions[document_id] = session
        return self._sessions.get(document_id)

    async def forget(self, document_id: str) -> None:
        """Send away whoever is at a document that has been deleted."""
        if session := self._sessions.pop(document_id, None):
            session.mark_deleted()
            await session.close()

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self._sessions = {key: each for key, each in self._sessions.items() if not each.idle}
