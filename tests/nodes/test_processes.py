"""Real server processes on one PostgreSQL, killed and cut off as they would be."""

import asyncio
from contextlib import ExitStack

import pytest

from tests.support.postgres import PASSWORD
from tests.support.process import ServerProcess
from tests.support.scenarios import example
from tests.support.server import HOST_KEY, Table


@pytest.fixture
def start_processes(postgres, tmp_path):
    def start(count):
        flags = ("--database", postgres.new_database(), "--log-level", "debug")
        nodes = [ServerProcess(tmp_path / str(number), *flags) for number in range(count)]
        return [stack.enter_context(node) for node in nodes]

    with ExitStack() as stack:
        yield start


async def spread(created, **nodes):
    wires = {seat: await node.join(created["tokens"][seat]) for seat, node in nodes.items()}
    return Table(created["battle"], created["tokens"], created["links"], **wires)


async def pick_and_resolve(table, *gms):
    """Sends each command the moment the last is answered, so most find their node behind."""
    view = await table.gm.synced()
    await asyncio.gather(
        *(table.seats[seat].ok("autopick", step=view["step"]) for seat in view["waiting"])
    )
    answers = await asyncio.gather(*(gm.ask("resolve", step=view["step"]) for gm in gms))
    return sorted(answer.get("code", "ok") for answer in answers)


async def steps_in_the_report(wire):
    records = (await wire.ok("report"))["report"]["records"]
    return sum(record["kind"] in ("start", "step") for record in records)


async def test_a_battle_across_nodes_with_racing_resolves_and_a_node_killed(start_processes):
    one, two, three = start_processes(3)
    scenario = example("fog-on-the-hills")
    for side in "ab":  # too many to fall before the kill, whatever the dice
        scenario[side]["units"] = [{"name": "Levy", "count": 300}]
    created = await one.create(scenario)
    table = await spread(created, gm=one, a=two, b=three, watch=three)
    rival = await two.join(table.tokens["gm"])
    await table.watch.sees(gm=2, a=1, b=1, watch=1)
    for _ in range(2):
        assert await pick_and_resolve(table, table.gm, rival) == ["ok", "stale_step"]

    one.kill()
    table.gm = await three.join(table.tokens["gm"])
    while not table.gm.view["result"]:
        assert await pick_and_resolve(table, table.gm, rival) == ["ok", "stale_step"]
    for wire in (table.a, table.b, table.watch):
        view = await wire.until(lambda view: view["result"])
        assert view["proof"] == table.gm.view["proof"]
    assert await steps_in_the_report(table.watch) == table.gm.view["step"]

    await table.gm.socket.close()
    await table.watch.sees(gm=1)  # only the rival, once the dead node is forgotten


async def test_a_deadline_fires_once_also_when_its_node_has_died(start_processes):
    one, two, three = start_processes(3)
    watched, orphaned = [await one.create(deadline=2, pace="auto") for _ in range(2)]
    spectators = [await node.join(watched["tokens"]["watch"]) for node in (two, three)]
    for created in (watched, orphaned):
        await (await one.join(created["tokens"]["gm"])).ok("resolve", step=0, dice=[15, 15, 2])
    one.kill()

    host = await two.dial()
    async with asyncio.timeout(30):  # listing loads no battle, so the nodes must find it themselves
        while any(
            b["phase"] != "ended" for b in (await host.ok("list_battles", key=HOST_KEY))["battles"]
        ):
            await asyncio.sleep(0.1)
    spectators.append(await three.join(orphaned["tokens"]["watch"]))
    for wire in spectators:
        view = await wire.until(lambda view: view["result"])
        assert sum("ran out of time" in entry["text"] for entry in view["log"]) == 2  # one a side
        assert await steps_in_the_report(wire) == 2


async def test_nodes_ride_out_a_crash_of_the_database(postgres, start_processes):
    one, two = start_processes(2)
    table = await spread(await one.create(), gm=one, a=one, b=two, watch=two)
    await table.gm.ok("configure", title="Before")
    await table.watch.until(lambda view: view["title"] == "Before")

    postgres.crash()
    try:
        await table.gm.refused("unavailable", "resolve", id="retried", step=0)
        await (await two.dial()).refused("unavailable", "join", token=table.tokens["a"])
        assert (await two.health(503))["status"] == "database unavailable"
        assert {view["step"] for view in (await table.views()).values()} == {0}
    finally:
        postgres.start()

    await table.gm.ok("resolve", id="retried", step=0)
    assert (await table.watch.until(lambda view: view["step"]))["title"] == "Before"
    await two.join(table.tokens["b"])
    await table.gm.sees(gm=1, a=1, b=2, watch=1)
    for node in (one, two):
        await node.health(200)
        assert PASSWORD not in node.log + node.welcome
        assert "Traceback" not in node.log
