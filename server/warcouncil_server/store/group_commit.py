"""Whatever arrives during one write shares the next, and so one flush to the disk."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence

from warcouncil_server.store.journal import Commit

MAX_GROUP = 64

Write = Callable[[Sequence[Commit]], Awaitable[Sequence[Exception | None]]]
"""Stores commits in one transaction, and gives for each the reason that it was left out, if any."""


class GroupCommit:
    def __init__(self, write: Write) -> None:
        self._write = write
        self._queued: list[tuple[Commit, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def append(self, commit: Commit) -> None:
        done = asyncio.get_running_loop().create_future()
        self._queued.append((commit, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_queued())
        await done

    async def finish(self) -> None:
        if self._writer:
            await self._writer

    async def _write_queued(self) -> None:
        while self._queued:
            batch, self._queued = self._queued[:MAX_GROUP], self._queued[MAX_GROUP:]
            try:
                failures = await self._write([commit for commit, _ in batch])
            except Exception as error:
                failures = [error] * len(batch)
            for (_, done), failure in zip(batch, failures, strict=True):
                if done.cancelled():
                    continue
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(None)
