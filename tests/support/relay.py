"""A TCP relay on loopback that fails the way a network does."""

import asyncio
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self._target = port
        self._writers = []
        self.accepted = 0
        self.cut_at_next_answer = False
        self.restored = asyncio.Event()
        self.restored.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._relay, "127.0.0.1", 0)
        self._port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *exception):
        self._server.close()
        self.cut()

    def reroute(self, link):
        return link.replace(f":{self._target}/", f":{self._port}/")

    def cut(self):
        while self._writers:
            self._writers.pop().transport.abort()

    async def _relay(self, from_client, to_client):
        self.accepted += 1
        await self.restored.wait()
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
        self._writers += [to_client, to_server]
        await asyncio.gather(self._pump(from_client, to_server), self._pump(from_server, to_client))

    async def _pump(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(65536):
                if self.cut_at_next_answer and b'"type":"ok"' in data:
                    self.cut_at_next_answer = False
                    self.cut()
                    return
                writer.write(data)
        writer.close()
