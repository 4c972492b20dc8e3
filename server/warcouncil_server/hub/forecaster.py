"""Odds are computed in other processes: a thread would hold the GIL against live battles.

A battle has one request under way at most, and its next goes to the back of the queue. So however
much one table asks for, it takes one worker, and each other table gets a turn in between.

A worker is started only when it is needed, and takes too long over that for a first figure. So the
rough odds of a small battle are made in a thread meanwhile, one at a time.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.odds import Odds
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_rules.internal.state import State
from warcouncil_server.hub.worker import Worker, WorkerDied
from warcouncil_server.rules.failures import blaming
from warcouncil_server.rules.rough_odds import rough_odds

WORKERS = 3
MAX_SECONDS = 25
SMALL_BATTLE = 16
"""Armies or units, on both sides together."""

T = TypeVar("T")


class Forecaster:
    def __init__(self) -> None:
        self._idle: list[Worker] = []
        self._places = asyncio.Semaphore(WORKERS)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._thread = ThreadPoolExecutor(1)
        self._in_thread: Future[Odds] | None = None

    async def odds(self, battle_id: str, rules: AnyRuleset, state: State) -> Odds:
        return await self.work(battle_id, rules, partial(rules.odds, state))

    async def rough_odds(self, battle_id: str, rules: AnyRuleset, state: State) -> Odds:
        job = partial(rough_odds, rules, state)

        async def run() -> Odds:
            thread_is_busy = self._in_thread and not self._in_thread.done()
            if self._idle or thread_is_busy or not _is_small(rules, state):
                return await self._run(job)
            self._idle.append(Worker())
            self._in_thread = self._thread.submit(job)
            return await asyncio.wrap_future(self._in_thread)

        return await self._in_turn(battle_id, rules, run)

    async def work(self, battle_id: str, rules: AnyRuleset, job: Callable[[], T]) -> T:
        """Cancelling this stops the work."""
        return await self._in_turn(battle_id, rules, partial(self._run, job))

    def close(self) -> None:
        self._thread.shutdown(wait=False)
        while self._idle:
            self._idle.pop().stop()

    async def _in_turn(
        self, battle_id: str, rules: AnyRuleset, run: Callable[[], Awaitable[T]]
    ) -> T:
        turn = self._turns.setdefault(battle_id, asyncio.Lock())
        try:
            async with turn, self._places, asyncio.timeout(MAX_SECONDS):
                with blaming(rules):
                    return await run()
        except TimeoutError:
            message = f"The odds were given up after {MAX_SECONDS} seconds. Try again later."
            raise Refusal(ErrorCode.UNAVAILABLE, message) from None

    async def _run(self, job: Callable[[], T]) -> T:
        worker = self._idle.pop() if self._idle else Worker()
        try:
            result = await worker.run(job)
        except WorkerDied:
            worker = Worker()
            result = await worker.run(job)
        self._idle.append(worker)
        return result


def _is_small(rules: AnyRuleset, state: State) -> bool:
    return sum(len(rules.troops(each)) for each in state.setup.forces.values()) <= SMALL_BATTLE
