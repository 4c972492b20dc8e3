"""Long work, done in a thread so that the other battles go on.

That helps only while the work is in Python: one call into C holds the GIL until it returns.
"""

import asyncio
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

SWITCH_SECONDS = 0.0005
_USUAL_SWITCH_SECONDS = sys.getswitchinterval()
_at_work: set[object] = set()


class Threads:
    """For one kind of work, so that a flood of it holds up no other kind."""

    def __init__(self, name: str, count: int = 1) -> None:
        self._pool = ThreadPoolExecutor(count, name)

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        with _giving_way():
            return await asyncio.wrap_future(self._pool.submit(work, *args, **kwargs))


in_a_thread = Threads("work", 32).run
"""With so many, short work seldom queues behind long."""


async def in_a_thread_if(
    is_long: bool, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Going to a thread and back takes longer than most of a battle's commands do."""
    return await in_a_thread(work, *args, **kwargs) if is_long else work(*args, **kwargs)


@contextmanager
def _giving_way() -> Iterator[None]:
    """The loop lets go of the GIL at every read and write, and would wait 5 ms to get it back."""
    _at_work.add(mark := object())
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        yield
    finally:
        _at_work.remove(mark)
        if not _at_work:
            sys.setswitchinterval(_USUAL_SWITCH_SECONDS)
