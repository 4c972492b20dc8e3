"""Starting and stopping a whole server."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from functools import partial

import structlog
from prometheus_client import start_http_server
from websockets.asyncio.server import Server, ServerConnection
from websockets.http11 import Request, Response

from warcouncil_protocol.links import Link
from warcouncil_server.discord.poster import DiscordPoster
from warcouncil_server.discord.webhook import BadProxy
from warcouncil_server.gateway import metrics
from warcouncil_server.gateway.addresses import http_url, local_host, shared_host
from warcouncil_server.gateway.connection import Connection, Gateway
from warcouncil_server.gateway.controls import Controls
from warcouncil_server.gateway.http import respond
from warcouncil_server.gateway.listening import (
    CannotStart,
    cannot_listen,
    listen,
    load_certificate,
    port_of,
)
from warcouncil_server.gateway.peer import Socket
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.gateway.sockets import OpenSockets, allow_open_files
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.kinds import kind_of
from warcouncil_server.hub.services import Services
from warcouncil_server.rules.registry import FAULTS
from warcouncil_server.store.journal import Store, StoreError
from warcouncil_server.store.location import locate

SPARE_FILES = 1000

log = structlog.get_logger()


@dataclass(frozen=True)
class Running:
    local: Link
    """The host link for this machine."""
    shared: Link
    """The host link for other devices."""
    port: int
    controls: Controls
    hub: Hub


@asynccontextmanager
async def running(
    settings: Settings,
    make_services: Callable[[Store, str], Services] = Services,
    stop: Callable[[], None] = lambda: None,
) -> AsyncIterator[Running]:
    """`stop` is called when the host asks for that."""

    async def handle(socket: ServerConnection) -> None:
        assert isinstance(socket, Socket)
        socket.forget_handshake()
        await Connection(socket, gateway).serve()

    async def responder(socket: ServerConnection, request: Request) -> Response | None:
        address = controls.tunnel_address or settings.public_url
        return await respond(lambda: hub.has_database, address, settings.prefix, socket, request)

    allow_open_files(settings.max_connections + SPARE_FILES)
    sockets = OpenSockets(settings.max_connections)
    async with AsyncExitStack() as stack:
        try:
            settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            host_key = settings.ensure_host_key()
            database = locate(settings.database, settings.data)
            store = await database.open()
            stack.push_async_callback(store.close)
            stack.enter_context(database.serving())
        except OSError as error:
            raise CannotStart(f"Cannot use {settings.data}: {error.strerror}.") from error
        except StoreError as error:
            raise CannotStart(str(error)) from error
        _warn_of_faults(settings, store)
        open_port = partial(listen, handle, responder, sockets.socket_type())
        tls = load_certificate(settings.tls_cert, settings.tls_key) if settings.tls_cert else None
        servers = [await open_port(settings.host, settings.port, tls)]
        stack.callback(servers[0].server.close)
        port = port_of(servers[0])
        local = http_url(local_host(settings.host), port)
        shared = settings.public_url or http_url(shared_host(settings.host), port, tls=bool(tls))
        if tls:  # the certificate is not for 127.0.0.1, so the command line gets a plain port
            servers.append(await open_port("127.0.0.1", 0))
            local = http_url("127.0.0.1", port_of(servers[1]))
        services = replace(make_services(store, shared), max_megabytes=settings.max_megabytes)
        hub: Hub = Hub(services, kind_of)
        stack.push_async_callback(_post_to_discord(hub, settings).close)
        stack.push_async_callback(hub.close)
        controls: Controls = Controls(settings, host_key, local, hub.services, stop)
        stack.push_async_callback(controls.stop_tunnel)
        gateway = Gateway(hub, sockets, host_key, settings, controls)
        if settings.metrics_port is not None:
            stack.enter_context(_metrics(gateway, settings.metrics_host, settings.metrics_port))
        stack.callback(asyncio.create_task(sockets.patrol()).cancel)
        stack.push_async_callback(_stop, servers, sockets)
        await hub.start()
        for server in servers:
            await server.start_serving()
        await controls.start()
        settings.address_file.write_text(local)
        log.info("listening", address=shared, port=port, data=str(settings.data))
        yield Running(Link(local, host_key), Link(shared, host_key), port, controls, hub)
    log.info("stopped")


def _post_to_discord(hub: Hub, settings: Settings) -> DiscordPoster:
    servers_webhook = settings.discord_webhook and settings.discord_webhook.get_secret_value()
    try:
        poster = DiscordPoster(hub, servers_webhook or None, settings.discord_address)
    except BadProxy as error:
        raise CannotStart(str(error)) from None
    hub.services.on_commit.append(poster.committed)
    return poster


@contextmanager
def _metrics(gateway: Gateway, host: str, port: int) -> Iterator[None]:
    metrics.CONNECTIONS.set_function(lambda: len(gateway.sockets.guests))
    metrics.STRANGERS.set_function(lambda: len(gateway.sockets.strangers))
    metrics.DOCUMENTS.set_function(lambda: len(gateway.hub))
    try:
        server, _ = start_http_server(port, host)
    except OSError as error:
        raise cannot_listen(host, port, error, "--metrics-port") from error
    log.info("serving metrics", address=f"{http_url(host, server.server_port)}/metrics")
    with server:
        try:
            yield
        finally:
            server.shutdown()


async def _stop(servers: list[Server], sockets: OpenSockets) -> None:
    for server in servers:
        server.close(close_connections=False)
    await sockets.drain()
    for server in servers:
        for handler in server.handler_tasks:  # such as a read that still waits for its turn
            handler.cancel()
        await server.wait_closed()


def _warn_of_faults(settings: Settings, store: Store) -> None:
    if store.cluster and not settings.host_key:
        log.warning("if there are several nodes, give them all one WARCOUNCIL_HOST_KEY")
    for fault in FAULTS.values():
        log.warning("a ruleset has a fault", cause=fault)
