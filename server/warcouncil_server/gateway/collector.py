"""When Python looks for cyclic garbage. Play makes none, and every battle waits during a search."""

import asyncio
import gc
from collections.abc import Sized

FEWEST_OBJECTS, OBJECTS_PER_DOCUMENT, MOST_OBJECTS = 20_000, 1_000, 500_000


async def pace_the_collector(live_documents: Sized) -> None:
    """A search starts when so many more objects have been made than freed.

    Each busy battle holds two states for a moment, which must not count as growth. A small number
    otherwise keeps each search short, and so does a small middle generation.
    """
    gc.freeze()
    while True:
        wanted = FEWEST_OBJECTS + OBJECTS_PER_DOCUMENT * len(live_documents)
        gc.set_threshold(min(wanted, MOST_OBJECTS), 1, 100)
        await asyncio.sleep(1)
