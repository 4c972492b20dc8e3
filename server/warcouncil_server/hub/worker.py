"""A process that does one job at a time, and can be stopped in the middle of one."""

import asyncio
import gc
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeVar

T = TypeVar("T")


class WorkerDied(Exception):
    pass


class Worker:
    """A `ProcessPoolExecutor` cannot stop a job that has begun."""

    def __init__(self) -> None:
        spawn = multiprocessing.get_context("spawn")
        self._pipe, far_end = spawn.Pipe()
        self.process = spawn.Process(target=_work, args=[far_end], daemon=True)
        with far_end:
            self.process.start()

    async def run(self, job: Callable[[], T]) -> T:
        """If this raises or is cancelled, the worker is stopped for good."""

        def exchange() -> T:
            try:
                self._pipe.send(job)
                result: T
                result, failure = self._pipe.recv()
            except (EOFError, OSError) as error:
                raise WorkerDied from error
            if failure:
                raise RuntimeError(f"The job failed in its worker:\n{failure}")
            return result

        try:
            return await asyncio.to_thread(exchange)
        except BaseException:
            self.stop()
            raise

    def stop(self) -> None:
        self.process.kill()
        self.process.join()


def _work(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server
    gc.set_threshold(50_000)  # imports and samples make many objects, and hardly any cycles
    threading.Thread(target=_exit_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            job = pipe.recv()
            try:
                pipe.send((job(), None))
            except Exception:
                pipe.send((None, traceback.format_exc()))


def _exit_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
