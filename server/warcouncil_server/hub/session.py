"""One live document. Every change goes: decide, commit, show.

For a heavy document the long part of each is done in a thread, which changes nothing but caches.
A change that has begun must reach everyone. Odds are cancelled when their asker leaves, so what a
read may set off, `catch_up` and `amend`, is shielded.

On one node, the document in memory is current. With several it may be stale at any moment, so:
- a change that is accepted is checked by the journal's key, and decided again if it loses;
- a change that is refused is refused only once the journal shows nothing newer;
- a join or a read calls `refresh` first.
"""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Generic

import structlog

from warcouncil_protocol.commands import Change
from warcouncil_protocol.errors import CloseCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.party import Holder
from warcouncil_server.battle.tokens import bad_token
from warcouncil_server.hub.audience import Audience, Member
from warcouncil_server.hub.batches import in_batches
from warcouncil_server.hub.containment import contained
from warcouncil_server.hub.diff import Differ
from warcouncil_server.hub.document import D, Decision, DocumentKind
from warcouncil_server.hub.journalling import commit_of, rebuild, replay
from warcouncil_server.hub.quota import Quota, journalled_as
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.threads import in_a_thread, in_a_thread_if
from warcouncil_server.store.journal import AlreadyAnswered, PositionTaken, StoreError

HEAVY_COMMAND_BYTES = 4096
RETRY_SECONDS = 5
GLANCE_SECONDS = 1
"""How often an alarm looks at the clock, which jumps ahead of any timer when a laptop sleeps."""

log = structlog.get_logger()


