"""One live document. Every change goes: decide, commit, show."""

import asyncio
from collections.abc import Callable
from typing import Generic

import structlog

from warcouncil_protocol.commands import Change
from warcouncil_protocol.errors import CloseCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_server.battle.draft import World
from warcouncil_server.battle.state import bad_token
from warcouncil_server.hub.audience import Audience, Member
from warcouncil_server.hub.document import D, Decision, Kind
from warcouncil_server.hub.journalling import commit_of, restore
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.services import Services
from warcouncil_server.store.journal import AlreadyAnswered, PositionTaken

RETRY_SECONDS = 5

log = structlog.get_logger()


class Session(Generic[D]):
    def __init__(self, services: Services, kind: Kind[D], document: D, position: int) -> None:
        self.services = services
        self.kind = kind
        self.document = document
        self.position = position
        self.deleted = False
        self.audience = Audience(lambda seat: kind.view(self.document, seat))
        self.watchers: set[Callable[[], None]] = set()
        """Each is called after every change, and on deletion. They keep the session in memory."""
        self._queue = asyncio.Lock()  # fair, so changes are made in the order they came
        self._alarm: asyncio.TimerHandle | None = None
        self._chores: set[asyncio.Task[None]] = set()
        self._closed = False
        self._set_alarm()

    @property
    def idle(self) -> bool:
        busy = self._alarm or self._chores or self._queue.locked()
        return not (len(self.audience) or self.watchers or busy)

    async def change(self, member: Member, command: Change) -> Ok:
        request = Request.of(command, self.document.id, member.seat)
        async with self._queue:
            while True:
                if self.deleted:
                    raise bad_token()
                self.document.seat_of(member.token)  # it may have been revoked while it queued
                try:
                    return await self._attempt(member, command, request)
                except PositionTaken:
                    await self._catch_up()
                except (Refusal, AlreadyAnswered) as failure:
                    return await request.first_answer(self.services.store, otherwise=failure)

    async def amend(self, decide: Callable[[D, World], Decision[D]]) -> None:
        """Make a change that no client asked for, if `decide` finds one to make."""
        async with self._queue:
            while not self.deleted:
                decision = decide(self.document, self.services.world())
                try:
                    if decision.events:
                        await self._commit(decision)
                    return
                except PositionTaken:
                    await self._catch_up()

    async def refresh(self) -> None:
        """Take in whatever another writer has committed."""
        async with self._queue:
            await self._catch_up()

    def mark_deleted(self) -> None:
        self.deleted = self._closed = True
        self._set_alarm()
        self.audience.dismiss_all(CloseCode.DELETED, f"This {self.kind.noun} was deleted.")
        self._tell_watchers()

    async def close(self) -> None:
        self._closed = True
        self._set_alarm()
        await asyncio.gather(*self._chores)

    async def _attempt(self, member: Member, command: Change, request: Request) -> Ok:
        decision = self.kind.decide(self.document, member.seat, command, self.services.world())
        if decision.refusal:
            await self._commit(decision, request)
            raise decision.refusal
        answer = self.kind.answer(decision.document, command, self.services)
        await self._commit(decision, request, answer, sender=member)
        return answer

    async def _commit(
        self,
        decision: Decision[D],
        request: Request | None = None,
        answer: Ok | None = None,
        sender: Member | None = None,
    ) -> None:
        position = self.position + 1
        await self.services.store.append(commit_of(self.kind, decision, position, request, answer))
        if sender:  # a GM stays on past their own revoke
            sender.token = decision.document.tokens[sender.seat]
        self._move_to(decision.document, position)

    async def _catch_up(self) -> None:
        stored = await self.services.store.load(self.document.id)
        if stored is None:
            self.mark_deleted()
        elif stored.position > self.position:
            self._move_to(restore(self.kind, stored), stored.position)

    def _move_to(self, document: D, position: int) -> None:
        before, self.document, self.position = self.document, document, position
        if document.tokens != before.tokens:
            self.audience.dismiss_revoked(document.tokens)
        self._set_alarm()
        self.audience.show()
        self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in list(self.watchers):
            watcher()

    def _set_alarm(self, at_least: float = 0) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        if not self._closed and (when := self.kind.due(self.document)) is not None:
            delay = max(when - self.services.clock(), at_least)
            self._alarm = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        chore = asyncio.create_task(self._carry_on())
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    async def _carry_on(self) -> None:
        try:
            await self.amend(self.kind.carry_on)
            self._set_alarm()
        except Exception:
            log.exception("could not carry on", document=self.document.id)
            self._set_alarm(at_least=RETRY_SECONDS)
