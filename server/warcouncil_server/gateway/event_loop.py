"""The server's event loop: uvloop, which is quicker, wherever that runs.

On Windows it is one on which a port outlives a visitor who hangs up at once. There asyncio closes
a listening socket after any failed accept (python/cpython#93821). Its other loop does not, but it
stops at 512 sockets.
"""

import asyncio
import signal
import sys
from collections.abc import Awaitable, Callable
from socket import socket
from typing import Any, TypeVar

import structlog

T = TypeVar("T")

RETRY_SECONDS = 1
_RESET_BEFORE_ACCEPT = (59, 64)  # ERROR_UNEXP_NET_ERR and ERROR_NETNAME_DELETED

log = structlog.get_logger()


async def next_visitor(accept: Callable[[socket], Awaitable[T]], listener: socket) -> T:
    """Fails only when `listener` has been closed."""
    while True:
        try:
            return await accept(listener)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            if not _is_hang_up(error):  # such as too many open sockets, which may pass
                log.warning("could not accept a connection", cause=str(error))
                await asyncio.sleep(RETRY_SECONDS)


def _is_hang_up(error: object) -> bool:
    return (
        isinstance(error, ConnectionError) or getattr(error, "winerror", 0) in _RESET_BEFORE_ACCEPT
    )


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(next_visitor(super().accept, listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """asyncio's own helper tasks would each print a traceback for a hang-up."""
        if not _is_hang_up(context.get("exception")):
            loop.default_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        # Ctrl+C can find the loop's wake-up socket busy, which needs no traceback: it is awake.
        signal.set_wakeup_fd(signal.set_wakeup_fd(-1), warn_on_full_buffer=False)
        return loop

else:
    import uvloop

    new_event_loop = uvloop.new_event_loop
