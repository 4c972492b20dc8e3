"""deploy/Caddyfile, run by the real Caddy on loopback."""

import asyncio
import shutil
import socket
import ssl
import subprocess
from contextlib import asynccontextmanager, suppress

import httpx

from tests.support.programs import missing
from tests.support.scenarios import ROOT
from tests.support.server import Reachable, Server
from tests.support.wire import Wire

# Caddy's own authority signs the certificate, and it neither dials out nor installs its root.
OFFLINE = """{
	admin off
	local_certs
	skip_install_trust
	ocsp_stapling off
	auto_https disable_redirects
	default_bind 127.0.0.1
	storage file_system storage
}
"""


class Caddy(Reachable):
    def __init__(self, folder):
        super().__init__()
        self._folder = folder
        self._program = shutil.which("caddy")
        if self._program is None:
            missing("Caddy is not installed.")
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    @property
    def url(self):
        return f"https://localhost:{self.port}"

    @property
    def _trust(self):
        return ssl.create_default_context(
            cafile=self._folder / "storage/pki/authorities/local/root.crt"
        )

    async def dial(self):
        self.wires.append(await Wire.dial(f"wss://localhost:{self.port}/ws", ssl=self._trust))
        return self.wires[-1]

    async def get(self, path):
        async with httpx.AsyncClient(verify=self._trust, trust_env=False) as client:
            return await client.get(self.url + path)

    @asynccontextmanager
    async def before(self, *nodes):
        (self._folder / "Caddyfile").write_text(f'{OFFLINE}import "{ROOT}/deploy/Caddyfile"\n')
        environment = {
            "HOME": str(self._folder),
            "WARCOUNCIL_DOMAIN": f"localhost:{self.port}",
            "WARCOUNCIL_NODES": " ".join(f"127.0.0.1:{node.port}" for node in nodes),
        }
        if len(nodes) > 1:
            environment["WARCOUNCIL_HEALTH_PATH"] = "/health"
        child = await asyncio.create_subprocess_exec(
            self._program, "run", cwd=self._folder, env=environment, stdin=subprocess.DEVNULL
        )
        try:
            async with asyncio.timeout(30):
                while not await self._answers():
                    assert child.returncode is None
                    await asyncio.sleep(0.05)
            yield
            await self.hang_up()
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()

    async def _answers(self):
        try:
            return (await self.get("/")).status_code == 200
        except (OSError, httpx.TransportError):
            return False


async def play_to_the_end(table):
    await table.gm.now("resolve")
    while not (view := await table.gm.synced())["result"]:
        for side in view["waiting"]:
            await table.seats[side].ok("autopick", step=view["step"])
        await table.gm.now("resolve")
    assert (await table.watch.until(lambda seen: seen["result"]))["result"] == view["result"]


async def test_a_battle_is_played_over_wss_and_the_metrics_stay_private(tmp_path):
    caddy = Caddy(tmp_path)
    settings = {"public_url": caddy.url, "metrics_port": 0}
    async with Server(tmp_path / "data", settings) as node, caddy.before(node):
        table = await caddy.table()
        assert table.links["a"].startswith(f"{caddy.url}/battle#")
        await play_to_the_end(table)
        assert (await caddy.get("/schema.json")).headers["Content-Encoding"] in ("gzip", "zstd")
        assert (await caddy.get("/metrics")).status_code == 404


async def test_a_lone_node_that_cannot_write_is_still_reached(tmp_path):
    caddy = Caddy(tmp_path)
    async with Server(tmp_path / "data") as node:
        table = await node.table()
        node.data.rename(tmp_path / "moved")
        await node.health(503)
        async with caddy.before(node):
            assert (await caddy.join(table.tokens["gm"])).view == table.gm.view
            assert (await caddy.get("/health")).json() == {"status": "database unavailable"}


async def test_two_nodes_share_a_table_and_either_can_stop(tmp_path, postgres):
    caddy = Caddy(tmp_path)
    settings = {"database": postgres.new_database()}
    async with (
        Server(tmp_path / "1", settings) as one,
        Server(tmp_path / "2", settings) as two,
        caddy.before(one, two),
    ):
        table = await caddy.table()
        await one.stop()
        await play_to_the_end(await caddy.seat(table.battle, table.tokens, table.links))
        assert {wire.socket.close_code for wire in table.seats.values()} == {1001, None}
