"""A server in the test's own event loop, and tables of clients to seat at it."""

import asyncio
import os
from collections import Counter
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from random import Random

import httpx

from tests.support.scenarios import example
from tests.support.wire import PATIENCE, Wire
from warcouncil_server.gateway.server import running
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.hub.forecaster import Forecaster
from warcouncil_server.hub.services import Services

HOST_KEY = "the-host-key"

_servers_made = Counter()
_warm_workers = []


def _seeded():
    """The same dice on every run of a test, and other ids for each of its servers."""
    test = os.environ["PYTEST_CURRENT_TEST"].rpartition(" ")[0]
    _servers_made[test] += 1
    return Random(f"{test} {_servers_made[test]}")


class WarmForecaster(Forecaster):
    """Leaves its idle workers to the next server, since each takes a second to start."""

    def __init__(self):
        super().__init__()
        self._idle = _warm_workers

    def close(self):
        pass  # they end with this process


@dataclass
class Table:
    battle: str
    tokens: dict
    links: dict
    gm: Wire
    a: Wire
    b: Wire
    watch: Wire

    @property
    def seats(self):
        return {"gm": self.gm, "a": self.a, "b": self.b, "watch": self.watch}

    async def views(self):
        return {seat: await wire.synced() for seat, wire in self.seats.items()}


class Reachable:
    """Dials a server at `self.port`."""

    def __init__(self):
        self.port = 0
        self.wires = []

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def host_link(self):
        return f"{self.url}/host#{HOST_KEY}"

    async def dial(self, **options):
        self.wires.append(await Wire.dial(f"ws://127.0.0.1:{self.port}/ws", **options))
        return self.wires[-1]

    async def join(self, token, **fields):
        wire = await self.dial()
        await wire.ok("join", token=token, **fields)
        return wire

    async def create(self, scenario="border-war", **options):
        written = example(scenario, **options) if isinstance(scenario, str) else scenario
        return await (await self.dial()).ok("create", key=HOST_KEY, scenario=written)

    async def table(self, scenario="border-war", **options):
        return await self.seat(**await self.create(scenario, **options))

    async def seat(self, battle, tokens, links, **_):
        wires = {seat: await self.join(token) for seat, token in tokens.items()}
        return Table(battle, tokens, links, **wires)

    async def health(self, status):
        """The body of /health, once it has this status."""
        async with httpx.AsyncClient(trust_env=False) as http, asyncio.timeout(PATIENCE):
            while (response := await http.get(f"{self.url}/health")).status_code != status:
                await asyncio.sleep(0.05)
        return response.json()

    async def hang_up(self):
        await asyncio.gather(*(wire.socket.close() for wire in self.wires))
        self.wires.clear()


class Server(Reachable):
    def __init__(self, data, settings=None, **services):
        """`services` replaces the server's `clock`, `random` or `forecaster`."""
        super().__init__()
        self.data = data
        self._settings = settings or {}
        services["random"] = services.get("random") or _seeded()
        services.setdefault("forecaster", WarmForecaster())
        self._services = partial(Services, **services)
        self._stack = AsyncExitStack()

    async def start(self):
        settings = Settings(
            host="127.0.0.1", port=self.port, data=self.data, host_key=HOST_KEY, **self._settings
        )
        started = await self._stack.enter_async_context(running(settings, self._services))
        self.port = started.port

    async def stop(self):
        await self._stack.aclose()
        await self.hang_up()

    async def restart(self):
        await self.stop()
        await self.start()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *exception):
        await self.stop()
