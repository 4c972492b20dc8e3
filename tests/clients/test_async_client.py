import asyncio
import json
import logging

import pytest
from websockets.asyncio.server import serve

from tests.support.relay import Relay
from tests.support.scenarios import EXAMPLES, example
from warcouncil import AsyncBattle, AsyncHost, DiceNeeded, Refusal, Unreachable


@pytest.fixture
async def links(server):
    async with AsyncHost(server.host_link) as host:
        return (await host.create(EXAMPLES["border-war"])).links


async def everything(feed):
    return [entry async for entry in feed]


async def test_a_battle_from_start_to_report(links):
    async with (
        AsyncBattle(links["gm"]) as gm,
        AsyncBattle(links["a"], name="Sam") as a,
        AsyncBattle(links["watch"]) as spectator,
    ):
        feed = asyncio.create_task(everything(spectator.feed()))
        opening = await gm.resolve(dice=[15, 15, 2])
        await a.until(lambda view: view.questions)
        await a.pick("capture:chief-grusk", {"pick-2": "decimate"})
        await gm.pick("defend", side="b")
        ending = await gm.resolve()
        assert opening[0].number == 1
        assert ending[-1].kind == "result"
        assert await feed == [entry for each in (await gm.report()).records for entry in each.log]


async def test_refusals_carry_their_code_and_path(links):
    async with AsyncBattle(links["gm"]) as gm:
        with pytest.raises(Refusal) as refused:
            await gm.send_force({"name": "Empty"}, side="a")
        assert (refused.value.code, refused.value.path) == ("invalid", "force.units")
        with pytest.raises(DiceNeeded) as needed:
            await gm.resolve(dice=[3])
        assert needed.value.sides == 20
        await gm.resolve(dice=[15, 15, 2])
        with pytest.raises(Refusal, match="Too many answers"):
            await gm.pick("defend", "defend", side="b")


async def test_a_command_whose_answer_is_lost_is_retried_and_applied_once(server, links):
    async with Relay(server.port) as relay, AsyncBattle(relay.reroute(links["gm"])) as gm:
        relay.cut_at_next_answer = True
        await gm.add_modifier("b", value=1, reason="luck")
        assert relay.accepted == 2
        assert gm.view.sides["b"].summary.strength.reasons == ["15 levels", "+1 luck"]


async def test_a_command_sent_while_the_server_is_down_waits_for_it(server, links):
    async with AsyncBattle(links["gm"]) as gm:
        await server.stop()
        resolving = asyncio.create_task(gm.resolve())
        await server.start()
        assert (await resolving)[0].number == 1


async def test_a_server_that_stays_down_raises_after_the_timeout(server, links):
    async with AsyncBattle(links["gm"], timeout=2) as gm:
        await server.stop()
        with pytest.raises(Unreachable, match="may have been carried out"):
            await gm.resolve()
    with pytest.raises(Unreachable, match="nothing is listening"):
        await AsyncBattle(links["gm"]).__aenter__()


async def test_the_log_reaches_back_past_the_views_window(links):
    async with AsyncBattle(links["gm"]) as gm:
        await gm.resolve(dice=[15, 15, 2])
        for _ in range(70):
            await gm.autopick(side="b")
        assert [entry.number for entry in await gm.log(after=2)] == list(range(3, 77))


async def test_a_revoked_link_ends_the_feed_and_the_gm_outlives_their_own(server, links):
    async with AsyncBattle(links["gm"]) as gm, AsyncBattle(links["watch"]) as spectator:
        await gm.revoke("watch")
        with pytest.raises(Refusal, match="revoked"):
            await everything(spectator.feed())
        await gm.revoke("gm")
        await server.restart()
        assert await gm.resolve()


async def test_a_gap_in_the_diffs_gets_a_new_snapshot(server, links):
    view = (await server.join(links["watch"].partition("#")[2])).view
    titles = iter(["Before the gap", "After the gap"])

    async def skip_a_diff(socket):
        join, title = json.loads(await socket.recv()), next(titles)
        frames = [
            {"type": "snapshot", "seq": 0, "view": view | {"title": title}},
            {"type": "ok", "id": join["id"]},
            {"type": "diff", "seq": 2, "patch": []} if "Before" in title else {"type": "newer"},
        ]
        for frame in frames:
            await socket.send(json.dumps(frame))
        await socket.wait_closed()

    async with serve(skip_a_diff, "127.0.0.1", 0) as mock:
        link = f"http://127.0.0.1:{mock.sockets[0].getsockname()[1]}/battle#token"
        async with asyncio.timeout(30), AsyncBattle(link) as battle:
            assert await battle.until(lambda view: view.title == "After the gap")


async def test_a_log_whose_earlier_pages_are_gone_is_given_as_far_as_it_goes(server):
    table = await server.table()
    await table.gm.now("resolve")
    view = await table.watch.synced()

    async def moved_on(socket):
        await socket.send(json.dumps({"type": "snapshot", "seq": 0, "view": view}))
        async for frame in socket:
            answer = {"type": "ok", "id": json.loads(frame)["id"], "entries": []}
            await socket.send(json.dumps(answer))

    del view["log"][0]
    async with serve(moved_on, "127.0.0.1", 0) as mock:
        link = f"http://127.0.0.1:{mock.sockets[0].getsockname()[1]}/battle#token"
        async with asyncio.timeout(30), AsyncBattle(link) as battle:
            assert (await battle.log())[0].number == 2


async def test_loopback_skips_the_proxy_and_debug_logs_hold_no_token(
    server, links, monkeypatch, caplog
):
    caplog.set_level(logging.DEBUG)
    async with Relay(server.port) as proxy:
        monkeypatch.setenv("http_proxy", proxy.reroute(server.url + "/"))
        monkeypatch.setenv("no_proxy", "")
        async with AsyncBattle(links["gm"]) as gm:
            await gm.resolve()
        assert proxy.accepted == 0
    ours = [record.getMessage() for record in caplog.records if "warcouncil" in record.name]
    assert not any("TEXT" in message for message in ours)


async def test_the_host_lists_and_deletes(server):
    async with AsyncHost(server.host_link) as host:
        created = await host.create(example("fog-on-the-hills"))
        assert [each.title for each in await host.battles()] == ["Fog on the hills"]
        await host.delete(created.battle)
        assert await host.battles() == []
