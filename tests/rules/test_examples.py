"""What holds for every ruleset, tried on each ready-made scenario."""

import pytest

from tests.support.rules import Fight
from tests.support.scenarios import EXAMPLE_NAMES, EXPECTED_ODDS, example
from warcouncil_server.recruits.entries import ready_made
from warcouncil_server.rosters.layout import layout_of
from warcouncil_server.rules.registry import RULESETS


def assert_contains(actual, expected):
    for key, value in expected.items():
        if isinstance(value, dict):
            assert_contains(actual[key], value)
        else:
            assert actual[key] == pytest.approx(value, abs=1e-6), key


@pytest.mark.parametrize("name", [n for n in EXAMPLE_NAMES if f"{n}.toml" in EXPECTED_ODDS])
def test_the_odds_match_those_computed_apart(name):
    fight = Fight(**example(name))
    assert_contains(fight.rules.odds(fight.state).model_dump(), EXPECTED_ODDS[f"{name}.toml"])


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_ruleset_has_three_scenarios_or_more(ruleset):
    assert sum(example(name)["ruleset"] == ruleset for name in EXAMPLE_NAMES) >= 3


@pytest.mark.parametrize("ruleset", RULESETS)
def test_each_ruleset_has_a_dozen_units_that_can_each_take_the_field(ruleset):
    rules = RULESETS[ruleset]
    units = [each.unit for each in ready_made(rules)]
    assert len({unit["name"] for unit in units}) >= 12
    force = next(x["a"] for x in map(example, EXAMPLE_NAMES) if x["ruleset"] == ruleset)
    for unit in units:
        alone = force | {layout_of(rules.force_model).roster.field: [unit]}
        assert unit["name"] in [row.name for row in Fight(ruleset, alone, force).summary("a").units]
