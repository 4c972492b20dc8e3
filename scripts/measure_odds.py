"""Measure how soon a GM has the odds: the rough ones, and then the full ones.

    python scripts/measure_odds.py                  every row
    python scripts/measure_odds.py skirmish duel    those whose names hold these words

It asks a server of its own, on loopback, and prints the table that is in docs/performance.md.
"""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from time import monotonic
from typing import Annotated, NamedTuple

import typer

from kills.node import HOST_KEY, Node
from large_battles import LARGE
from warcouncil import AsyncBattle, AsyncHost
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_server.rules.registry import EXAMPLES, RULESETS

READY_MADE = {name: read_scenario(path) for name, path in EXAMPLES.items()}
WARM = {
    **{
        f"`{ruleset}`, ready-made": [x for x in READY_MADE.values() if x.ruleset == ruleset]
        for ruleset in RULESETS
    },
    **{name: [Scenario.parse(each)] for name, each in LARGE.items()},
}
COLD = {
    "A server's first request: `breach-at-candlemere`": [READY_MADE["breach-at-candlemere"]],
    "A server's first request: `war-machine`, 12 a side": WARM["`war-machine`, 12 armies a side"],
}


class Figures(NamedTuple):
    rough_seconds: float
    rough_margin: float
    full_seconds: float
    full_margin: float


@asynccontextmanager
async def new_server() -> AsyncIterator[AsyncHost]:
    with tempfile.TemporaryDirectory() as folder:
        node = Node(Path(folder), None)
        try:
            await node.start()
            async with AsyncHost(f"http://127.0.0.1:{node.port}/host#{HOST_KEY}") as host:
                yield host
        finally:
            await node.kill()


async def measure(host: AsyncHost, scenario: Scenario) -> Figures:
    async with AsyncBattle((await host.create(scenario)).links["gm"]) as gm:
        began = monotonic()
        rough = await gm.odds(rough=True)
        first = monotonic()
        full = await gm.odds()
        return Figures(first - began, rough.margin, monotonic() - began, full.margin)


async def print_row(host: AsyncHost, name: str, scenarios: Sequence[Scenario]) -> None:
    """The worst of each figure."""
    worst = Figures(*map(max, zip(*[await measure(host, x) for x in scenarios], strict=True)))
    rough = f"{worst.rough_seconds * 1000:,.0f} | {points(worst.rough_margin)}"
    full = f"{worst.full_seconds * 1000:,.0f} | {points(worst.full_margin)}"
    print(f"| {name} | {rough} | {full} |", flush=True)


def points(margin: float) -> str:
    return f"±{margin * 100:.1f}" if margin else "exact"


async def print_table(words: Sequence[str]) -> None:
    warm, cold = ([x for x in rows if any(word in x for word in words)] for rows in (WARM, COLD))
    print("| Battle | Rough odds, ms | Points | Full odds, ms | Points |\n|---|--:|--:|--:|--:|")
    async with new_server() as host:
        await measure(host, READY_MADE["border-war"])  # which starts a worker
        for name in warm:
            await print_row(host, name, WARM[name])
    for name in cold:
        async with new_server() as host:
            await print_row(host, name, COLD[name])


def main(
    words: Annotated[list[str] | None, typer.Argument(help="Parts of the rows' names.")] = None,
) -> None:
    """Time the odds of the ready-made battles and of large ones, as a client sees them."""
    asyncio.run(print_table(words or [""]))


if __name__ == "__main__":
    typer.run(main)
