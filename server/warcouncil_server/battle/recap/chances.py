"""Rough odds through a battle. This is slow, and so is for another process to do."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from warcouncil_protocol.odds import Victory
from warcouncil_rules.internal.ruleset import AnyRuleset, read_setup
from warcouncil_rules.internal.state import State
from warcouncil_server.battle.recap.digest import Digest
from warcouncil_server.rules.rough_odds import best_by

MOST_ESTIMATES = 100
SECONDS = 4
WIDEST_MARGIN = 0.25
"""Any rougher, and luck in the sample would pass for a turning point."""

Clock = Callable[[], float]
Chances = Sequence[Victory]
"""At the opening, and after each of the digest's moments."""


def job(rules: AnyRuleset, digest: Digest, clock: Clock) -> Callable[[], Chances | None]:
    assert digest.start
    opening = rules.opening(read_setup(rules, digest.start.options, digest.start.forces))
    later = [each.play_state.live for each in digest.moments if each.play_state]
    return partial(_chances, rules, [opening, *later], clock)


def _chances(rules: AnyRuleset, states: Sequence[State], clock: Clock) -> Chances | None:
    """Each state has an equal part of the time that is left. The late ones are quick, so first."""
    found: list[Victory] = []
    stop = clock() + SECONDS
    for left, state in reversed(list(enumerate(states, 1))):
        victory = _chance(rules, state, clock() + (stop - clock()) / left, clock)
        if victory is None:
            return None
        found.insert(0, victory)
    return found


def _chance(rules: AnyRuleset, state: State, stop: float, clock: Clock) -> Victory | None:
    if state.verdict:
        winner = state.verdict.winner
        return {"a": winner == "a", "b": winner == "b", "none": winner is None}
    estimate = best_by(stop, islice(rules.estimates(state), MOST_ESTIMATES), clock)
    return estimate.victory if estimate.margin <= WIDEST_MARGIN else None
