"""A first figure, to show while the full odds are worked out."""

from time import monotonic

from warcouncil_protocol.odds import Odds
from warcouncil_rules.internal.playout import strengths
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_rules.internal.state import State

SECONDS = 0.05


def rough_odds(rules: AnyRuleset, state: State) -> Odds:
    """The best of the ruleset's estimates that there is time for."""
    stop, estimates = monotonic() + SECONDS, rules.estimates(state)
    estimate = next(estimates)
    while monotonic() < stop and (better := next(estimates, None)):
        estimate = better
    return Odds(
        exact=not estimate.margin,
        margin=estimate.margin,
        strength=strengths(rules, state),
        victory=estimate.victory,
    )
