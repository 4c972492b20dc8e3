"""A short run of scripts/kill_under_play.py."""

import sys

import pytest

from tests.support.process import warcouncil
from tests.support.scenarios import ROOT

SCRIPT = [sys.executable, ROOT / "scripts/kill_under_play.py"]


@pytest.mark.parametrize("nodes", [1, 2])
def test_kills_under_play_lose_nothing_and_roll_nothing_twice(request, nodes):
    flags = ["--kills", 3, "--tables", 3, "--nodes", nodes]
    if nodes > 1:
        flags += ["--database", request.getfixturevalue("postgres").new_database()]
    report = warcouncil(*flags, program=SCRIPT).stdout
    figures = {name: int(n) for name, n in (line.split(": ") for line in report.splitlines())}
    assert (figures["kills"], figures["faults"]) == (3, 0)
    assert min(figures["steps"], figures["deeds"]) > 0
