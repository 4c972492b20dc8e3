"""The real code of release 0.1.0, from the repository's history, across a socket from today's."""

import asyncio
import shutil
import subprocess
import sys

import pytest

from tests.support.node import node
from tests.support.party import appoint
from tests.support.process import ServerProcess, warcouncil, warcouncil_here
from tests.support.scenarios import EXAMPLES, ROOT
from warcouncil import Battle, Host
from warcouncil_protocol.report import Report
from warcouncil_server.battle.verify import verify

RELEASE = "63128f6"

PLAY_A_SIDE = """
import sys, warcouncil
assert not hasattr(warcouncil.Battle, "appoint")
with warcouncil.Battle(sys.argv[1]) as battle:
    for view in battle.views():
        if view.result:
            break
        if view.seat in view.waiting:
            battle.pick(*(each.options[0].id for each in view.questions), step=view.step)
    for entry in battle.feed():
        print(ascii(entry.text))
    print(len(battle.report().records), "moves")
"""

RESOLVE_WITH_THE_SDK = """
import { join } from "warcouncil";
import { WebSocket } from "ws";
const gm = join(process.env.LINK, { WebSocket });
await gm.pick({ "pick-1": "defend" }, { side: "b" });
await gm.resolve();
gm.close();
"""


PLAY_WITH_ITS_SDK = """
import { pathToFileURL } from "node:url";
import { WebSocket } from "ws";
const { join } = await import(pathToFileURL(process.env.SDK));
const [mira, gm] = process.env.LINKS.split(" ").map((link) => join(link, { WebSocket }));
await mira.ready;
await mira.pick(Object.fromEntries(mira.view.questions.map((q) => [q.id, q.options[0].id])));
await gm.resolve();
console.log((await gm.log()).map((entry) => entry.text).join());
mira.close();
gm.close();
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    archive = folder / "release.zip"
    if subprocess.run(["git", "archive", "-o", archive, RELEASE], cwd=ROOT, check=False).returncode:
        pytest.skip("Needs a clone with its history")
    shutil.unpack_archive(archive, folder)
    return folder


@pytest.fixture
def released_python(released):
    """Makes the command that runs a script with that release's packages."""
    paths = [str(released / each) for each in ("protocol", "server", "clients/python")]
    return lambda script: [sys.executable, "-c", f"import sys; sys.path[:0] = {paths}\n{script}"]


async def test_its_client_plays_a_side_that_has_commanders_and_deeds(server, released_python):
    table = await server.table(pace="auto", control={"b": "autopilot"})
    mira = await appoint(server, table, "Mira", general=True)
    await appoint(server, table, "Tom")
    await table.gm.ok("share", side="a")
    await table.gm.ok("deed", commander="Mira", text="I hold the bridge")
    await mira.ok("roll_deed", die=20)
    await table.gm.now("resolve", dice=[15, 15, 2])
    await mira.now("autopick")
    program = released_python(PLAY_A_SIDE)
    printed = (await asyncio.to_thread(warcouncil, table.links["a"], program=program)).stdout
    assert "Mira succeeds" in printed
    report = Report.model_validate((await table.gm.ok("report"))["report"])
    assert f"{len(report.records)} moves" in printed
    assert report.result
    assert verify(report).verified


async def test_its_sdk_plays_a_commander_in_a_ruleset_that_it_never_knew(server, released):
    table = await server.table("stand-at-harrow-bridge", control={"b": "autopilot"})
    mira = await table.gm.ok("commander", side="a", name="Mira", general=True)
    await table.gm.ok("deed", commander="Mira", text="I hold the bridge", outcome="success")
    await table.gm.now("resolve")
    step = table.gm.view["step"]
    printed = await asyncio.to_thread(
        node,
        *("--input-type=module", "--eval", PLAY_WITH_ITS_SDK),
        SDK=str(released / "clients/js/src/sdk/warcouncil.js"),
        LINKS=f"{mira['link']} {table.links['gm']}",
    )
    assert "Mira succeeds" in printed
    assert (await table.gm.synced())["step"] == step + 1


def test_todays_clients_play_at_its_server(released_python, tmp_path):
    program = released_python("from warcouncil_server.cli import main; main()")
    with ServerProcess(tmp_path, program=program) as server, Host(server.host_link) as host:
        links = host.create(EXAMPLES["border-war"]).links
        status, _, errors = warcouncil_here("resolve", links["gm"], "--table", typed="15 15 2\n")
        assert status == 0, errors
        with Battle(links["a"]) as side:
            assert "commanders" not in side.view.model_fields_set
            side.pick("decimate", "decimate")
            node("--input-type=module", "--eval", RESOLVE_WITH_THE_SDK, LINK=links["gm"])
            assert side.until(lambda view: view.result).result.winner == "a"
        assert "Greyhold levy won" in warcouncil_here("status", links["a"])[1]
