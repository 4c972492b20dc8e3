"""The battles that are in memory, and the way in to them."""

import asyncio

import structlog

from warcouncil_protocol import PROTOCOL_VERSION
from warcouncil_protocol.commands import Join
from warcouncil_protocol.errors import CloseCode, ErrorCode, Refusal
from warcouncil_server.battle.state import bad_token, battle_of
from warcouncil_server.hub.audience import Member, Peer
from warcouncil_server.hub.journalling import restore
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.session import Session

SWEEP_SECONDS = 60

log = structlog.get_logger()


class Hub:
    def __init__(self, services: Services) -> None:
        self.services = services
        self._sessions: dict[str, Session] = {}
        self._sweeper: asyncio.Task[None] | None = None

    async def start(self) -> None:
        """Wake the battles that have a deadline running or were playing themselves out."""
        for battle_id in await self.services.store.due():
            try:
                await self._session(battle_id)
            except Exception:
                log.exception("battle could not be loaded", battle=battle_id)
        self._sweeper = asyncio.create_task(self._sweep())

    async def close(self) -> None:
        if self._sweeper:
            self._sweeper.cancel()
        await asyncio.gather(*(session.close() for session in self._sessions.values()))
        await self.services.forecaster.close()

    async def join(self, peer: Peer, command: Join) -> tuple[Session, Member]:
        """Seat `peer`, and send it a snapshot."""
        if command.protocol > PROTOCOL_VERSION:
            message = f"This server speaks protocol {PROTOCOL_VERSION}. It needs an upgrade."
            raise Refusal(ErrorCode.UNSUPPORTED_PROTOCOL, message, "protocol")
        session = await self._session(battle_of(command.token))
        if session is None:
            raise bad_token()
        member = Member(peer, session.battle.seat_of(command.token), command.token, command.name)
        session.audience.admit(member, session.battle, self.services.clock())
        return session, member

    async def forget(self, battle_id: str) -> None:
        """Send away whoever is at a battle that has been deleted."""
        if session := self._sessions.pop(battle_id, None):
            session.audience.dismiss_all(CloseCode.DELETED, "This battle was deleted.")
            await session.close()

    async def _session(self, battle_id: str) -> Session | None:
        if battle_id not in self._sessions:
            stored = await self.services.store.load(battle_id)
            if stored and battle_id not in self._sessions:  # another join may have loaded it
                self._sessions[battle_id] = Session(self.services, restore(stored), stored.position)
        return self._sessions.get(battle_id)

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self._sessions = {key: each for key, each in self._sessions.items() if not each.idle}
