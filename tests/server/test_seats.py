"""Links, devices and who is connected."""

from tests.support.server import HOST_KEY


async def presence(wire, condition):
    while not (wire.presence and condition(wire.presence)):
        await wire.receive()
    return wire.presence


async def test_a_snapshot_comes_before_the_ok_and_so_does_a_commands_diff(server):
    gm = await server.join((await server.create())["tokens"]["gm"])
    await gm.ok("resolve", step=0)
    types = [frame["type"] for frame in gm.frames if frame["type"] != "presence"]
    assert types == ["snapshot", "ok", "diff", "ok"]


async def test_everyone_sees_who_is_connected(server):
    table = await server.table()
    phone = await server.join(table.tokens["a"], name="Sam")
    seen = await presence(table.watch, lambda seen: seen["connected"]["a"] == 2)
    assert seen["connected"] == {"gm": 1, "a": 2, "b": 1, "watch": 1}
    assert seen["names"]["a"] == ["Sam"]
    await phone.socket.close()
    assert (await presence(table.watch, lambda seen: seen["connected"]["a"] == 1))["names"][
        "a"
    ] == []


async def test_the_gm_can_show_the_links_again(server):
    table = await server.table()
    assert (await table.gm.ok("links"))["links"] == table.links
    assert table.links["a"] == f"{server.url}/battle#{table.tokens['a']}"


async def test_a_revoked_link_is_closed_and_says_so_when_used_again(server):
    table = await server.table()
    tokens = (await table.gm.ok("revoke", seat="a"))["tokens"]
    assert await table.a.close_frame() == (4001, "The GM revoked this link.")
    assert [seat for seat in tokens if tokens[seat] != table.tokens[seat]] == ["a"]
    await server.restart()
    await (await server.dial()).refused("revoked", "join", token=table.tokens["a"])
    assert (await server.join(tokens["a"])).view["seat"] == "a"


async def test_a_gm_who_revokes_their_own_link_keeps_only_the_device_in_hand(server):
    table = await server.table()
    thief = await server.join(table.tokens["gm"])
    await table.gm.ok("revoke", seat="gm")
    assert (await thief.close_frame())[0] == 4001
    await table.gm.now("resolve")


async def test_the_host_lists_battles_and_deleting_one_sends_its_table_away(server):
    first, second = await server.table(), await server.table("siege-of-greyhold")
    await first.gm.now("resolve")
    host = await server.dial()
    listed = (await host.ok("list_battles", key=HOST_KEY))["battles"]
    assert [(each["link"], each["phase"]) for each in listed] == [
        (first.links["gm"], "fighting"),
        (second.links["gm"], "muster"),
    ]
    await host.ok("delete", key=HOST_KEY, battle=first.battle)
    assert await first.watch.close_frame() == (4004, "This battle was deleted.")
    await host.refused("bad_token", "join", token=first.tokens["gm"])
    await second.gm.now("resolve")


async def test_whoever_deletes_the_battle_they_sit_at_is_answered_before_the_close(server):
    table = await server.table()
    await table.gm.ok("delete", key=HOST_KEY, battle=table.battle)
    assert (await table.gm.close_frame())[0] == 4004
