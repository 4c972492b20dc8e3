"""Serves the stand-in hosts, and plays Foundry's server: every client hears every change."""

import json
from contextlib import suppress
from pathlib import PurePosixPath
from urllib.parse import urlencode

from websockets.asyncio.server import broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Response

from tests.support.browser import LAN_NAME
from tests.support.scenarios import ROOT
from warcouncil_server.gateway.static import MEDIA_TYPES


class StandIn:
    def __init__(self):
        hosts = (ROOT / "clients/js/test/hosts").iterdir()
        self.files = {f"/{file.name}": file.read_bytes() for file in hosts}
        self.shared = []
        """Every frame that any Foundry client could have read."""
        self._clients = set()

    async def __aenter__(self):
        self._server = await serve(self._relay, "127.0.0.1", 0, process_request=self._respond)
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        await self._server.wait_closed()

    def page(self, name, *, secure=False, **query):
        """Loopback is a secure context, as https is. The LAN's name is not."""
        port = self._server.sockets[0].getsockname()[1]
        return f"http://{'127.0.0.1' if secure else LAN_NAME}:{port}/{name}.html?{urlencode(query)}"

    def cards(self):
        changes = map(json.loads, self.shared)
        return [change["data"] for change in changes if change["kind"] == "message"]

    def _respond(self, connection, request):
        path = request.path.partition("?")[0]
        if path == "/world":
            return None
        if path not in self.files:
            return connection.respond(404, "")
        media_type = MEDIA_TYPES[PurePosixPath(path).suffix]
        return Response(200, "OK", Headers({"Content-Type": media_type}), self.files[path])

    async def _relay(self, socket):
        for frame in [*self.shared, "ready"]:
            broadcast([socket], frame)
        self._clients.add(socket)
        with suppress(ConnectionClosed):
            async for frame in socket:
                self.shared.append(frame)
                broadcast(self._clients, frame)
        self._clients.remove(socket)
