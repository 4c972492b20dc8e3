"""A server process, and a client that outlasts it."""

import asyncio
import json
import os
import re
import secrets
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random

import jsonpatch
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from warcouncil_protocol.base import Json

HOST_KEY = secrets.token_hex(16)
PATIENCE_SECONDS = 120
_LOST = (OSError, WebSocketException)


class Node:
    def __init__(self, data: Path, database: str | None) -> None:
        self.port: int | None = None
        """None while it is down."""
        self.in_play = asyncio.Event()
        """It has answered a command since it started."""
        self.unanswered = 0
        self._process: asyncio.subprocess.Process | None = None
        self._environment = {k: v for k, v in os.environ.items() if not k.startswith("WARCOUNCIL_")}
        self._environment |= {
            "WARCOUNCIL_DATA": str(data),
            "WARCOUNCIL_DATABASE": database or "",
            "WARCOUNCIL_HOST_KEY": HOST_KEY,
            "WARCOUNCIL_LOG_LEVEL": "warning",
        }

    async def start(self) -> None:
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "warcouncil_server.cli"),
            *("serve", "--host", "127.0.0.1", "--port", "0"),
            env=self._environment,
            stdout=asyncio.subprocess.PIPE,
        )
        assert self._process.stdout
        async for line in self._process.stdout:
            if found := re.search(rb":(\d+)/host", line):
                self.port = int(found[1])
                self.in_play.clear()
                return
        raise RuntimeError("A server did not start.")

    async def kill(self) -> None:
        self.port = None
        if self._process and self._process.returncode is None:
            self._process.kill()
            await self._process.wait()


class Client:
    """Dials any living node, and sends a command again, with its id, until it is answered."""

    def __init__(
        self,
        nodes: Sequence[Node],
        random: Random,
        tally: Counter[str],
        token: str | None = None,
        shown: Callable[[Json], None] = lambda _: None,
    ) -> None:
        self.view: Json = {}
        self._nodes = nodes
        self._random = random
        self._tally = tally
        self._token = token
        self._shown = shown
        self._line: tuple[Node, ClientConnection] | None = None

    async def ask(self, command: Json) -> Json:
        """Raises unless the answer is `ok`: every command that a table sends is valid."""
        frame = json.dumps(command | {"id": secrets.token_hex(8)})
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                node, socket = await self._connected()
                node.unanswered += 1
                try:
                    answer = await self._exchange(socket, frame)
                    node.in_play.set()
                    return answer
                except _LOST:
                    self._tally["commands sent again"] += 1
                    await self.close()
                finally:
                    node.unanswered -= 1

    async def watch_to_the_end(self) -> None:
        while not self.view.get("result"):
            _, socket = await self._connected()
            try:
                while not self.view["result"]:
                    await self._receive(socket)
            except _LOST:
                await self.close()

    async def close(self) -> None:
        if self._line:
            (_, socket), self._line = self._line, None
            await socket.close()

    async def _connected(self) -> tuple[Node, ClientConnection]:
        while self._line is None:
            node = self._random.choice(self._nodes)
            with suppress(*_LOST):
                if node.port:
                    url = f"ws://127.0.0.1:{node.port}/ws"
                    socket = await connect(url, proxy=None, max_size=None, max_queue=None)
                    if self._token:
                        join = {"type": "join", "id": "join", "token": self._token}
                        await self._exchange(socket, json.dumps(join))
                    self._line = node, socket
                    break
            await asyncio.sleep(0.02)
        return self._line

    async def _exchange(self, socket: ClientConnection, frame: str) -> Json:
        await socket.send(frame)
        while (answer := await self._receive(socket))["type"] != "ok":
            if answer["type"] == "error":
                raise RuntimeError(f"A valid command was refused: {answer}")
        return answer

    async def _receive(self, socket: ClientConnection) -> Json:
        message: Json = json.loads(await socket.recv())
        if message["type"] == "snapshot":
            self.view = message["view"]
        elif message["type"] == "diff":
            jsonpatch.apply_patch(self.view, message["patch"], in_place=True)
        else:
            return message
        self._shown(self.view)
        return message
