"""A bug in one battle harms no other."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.campaigns import Council
from tests.support.server import HOST_KEY
from warcouncil_server.battle import views
from warcouncil_server.hub.campaigns import battle_sync
from warcouncil_server.rules.registry import RULESETS


async def assert_another_plays_to_its_end(server):
    table = await server.table("fog-on-the-hills")
    await table.gm.now("play_out")
    await table.watch.until(lambda view: view["result"])
    await server.health(200)


async def test_a_bug_in_the_rules_refuses_the_command_and_changes_nothing(server, monkeypatch):
    table = await server.table("border-war")
    before = await table.views()
    with monkeypatch.context() as patch:
        patch.setattr(type(RULESETS["shadowdark"]), "opening", lambda *_: 1 / 0)
        await table.gm.refused("internal", "resolve", step=0)
        assert await table.views() == before
        await assert_another_plays_to_its_end(server)
    await table.gm.ok("resolve", step=0)


async def test_a_committed_command_is_ok_though_a_view_fails(server, monkeypatch):
    undoable = views.undoable  # which only the GM's view asks

    def failing(battle):
        return 1 / 0 if battle.title == "Cursed" else undoable(battle)

    monkeypatch.setattr(views, "undoable", failing)
    table = await server.table()
    await table.gm.ok("configure", title="Cursed")
    assert (await table.watch.synced())["title"] == "Cursed"
    await (await server.dial()).refused("internal", "join", token=table.tokens["gm"])
    await assert_another_plays_to_its_end(server)
    await table.gm.ok("configure", title="Cured")
    assert table.gm.view == (await server.join(table.tokens["gm"])).view
    assert table.gm.view["title"] == "Cured"


async def test_a_campaigns_committed_command_is_ok_though_its_follow_up_fails(server, monkeypatch):
    council = await Council.found(server)
    with monkeypatch.context() as patch:
        patch.setattr(battle_sync, "create_battle", lambda *_: 1 / 0)
        battle = await council.start()
    assert (await council.link("a")).view["battle"] == battle


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE snapshots SET body = x'ff'",
        "UPDATE journal SET events = '[{}]'",
        "UPDATE documents SET listing = x'ff'",
        """UPDATE documents SET listing = '{"kind": "battle"}'""",
    ],
)
async def test_damaged_data_stops_neither_the_start_nor_the_hosts_list(server, damage):
    damaged = await server.table(deadline=600)  # so that it is loaded at the start
    await damaged.gm.ok("resolve", step=0, dice=[15, 15, 2])
    await server.stop()
    with closing(sqlite3.connect(server.data / "warcouncil.db")) as db:
        db.executescript(damage)
    await server.start()
    await assert_another_plays_to_its_end(server)
    host = await server.dial()
    assert (await host.ok("list_battles", key=HOST_KEY))["battles"][0][
        "title"
    ] == "Fog on the hills"
    if "listing" not in damage:
        await host.refused("internal", "join", token=damaged.tokens["gm"])
    await host.ok("delete", key=HOST_KEY, battle=damaged.battle)
