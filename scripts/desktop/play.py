"""Use a built desktop program as a GM would: `play.py FOLDER`. All of it stays on loopback."""

import os
import shlex
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from urllib.parse import urlsplit

import httpx

import warcouncil
from warcouncil_server.rules.registry import EXAMPLES

STAND_IN = Path(__file__).resolve().parents[2] / "tests/tunnel/stand_in.py"
WORKBOOKS = Path(__file__).parents[2] / "tests/rosters/files"
PATIENCE_SECONDS = 120


class Desktop:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self._folder = folder
        self._opened = scratch / "opened"
        self._opened.touch()
        stand_in = [Path(sys.executable).as_posix(), STAND_IN.as_posix()]
        own = {k: v for k, v in os.environ.items() if not k.startswith("WARCOUNCIL_")}
        self._environment = own | {
            "PATH": os.defpath,  # so that it can borrow no library from this Python
            "BROWSER": shlex.join([*stand_in, "browser", self._opened.as_posix(), "%s"]),
            "WARCOUNCIL_TUNNEL_COMMAND": shlex.join([*stand_in, "custom", "{port}"]),
            "WARCOUNCIL_DATA": str(scratch / "data"),
            "WARCOUNCIL_HOST": "127.0.0.1",
            "WARCOUNCIL_PORT": "0",
        }

    @contextmanager
    def double_click(self) -> Iterator[tuple[subprocess.Popen[bytes], str]]:
        """The process, and the link that it opened in the browser."""
        before = len(self._links())
        command = [str(self._folder / "War Council"), "--stay"]
        process = subprocess.Popen(command, env=self._environment)
        try:
            wait_until("the host page opens", lambda: len(self._links()) > before)
            yield process, self._links()[-1]
        finally:
            process.kill()
            process.wait()

    def run(self, *arguments: str) -> str:
        command = [str(self._folder / "warcouncil"), *arguments]
        return subprocess.check_output(command, env=self._environment, encoding="utf-8")

    def _links(self) -> list[str]:
        return self._opened.read_text().split()


def expect(claim: str, holds: object) -> None:
    if not holds:
        sys.exit(f"FAILED  {claim}")
    print(f"ok      {claim}", flush=True)


def wait_until(claim: str, holds: Callable[[], bool]) -> None:
    began = time.monotonic()
    while not holds() and time.monotonic() - began < PATIENCE_SECONDS:
        time.sleep(0.1)
    expect(f"{claim} ({time.monotonic() - began:.1f} s)", holds())


def is_shut(address: str) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(address).port)) != 0


def fight(host: warcouncil.Host, address: str) -> str:
    """Returns the GM's link."""
    links = host.create(EXAMPLES["border-war"]).links
    expect("links lead through the tunnel", links["a"].startswith(f"{address}/"))
    with (
        warcouncil.Battle(links["gm"], timeout=PATIENCE_SECONDS) as gm,
        warcouncil.Battle(links["a"]) as a,
        warcouncil.Battle(links["b"]) as b,
    ):
        expect("a worker process gives the odds", gm.odds())
        while not gm.view.result:
            for side, player in (("a", a), ("b", b)):
                if side in gm.view.waiting:
                    player.autopick(step=gm.view.step)
            gm.resolve()
        print(f"        {gm.view.result.summary}")
    return links["gm"]


def play(desktop: Desktop) -> None:
    installed = [point.name for point in entry_points(group="warcouncil.rulesets")]
    listed = desktop.run("rulesets", "--json")
    expect("it has every ruleset", all(f'"id": "{each}"' in listed for each in installed))
    with desktop.double_click() as (first, link), warcouncil.Host(link) as host:
        address = host.start_tunnel("custom")
        for path in ("host", "sdk/warcouncil.js", "examples.json", "foundry/module.zip"):
            answer = httpx.get(f"{address}/{path}", trust_env=False, timeout=PATIENCE_SECONDS)
            expect(f"it serves /{path}", answer.is_success)
        expect("the battle verifies", desktop.run("verify", fight(host, address)))
        scenario = warcouncil.read_scenario(EXAMPLES["border-war"])
        for kind in ("xlsx", "csv"):
            ruleset = scenario.ruleset
            sheet = host.export_roster(scenario.forces["a"], ruleset=ruleset, file_format=kind)
            expect(f"it writes and reads {kind}", host.import_roster(sheet, ruleset=ruleset).force)
        for kind in ("ods", "xls"):
            sheet = (WORKBOOKS / f"as-seen.{kind}").read_bytes()
            expect(f"it reads {kind}", host.import_roster(sheet, ruleset="bcr").force)
        with desktop.double_click() as (second, again):
            expect("a second start opens the first one's page", again == link)
            expect("and leaves", second.wait(PATIENCE_SECONDS) == 0)
        first.kill()
        wait_until("the tunnel ends when the server is killed", lambda: is_shut(address))
    with desktop.double_click() as (third, link), warcouncil.Host(link) as host:
        expect("the battle was kept", [each.phase for each in host.battles()] == ["ended"])
        address = host.start_tunnel("custom")
        host.stop_server()
        expect("it stops when asked", third.wait(PATIENCE_SECONDS) == 0)
        wait_until("and so does its tunnel", lambda: is_shut(address))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        play(Desktop(Path(sys.argv[1]).resolve(), Path(scratch)))
