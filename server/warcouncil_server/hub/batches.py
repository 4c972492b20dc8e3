"""Going through a crowd on the event loop, without keeping the other battles waiting."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

T = TypeVar("T")


async def in_batches(items: Iterable[T], size: int = 40) -> AsyncIterator[T]:
    """Each of them as they are now, with a pause between batches. One batch holds a full table."""
    for count, item in enumerate(list(items), 1):
        yield item
        if count % size == 0:
            await asyncio.sleep(0)