class Session(Generic[D]):
    def __init__(
        self, services: Services, kind: DocumentKind[D], document: D, position: int
    ) -> None:
        self.services = services
        self.kind = kind
        self.document = document
        self.position = position
        self._holders = document.holders
        self.deleted = False
        self.in_doubt = False
        """A commit failed, and may have been stored all the same. The journal will tell."""
        self.audience = Audience(kind, document)
        self.watchers: set[Callable[[], None]] = set()
        """Each is called after every change, and on deletion. They keep the session in memory."""
        self._quota = Quota(services.store, document.id, kind.noun, services.max_megabytes)
        self._queue = asyncio.Lock()  # fair, so changes are made in the order they came
        self._alarm: asyncio.TimerHandle | None = None
        self._chores: set[asyncio.Task[None]] = set()
        self._closed = False
        self._set_alarm()

    @property
    def idle(self) -> bool:
        busy = self.in_doubt or self._alarm or self._chores or self._queue.locked()
        return not (len(self.audience) or self.watchers or busy)

    @property
    def _may_be_stale(self) -> bool:
        return self.in_doubt or self.services.store.cluster is not None

    @property
    def _is_heavy(self) -> bool:
        return self.kind.is_heavy(self.document)

    def seat_of(self, member: Member) -> Seat:
        if self.deleted:
            raise bad_token()
        if self._holders.get(member.holder) == member.token:
            return member.seat
        return self.document.holder_of(member.token).seat

    async def prepare_for(self, holder: Holder) -> None:
        """Build their view, so that admitting them straight after this takes no time."""
        if holder not in self.audience and self._is_heavy:
            async with self._queue:
                await in_a_thread(self.audience.view, self.document, holder)

    async def change(self, member: Member, command: Change) -> Ok:
        request = Request.of(command, self.document.id, journalled_as(member.holder))
        async with self._queue:
            while True:
                self.seat_of(member)  # it may have been revoked while it queued
                try:
                    return await self._attempt(member, command, request)
                except PositionTaken:
                    await self._follow_the_winner()
                except (Refusal, AlreadyAnswered):
                    # In this order, so that whatever a receipt answers for has been shown.
                    receipt = await self.services.store.receipt(request.key)
                    moved = self._may_be_stale and await self._catch_up()
                    if receipt:
                        self.seat_of(member)
                        return request.answer_in(receipt)
                    if not moved:
                        raise

    async def amend(self, decide: Callable[[D, Environment], Decision[D]]) -> None:
        """Make a change that no client asked for, if `decide` finds one to make."""
        await asyncio.shield(self._start_chore(self._amend(decide)))

    async def refresh(self) -> None:
        """Take in whatever has been committed by now. On one node, that takes no read."""
        if self._may_be_stale:
            # Looking before queueing lets a crowd join at once.
            newer = await self.services.store.since(self.document.id, self.position)
            if newer != [] or self.in_doubt:
                await self.catch_up()

    async def catch_up(self) -> None:
        async def in_turn() -> None:
            async with self._queue:
                await self._catch_up()

        await asyncio.shield(self._start_chore(in_turn()))

    async def mark_deleted(self) -> None:
        self.deleted = self._closed = True
        self._set_alarm()
        await self.audience.dismiss_all(CloseCode.DELETED, f"This {self.kind.noun} was deleted.")
        await self._tell_watchers()

    async def close(self) -> None:
        self._closed = True
        self._set_alarm()
        await asyncio.gather(*self._chores, return_exceptions=True)

    async def _attempt(self, member: Member, command: Change, request: Request) -> Ok:
        if not (member.seat == "gm" and isinstance(command, self.kind.finishing)):
            await self._quota.require_room(member.holder, self.position)
        given = (self.document, member.holder, command, self.services.environment())
        is_heavy = self._is_heavy or len(request.body) > HEAVY_COMMAND_BYTES
        decision = await in_a_thread_if(is_heavy, self.kind.decide, *given)
        if decision.refusal:
            await self._commit(decision, request)
            raise decision.refusal
        answer = self.kind.answer(decision, command, self.services)
        await self._commit(decision, request, answer, sender=member)
        return answer

    async def _amend(self, decide: Callable[[D, Environment], Decision[D]]) -> None:
        async with self._queue:
            while not self.deleted:
                environment = self.services.environment()
                decision = await in_a_thread_if(self._is_heavy, decide, self.document, environment)
                try:
                    if decision.events:
                        await self._commit(decision)
                    return
                except PositionTaken:
                    await self._follow_the_winner()

    async def _commit(
        self,
        decision: Decision[D],
        request: Request | None = None,
        answer: Ok | None = None,
        sender: Member | None = None,
    ) -> None:
        position = self.position + 1
        is_heavy = self.kind.is_heavy(decision.document)
        commit = await in_a_thread_if(
            is_heavy, commit_of, self.kind, decision, position, request, answer
        )
        try:
            await self.services.store.append(commit)
        except StoreError:
            self.in_doubt = True
            raise
        self._quota.count(commit)
        before = self.document
        await self._move_to(decision.document, position, sender)
        for listener in self.services.on_commit:
            with contained("a listener failed", document=before.id):
                listener(before, decision.document)

    async def _follow_the_winner(self) -> None:
        if not await self._catch_up():
            raise RuntimeError(f"The journal of {self.document.id} is damaged.")

    async def _catch_up(self) -> bool:
        """Says whether there was anything to take in."""
        store = self.services.store
        newer = await store.since(self.document.id, self.position)
        self.in_doubt = False
        if newer:
            document = await in_a_thread_if(self._is_heavy, replay, self.kind, self.document, newer)
            await self._move_to(document, self.position + len(newer))
        elif newer is None:
            if stored := await store.load(self.document.id):  # the database has been rewound
                self._quota.forget()
                await self._move_to(await in_a_thread(rebuild, self.kind, stored), stored.position)
            else:
                await self.mark_deleted()
        return newer != []

    async def _move_to(self, document: D, position: int, sender: Member | None = None) -> None:
        differ = Differ()
        if self.kind.is_heavy(document):
            await in_a_thread(self.audience.rehearse, document, differ)
        self.document, self.position = document, position
        if (holders := document.holders) != self._holders:
            self._holders = holders
            if sender:  # a GM stays on past their own revoke
                sender.token = holders.get(sender.holder, sender.token)
            await self.audience.dismiss_revoked(holders)
        self._set_alarm()
        if self.watchers:
            await self._tell_watchers()
        await self.audience.show(document, differ)

    async def _tell_watchers(self) -> None:
        async for watcher in in_batches(self.watchers):
            if watcher in self.watchers:  # it may have left during a pause
                with contained("a watcher failed", document=self.document.id):
                    watcher()

    def _set_alarm(self, at_least: float = 0) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        if not self._closed and (when := self.kind.due(self.document)) is not None:
            left = when - self.services.clock()
            then = self._ring if left <= GLANCE_SECONDS else self._set_alarm
            delay = max(min(left, GLANCE_SECONDS), at_least)
            self._alarm = asyncio.get_running_loop().call_later(delay, then)

    def _ring(self) -> None:
        self._start_chore(self._advance_unasked())

    def _start_chore(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        chore = asyncio.create_task(work)
        self._chores.add(chore)
        chore.add_done_callback(self._chores.discard)
        return chore

    async def _advance_unasked(self) -> None:
        try:
            await self._amend(self.kind.advance_unasked)
            self._set_alarm()
            return
        except StoreError as error:
            log.error("database failed", document=self.document.id, cause=str(error))
        except Exception:
            log.exception("could not carry on", document=self.document.id)
        self._set_alarm(at_least=RETRY_SECONDS)
