"""A node that has missed the news gives the same answers as one that has not."""

import asyncio
from contextlib import suppress

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.party import appoint, council_of
from tests.support.scenarios import three_a_side
from tests.support.server import HOST_KEY
from warcouncil_protocol.errors import CloseCode
from warcouncil_server.hub.audience import Audience

LUCK = {"side": "a", "reason": "luck", "value": 1}


@pytest.fixture
async def tables(stale_nodes):
    """One battle, with every seat taken on both nodes."""
    created = await stale_nodes[0].create("border-war")
    return [await node.seat(**created) for node in stale_nodes]


async def test_a_pick_is_taken_for_a_step_that_another_node_has_just_opened(tables):
    here, there = tables
    await here.gm.ok("resolve", step=0, dice=[15, 15, 2])
    assert (await there.b.synced())["step"] == 0
    await there.b.ok("pick", step=1, pick={"pick-1": "protect"})
    await here.a.ok("autopick", step=1)
    await there.gm.ok("resolve", step=1)
    assert there.gm.view["phase"] == "ended"


async def test_the_loser_of_a_race_decides_again(tables):
    here, there = tables
    await here.gm.ok("modifier", **LUCK)
    await there.gm.ok("modifier", **LUCK | {"reason": "rain"})
    modifiers = there.gm.view["sides"]["a"]["force"]["modifiers"]
    assert [each["reason"] for each in modifiers[-2:]] == ["luck", "rain"]
    await here.gm.ok("resolve", step=0)
    await there.gm.refused("stale_step", "resolve", step=0)
    assert there.gm.view == here.gm.view


async def test_two_commanders_who_seal_at_once_on_two_nodes_both_count(stale_nodes):
    table = await stale_nodes[0].table(three_a_side())
    party = [
        await appoint(node, table, army, army)
        for node, army in zip(stale_nodes, ("Halberdiers", "Knights"), strict=True)
    ]
    await table.gm.now("resolve")
    await asyncio.gather(*(each.ok("pick", step=1, pick={"Order": "defend"}) for each in party))
    view = (await stale_nodes[0].join(table.tokens["a"])).view
    assert list(council_of(view)["sealed"].values()).count("defend") == 2


@pytest.mark.parametrize(("command", "fields"), [("resolve", {"step": 0}), ("modifier", LUCK)])
async def test_a_retry_on_another_node_gets_its_diff_and_then_its_first_answer(
    tables, command, fields
):
    here, there = tables
    first = await here.gm.ok(command, id="once", **fields)
    assert await there.gm.ok(command, id="once", **fields) == first
    assert there.gm.view == here.gm.view


async def test_a_read_sees_what_another_node_has_acknowledged(tables):
    here, there = tables
    await here.gm.ok("resolve", step=0)
    assert (await there.watch.ok("log"))["entries"] == (await here.watch.synced())["log"] != []


async def test_a_token_that_was_just_issued_joins(stale_nodes, tables):
    tokens = (await tables[0].gm.ok("revoke", seat="a"))["tokens"]
    assert (await stale_nodes[1].join(tokens["a"])).view["seat"] == "a"


async def test_a_revoked_token_does_not_join(stale_nodes, tables):
    await tables[0].gm.ok("revoke", seat="a")
    await (await stale_nodes[1].dial()).refused("revoked", "join", token=tables[0].tokens["a"])


@pytest.mark.parametrize(
    "frame", ['{"type":"resolve","id":"x","step":0}', '{"type":"links","id":"x"}']
)
async def test_a_revoked_device_can_neither_change_nor_read(tables, frame):
    here, there = tables
    await here.gm.ok("revoke", seat="gm")
    await there.gm.socket.send(frame)
    assert (await there.gm.close_frame())[0] == CloseCode.REVOKED
    assert not [text async for text in _rest(there.gm) if '"ok"' in text or '"diff"' in text]
    await here.gm.ok("resolve", step=0)


async def test_a_deleted_battle_is_neither_joined_nor_brought_back(stale_nodes, tables):
    here, there = tables
    await (await stale_nodes[0].dial()).ok("delete", key=HOST_KEY, battle=here.battle)
    await there.gm.socket.send('{"type":"resolve","id":"x","step":0}')
    assert (await there.watch.close_frame())[0] == CloseCode.DELETED
    stranger = await stale_nodes[1].dial()
    await stranger.refused("bad_token", "join", token=here.tokens["gm"])
    assert (await stranger.ok("list_battles", key=HOST_KEY))["battles"] == []


async def _rest(wire):
    with suppress(ConnectionClosed):
        async for text in wire.socket:
            yield text


async def test_a_catch_up_is_finished_though_whoever_began_it_has_left(stale_nodes, monkeypatch):
    tokens = (await stale_nodes[0].create())["tokens"]
    gm = await stale_nodes[0].join(tokens["gm"])
    asker, revoked = [await stale_nodes[1].join(tokens[seat]) for seat in ("gm", "a")]
    await gm.ok("revoke", seat="a")
    dismiss_revoked = Audience.dismiss_revoked

    async def after_a_pause(*given):
        await asker.socket.close()  # which cancels its request for odds
        await stale_nodes[1].dial()
        await dismiss_revoked(*given)

    monkeypatch.setattr(Audience, "dismiss_revoked", after_a_pause)
    await asker.socket.send('{"type": "odds", "id": "1"}')
    assert (await revoked.close_frame())[0] == CloseCode.REVOKED
