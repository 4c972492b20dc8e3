"""Updates are compressed for the clients that take it, and read the same either way."""

import json

import pytest
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from warcouncil_protocol import MAX_COMMAND_BYTES

WEBKIT = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15"


async def counting_spectator(server, table, **options):
    """With the list of the sizes of what arrives on the wire."""
    wire, sizes = await server.dial(**options), []
    receive = wire.socket.protocol.receive_data
    wire.socket.protocol.receive_data = lambda data: (sizes.append(len(data)), receive(data))
    await wire.ok("join", token=table.tokens["watch"])
    return wire, sizes


async def test_one_audience_may_hold_clients_of_every_kind(server):
    table = await server.table()
    narrow = [ClientPerMessageDeflateFactory(server_max_window_bits=9)]
    kinds = [{"compression": None}, {}, {"extensions": narrow}]
    spectators = [await counting_spectator(server, table, **each) for each in kinds]
    await table.gm.now("resolve")
    for wire, _ in spectators:
        assert await wire.synced() == await table.watch.synced()
    plain, usual, small_window = (sum(sizes) for _, sizes in spectators)
    assert usual < small_window < plain
    assert usual < plain / 2


async def test_an_answer_is_not_compressed_since_it_may_hold_tokens(server):
    table = await server.table()
    await table.gm.now("resolve")
    wire, sizes = await counting_spectator(server, table)
    sizes.clear()
    report = (await wire.ok("report"))["report"]
    assert sum(sizes) > len(json.dumps(report, separators=(",", ":"), ensure_ascii=False)) > 2000


@pytest.mark.parametrize(
    ("browser", "is_offered"),
    [
        (f"{WEBKIT} Version/17.5 Mobile/15E148 Safari/604.1", False),
        (f"{WEBKIT} CriOS/126.0.6478.54 Mobile/15E148 Safari/604.1", False),
        ("Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/126.0 Safari/537.36", True),
        (None, True),
    ],
)
async def test_apples_browsers_get_no_compression(server, browser, is_offered):
    wire = await server.dial(user_agent_header=browser)
    assert bool(wire.socket.protocol.extensions) == is_offered


async def test_a_few_bytes_that_swell_into_many_commands_are_dropped(server):
    wire = await server.dial()
    for _ in range(30):
        wire.socket.protocol.send_text(b" " * MAX_COMMAND_BYTES)
    wire.socket.transport.write(b"".join(wire.socket.protocol.data_to_send()))
    assert await wire.close_frame() == (1006, "")


async def test_commands_in_any_script_leave_nothing_counted_against_a_socket(server, monkeypatch):
    monkeypatch.setattr("warcouncil_server.gateway.peer.MAX_UNREAD_BYTES", 1000)
    wire = await server.dial()
    for _ in range(20):
        await wire.socket.send(json.dumps({"type": "ping", "id": "軍" * 50}, ensure_ascii=False))
        assert (await wire.answer())["type"] == "ok"
