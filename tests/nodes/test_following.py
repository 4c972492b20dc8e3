"""NOTIFY and the poll each keep a node's audience up to date without the other."""

import pytest

from tests.support.server import HOST_KEY
from warcouncil_protocol.errors import CloseCode
from warcouncil_server.hub import hub
from warcouncil_server.hub.follower import Follower


@pytest.fixture(params=["notify", "poll"])
async def nodes(request, start_nodes, monkeypatch):
    if request.param == "poll":
        monkeypatch.setattr(Follower, "wake", lambda *_: None)
    monkeypatch.setattr(hub, "POLL_SECONDS", 0.05 if request.param == "poll" else 3600)
    return await start_nodes()


async def test_changes_revocations_and_deletions_reach_the_other_node(nodes):
    created = await nodes[0].create()
    gm = await nodes[0].join(created["tokens"]["gm"])
    there = await nodes[1].seat(**created)
    await gm.ok("resolve", step=0)
    assert await there.gm.until(lambda view: view["step"] == 1) == gm.view
    await gm.ok("revoke", seat="a")
    assert (await there.a.close_frame())[0] == CloseCode.REVOKED
    await (await nodes[0].dial()).ok("delete", key=HOST_KEY, battle=created["battle"])
    assert (await there.watch.close_frame())[0] == CloseCode.DELETED


async def test_presence_counts_everyone_on_both_nodes(nodes):
    tokens = (await nodes[0].create())["tokens"]
    here = await nodes[0].join(tokens["a"], name="Zed")
    there = await nodes[1].join(tokens["a"], name="Ann")
    for wire in (here, there):
        assert (await wire.sees(a=2))["names"]["a"] == ["Ann", "Zed"]
    await there.socket.close()
    assert (await here.sees(a=1))["names"]["a"] == ["Zed"]
