"""What users stored with a release opens whole today, and can be played on."""

import json
from base64 import b64encode

import pytest
from pydantic import create_model

from tests.released.samples import DRAWN_FROM_THE_ARMY, losses
from tests.support.campaigns import Council
from tests.support.party import appoint
from tests.support.process import warcouncil_here
from tests.support.server import HOST_KEY
from warcouncil_protocol.report import Report
from warcouncil_server.battle.verify import verify
from warcouncil_server.rules.registry import RULESETS


def require_whole(old, new, **free):
    assert list(losses(old, new, **free)) == []


async def test_battles_read_as_they_did_and_play_on(upgraded, seen):
    listed = (await (await upgraded.dial()).ok("list_battles", key=HOST_KEY))["battles"]
    for battle in seen["battles"]:
        assert battle["tokens"]["gm"] in [each["token"] for each in listed]
        table = await upgraded.seat(battle["report"]["battle"], battle["tokens"], {})
        require_whole(battle["views"], await table.views())
        require_whole(battle["report"], (await table.gm.ok("report"))["report"])
        if "revoked" in battle:
            await (await upgraded.dial()).refused("revoked", "join", token=battle["revoked"])

        await table.gm.ok("configure", title="Renamed since")
        await table.gm.ok("configure", **battle["accepted"])
        assert table.gm.view["title"] == "Renamed since"

        while table.gm.view["phase"] == "ended":
            await table.gm.now("undo")
        await table.gm.now("play_out")
        await table.gm.until(lambda view: view["result"])
        report = Report.model_validate((await table.gm.ok("report"))["report"])
        found = verify(report)
        assert (found.alterations, found.moves_skipped_because) == ([], None)
        assert found.moves_checked >= 2


@pytest.mark.parametrize("upgraded", ["in place"], indirect=True)
async def test_a_battle_in_mid_pick_gains_a_commander_a_deed_and_a_recap(upgraded, seen):
    for battle in (each for each in seen["battles"] if each["views"]["gm"]["ready"]):
        table = await upgraded.seat(battle["report"]["battle"], battle["tokens"], {})
        mira = await appoint(upgraded, table, "Mira", general=True)
        assert (await mira.synced())["pick"] == battle["views"]["a"]["pick"]
        assert mira.view["waiting"] == battle["views"]["a"]["waiting"]

        await table.gm.now("undo")  # of a move that the release played
        await mira.ok("deed", text="I hold the line")
        await table.gm.ok("judge_deed", deed="Mira")
        await mira.ok("roll_deed", die=table.gm.view["sides"]["a"]["council"]["deed_die"])
        await table.gm.ok("end", winner="a")
        assert "I hold the line" in str((await mira.ok("recap"))["recap"])
        assert verify(Report.model_validate((await mira.ok("report"))["report"])).verified


@pytest.fixture
def grown_rulesets(monkeypatch):
    """Each has really gained an option, and a field of its force."""
    for rules in RULESETS.values():
        for name, field in (("options_model", "omens"), ("force_model", "banners")):
            grown = create_model("Grown", __base__=getattr(rules, name), **{field: (int, 3)})
            monkeypatch.setattr(rules, name, grown)


@pytest.mark.parametrize("upgraded", ["in place"], indirect=True)
async def test_battles_play_on_once_their_ruleset_has_grown(grown_rulesets, upgraded, seen):
    for battle in seen["battles"]:
        gm = await upgraded.join(battle["tokens"]["gm"])
        before = gm.view
        await gm.ok("configure", title="Renamed since", options={"omens": 3})
        for side, shown in before["sides"].items():
            if shown["force"] and not before["result"]:
                await gm.ok("force", side=side, force=shown["force"] | {"banners": 3})
        assert gm.view == before | {"title": "Renamed since"}

        while gm.view["phase"] == "ended":
            await gm.now("undo")
        await gm.ok("configure", options={"omens": 4})
        if gm.view["phase"] == "fighting":
            assert gm.view["log"][-1]["reasons"] == ["omens: 4"]
        await gm.now("play_out")
        await gm.until(lambda view: view["result"])
        assert verify(Report.model_validate((await gm.ok("report"))["report"])).verified


async def test_campaigns_read_as_they_did_and_play_on(upgraded, seen):
    for campaign in seen["campaigns"]:
        pages = {s: await upgraded.join(t, to="campaign") for s, t in campaign["tokens"].items()}
        views = {seat: page.view for seat, page in pages.items()}
        require_whole(campaign["views"], views, free=DRAWN_FROM_THE_ARMY)
        require_whole(campaign["chronicle"], (await pages["gm"].ok("chronicle"))["chronicle"])
        await settle_the_open_battles(Council(upgraded, None, campaign["tokens"], pages["gm"]))


async def test_campaign_exports_import(server, release, seen):
    for campaign in seen["campaigns"]:
        then = campaign["views"]["gm"]
        archive = (release / f"{then['ruleset']}.campaign.json.gz").read_bytes()
        council = await Council.imported(server, b64encode(archive).decode())
        kept = {name: then[name] for name in ("title", "day", "options", "armies", "chronicle")}
        require_whole(kept, council.gm.view, free=DRAWN_FROM_THE_ARMY | {"battle"})
        await settle_the_open_battles(council)


async def settle_the_open_battles(council):
    ended, under_way = sorted(council.gm.view["battles"], key=lambda each: not each["result"])
    await council.gm.ok("apply_aftermath", battle=ended["battle"])
    battle = await council.link("gm")
    assert (battle.view["battle"], battle.view["step"] > 0) == (under_way["battle"], True)
    if not battle.view["result"]:
        await battle.now("end")
    await council.gm.until(lambda view: view["battles"][0]["proposal"])
    await council.gm.ok("apply_aftermath")
    assert council.gm.view["battles"] == []


async def test_rosters_import(server, release, seen):
    host = await server.dial()
    for ruleset, force in seen["rosters"].items():
        for suffix in ("csv", "xlsx"):
            file = b64encode((release / f"{ruleset}.roster.{suffix}").read_bytes()).decode()
            answer = await host.ok("import_roster", key=HOST_KEY, ruleset=ruleset, file=file)
            require_whole(force, answer["roster"]["force"], free=set())


def test_reports_verify(release, seen):
    for ruleset in seen["rosters"]:
        file = release / f"{ruleset}.report.json"
        moves = [each for each in json.loads(file.read_bytes())["records"] if each["move"]]
        status, out, err = warcouncil_here("verify", file, "--json")
        assert status == 0, out + err
        assert (json.loads(out)["verified"], json.loads(out)["moves_checked"]) == (True, len(moves))
