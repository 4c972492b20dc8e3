"""What one client, one link or a crowd of strangers can make the server do."""

import asyncio
import gc
import json
import socket
import time

import pytest

from tests.support.server import HOST_KEY, Server
from tests.support.wire import Wire
from warcouncil_protocol.messages import Ok
from warcouncil_server.gateway import listening, peer, rate_limits, sockets
from warcouncil_server.gateway.connection import Connection
from warcouncil_server.hub import audience, hub, presence
from warcouncil_server.hub.session import Session


@pytest.fixture
def limited(tmp_path):
    return lambda **settings: Server(tmp_path / "data", settings)


async def test_a_flood_is_refused_command_by_command_and_harms_no_other_connection(limited):
    async with limited(commands_per_second=20) as server:
        table, flooder = await server.table(), await server.dial()
        for number in range(210):
            await flooder.socket.send(json.dumps({"type": "ping", "id": str(number)}))
        await table.gm.now("resolve")
        answers = [await flooder.answer() for _ in range(210)]
        assert [each["id"] for each in answers] == [str(number) for number in range(210)]
        assert all(each["type"] == "ok" for each in answers[:200])
        refusal = next(each for each in answers if each["type"] == "error")
        assert refusal["code"] == "rate_limited"
        assert "20 commands a second" in refusal["message"]
        await asyncio.sleep(0.2)
        await flooder.ok("ping")


async def test_a_join_counts_as_many_commands(limited):
    async with limited(commands_per_second=10) as server:
        token = (await server.create())["tokens"]["watch"]
        wire = await server.dial()
        answers = [await wire.ask("join", token=token) for _ in range(7)]
        assert answers[-1]["code"] == "rate_limited"


async def test_a_big_frame_counts_as_many_commands(limited):
    async with limited(commands_per_second=10) as server:
        wire = await server.dial()
        await wire.socket.send(json.dumps({"type": "ping", "id": "big"}).ljust(500_000))
        assert (await wire.answer())["type"] == "ok"
        await wire.refused("rate_limited", "ping")


async def test_a_stranger_is_sent_away_but_not_a_player_or_the_host(limited):
    async with limited(seconds_to_join=0.5) as server:
        player = await server.join((await server.create())["tokens"]["a"])
        host = await server.dial()
        await host.ok("list_battles", key=HOST_KEY)
        stranger = await server.dial()
        await stranger.refused("bad_key", "list_battles", key="a guess")
        await stranger.refused("bad_token", "join", token="a guess")
        assert await stranger.close_frame() == (
            1008,
            "Join, or give the host key, within 0.5 seconds.",
        )
        await player.ok("ping")
        await host.ok("ping")


async def test_strangers_cannot_fill_the_server(limited, monkeypatch):
    monkeypatch.setattr(sockets, "SPARE_SOCKETS", 2)
    async with limited(max_connections=8) as server:
        table = await server.table()
        silent = [await asyncio.open_connection("127.0.0.1", server.port) for _ in range(20)]
        await server.join(table.tokens["a"])
        assert await silent[0][0].read() == b""
        await table.views()
        for _, writer in silent:
            writer.close()


async def test_one_link_gets_half_of_the_server_and_a_full_server_says_so(limited):
    async with limited(max_connections=6) as server:
        tokens = (await server.create())["tokens"]
        crowd = [await server.join(tokens["watch"]) for _ in range(3)]
        late = await server.dial()
        refusal = await late.refused("unavailable", "join", token=tokens["watch"])
        assert "3 devices" in refusal["message"]
        await crowd[0].ok("join", token=tokens["watch"])

        await server.join(tokens["a"])
        await server.join(tokens["b"])
        refusal = await late.refused("unavailable", "join", token=tokens["gm"])
        assert "The server is full" in refusal["message"]
        await (await server.dial()).ok("ping")

        await crowd[1].socket.close()
        await crowd[0].ok("ping")
        await late.ok("join", token=tokens["watch"])


