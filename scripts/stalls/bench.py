"""A server under watch, and connections to it whose requests are timed."""

import asyncio
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from time import monotonic
from typing import Any, NamedTuple
from uuid import uuid4

import orjson
from jsonpatch import JsonPatch
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from warcouncil_protocol.base import Json

HOST_KEY = "the key of a server that lives for seconds"


class Stall(NamedTuple):
    """In seconds."""

    held: float
    collecting: float
    waited: float


class Client:
    def __init__(self, bench: "Bench", socket: ClientConnection) -> None:
        self.view: Json = {}
        self._bench = bench
        self._socket = socket

    async def ask(self, command: str, /, *, refused: bool = False, **fields: object) -> Any:
        """Timed under the command's name. `refused` says that it is meant to get an error."""
        frame = orjson.dumps({"type": command, "id": str(uuid4()), **fields})
        with self._bench.timing(command):
            await self._socket.send(frame, text=True)
            answer = await self._until("ok", "error")
            await self._socket.send('{"type":"ping","id":"1"}')  # for what follows the answer
            await self._until("ok", "error")
        if (answer["type"] == "error") != refused:
            raise RuntimeError(f"{command}: {str(answer)[:500]}")
        return answer

    async def step(self, command: str, /, **fields: Any) -> Any:
        return await self.ask(command, step=self.view["step"], **fields)

    async def host(self, command: str, /, **fields: Any) -> Any:
        return await self.ask(command, key=HOST_KEY, **fields)

    async def ignore_everything(self) -> None:
        with suppress(ConnectionClosed):
            while True:
                await self._socket.recv(decode=False)

    async def _until(self, *types: str) -> Any:
        while (message := orjson.loads(await self._socket.recv(decode=False)))["type"] not in types:
            if message["type"] == "snapshot":
                self.view = message["view"]
            elif message["type"] == "diff":
                self.view = JsonPatch(message["patch"]).apply(self.view, in_place=True)
        return message


class Bench:
    def __init__(self, folder: Path) -> None:
        self.port = 0
        self.remark = ""
        """Follows the name of whatever is timed from now on."""
        self._folder = folder
        self._spans: dict[str, list[tuple[float, float]]] = defaultdict(list)
        self._running = AsyncExitStack()

    async def start(self) -> None:
        """Again, if it has been running: nothing is in memory then."""
        await self.stop()
        flags = "serve", "--host", "127.0.0.1", "--port", "0", "--data", str(self._folder)
        server = await self._running.enter_async_context(self._process("probe", *flags))
        assert server.stdout
        while not (link := re.search(rb":(\d+)/host", line := await server.stdout.readline())):
            assert line, "The server did not start."
        self.port = int(link[1])
        server.send_signal(signal.SIGUSR1)
        other = await self._running.enter_async_context(
            self._process("bystander", self._url, HOST_KEY)
        )
        assert other.stdout
        assert await other.stdout.readline(), "The bystander did not start."

    async def stop(self) -> None:
        await self._running.aclose()

    async def connect(self) -> Client:
        dial = connect(
            self._url,
            max_size=None,
            max_queue=None,
            proxy=None,
            ping_interval=None,
            close_timeout=0,
        )
        return Client(self, await self._running.enter_async_context(dial))

    async def join(self, token: str, to: str = "battle") -> Client:
        client = await self.connect()
        await client.ask("join", token=token, to=to)
        return client

    async def seat(self, token: str, to: str = "battle") -> None:
        """Someone who is only there to be sent views."""
        client = await self.join(token, to)
        self._running.callback(asyncio.create_task(client.ignore_everything()).cancel)

    @contextmanager
    def timing(self, request: str) -> Iterator[None]:
        began = monotonic()
        yield
        self._spans[f"{request} {self.remark}".strip()].append((began, monotonic()))

    def stalls(self) -> dict[str, Stall]:
        """The longest during each kind of request."""
        ticks, answers = self._notes("probe"), self._notes("bystander")

        def longest(notes: list[list[float]], spans: list[tuple[float, float]]) -> list[float]:
            during = (
                figures
                for since, until, *figures in notes
                if any(began < (since + until) / 2 < ended for began, ended in spans)
            )
            return max(during, default=[0.0, 0.0])

        return {
            request: Stall(*longest(ticks, spans), waited=longest(answers, spans)[0])  # type: ignore[misc]
            for request, spans in self._spans.items()
        }

    @property
    def _url(self) -> str:
        return f"ws://127.0.0.1:{self.port}/ws"

    def _notes(self, module: str) -> list[list[float]]:
        lines = (self._folder / module).read_text().splitlines()
        return [list(map(float, line.split())) for line in lines]

    @asynccontextmanager
    async def _process(self, module: str, *arguments: str) -> AsyncIterator[Process]:
        settings = {
            "WARCOUNCIL_HOST_KEY": HOST_KEY,
            "WARCOUNCIL_COMMANDS_PER_SECOND": "100000",
            "WARCOUNCIL_LOG_LEVEL": "error",
        }
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", f"stalls.{module}", str(self._folder / module), *arguments),
            cwd=Path(__file__).parents[1],
            env=os.environ | settings,
            stdout=PIPE,
        )
        try:
            yield process
        finally:
            process.kill()
            await process.communicate()
