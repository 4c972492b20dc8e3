"""One live battle. Every change goes: decide, commit, show."""

import asyncio

import structlog

from warcouncil_protocol.commands import Change, Revoke
from warcouncil_protocol.errors import CloseCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_server.battle.decide import decide
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.pace import carry_on, due
from warcouncil_server.battle.state import Battle, bad_token
from warcouncil_server.hub.audience import Audience, Member
from warcouncil_server.hub.journalling import commit_of, restore
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.services import Services
from warcouncil_server.store.journal import AlreadyAnswered, PositionTaken

RETRY_SECONDS = 5

log = structlog.get_logger()


class Session:
    def __init__(self, services: Services, battle: Battle, position: int) -> None:
        self.services = services
        self.battle = battle
        self.position = position
        self.audience = Audience()
        self._queue = asyncio.Lock()  # fair, so changes are made in the order they came
        self._alarm: asyncio.TimerHandle | None = None
        self._chores: set[asyncio.Task[None]] = set()
        self._closed = False
        self._set_alarm()

    @property
    def idle(self) -> bool:
        return not (len(self.audience) or self._alarm or self._chores or self._queue.locked())

    async def change(self, member: Member, command: Change) -> Ok:
        request = Request.of(command, self.battle.id, member.seat)
        async with self._queue:
            while True:
                self.battle.seat_of(member.token)  # it may have been revoked while it queued
                try:
                    return await self._attempt(member, command, request)
                except PositionTaken:
                    await self._catch_up()
                except (Refusal, AlreadyAnswered) as failure:
                    return await request.first_answer(self.services.store, otherwise=failure)

    async def close(self) -> None:
        self._closed = True
        self._set_alarm()
        await asyncio.gather(*self._chores)

    async def _attempt(self, member: Member, command: Change, request: Request) -> Ok:
        draft = decide(self.battle, member.seat, command, self.services.world())
        if draft.refusal:
            await self._commit(draft, request)
            raise draft.refusal
        answer = Ok(type="ok", id=command.id)
        if isinstance(command, Revoke):
            answer = self.services.links(command.id, draft.battle)
        await self._commit(draft, request, answer, sender=member)
        return answer

    async def _commit(
        self,
        draft: Draft,
        request: Request | None = None,
        answer: Ok | None = None,
        sender: Member | None = None,
    ) -> None:
        await self.services.store.append(commit_of(draft, self.position + 1, request, answer))
        if sender:
            sender.token = draft.battle.tokens[sender.seat]  # a GM stays on past their own revoke
        self._move_to(draft.battle, self.position + 1)

    async def _catch_up(self) -> None:
        stored = await self.services.store.load(self.battle.id)
        if stored is None:
            self.audience.dismiss_all(CloseCode.DELETED, "This battle was deleted.")
            self._closed = True
            raise bad_token()
        self._move_to(restore(stored), stored.position)

    def _move_to(self, battle: Battle, position: int) -> None:
        before, self.battle, self.position = self.battle, battle, position
        if battle.tokens != before.tokens:
            self.audience.dismiss_revoked(battle)
        self._set_alarm()
        self.audience.show(battle)

    def _set_alarm(self, at_least: float = 0) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        if not self._closed and (when := due(self.battle)) is not None:
            delay = max(when - self.services.clock(), at_least)
            self._alarm = asyncio.get_running_loop().call_later(delay, self._ring)

    def _ring(self) -> None:
        chore = asyncio.create_task(self._carry_on())
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)

    async def _carry_on(self) -> None:
        async with self._queue:
            try:
                draft = Draft(self.battle, self.services.world())
                carry_on(draft)
                try:
                    if draft.events:
                        await self._commit(draft)
                except PositionTaken:
                    await self._catch_up()
                self._set_alarm()
            except Exception:
                log.exception("battle could not carry on", battle=self.battle.id)
                self._set_alarm(at_least=RETRY_SECONDS)
