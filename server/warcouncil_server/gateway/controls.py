"""What the host can do to the server itself: open and close its tunnel, and stop it."""

import asyncio
from collections.abc import Callable

import structlog

from warcouncil_protocol.base import choose_at
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.hosting import (
    ServerCommand,
    ServerStatus,
    StartTunnel,
    StopServer,
    StopTunnel,
)
from warcouncil_protocol.messages import Ok
from warcouncil_server.gateway.guessing import LONG_SECRET
from warcouncil_server.gateway.listening import CannotStart
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.hub.services import Services
from warcouncil_server.tunnel.tunnel import Tunnel

log = structlog.get_logger()


class Controls:
    def __init__(
        self,
        settings: Settings,
        host_key: str,
        local: str,
        services: Services,
        stop: Callable[[], None],
    ) -> None:
        self._warnings = [] if len(host_key) >= LONG_SECRET else [_short_key(host_key)]
        self._settings = settings
        self._local = local
        self._services = services
        self._stop = stop
        self._own_address = services.address
        self._tunnel: Tunnel | None = None
        self._turn = asyncio.Lock()

    @property
    def tunnel_address(self) -> str | None:
        return self._tunnel.address if self._tunnel else None

    @property
    def is_tunnel_starting(self) -> bool:
        return bool(self._tunnel and self._tunnel.status().state == "starting")

    def status(self) -> ServerStatus:
        return ServerStatus(
            tunnel=self._tunnel.status() if self._tunnel else None,
            services=[each.described() for each in self._settings.tunnel_services.values()],
            can_stop=self._settings.open,
            warnings=self._warnings,
        )

    async def start(self) -> None:
        for warning in self._warnings:
            log.warning(warning)
        if self._settings.first_tunnel:
            try:
                await self.start_tunnel(self._settings.first_tunnel)
            except Refusal as refusal:
                raise CannotStart(refusal.message) from None

    async def answer(self, command: ServerCommand) -> Ok:
        match command:
            case StartTunnel():
                await self.start_tunnel(command.service)
            case StopTunnel():
                await self.stop_tunnel()
            case StopServer() if self._settings.open:
                self._stop()
            case StopServer():
                message = "This server was started without --open. Stop it where it was started."
                raise Refusal(ErrorCode.FORBIDDEN, message)
        return Ok(type="ok", id=command.id, server=self.status())

    async def start_tunnel(self, name: str) -> None:
        """One that is running already is left alone, so a repeated command changes no link."""
        if not (offered := self._settings.tunnel_services):
            message = "This server has an https address of its own, so it opens no tunnel."
            raise Refusal(ErrorCode.FORBIDDEN, message)
        service = offered[choose_at("service", name, offered, "service")]
        if not service.find_program():
            where = f" See {service.download}" if service.download else ""
            raise Refusal(ErrorCode.NOT_FOUND, service.how_to_install() + where)
        async with self._turn:
            if not (self._tunnel and self._tunnel.service == service):
                await self._close_tunnel()
                self._tunnel = Tunnel(service, self._local, self._move_links)

    async def stop_tunnel(self) -> None:
        async with self._turn:
            await self._close_tunnel()

    async def _close_tunnel(self) -> None:
        if self._tunnel:
            await self._tunnel.close()
        self._tunnel = None
        self._move_links(self._own_address)

    def _move_links(self, address: str) -> None:
        self._services.address = address


def _short_key(key: str) -> str:
    return (
        f"The host key has {len(key)} characters, so it could be guessed, and it opens every "
        f"battle. Set WARCOUNCIL_HOST_KEY to {LONG_SECRET} or more random ones."
    )
