"""The server as a process of its own: its flags, its commands, and its ends."""

import asyncio
import json
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.support.process import ServerProcess, warcouncil_here
from tests.support.server import HOST_KEY
from tests.support.wire import PATIENCE
from tests.tunnel.support import CUSTOM, STAND_IN, shuts, write_program
from warcouncil import Host
from warcouncil_server.cli import desktop, serve


def run(*arguments):
    status, out, err = warcouncil_here(*arguments)
    assert status == 0, err
    return out


async def test_no_tunnel_outlives_a_server_that_is_killed(tmp_path, programs):
    # A wrapper and its child, neither of which heeds a request to stop.
    write_program(programs / "stubborn", f"trap '' TERM HUP PIPE; {STAND_IN} custom $1 & wait")
    with ServerProcess(tmp_path / "data", "--tunnel-command", "stubborn {port}") as server:
        assert "Traffic passes wherever stubborn sends it" in server.welcome
        link = json.loads(run("new", "border-war", "--server", server.host_link, "--json"))
        address = link["links"]["a"].partition("/battle")[0]
        assert address != server.url
        assert f"links start with {address} " in server.welcome
        assert "border war" in run("status", link["links"]["a"])
    assert await shuts(address)


async def test_open_finds_a_server_that_runs_and_the_host_stops_it(tmp_path, monkeypatch):
    opened, again = tmp_path / "opened", []
    opened.touch()
    monkeypatch.setenv("BROWSER", f"{STAND_IN} browser {opened} %s")
    monkeypatch.setenv("WARCOUNCIL_HOST_KEY", HOST_KEY)
    monkeypatch.setattr("webbrowser.open", again.append)
    monkeypatch.setattr(serve, "configure_logging", lambda *_, **__: None)
    with ServerProcess(tmp_path / "data", "--open", "--tunnel-command", CUSTOM) as server:
        async with asyncio.timeout(PATIENCE):
            while not opened.read_text():
                await asyncio.sleep(0.02)
        assert "running already" in run("serve", "--open")
        assert opened.read_text().split() == again == [server.host_link]

        monkeypatch.setenv("WARCOUNCIL_PORT", "0")  # which names no port to dial
        run("tunnel", "stop")
        assert "Cloudflare's servers, which can read it" in run("tunnel", "status")
        assert "Remote players can reach this server" in run("tunnel", "start", "custom")
        address = json.loads(run("tunnel", "status", "--json"))["tunnel"]["address"]
        run("stop")
        assert server.child.wait(PATIENCE) == 0
        assert "Traceback" not in server.log
    assert await shuts(address)


def test_the_desktop_program_takes_another_port_if_its_own_is_in_use(monkeypatch, tmp_path):
    opened = []

    def browse(link):
        opened.append(link)
        with Host(link) as host:
            host.stop_server()

    monkeypatch.setattr("webbrowser.open", browse)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    monkeypatch.setattr(serve, "configure_logging", lambda *_, **__: None)
    monkeypatch.setattr(serve, "pace_the_collector", lambda _: asyncio.sleep(0))
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setenv("WARCOUNCIL_PORT", str(port))
        desktop.main()
    assert [urlsplit(link).port != port for link in opened] == [True]
    assert urlsplit(opened[0]).fragment not in (tmp_path / "data/log.txt").read_text()


def test_the_desktop_program_says_in_the_browser_why_it_cannot_start(monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("WARCOUNCIL_PORT", "many")
    with pytest.raises(SystemExit):
        desktop.main()
    assert "WARCOUNCIL_PORT" in Path(urlsplit(opened[0]).path).read_text(encoding="utf-8")
