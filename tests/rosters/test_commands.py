"""Rosters over a real socket, from the Python client and from the command line."""

import json

import pytest

from tests.rosters.samples import full_force, workbook
from tests.support.campaigns import Council
from tests.support.process import warcouncil
from tests.support.server import HOST_KEY
from warcouncil import AsyncBattle, AsyncHost, Battle, Host, Refusal
from warcouncil_protocol.rosters import MAX_ROSTER_BYTES

CELLS = {"ruleset": "shadowdark", "text": "Unit\tLV\nOrcs\t4"}


async def test_whoever_may_send_a_force_may_use_them(server):
    table, stranger = await server.table(), await server.dial()
    for command, fields in [("import_roster", CELLS), ("export_roster", {"ruleset": "bcr"})]:
        for wire in (table.gm, table.a, table.b):
            await wire.ok(command, **fields)
        await stranger.ok(command, key=HOST_KEY, **fields)
        await stranger.refused("bad_key", command, key="a guess", **fields)
        await stranger.refused("not_joined", command, **fields)
        await table.watch.refused("forbidden", command, **fields)


async def test_so_may_a_campaign_between_battles(server):
    council = await Council.found(server)
    for wire in (council.gm, await council.page("a"), await council.link("b")):
        await wire.ok("import_roster", **CELLS)
    await (await council.page("watch")).refused("forbidden", "import_roster", **CELLS)


async def test_a_bad_upload_names_its_field(server):
    gm = (await server.table()).gm
    for fields in ({}, {"file": "é"}, {"file": "", "text": ""}):
        assert (await gm.refused("invalid", "import_roster", ruleset="bcr", **fields))[
            "path"
        ] == "file"
    error = await gm.refused("invalid", "export_roster", ruleset="bcr", force={"name": "A"})
    assert error["path"] == "force.units"


async def test_the_client_takes_the_largest_file_and_refuses_a_larger(server):
    padded = b"Unit,LV\nOrcs,4\n".ljust(MAX_ROSTER_BYTES, b"\n")
    async with AsyncHost(server.host_link) as host:
        assert (await host.import_roster(padded, ruleset="shadowdark")).force["units"][0][
            "level"
        ] == 4
        with pytest.raises(Refusal, match="700 KiB"):
            await host.import_roster(padded * 2, ruleset="shadowdark")


async def test_a_side_sends_the_force_that_it_imports(server):
    force = full_force("skirmish").model_dump(mode="json", exclude_none=True)
    links = (await server.create({"ruleset": "skirmish"}))["links"]
    async with AsyncBattle(links["a"]) as side:
        sheet = await side.export_roster(force, ruleset="skirmish")
        roster = await side.import_roster(sheet, ruleset="skirmish")
        await side.send_force(roster.force)
        assert roster.force == force
        assert side.view.ready == ["a"]


def test_from_a_spreadsheet_to_a_battle_and_back(process, tmp_path):
    sheet, force, saved = tmp_path / "a.xlsx", tmp_path / "a.json", tmp_path / "b.CSV"
    sheet.write_bytes(workbook(Army=[["Our host"], ["Unit", "Qty"], ["[red]Pikes", 3]]))
    done = warcouncil("import", sheet, "--ruleset", "bcr", "--name", "Host", "--json")
    assert json.loads(done.stdout) == {
        "name": "Host",
        "units": [{"name": "[red]Pikes", "count": 3}],
    }
    assert "Skipped row 1" in done.stderr
    force.write_text(done.stdout)
    with Host(process.host_link) as host:
        links = host.create({"ruleset": "bcr"}).links
    warcouncil("force", links["a"], force)
    warcouncil("export", links["a"], saved)
    with Battle(links["gm"]) as gm:
        assert gm.import_roster(saved.read_bytes(), ruleset="bcr").force == json.loads(done.stdout)
    refused = warcouncil("export", links["b"], tmp_path / "c.csv", "--side", "a", status=1)
    assert "not this link's to see" in refused.stderr


def test_the_preview_shows_units_and_notices():
    shown = warcouncil("import", "-", "--ruleset", "bcr", typed="Unit,Cost\n[red]Pikes,3").stdout
    assert "[red]Pikes" in shown
    assert 'Note: Ignored column B ("Cost").' in shown


def test_export_replaces_no_file_unasked(tmp_path):
    (saved := tmp_path / "a.tsv").write_text("mine")
    assert (
        "--overwrite" in warcouncil("export", "border-war", saved, "--side", "b", status=1).stderr
    )
    assert saved.read_text() == "mine"
    warcouncil("export", "border-war", saved, "--side", "b", "--overwrite")
    assert "Hill giant\t9" in saved.read_text(encoding="utf-8")
