"""Every socket of the server, and the limits that they share.

A socket is a stranger until it shows a link or the host key. Strangers make way for one another,
oldest first, so they can never fill the server against someone who has a link.
"""

import asyncio
import gc
import time
from collections import OrderedDict, defaultdict
from contextlib import suppress
from typing import Any

from websockets.frames import CloseCode
from websockets.protocol import State

from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_server.gateway.peer import Socket
from warcouncil_server.gateway.rate_limits import LinkShare
from warcouncil_server.hub.batches import in_batches

SPARE_SOCKETS = 100
MAX_HELD_BYTES = 256 * 2**20
PATROL_SECONDS = 1
SOCKETS_AT_A_TIME = 500
DRAIN_SECONDS = 5
FAREWELL_SECONDS = 2


class OpenSockets:
    def __init__(self, max_connections: int) -> None:
        self.strangers: OrderedDict[Socket, None] = OrderedDict()
        self.guests: set[Socket] = set()
        self.draining = False
        self.commands_under_way = 0
        self._max_connections = max_connections
        self._spent_bytes = 0
        self._links: defaultdict[str, LinkShare] = defaultdict(LinkShare)

    def socket_type(self) -> type[Socket]:
        """Sockets that count from the moment they connect, before any handshake."""
        sockets = self

        class CountedSocket(Socket):
            def connection_made(self, transport: Any) -> None:
                super().connection_made(transport)
                sockets._arrive(self)

            def consumed(self, message: str | bytes) -> None:
                sockets._spent_bytes += len(message)
                super().consumed(message)

            def connection_lost(self, exc: Exception | None) -> None:
                sockets._depart(self)
                super().connection_lost(exc)

        return CountedSocket

    def require_room(self, socket: Socket, token: str, held: LinkShare | None) -> None:
        """`held` is of the link that `socket` has joined with already, if any."""
        if socket not in self.guests and len(self.guests) >= self._max_connections:
            message = f"The server is full, with {self._max_connections:,} connections."
            raise Refusal(ErrorCode.UNAVAILABLE, f"{message} Try again later.")
        share = self._links.get(token)
        if share and share is not held and share.devices >= self._max_connections // 2:
            message = f"This link is open on {self._max_connections // 2:,} devices, its limit."
            raise Refusal(ErrorCode.UNAVAILABLE, f"{message} Try again later.")

    def admit(self, socket: Socket) -> None:
        if socket in self.strangers:
            del self.strangers[socket]
            self.guests.add(socket)

    def share_of(self, token: str) -> LinkShare:
        return self._links[token]

    async def patrol(self) -> None:
        while True:
            await asyncio.sleep(PATROL_SECONDS)
            if await self._count_held_bytes() > MAX_HELD_BYTES:
                self._drop_the_greediest()
            if self._spent_bytes > MAX_HELD_BYTES:
                # A refusal or a closed socket keeps frames in a cycle, and Python counts no bytes.
                self._spent_bytes = 0
                gc.collect()
            async for token in in_batches(self._links, SOCKETS_AT_A_TIME):
                if self._links[token].unused:
                    del self._links[token]

    async def drain(self) -> None:
        """Start no more commands, answer those under way, and then send everyone away."""
        self.draining = True
        give_up = time.monotonic() + DRAIN_SECONDS
        while self.commands_under_way and time.monotonic() < give_up:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        farewells = [
            socket.close(CloseCode.GOING_AWAY, "The server is stopping.")
            for socket in (*self.strangers, *self.guests)
            if socket.state is State.OPEN
        ]
        with suppress(TimeoutError):
            async with asyncio.timeout(FAREWELL_SECONDS):
                await asyncio.gather(*farewells)
        for socket in (*self.strangers, *self.guests):  # not reading, or yet to shake hands
            socket.transport.abort()

    def _arrive(self, socket: Socket) -> None:
        self.strangers[socket] = None
        if len(self.strangers) > max(self._max_connections - len(self.guests), 0) + SPARE_SOCKETS:
            oldest, _ = self.strangers.popitem(last=False)
            oldest.drop("crowded_out")

    def _depart(self, socket: Socket) -> None:
        self.strangers.pop(socket, None)
        self.guests.discard(socket)
        self._spent_bytes += socket.held_bytes

    async def _count_held_bytes(self) -> int:
        sockets = in_batches([*self.strangers, *self.guests], SOCKETS_AT_A_TIME)
        return sum([socket.held_bytes async for socket in sockets])

    def _drop_the_greediest(self) -> None:
        sockets = [*self.strangers, *self.guests]
        excess = sum(socket.held_bytes for socket in sockets) - MAX_HELD_BYTES
        sockets.sort(key=lambda socket: socket.held_bytes)
        while excess > 0 and sockets:
            greediest = sockets.pop()
            excess -= greediest.held_bytes
            greediest.drop("memory")


def allow_open_files(wanted: int) -> None:
    """Each connection is an open file, and many systems start a program with only 256 or 1,024."""
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < wanted:
            unlimited = hard == resource.RLIM_INFINITY
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (wanted if unlimited else min(wanted, hard), hard)
            )
