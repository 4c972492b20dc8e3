"""Starting and stopping a whole server."""

import asyncio
import errno
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

import structlog
from websockets.asyncio.server import Server, ServerConnection, serve

from warcouncil_protocol import MAX_COMMAND_BYTES
from warcouncil_protocol.links import Link
from warcouncil_server.gateway.addresses import http_url, local_host, shared_host
from warcouncil_server.gateway.connection import Connection
from warcouncil_server.gateway.http import respond
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.services import Services
from warcouncil_server.store.journal import Store, StoreError
from warcouncil_server.store.sqlite import SqliteStore

CLOSE_SECONDS = 2

log = structlog.get_logger()


class CannotStart(Exception):
    """The message says why, and what to do about it."""


@dataclass(frozen=True)
class Running:
    local: Link
    """The host link for this machine."""
    shared: Link
    """The host link for other devices."""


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
            store = await _open_store(settings)
        except OSError as error:
            raise CannotStart(f"Cannot use {settings.data}: {error.strerror}.") from error
        except StoreError as error:
            raise CannotStart(str(error)) from error
        stack.push_async_callback(store.close)
        try:
            server = await serve(
                handle,
                settings.host,
                settings.port,
                process_request=respond,
                compression=None,  # it would triple the memory and double the CPU
                max_size=MAX_COMMAND_BYTES,
                close_timeout=CLOSE_SECONDS,
                server_header=None,
                start_serving=False,
            )
        except OSError as error:
            raise CannotStart(_why_not_listening(settings, error)) from error
        port = next(iter(server.sockets)).getsockname()[1]
        local = http_url(local_host(settings.host), port)
        shared = http_url(shared_host(settings.host), port)
        hub = Hub(make_services(store, shared))
        stack.push_async_callback(hub.close)
        stack.push_async_callback(_stop, server)
        await hub.start()
        await server.start_serving()
        settings.address_file.write_text(local)
        log.info("listening", address=shared, data=str(settings.data))
        yield Running(Link(local, host_key), Link(shared, host_key))
    log.info("stopped")


async def _open_store(settings: Settings) -> Store:
    if settings.database is None:
        return await SqliteStore.open(settings.data / "warcouncil.db")
    if settings.database.startswith("sqlite:///"):
        return await SqliteStore.open(Path(settings.database.removeprefix("sqlite:///")))
    raise CannotStart("The database URL should look like sqlite:///path/to/file.db.")


async def _stop(server: Server) -> None:
    server.close(reason="The server is stopping.")
    try:
        async with asyncio.timeout(CLOSE_SECONDS):
            await server.wait_closed()
    except TimeoutError:
        for connection in server.all_connections:  # those that have stopped reading
            connection.transport.abort()
        await server.wait_closed()


def _why_not_listening(settings: Settings, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {settings.port} is in use. Is War Council running already? "
            "Stop that program, or choose another port with --port."
        )
    return f"Cannot listen on {settings.host}, port {settings.port}: {error.strerror or error}."
