"""Measure how long each kind of request, at its limits, keeps the server from other battles.

    python scripts/measure_stalls.py                      every trial
    python scripts/measure_stalls.py library campaign     those whose names hold these words

Each trial starts its own server on loopback. It needs Linux or macOS. docs/performance.md explains
the columns.
"""

import asyncio
import tempfile
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from stalls import battles, campaigns, crowds, hosting, largest
from stalls.bench import Bench, Stall

Trial = Callable[[Bench], Awaitable[None]]

TRIALS: dict[str, Trial] = {
    "pages": hosting.pages,
    "frames": hosting.frames,
    "uploads": hosting.uploads,
    "library": hosting.library,
    "many battles": hosting.many_battles,
    **{f"{x} battle": partial(battles.largest_battle, ruleset=x) for x in largest.RULESETS},
    "most dice": battles.most_dice_on_the_loop,
    "long battle": battles.long_battle,
    **{f"{x} campaign": partial(campaigns.largest_campaign, ruleset=x) for x in largest.RULESETS},
    "long campaign": campaigns.long_campaign,
    "crowd at a battle": crowds.at_a_battle,
    "crowd at a campaign": crowds.at_a_campaign,
}


async def run(trial: Trial) -> dict[str, Stall]:
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(Path(folder))
        try:
            await bench.start()
            await trial(bench)
        finally:
            await bench.stop()
        return bench.stalls()


def main(
    words: Annotated[list[str] | None, typer.Argument(help="Parts of trials' names.")] = None,
    rows: Annotated[int, typer.Option(min=1, help="Requests to show for each trial.")] = 1,
) -> None:
    """For each trial, print the requests that held the event loop longest, in Markdown."""
    print("| Trial | Worst request | Loop held, ms | Collector, ms | Other battle, ms |")
    print("|---|---|--:|--:|--:|")
    for name, trial in TRIALS.items():
        if any(word in name for word in words or [""]):
            stalls = asyncio.run(run(trial))
            for request in sorted(stalls, key=stalls.__getitem__, reverse=True)[:rows]:
                figures = (f"{1000 * each:.0f}" for each in stalls[request])
                print("|", " | ".join((name, request, *figures)), "|", flush=True)


if __name__ == "__main__":
    typer.run(main)
