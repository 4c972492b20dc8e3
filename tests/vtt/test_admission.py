import json

import pytest

from tests.support.server import Server
from warcouncil_server.battle.admission import MAX_WAITING

SECRET = "a-secret-of-my-own"


@pytest.fixture
async def table(server):
    return await server.table()


async def ask(table, secret=SECRET):
    await table.watch.ok("ask", side="b", name="Mira", secret=secret)
    return (await table.watch.ok("claim", secret=secret))["code"]


async def test_the_token_goes_only_to_the_asker_and_only_once_admitted(server, table):
    code = await ask(table)
    assert "tokens" not in await table.watch.ok("claim", secret=SECRET)
    assert (await table.gm.synced())["requests"] == [{"code": code, "side": "b", "name": "Mira"}]
    await table.gm.ok("admit", code=code)
    await table.watch.refused("not_found", "claim", secret=code)
    assert (await table.watch.synced())["requests"] == []
    assert table.tokens["b"] not in json.dumps(table.watch.frames)
    await server.restart()
    asker = await server.join(table.tokens["watch"])
    assert (await asker.ok("claim", secret=SECRET))["links"] == {"b": table.links["b"]}


async def test_only_the_gm_reads_the_name_and_nobody_the_secret(table):
    await ask(table)
    await table.views()
    for seat, wire in table.seats.items():
        assert ("Mira" in json.dumps(wire.frames)) == (seat == "gm")
        assert SECRET not in json.dumps(wire.frames)


async def test_only_a_spectator_asks_and_only_the_gm_admits(table):
    await table.a.refused("forbidden", "ask", side="b", name="Spy", secret=SECRET)
    code = await ask(table)
    for wire in (table.a, table.b, table.watch):
        await wire.refused("forbidden", "admit", code=code)


async def test_someone_turned_away_gets_nothing(table):
    code = await ask(table)
    await table.gm.ok("admit", code=code, allow=False)
    await table.watch.refused("not_found", "claim", secret=SECRET)
    await table.gm.refused("not_found", "admit", code=code)


async def test_an_admission_does_not_outlive_the_link(table):
    await table.gm.ok("admit", code=await ask(table))
    await table.gm.ok("revoke", seat="b")
    stale = (await table.watch.ok("claim", secret=SECRET))["tokens"]["b"]
    await table.watch.refused("revoked", "join", token=stale)


async def test_a_secret_is_long_and_used_once(table):
    await table.watch.refused("invalid", "ask", side="a", name="Mira", secret="short")
    await ask(table)
    await table.watch.refused("invalid", "ask", side="a", name="Mira", secret=SECRET)


async def test_the_queue_is_bounded(table):
    codes = [await ask(table, f"{SECRET}-{number}") for number in range(MAX_WAITING)]
    await table.watch.refused("waiting", "ask", side="a", name="Late", secret=SECRET)
    await table.gm.ok("admit", code=codes[0])
    await ask(table)


async def test_the_asker_and_the_gm_may_be_on_different_nodes(postgres, tmp_path):
    shared = {"database": postgres.new_database()}
    async with Server(tmp_path / "1", shared) as one, Server(tmp_path / "2", shared) as two:
        tokens = (await one.create())["tokens"]
        gm, asker = await one.join(tokens["gm"]), await two.join(tokens["watch"])
        await asker.ok("ask", side="b", name="Mira", secret=SECRET)
        (request,) = (await gm.until(lambda view: view["requests"]))["requests"]
        await gm.ok("admit", code=request["code"])
        await asker.until(lambda view: not view["requests"])
        assert (await asker.ok("claim", secret=SECRET))["tokens"] == {"b": tokens["b"]}
