"""Writing to a socket without ever waiting for it."""

import asyncio
from functools import lru_cache

from websockets.asyncio.server import ServerConnection
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from warcouncil_protocol.errors import CloseCode

MAX_UNSENT_BYTES = 4 * 2**20


class SocketPeer:
    __slots__ = ("_closing", "_socket")

    def __init__(self, socket: ServerConnection) -> None:
        self._socket = socket
        self._closing: asyncio.Task[None] | None = None

    def send(self, message: bytes) -> None:
        transport = self._socket.transport
        if self._closing or self._socket.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            # A reader that has stalled never answers a close, and keepalive does not evict it.
            transport.abort()
        else:
            transport.write(_frame(message))

    def dismiss(self, code: CloseCode, reason: str) -> None:
        self._closing = asyncio.create_task(self._socket.close(code, reason))


@lru_cache(maxsize=1)
def _frame(message: bytes) -> bytes:
    """Compression is off and servers do not mask, so one frame serves a whole audience."""
    return Frame(Opcode.TEXT, message).serialize(mask=False)
