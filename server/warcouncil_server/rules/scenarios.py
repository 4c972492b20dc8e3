"""Reading a scenario with its ruleset's models."""

from warcouncil_protocol.errors import invalid
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.seats import SIDES
from warcouncil_server.rules.registry import find_ruleset
from warcouncil_server.rules.ruleset import AnyRuleset, Setup, State


def opening_state(scenario: Scenario) -> tuple[AnyRuleset, State]:
    """For forecasts, which need both forces."""
    rules = find_ruleset(scenario.ruleset)
    options = rules.options_model.parse(scenario.options, "options")
    forces = {}
    for side in SIDES:
        if (force := getattr(scenario, side)) is None:
            raise invalid(side, "is required, since a forecast needs both forces")
        forces[side] = rules.force_model.parse(force, side)
    return rules, rules.opening(Setup(options, forces))
