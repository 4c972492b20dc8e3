"""`warcouncil serve`, with a timer on its event loop that notes each time it is late.

    python -m stalls.probe NOTES serve ...

SIGUSR1 starts the timer. Lateness is counted in the CPU time of all the server's threads, which
takes in a thread that holds the GIL and leaves out the machine's other work.
"""

import asyncio
import gc
import signal
import sys
from time import monotonic, process_time
from typing import TextIO

from warcouncil_server.cli import main

TICK_SECONDS = 0.001
WORTH_NOTING_SECONDS = 0.002


class Probe:
    def __init__(self, notes: TextIO) -> None:
        self._notes = notes
        self._ticked = monotonic(), process_time()
        self._collecting = 0.0
        self._collecting_since: float | None = None

    def start(self, *_: object) -> None:
        gc.callbacks.append(self._time_the_collector)
        self._ticked = monotonic(), process_time()
        asyncio.get_running_loop().call_soon_threadsafe(self._tick)

    def _time_the_collector(self, phase: str, _: object) -> None:
        if phase == "start":
            self._collecting_since = process_time()
        else:
            self._count_the_collection()

    def _count_the_collection(self) -> None:
        since, self._collecting_since = self._collecting_since, None
        if since is not None:
            self._collecting += process_time() - since

    def _tick(self) -> None:
        self._count_the_collection()  # the thread that ran it may not have said so yet
        (then, cpu_then), now, cpu = self._ticked, monotonic(), process_time()
        if (held := min(cpu - cpu_then, now - then)) > WORTH_NOTING_SECONDS:
            print(then, now, held, self._collecting, file=self._notes, flush=True)
        self._ticked, self._collecting = (now, cpu), 0.0
        asyncio.get_running_loop().call_later(TICK_SECONDS, self._tick)


if __name__ == "__main__":
    with open(sys.argv.pop(1), "a", encoding="utf-8") as file:  # noqa: PTH123
        signal.signal(signal.SIGUSR1, Probe(file).start)
        main()
