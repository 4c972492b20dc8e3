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


def test_a_wheel_built_from_the_sdist_plays_its_own_rulesets_and_plug_ins(tmp_path, monkeypatch):
    python("-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    [wheel], site = tmp_path.glob("*.whl"), tmp_path / "site"
    python("-m", "pip", "install", "--no-index", "--no-deps", "--target", site, wheel)
    monkeypatch.setenv("PYTHONPATH", str(site))
    monkeypatch.chdir(tmp_path)
    for package in ("warcouncil", "warcouncil_protocol", "warcouncil_rules", "warcouncil_server"):
        found = python("-c", f"import {package}; print({package}.__file__)")
        assert Path(found.strip()).parent == site / package
    assert (site / "warcouncil_protocol/schema.json").exists()

    warcouncil("ruleset", "new", "pike-and-shot")
    offline = ("--no-index", "--no-build-isolation", "--target", site)
    python("-m", "pip", "install", *offline, "./pike-and-shot")
    assert warcouncil("ruleset", "check", "pike-and-shot").stdout.count("ok  ") == 9
    assert "1 passed" in python("-m", "pytest", "pike-and-shot", "-k", "charge")
    assert (site / "pike_and_shot/rules.py").read_text().count("\n") < 100
    (tmp_path / "army.csv").write_text("Regiment,Soldiers\nPikemen,40\n")
    roster = warcouncil("import", "army.csv", "--ruleset", "pike-and-shot", "--json").stdout
    assert json.loads(roster)["regiments"] == [{"name": "Pikemen", "soldiers": 40}]

    assert not [*site.rglob("chainmail")]
    python("-m", "pip", "install", *offline, ROOT / "docs/chainmail")
    assert "16 passed" in python("-m", "pytest", ROOT / "docs/chainmail")
    assert warcouncil("ruleset", "check", "chainmail").stdout.count("ok  ") == 9

    with ServerProcess(tmp_path / "data") as server:
        gm = json.loads(warcouncil("new", "charge-at-the-mill", "--json").stdout)["links"]["gm"]
        assert "Margrave's knights killed" in warcouncil("play-out", gm).stdout

        gm = json.loads(warcouncil("new", "pike-and-shot", "--json").stdout)["links"]["gm"]
        for command in ("resolve", "undo", "play-out"):
            warcouncil(command, gm)
        assert "Verified" in warcouncil("verify", gm).stdout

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
