"""Today's clients at a server that has gained all that the promise of compatibility allows."""

import asyncio
import json
from contextlib import suppress

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

import warcouncil
from tests.support.node import node
from tests.support.process import warcouncil_here

NEW_VALUES = {"ruleset": "chess", "code": "out_of_time"}
NEW_ACTION = {"kind": "castle", "label": "Castle", "choices": {"wing": ["king", "queen"]}}


def later(value):
    if isinstance(value, list):
        return list(map(later, value))
    if not isinstance(value, dict):
        return value
    fields = {name: NEW_VALUES.get(name) or later(each) for name, each in value.items()}
    if {"number", "kind"} <= fields.keys():
        fields["kind"] = "omen"
    if {"actions", "phase"} <= fields.keys():
        fields["actions"] = [*fields["actions"], NEW_ACTION]
    is_a_model = fields.keys() & {"type", "label", "name", "kind", "phase", "exact", "winner"}
    return fields | {"novelty": [1]} if is_a_model else fields


@pytest.fixture
async def gm_link(server):
    async def relay(client):
        async def downstream():
            async for frame in upstream:
                await client.send('{"type":"weather","sky":"red"}')
                await client.send(json.dumps(later(json.loads(frame))))

        async with connect(f"ws://127.0.0.1:{server.port}/ws", proxy=None) as upstream:
            relaying = asyncio.create_task(downstream())
            with suppress(ConnectionClosed):
                async for frame in client:
                    await upstream.send(frame)
            relaying.cancel()
            await asyncio.gather(relaying, return_exceptions=True)

    token = (await server.create())["tokens"]["gm"]
    async with serve(relay, "127.0.0.1", 0) as listener:
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/battle#{token}"


async def test_the_python_client(gm_link):
    async with warcouncil.AsyncBattle(gm_link) as battle:
        assert (await battle.odds()).exact
        assert {entry.kind for entry in await battle.resolve()} == {"omen"}
        with pytest.raises(warcouncil.Refusal) as refused:
            await battle.resolve()
        assert refused.value.code == "out_of_time"
        await battle.play_out()
        view = await battle.until(lambda view: view.result)
        assert (view.ruleset, (await battle.report()).result) == ("chess", view.result)


async def test_the_command_line(gm_link):
    for command, part in [
        ("act", "king, queen"),
        ("odds", "exact"),
        ("resolve", "Check 1 of 3"),
        ("status", "Greyhold levy"),
        ("play-out", "The battle is over"),
        ("watch", "Check 1 of 3"),
    ]:
        status, out, err = await asyncio.to_thread(warcouncil_here, command, gm_link)
        assert (status, part in out) == (0, True), out + err
    status, out, err = await asyncio.to_thread(warcouncil_here, "verify", gm_link)
    assert (status, "not recomputed" in out, "Verified" in out) == (1, True, False), out + err


async def test_the_sdk(gm_link):
    script = """
        import { join } from "warcouncil";
        import { WebSocket } from "ws";
        const battle = join(process.env.LINK, { WebSocket });
        battle.addEventListener("status", () => console.log(battle.status));
        await battle.resolve();
        const { code } = await battle.resolve().catch((refusal) => refusal);
        console.log(battle.view.ruleset, (await battle.log())[0].kind, code);
        battle.close();
    """
    printed = await asyncio.to_thread(node, "--input-type=module", "--eval", script, LINK=gm_link)
    assert printed == "open\nchess omen out_of_time\nclosed\n"
