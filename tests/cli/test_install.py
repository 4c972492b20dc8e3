"""The built package works away from the checkout. Its dependencies are the test environment's."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.support.process import ServerProcess, warcouncil
from tests.support.scenarios import ROOT


def python(*arguments):
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_wheel_built_from_the_sdist_plays_a_ready_made_scenario(tmp_path, monkeypatch):
    python("-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel], site = tmp_path.glob("*.whl"), tmp_path / "site"
    python("-m", "pip", "install", "--no-index", "--no-deps", "--target", site, wheel)
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.chdir(tmp_path)
    for package in ("warcouncil", "warcouncil_protocol", "warcouncil_server"):
        found = python("-c", f"import {package}; print({package}.__file__)")
        assert Path(found.strip()).parent == site / package
    assert (site / "warcouncil_protocol/schema.json").exists()

    with ServerProcess(tmp_path / "data") as server:
        gm = json.loads(warcouncil("new", "border-war", "--json").stdout)["links"]["gm"]
        warcouncil("play-out", gm)
        assert "Verified" in warcouncil("verify", gm).stdout
        for path, part in [
            ("sdk/warcouncil.js", b"export function join"),
            ("roll20/warcouncil.user.js", b"\nfunction join"),
            ("foundry/module.zip", b"ui/styles/theme.css"),
        ]:
            with build_opener(ProxyHandler({})).open(f"{server.url}/{path}") as response:
                assert part in response.read()
