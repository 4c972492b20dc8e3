"""A database with every ruleset's battles and campaigns, and the files that users take from it."""

import gzip
import json
import sqlite3
from base64 import b64decode
from contextlib import closing
from random import Random
from typing import get_args
from unittest.mock import patch

from tests.released.recording import parties
from tests.support.antics import any_command
from tests.support.campaigns import Council
from tests.support.scenarios import EXAMPLE_NAMES, example
from tests.support.server import HOST_KEY
from warcouncil_server.battle import events as battle_events
from warcouncil_server.campaign import events as campaign_events
from warcouncil_server.hub import journalling
from warcouncil_server.store.backup import back_up
from warcouncil_server.store.location import locate
from warcouncil_server.store.packing import unpack

A_MONTH = 30 * 24 * 3600


async def record(server, clock, folder):
    seen = {"battles": [], "campaigns": [], "rosters": {}, "parties": []}
    scenarios = {example(name)["ruleset"]: example(name) for name in EXAMPLE_NAMES}
    with patch.object(journalling, "SNAPSHOT_EVERY", 7):  # so that snapshots hold a history
        for ruleset, scenario in scenarios.items():
            ended, report = await _ended_battle(server, scenario)
            seen["battles"] += [await _battle_under_way(server, scenario), ended]
            (folder / f"{ruleset}.report.json").write_text(json.dumps(report), encoding="utf-8")
            seen["campaigns"] += await _campaign_and_its_copy(server, scenario, folder)
            seen["rosters"][ruleset] = await _roster(server, scenario, folder)
            seen["parties"].append(await parties.battle(server, scenario))
        seen["party campaign"] = await parties.campaign(server, clock)
    seen["library"] = await parties.library(server, scenarios["bcr"])
    backup = server.data / "backup.db"
    await back_up(locate(None, server.data), backup)
    _require_every_event(backup)
    (folder / "warcouncil.db.gz").write_bytes(gzip.compress(backup.read_bytes(), mtime=0))
    (folder / "seen.json.gz").write_bytes(gzip.compress(json.dumps(seen).encode(), mtime=0))


async def _battle_under_way(server, scenario):
    table = await server.table({name: part for name, part in scenario.items() if name != "b"})
    await table.b.ok("force", force=scenario["b"])
    await table.watch.ok("ask", side="a", name="Latecomer", secret="sixteen-letters-or-more")
    await table.gm.now("resolve")
    await table.gm.now("undo")
    await table.gm.now("resolve")
    if table.gm.view["waiting"]:
        await table.gm.now("autopick", side=table.gm.view["waiting"][0])
    return await _seen(table)


async def _ended_battle(server, scenario):
    table, random = await server.table(scenario), Random(scenario["ruleset"])
    await table.gm.ok("configure", options={"deadline": A_MONTH})
    for _ in range(25):
        seat, command_type, fields = any_command(await table.views(), random)
        await table.seats[seat].ask(command_type, **fields)
    if not (await table.gm.synced())["result"]:
        await table.gm.now("end", winner="a")
    tokens = (await table.gm.ok("revoke", seat="watch"))["tokens"]
    seen = await _seen(await server.seat(table.battle, tokens, table.links))
    return seen | {"revoked": table.tokens["watch"]}, seen["report"]


async def _seen(table):
    command = {"type": "configure", "id": "remembered", "title": f"Battle {table.battle}"}
    await table.gm.ok("configure", id=command["id"], title=command["title"])
    report = (await table.gm.ok("report"))["report"]
    views = await table.views()
    return {"tokens": table.tokens, "views": views, "report": report, "accepted": command}


async def _campaign_and_its_copy(server, scenario, folder):
    a, b = scenario["a"], scenario["b"]
    council = await Council.found(server, scenario["ruleset"], a, b)
    gm = council.gm
    await gm.ok("add_army", side="b", force=b | {"name": "Reserve"}, hidden=True)
    await gm.ok("add_army", side="a", force=a | {"name": "Vanguard"})
    await gm.now("advance", days=3)
    await gm.ok("remove_army", army="Reserve")
    await gm.now("undo_campaign")
    await gm.ok("configure_campaign", title="The long war")

    await council.start(a["name"], b["name"])
    await _end_the_battle(council)
    await gm.ok("apply_aftermath")
    awaiting_aftermath = await council.start("Vanguard", b | {"name": "Raiders"})
    await _end_the_battle(council)
    await council.start(a | {"name": "Scouts"}, "Reserve")
    await (await council.link("gm")).now("resolve")
    await gm.ok("follow_battle", battle=awaiting_aftermath)
    council.tokens = (await gm.ok("revoke", seat="watch"))["tokens"]

    archive = (await gm.ok("export_campaign"))["archive"]
    (folder / f"{scenario['ruleset']}.campaign.json.gz").write_bytes(b64decode(archive))
    return [
        await _campaign_seen(each) for each in (council, await Council.imported(server, archive))
    ]


async def _campaign_seen(council):
    return {
        "tokens": council.tokens,
        "views": {seat: (await council.page(seat)).view for seat in council.tokens},
        "chronicle": (await council.gm.ok("chronicle"))["chronicle"],
    }


async def _end_the_battle(council):
    gm = await council.link("gm")
    await gm.now("resolve")
    if not gm.view["result"]:
        await gm.now("end", winner="a")
    await council.gm.until(lambda view: view["battles"][-1]["proposal"])


async def _roster(server, scenario, folder):
    host, given = await server.dial(), {"key": HOST_KEY, "ruleset": scenario["ruleset"]}
    for suffix in ("csv", "xlsx"):
        file = (await host.ok("export_roster", **given, force=scenario["a"], format=suffix))["file"]
        (folder / f"{scenario['ruleset']}.roster.{suffix}").write_bytes(b64decode(file))
    return (await host.ok("import_roster", **given, file=file))["roster"]["force"]


def _require_every_event(database):
    with closing(sqlite3.connect(database)) as db:
        stored = b"".join(unpack(each) for (each,) in db.execute("SELECT events FROM journal"))
    for event in (*get_args(battle_events.Event), *get_args(campaign_events.Event)):
        tag = event.__struct_config__.tag
        assert f'"type":"{tag}"'.encode() in stored, f"Nothing recorded stores {event}."
