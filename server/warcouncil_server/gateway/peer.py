"""One socket: writing to it without ever waiting, and knowing how much memory it holds."""

import asyncio
from collections.abc import Awaitable

from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Event, State
from websockets.typing import DataLike

from warcouncil_server.gateway import compression
from warcouncil_server.gateway.metrics import DROPPED

MAX_UNSENT_BYTES = 4 * 2**20
LARGE_MESSAGE_BYTES = 2**18
STALL_SECONDS = 20
MAX_UNREAD_BYTES = 8 * 2**20
"""Reading pauses well before this, unless one read holds many compressed commands."""
_LONG_TEXT_FRAME = b"\x81\x7f"
"""RFC 6455: a whole text message, whose length is in the next 8 bytes."""
_SLICE_BYTES = 2**11
"""Compressed data can swell a thousandfold, so it is parsed a little at a time."""


class Socket(ServerConnection):
    _unparsed = 0
    _unread = 0
    """Of the messages that are yet to be `consumed`, once inflated."""
    _last_frame = 0
    """The parser keeps it until the next one."""

    @property
    def held_bytes(self) -> int:
        return self._unparsed + max(self._unread, self._last_frame) + self._unsent

    @property
    def _unsent(self) -> int:
        return 0 if self.transport.is_closing() else self.transport.get_write_buffer_size()

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _SLICE_BYTES):
            piece = data[start : start + _SLICE_BYTES]
            self._unparsed += len(piece)
            super().data_received(piece)
            if self._unread > MAX_UNREAD_BYTES:
                self.drop("memory")
                return

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame):
            size = self._last_frame = len(event.data)
            # Headers count until a message ends, or empty frames could pile up unseen.
            self._unparsed = max(self._unparsed - size, 0)
            if event.opcode in DATA_OPCODES:
                self._unread += size
                if event.fin:
                    self._unparsed = 0
        elif isinstance(event, Request):
            user_agent = " ".join(event.headers.get_all("User-Agent"))
            self.protocol.available_extensions = compression.offer_to(user_agent)
        super().process_event(event)

    def consumed(self, message: str | bytes) -> None:
        self._unread -= len(message.encode() if isinstance(message, str) else message)

    async def ping(self, data: DataLike | None = None) -> Awaitable[float]:
        """Behind a long report on a slow link, a keepalive would time out. So it waits its turn."""
        while unsent := self._unsent:
            await asyncio.sleep(STALL_SECONDS)
            if self._unsent >= unsent:
                break
        return await super().ping(data)

    def forget_handshake(self) -> None:
        """A browser's headers would be a tenth of an idle connection's memory."""
        for message in (self.request, self.response):
            if message:
                message.headers.clear()

    def drop(self, why: str) -> None:
        """A client that has stalled never answers a close, and keepalive does not evict it."""
        DROPPED.labels(why).inc()
        self.transport.abort()


class SocketPeer:
    __slots__ = ("_closing", "_farewell", "_large_bytes", "_owes_an_answer", "_window", "socket")

    def __init__(self, socket: Socket) -> None:
        self.socket = socket
        self._window = compression.window_bits(socket.protocol.extensions)
        self._closing: asyncio.Task[None] | None = None
        self._farewell: tuple[int, str] | None = None
        self._owes_an_answer = False
        self._large_bytes = 0
        """How much of what is unsent may be large messages. Only the server's total caps those."""

    def send(self, message: bytes) -> None:
        if len(message) > LARGE_MESSAGE_BYTES:
            self._write_large(message)
        elif self._can_write():
            window = self._window if len(message) in compression.COMPRESSED_SIZES else None
            self.socket.transport.write(compression.shared_frame(message, window))

    def answer(self, message: bytes) -> None:
        """Never compressed: beside a name that a player chose, its length would hint at a token."""
        if len(message) > LARGE_MESSAGE_BYTES:
            self._write_large(message)
        elif self._can_write():
            self.socket.transport.write(Frame(Opcode.TEXT, message).serialize(mask=False))

    def dismiss(self, code: int, reason: str) -> None:
        self._farewell = self._farewell or (code, reason)
        if not (self._closing or self._owes_an_answer):
            self._closing = asyncio.create_task(self.socket.close(*self._farewell))

    def owe_an_answer(self, owing: bool) -> None:
        """A dismissal waits for it: the command itself may be the cause, as a `delete` is."""
        self._owes_an_answer = owing
        if self._farewell:
            self.dismiss(*self._farewell)

    def _write_large(self, message: bytes) -> None:
        """Header apart, since each copy of many megabytes holds the event loop."""
        if self._can_write():
            self.socket.transport.write(_LONG_TEXT_FRAME + len(message).to_bytes(8))
            self.socket.transport.write(memoryview(message))
            self._large_bytes += len(message)

    def _can_write(self) -> bool:
        """A client that has left too much unread is dropped here."""
        socket = self.socket
        transport = socket.transport
        if self._closing or socket.protocol.state is not State.OPEN or transport.is_closing():
            return False
        unsent = transport.get_write_buffer_size()
        if unsent < self._large_bytes:
            self._large_bytes = unsent
        if unsent - self._large_bytes > MAX_UNSENT_BYTES:
            socket.drop("not_reading")
            return False
        return True
