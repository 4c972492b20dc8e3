"""Reading a scenario with its ruleset's models."""

from collections.abc import Mapping
from typing import Any

from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import invalid
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.seats import SIDES, Side
from warcouncil_server.rules.registry import find_ruleset
from warcouncil_server.rules.ruleset import AnyRuleset, Setup, State


def read_setup(rules: AnyRuleset, options: Json, forces: Mapping[Side, Json]) -> Setup[Any, Any]:
    return Setup(
        rules.options_model.parse(options, "options"),
        {side: rules.force_model.parse(force, side) for side, force in forces.items()},
    )


def opening_state(scenario: Scenario) -> tuple[AnyRuleset, State]:
    """For forecasts, which need both forces."""
    rules = find_ruleset(scenario.ruleset)
    setup = read_setup(rules, scenario.options, scenario.forces)
    for side in SIDES:
        if side not in setup.forces:
            raise invalid(side, "is required, since a forecast needs both forces")
    return rules, rules.opening(setup)
