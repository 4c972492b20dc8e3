"""One socket: writing to it without ever waiting, and knowing how much memory it holds."""

import asyncio
from functools import lru_cache

from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.protocol import Event, State

from warcouncil_server.gateway.metrics import DROPPED

MAX_UNSENT_BYTES = 4 * 2**20
_LONGEST_FRAME_HEADER = 14


class Socket(ServerConnection):
    _unread = 0
    _last_frame = 0
    """The parser keeps it until the next one."""

    @property
    def held_bytes(self) -> int:
        unsent = 0 if self.transport.is_closing() else self.transport.get_write_buffer_size()
        return max(self._unread, self._last_frame) + unsent

    def data_received(self, data: bytes) -> None:
        self._unread += len(data)
        super().data_received(data)

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame):
            self._last_frame = len(event.data)
            if event.opcode not in DATA_OPCODES:
                self.consumed(self._last_frame)
        super().process_event(event)

    def forget_handshake(self) -> None:
        """A browser's headers would be a tenth of an idle connection's memory."""
        for message in (self.request, self.response):
            if message:
                message.headers.clear()

    def consumed(self, size: int) -> None:
        self._unread = max(self._unread - size - _LONGEST_FRAME_HEADER, 0)

    def drop(self, why: str) -> None:
        """A client that has stalled never answers a close, and keepalive does not evict it."""
        DROPPED.labels(why).inc()
        self.transport.abort()


class SocketPeer:
    __slots__ = ("_closing", "_farewell", "_owes_an_answer", "socket")

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self._closing: asyncio.Task[None] | None = None
        self._farewell: tuple[int, str] | None = None
        self._owes_an_answer = False

    def send(self, message: bytes) -> None:
        socket = self.socket
        transport = socket.transport
        if self._closing or socket.protocol.state is not State.OPEN or transport.is_closing():
            return
        if transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
            socket.drop("not_reading")
        else:
            transport.write(_frame(message))

    def dismiss(self, code: int, reason: str) -> None:
        self._farewell = self._farewell or (code, reason)
        if not (self._closing or self._owes_an_answer):
            self._closing = asyncio.create_task(self.socket.close(*self._farewell))

    def owe_an_answer(self, owing: bool) -> None:
        """A dismissal waits for it: the command itself may be the cause, as a `delete` is."""
        self._owes_an_answer = owing
        if self._farewell:
            self.dismiss(*self._farewell)


@lru_cache(maxsize=1)
def _frame(message: bytes) -> bytes:
    """Compression is off and servers do not mask, so one frame serves a whole audience."""
    return Frame(Opcode.TEXT, message).serialize(mask=False)
