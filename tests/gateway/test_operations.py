"""Metrics, JSON logs, and the drain on SIGTERM."""

import asyncio
import json
import re
import sqlite3
import subprocess
from contextlib import closing

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.process import WARCOUNCIL, ServerProcess
from tests.support.server import HOST_KEY, Reachable, Server
from warcouncil_server.gateway.listening import CannotStart
from warcouncil_server.hub.session import Session
from warcouncil_server.store.packing import unpack


async def test_metrics_have_a_port_of_their_own(tmp_path):
    with ServerProcess(tmp_path / "data", "--metrics-port", "0") as process:
        table = await process.table()
        await table.gm.now("resolve")
        await table.a.refused("forbidden", "resolve", step=1)
        await process.dial()
        async with httpx.AsyncClient(trust_env=False) as client:
            assert (await client.get(f"{process.url}/metrics")).status_code == 404
            page = await client.get(re.search(r"http://127.0.0.1:\d+/metrics", process.log)[0])
        await process.hang_up()
    samples = {
        (sample.name, *sample.labels.values()): sample.value
        for family in text_string_to_metric_families(page.text)
        for sample in family.samples
    }
    assert samples["warcouncil_connections",] == 5
    assert samples["warcouncil_strangers",] == 1
    assert samples["warcouncil_documents",] == 1
    assert samples["warcouncil_command_seconds_count", "join"] == 4
    assert samples["warcouncil_refusals_total", "forbidden"] == 1


async def test_a_metrics_port_in_use_is_explained(server, tmp_path):
    with pytest.raises(CannotStart, match="another port with --metrics-port"):
        await Server(tmp_path / "other", {"metrics_port": server.port}).start()


async def test_json_logs_are_all_json_and_hold_no_secret(monkeypatch):
    monkeypatch.setenv("WARCOUNCIL_HOST_KEY", HOST_KEY)
    flags = ["--port", "0", "--log-format", "json", "--log-level", "debug"]
    child = await asyncio.create_subprocess_exec(
        *WARCOUNCIL, "serve", *flags, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    try:
        server = Reachable()
        while "port" not in (line := json.loads(await child.stdout.readline())):
            pass
        server.port = line["port"]
        table = await server.table()
        await table.a.refused("forbidden", "resolve", step=0)
    finally:
        child.terminate()
    output = (await child.stdout.read()).decode()
    assert await child.wait() == 0
    assert await table.watch.close_frame() == (1001, "The server is stopping.")
    lines = [json.loads(line) for line in output.splitlines()]
    assert [line["event"] for line in lines] == ["refused", "stopped"]
    assert all({"level", "timestamp"} <= line.keys() for line in lines)
    assert not any(secret in output for secret in (HOST_KEY, *table.tokens.values()))


@pytest.mark.parametrize(
    ("field", "named"), [("tokens.a", "$.tokens"), ("table.deadline", "deadline")]
)
async def test_the_log_names_damaged_data_without_quoting_it(process, field, named):
    token = (await process.create())["tokens"]["a"]
    process.kill()
    with closing(sqlite3.connect(process.data / "warcouncil.db")) as db, db:
        db.create_function("unpack", 1, unpack)
        damage = f"CAST(json_set(CAST(unpack(body) AS TEXT), '$.{field}', json_array(?)) AS BLOB)"
        db.execute(f"UPDATE snapshots SET body = {damage}", [token])
    process.start()
    await (await process.dial()).refused("internal", "join", token=token)
    assert named in process.log
    assert token[-12:] not in process.log


async def test_stopping_answers_the_command_under_way_and_starts_no_other(server, monkeypatch):
    table = await server.table()
    reached, release, change = asyncio.Event(), asyncio.Event(), Session.change

    async def slow_change(*arguments):
        reached.set()
        await release.wait()
        return await change(*arguments)

    monkeypatch.setattr(Session, "change", slow_change)
    resolving = asyncio.create_task(table.gm.ok("resolve", step=0))
    await reached.wait()
    stopping = asyncio.create_task(server.stop())
    await asyncio.sleep(0.05)
    with pytest.raises(ConnectionRefusedError):
        await server.dial()
    await table.a.socket.send(json.dumps({"type": "ping", "id": "late"}))
    await asyncio.sleep(0.05)
    release.set()
    await resolving
    await table.a.until(lambda view: view["phase"] == "fighting")
    assert await table.a.close_frame() == (1001, "The server is stopping.")
    assert "late" not in [frame.get("id") for frame in table.a.frames]
    await stopping