async def test_a_link_that_reads_too_much_queues_and_other_links_do_not(server, monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_WAITING_READS", 2)
    monkeypatch.setattr(rate_limits, "READING_SHARE", 1e-6)
    monkeypatch.setattr(sockets, "DRAIN_SECONDS", 0)
    table = await server.table()
    await table.watch.ok("report")
    await table.watch.socket.close()

    crowd = [await server.join(table.tokens["watch"]) for _ in range(3)]
    reads = [asyncio.create_task(wire.ask("log")) for wire in crowd]
    answered, queued = await asyncio.wait(reads, return_when=asyncio.FIRST_COMPLETED)
    await table.a.ok("report")
    await table.gm.now("resolve")
    assert [each.result()["code"] for each in answered] == ["rate_limited"]
    assert not any(each.done() for each in queued)
    for each in queued:
        each.cancel()


def test_an_allowance_is_whole_again_after_a_rest(monkeypatch):
    now = time.monotonic()
    monkeypatch.setattr(time, "monotonic", lambda: now)
    share = rate_limits.RateLimit(rate=2)
    share.spend(2 * rate_limits.BURST_SECONDS + 6)
    assert share.overdrawn_for == pytest.approx(3)
    now += 4
    assert (share.overdrawn_for, share.whole) == (0, False)
    now += rate_limits.BURST_SECONDS
    assert share.whole


async def deaf(server, token):
    """Joins, and then reads nothing."""
    raw = socket.socket()
    raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    raw.connect(("127.0.0.1", server.port))
    wire = await Wire.dial(f"ws://127.0.0.1:{server.port}/ws", sock=raw, compression=None)
    await wire.ok("join", token=token)
    wire.socket.transport.pause_reading()
    return wire


def far_end(wire):
    (served,) = [
        each
        for each in gc.get_objects()
        if issubclass(type(each), peer.Socket) and each.remote_address == wire.socket.local_address
    ]
    return served


async def test_a_large_answer_arrives_over_a_slow_link_while_play_goes_on(server, monkeypatch):
    async def long_report(_, command):
        return Ok(type="ok", id=command.id, markdown="x" * 11 * 2**20)

    table = await server.table()
    slow = await deaf(server, table.tokens["watch"])
    served = far_end(slow)
    with monkeypatch.context() as patch:
        patch.setattr(Connection, "_route", long_report)
        await slow.socket.send(json.dumps({"type": "report", "id": "long"}))
        while served.held_bytes < peer.MAX_UNSENT_BYTES:
            await asyncio.sleep(0.01)
    await table.gm.ok("configure", title="Still going")

    monkeypatch.setattr(peer, "STALL_SECONDS", 0.01)
    await served.ping()  # a link that has stalled is pinged, and so can time out
    monkeypatch.setattr(peer, "STALL_SECONDS", 0.5)
    keepalive = asyncio.create_task(served.ping())
    await asyncio.sleep(0.05)
    assert not keepalive.done()
    slow.socket.transport.resume_reading()
    assert len((await slow.answer())["markdown"]) == 11 * 2**20
    assert (await slow.synced())["title"] == "Still going"
    await (await keepalive)


async def test_a_snapshot_larger_than_the_cap_on_unsent_data_still_arrives(server, monkeypatch):
    table = await server.table()
    monkeypatch.setattr(audience, "snapshot", lambda *_: b'{"type":"vast"}'.ljust(11 * 2**20))
    latecomer = await server.join(table.tokens["watch"])
    assert latecomer.frames[0] == {"type": "vast"}


async def test_a_spectator_who_stops_reading_is_dropped_while_the_others_play_on(
    limited, monkeypatch
):
    monkeypatch.setattr(peer, "MAX_UNSENT_BYTES", 50_000)
    async with limited(commands_per_second=1_000_000) as server:
        table = await server.table("gatehouse-skirmish")
        await table.gm.now("resolve")
        stalled = await deaf(server, table.tokens["watch"])
        await table.gm.until(lambda _: watching(table.gm) == 2)
        async with asyncio.timeout(60):
            while watching(table.gm) == 2:
                if not stalled.socket.transport.is_closing():
                    for _ in range(20):  # snapshots, to fill the system's own buffers first
                        join = {"type": "join", "id": "again", "token": table.tokens["watch"]}
                        stalled.socket.protocol.send_text(json.dumps(join).encode())
                    stalled.socket.send_data()
                await table.gm.ok("ping")
        await table.gm.ok("configure", title="Still going")
        assert (await table.watch.synced())["title"] == "Still going"
        stalled.socket.transport.abort()


async def test_revoking_a_link_frees_the_place_of_a_spectator_who_is_not_reading(
    limited, monkeypatch
):
    monkeypatch.setattr(listening, "CLOSE_SECONDS", 0.05)
    async with limited(commands_per_second=1_000_000) as server:
        table = await server.table("gatehouse-skirmish")
        stalled = await deaf(server, table.tokens["watch"])
        served = far_end(stalled)
        while served.transport.get_write_buffer_size() < 200_000:
            peer.SocketPeer(served).send(b" " * 100_000)
        await table.gm.ok("revoke", seat="watch")
        try:
            await asyncio.wait_for(served.wait_closed(), 10)
        finally:
            stalled.socket.transport.abort()


def watching(wire):
    return wire.presence and wire.presence["connected"]["watch"]


async def test_frames_that_never_end_cannot_fill_the_memory(tmp_path, monkeypatch):
    monkeypatch.setattr(sockets, "MAX_HELD_BYTES", 500_000)
    monkeypatch.setattr(sockets, "PATROL_SECONDS", 0.02)
    async with Server(tmp_path / "data") as server:
        table = await server.table()
        for _ in range(3):
            await table.gm.socket.send(json.dumps({"type": "ping", "id": "big"}).ljust(200_000))
            await table.gm.answer()
        await table.gm.synced()  # the parser holds a socket's last frame until its next
        modest, greedy = await server.dial(), await server.dial()
        for wire, size in ((modest, 200_000), (greedy, 400_000)):
            wire.socket.protocol.send_text(b" " * size, fin=False)
            wire.socket.send_data()
        assert await greedy.close_frame() == (1006, "")
        await (await modest.socket.ping())
        await table.views()


async def test_the_frames_of_closed_sockets_do_not_wait_for_the_collector(tmp_path, monkeypatch):
    def left_open():
        return sum(issubclass(type(each), peer.Socket) for each in gc.get_objects())

    monkeypatch.setattr(sockets, "MAX_HELD_BYTES", 500_000)
    monkeypatch.setattr(sockets, "PATROL_SECONDS", 0.02)
    gc.collect()
    gc.disable()
    try:
        async with Server(tmp_path / "data") as server:
            before = left_open()
            for _ in range(10):
                wire = await server.dial()
                await wire.socket.send(" " * 300_000)
                await wire.answer()
                await wire.socket.close()
                await asyncio.sleep(0.03)
            assert left_open() - before < 5
    finally:
        gc.enable()


async def test_presence_counts_everyone_and_names_only_so_many(server, monkeypatch):
    monkeypatch.setattr(presence, "MAX_NAMES", 2)
    table = await server.table()
    for name in "ABC":
        await server.join(table.tokens["a"], name=name)
        await server.join(table.tokens["watch"], name=f"Spectator {name}")
    await table.gm.until(lambda _: watching(table.gm) == 4)
    assert table.gm.presence["connected"]["a"] == 4
    assert table.gm.presence["names"] == {"gm": [], "a": ["A", "B"], "b": []}


async def test_a_battle_that_everyone_has_left_leaves_memory(tmp_path, monkeypatch):
    def in_memory(battle):
        gc.collect()
        return any(
            type(each) is Session and each.document.id == battle for each in gc.get_objects()
        )

    monkeypatch.setattr(hub, "SWEEP_SECONDS", 0.05)
    async with Server(tmp_path / "data") as server:
        left, attended = await server.table(), await server.table()
        await left.gm.now("resolve")
        for wire in left.seats.values():
            await wire.socket.close()
        async with asyncio.timeout(10):
            while in_memory(left.battle):
                await asyncio.sleep(0.1)
        assert in_memory(attended.battle)
        assert (await server.join(left.tokens["a"])).view["phase"] == "fighting"
