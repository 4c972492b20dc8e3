import pytest

from tests.support.scenarios import EXAMPLE_NAMES
from tests.support.server import Server

TWO_PICKS = {"pick-1": "decimate", "pick-2": "defend"}


async def test_auto_pace_waits_for_the_gm_to_start_and_then_only_for_picks(server):
    table = await server.table(pace="auto")
    assert table.gm.view["phase"] == "muster"
    await table.gm.now("resolve", dice=[15, 15, 2])
    await table.a.now("pick", pick=TWO_PICKS)
    assert table.a.view["phase"] == "fighting"
    await table.b.now("pick", pick={"pick-1": "defend"})
    assert table.b.view["phase"] == "ended"


async def test_an_undo_pauses_auto_pace_until_the_gm_resolves(sealed):
    await sealed.gm.ok("configure", options={"pace": "auto"})
    await sealed.gm.now("undo")
    view = await sealed.gm.synced()
    assert (view["phase"], view["paused"], view["waiting"]) == ("fighting", True, [])
    await sealed.gm.now("resolve")
    assert not sealed.gm.view["paused"]


async def test_the_autopilot_plays_a_side_in_secret(server):
    table = await server.table(control={"b": "autopilot"})
    await table.gm.now("resolve", dice=[15, 15, 2])
    assert (table.gm.view["waiting"], table.gm.view["sides"]["b"]["pick"]) == (["a"], None)


async def test_two_autopilots_at_auto_pace_fight_to_the_end(server):
    control = {"a": "autopilot", "b": "autopilot"}
    table = await server.table("storm-in-the-pass", pace="auto", control=control)
    await table.gm.now("resolve")
    assert (await table.watch.until(lambda view: view["result"]))["phase"] == "ended"


async def test_a_deadline_survives_a_restart_and_the_autopilot_picks_for_the_late(tmp_path):
    now = 1000.0
    async with Server(tmp_path, clock=lambda: now) as server:
        table = await server.table(deadline=600, pace="auto")
        await table.gm.now("resolve", dice=[15, 15, 2])
        await table.a.now("pick", pick=TWO_PICKS)
        now += 599
        await server.restart()
        assert (await server.join(table.tokens["b"])).view["deadline"] == 1600
        now += 1
        await server.restart()
        view = await (await server.join(table.tokens["watch"])).until(lambda view: view["result"])
    notes = [entry["text"] for entry in view["log"] if entry["kind"] == "gm"]
    assert notes == ["Red Fang horde ran out of time, so the autopilot picked."]


async def test_at_the_gms_pace_a_deadline_picks_and_does_not_resolve(opened):
    await opened.gm.ok("configure", options={"deadline": 1})
    view = await opened.gm.until(lambda view: not view["waiting"])
    assert (view["phase"], view["deadline"]) == ("fighting", None)


async def test_the_gm_can_lift_a_deadline(opened):
    await opened.gm.ok("configure", options={"deadline": 600})
    assert opened.gm.view["deadline"]
    await opened.gm.ok("configure", options={"deadline": None})
    assert opened.gm.view["deadline"] is None


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_a_battle_played_out_has_a_trend_point_for_every_round(server, name):
    table = await server.table(name)
    await table.gm.now("play_out")
    view = await table.watch.until(lambda view: view["result"])
    assert [point["round"] for point in view["trend"]] == list(range(view["round"] + 1))
    assert view["trend"][0] == {"round": 0, "a": 100, "b": 100}
