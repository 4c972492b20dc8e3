"""Kill servers at random moments under play, and check that nothing is lost or rolled twice.

    python scripts/kill_under_play.py                      200 kills of one node on SQLite
    python scripts/kill_under_play.py --nodes 3 --database postgresql://…/scratch

It starts its own servers on loopback, and kills only those. The seed fixes which node dies and
how long after play resumes. The dice are the server's own, so no two runs fight the same battles.
"""

import asyncio
import tempfile
from collections import Counter
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from kills.audit import audit, read_journals
from kills.node import Node
from kills.table import Table
from warcouncil_server.store.journal import StoreError
from warcouncil_server.store.location import locate

LONGEST_LIFE_SECONDS = 0.4
PATIENCE_SECONDS = 120


async def kill_repeatedly(
    nodes: list[Node], tables: list[Table], kills: int, random: Random, tally: Counter[str]
) -> None:
    for _ in range(kills):
        victim = random.choice(nodes)
        async with asyncio.timeout(PATIENCE_SECONDS):
            await victim.in_play.wait()
        await asyncio.sleep(random.uniform(0, LONGEST_LIFE_SECONDS))
        tally["kills"] += 1
        tally["kills with a command unanswered"] += victim.unanswered > 0
        await victim.kill()
        await victim.start()
    for table in tables:
        table.last_battle = True


async def run(
    folder: Path, database: str | None, node_count: int, table_count: int, kills: int, seed: int
) -> tuple[Counter[str], list[str]]:
    location, random, tally = locate(database, folder), Random(seed), Counter[str]()
    nodes = [Node(folder, database) for _ in range(node_count)]
    tables = [Table(nodes, Random(random.random()), tally) for _ in range(table_count)]
    try:
        for node in nodes:
            await node.start()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(kill_repeatedly(nodes, tables, kills, random, tally))
            for table in tables:
                tasks.create_task(table.play())
    finally:
        for node in nodes:
            await node.kill()
    stories = [story for table in tables for story in table.stories]
    return tally, list(audit(stories, await read_journals(location)))


def main(
    kills: Annotated[int, typer.Option(min=1)] = 200,
    seed: int = 1,
    nodes: Annotated[int, typer.Option(min=1)] = 1,
    tables: Annotated[int, typer.Option(min=1, help="Battles being played at a time.")] = 6,
    database: Annotated[str | None, typer.Option(help="An empty database to use.")] = None,
) -> None:
    if nodes > 1 and not (database or "").startswith("postgres"):
        raise typer.BadParameter("several nodes need a PostgreSQL --database")
    with tempfile.TemporaryDirectory() as folder:
        try:
            tally, faults = asyncio.run(run(Path(folder), database, nodes, tables, kills, seed))
        except StoreError as error:
            raise typer.BadParameter(str(error)) from None
    for name, count in sorted(tally.items()):
        print(f"{name}: {count}")
    print(f"faults: {len(faults)}", *faults, sep="\n")
    raise typer.Exit(bool(faults))


if __name__ == "__main__":
    typer.run(main)
