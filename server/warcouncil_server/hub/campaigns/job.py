"""Work that catches up with something, and may be asked for at any time."""

import asyncio
from collections.abc import Awaitable, Callable

import structlog

from warcouncil_server.hub.session import RETRY_SECONDS
from warcouncil_server.store.journal import StoreError

log = structlog.get_logger()


class Job:
    """Runs one at a time. However often it is woken meanwhile, it runs once more afterwards."""

    def __init__(self, work: Callable[[], Awaitable[None]], document: str) -> None:
        self.stopped = False
        self._work = work
        self._document = document
        self._turn = asyncio.Lock()
        self._wanted = False
        self._task: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Now, and the caller gets any failure."""
        async with self._turn:
            if not self.stopped:
                await self._work()

    def wake(self) -> None:
        """Soon, and again after a failure."""
        self._wanted = True
        if self._task is None:
            self._task = asyncio.create_task(self._run_while_wanted())

    async def _run_while_wanted(self) -> None:
        while self._wanted and not self.stopped:
            self._wanted = False
            try:
                await self.run()
                continue
            except StoreError as error:
                log.error("database failed", document=self._document, cause=str(error))
            except Exception:
                log.exception("a job failed", document=self._document)
            self._wanted = True
            await asyncio.sleep(RETRY_SECONDS)
        self._task = None
