"""Odds are computed in another process: a thread would hold the GIL against live battles."""

import asyncio
import multiprocessing
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

from warcouncil_protocol.odds import Odds
from warcouncil_server.rules.ruleset import AnyRuleset, State

WORKERS = 2


class Forecaster:
    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def odds(self, rules: AnyRuleset, state: State) -> Odds:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(WORKERS, spawn, _live_with_the_server)
        try:
            return await asyncio.get_running_loop().run_in_executor(self._pool, rules.odds, state)
        except BrokenExecutor:
            self._pool = None
            raise

    async def close(self) -> None:
        if self._pool:
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)


def _live_with_the_server() -> None:
    """Leave Ctrl+C to the server, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=exit_with_parent, daemon=True).start()
