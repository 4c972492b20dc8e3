"""Starting and stopping a whole server."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

import structlog
from websockets.asyncio.server import Server, ServerConnection

from warcouncil_protocol.links import Link
from warcouncil_server.gateway.addresses import http_url, local_host, shared_host
from warcouncil_server.gateway.connection import Connection
from warcouncil_server.gateway.http import respond
from warcouncil_server.gateway.listening import (
    CLOSE_SECONDS,
    CannotStart,
    listen,
    load_certificate,
    port_of,
)
from warcouncil_server.gateway.prefix import under_prefix
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.services import Services
from warcouncil_server.store.journal import Store, StoreError
from warcouncil_server.store.location import locate

log = structlog.get_logger()


@dataclass(frozen=True)
class Running:
    local: Link
    """The host link for this machine."""
    shared: Link
    """The host link for other devices."""
    port: int


@asynccontextmanager
async def running(
    settings: Settings, make_services: Callable[[Store, str], Services] = Services
) -> AsyncIterator[Running]:
    async def handle(socket: ServerConnection) -> None:
        await Connection(socket, hub, host_key).serve()

    async with AsyncExitStack() as stack:
        try:
            settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            host_key = settings.ensure_host_key()
            store = await locate(settings.database, settings.data).open()
        except OSError as error:
            raise CannotStart(f"Cannot use {settings.data}: {error.strerror}.") from error
        except StoreError as error:
            raise CannotStart(str(error)) from error
        stack.push_async_callback(store.close)
        responder = under_prefix(settings.prefix, partial(respond, lambda: hub.has_database))
        tls = load_certificate(settings.tls_cert, settings.tls_key) if settings.tls_cert else None
        servers = [await listen(handle, responder, settings.host, settings.port, tls)]
        port = port_of(servers[0])
        local = http_url(local_host(settings.host), port)
        shared = settings.public_url or http_url(shared_host(settings.host), port, tls=bool(tls))
        if tls:  # the certificate is not for 127.0.0.1, so the command line gets a plain port
            servers.append(await listen(handle, responder, "127.0.0.1", 0))
            local = http_url("127.0.0.1", port_of(servers[1]))
        hub: Hub = Hub(make_services(store, shared))
        stack.push_async_callback(hub.close)
        for server in servers:
            stack.push_async_callback(_stop, server)
        await hub.start()
        for server in servers:
            await server.start_serving()
        settings.address_file.write_text(local)
        log.info("listening", address=shared, port=port, data=str(settings.data))
        yield Running(Link(local, host_key), Link(shared, host_key), port)
    log.info("stopped")


async def _stop(server: Server) -> None:
    server.close(reason="The server is stopping.")
    try:
        async with asyncio.timeout(CLOSE_SECONDS):
            await server.wait_closed()
    except TimeoutError:
        for connection in server.all_connections:  # those that have stopped reading
            connection.transport.abort()
        await server.wait_closed()
