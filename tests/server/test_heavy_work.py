"""Long work goes to a thread or pauses, and what happens meanwhile does no harm."""

import asyncio
import threading
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.campaigns import Council
from tests.support.server import HOST_KEY, Server
from warcouncil_protocol.errors import CloseCode
from warcouncil_protocol.scenario import Scenario
from warcouncil_server.battle import steps
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.muster import create
from warcouncil_server.hub import audience, hub
from warcouncil_server.hub.audience import Audience, Member
from warcouncil_server.hub.battles.kind import BATTLES
from warcouncil_server.hub.diff import Differ
from warcouncil_server.hub.kinds import kind_of
from warcouncil_server.hub.services import Services
from warcouncil_server.store.location import locate


def force(lines):
    return {"name": "Host", "units": [{"name": f"Foot {n}", "count": 1} for n in range(lines)]}


async def table_of(server, lines):
    scenario = {"ruleset": "bcr", "a": force(lines), "b": force(lines)}
    created = await (await server.dial()).ok("create", key=HOST_KEY, scenario=scenario)
    return await server.seat(**created)


@pytest.mark.parametrize(("lines", "on_the_loop"), [(5, True), (100, False)])
async def test_only_a_large_battle_is_played_in_a_thread(server, monkeypatch, lines, on_the_loop):
    threads, resolve = [], steps.resolve

    def noting(*given):
        threads.append(threading.current_thread())
        resolve(*given)

    monkeypatch.setattr(steps, "resolve", noting)
    await (await table_of(server, lines)).gm.now("resolve")
    assert [each is threading.current_thread() for each in threads] == [on_the_loop]


async def test_whoever_joins_while_views_are_built_ends_up_with_the_same(server, monkeypatch):
    table = await table_of(server, 100)
    begun, joined, rehearse = threading.Event(), threading.Event(), Audience.rehearse

    def slowly(*given):
        begun.set()
        assert joined.wait(10)
        rehearse(*given)

    monkeypatch.setattr(Audience, "rehearse", slowly)
    resolving = asyncio.create_task(table.gm.now("resolve"))
    await asyncio.to_thread(begun.wait, 10)
    early = await server.join(table.tokens["a"])
    assert early.view["phase"] == "muster"
    joined.set()
    await resolving
    assert (await early.synced())["phase"] == "fighting"
    assert early.view == (await server.join(table.tokens["a"])).view


class Inbox(list):
    send = list.append


async def test_whoever_leaves_during_a_pause_is_sent_no_more(monkeypatch):
    monkeypatch.setattr(audience, "BYTES_AT_A_TIME", 0)
    battle = create(Scenario(ruleset="bcr"), Environment(0, Random(1))).battle
    crowd = Audience(BATTLES, battle)
    members = [Member(Inbox(), "watch", battle.tokens["watch"], None) for _ in range(3)]
    for member in members:
        crowd.admit(member, 0)
    showing = asyncio.create_task(crowd.show(replace(battle, title="Renamed"), Differ()))
    await asyncio.sleep(0)
    for member in members:
        crowd.remove(member)
    await showing
    assert sorted(len(member.peer) for member in members) == [1, 1, 2]


async def test_a_crowd_loads_its_battle_once_and_all_of_it_is_revoked(server, monkeypatch):
    tokens = (await server.create())["tokens"]
    loads, rebuild = [], hub.rebuild
    monkeypatch.setattr(hub, "rebuild", lambda *given: loads.append(1) or rebuild(*given))
    crowd = [await server.dial() for _ in range(45)]
    await asyncio.gather(*(each.ok("join", token=tokens["watch"]) for each in crowd))
    assert len(loads) == 1
    await (await server.join(tokens["gm"])).ok("revoke", seat="watch")
    assert {(await each.close_frame())[0] for each in crowd} == {CloseCode.REVOKED}


async def test_a_battle_is_not_swept_from_under_whoever_has_just_asked_for_it(tmp_path):
    async with Server(tmp_path) as server:
        battle = (await server.create())["battle"]
    store = await locate(None, tmp_path).open()
    held = hub.Hub(Services(store, ""), kind_of)
    await held.session(BATTLES, battle)
    await store.close()
    held.sweep()
    assert len(held) == 1
    held.sweep()
    assert len(held) == 0


async def test_a_campaign_hears_of_its_battle_after_one_of_its_readers_has_left(server):
    council = await Council.found(server)
    await (await council.page("a")).socket.close()
    await council.fight()
    assert council.gm.view["battles"][0]["ended"]


async def test_a_very_long_list_is_counted_before_its_items_are_read(server):
    scenario = {"ruleset": "bcr", "a": {"name": "Host", "units": [{"nmae": 1}] * 2000}}
    host = await server.dial()
    error = await host.refused("invalid", "create", key=HOST_KEY, scenario=scenario)
    assert error["message"] == "a.units: should list at most 200"
