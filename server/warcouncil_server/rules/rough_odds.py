"""A first figure, to show while the full odds are worked out."""

from collections.abc import Callable, Iterator
from time import monotonic

from warcouncil_protocol.odds import Odds
from warcouncil_rules.internal.playout import Estimate, strengths
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_rules.internal.state import State

SECONDS = 0.05


def best_by(stop: float, estimates: Iterator[Estimate], clock: Callable[[], float]) -> Estimate:
    """The last of them that there is time for, and at least the first."""
    estimate = next(estimates)
    while clock() < stop and (better := next(estimates, None)):
        estimate = better
    return estimate


def rough_odds(rules: AnyRuleset, state: State) -> Odds:
    stop = monotonic() + SECONDS
    estimate = best_by(stop, rules.estimates(state), monotonic)
    return Odds(
        exact=not estimate.margin,
        margin=estimate.margin,
        strength=strengths(rules, state),
        victory=estimate.victory,
    )
