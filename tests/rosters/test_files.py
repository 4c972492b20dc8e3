"""Each file stands for a way in which people keep their armies."""

import json
from pathlib import Path

import pytest

from tests.rosters.samples import part_of
from warcouncil_server.recruits import Wishes, import_force
from warcouncil_server.rules.registry import RULESETS

FILES = Path(__file__).with_name("files")
EXPECTED = json.loads((FILES / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_it_gives_the_force_that_was_meant(name):
    ruleset, right = EXPECTED[name]["ruleset"], EXPECTED[name]["right"]
    force = import_force(RULESETS[ruleset], (FILES / name).read_bytes(), Wishes()).force
    assert part_of(force, right) == right
