"""The floor for a Python server: each message goes to everyone on its path, through broadcast()."""

import asyncio
from collections import defaultdict

from websockets.asyncio.server import ServerConnection, broadcast, serve

tables: defaultdict[str, set[ServerConnection]] = defaultdict(set)


async def relay(socket: ServerConnection) -> None:
    assert socket.request
    table = tables[socket.request.path]
    table.add(socket)
    try:
        async for message in socket:
            broadcast(table, message)
    finally:
        table.remove(socket)


async def main() -> None:
    async with serve(relay, "127.0.0.1", 0, compression=None) as server:
        print(f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


asyncio.run(main())
