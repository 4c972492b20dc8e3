"""The forecast: exact where that is quick, and otherwise sampled."""

from collections.abc import Iterator
from random import Random
from statistics import fmean

from warcouncil_rules import SIDES, Side
from warcouncil_rules.odds import Advantage, Estimate, Odds, margin

from . import rules
from .exact_odds import is_quick, solve
from .positions import ASSUMED, DIGITS, Ending, Position, after_ties
from .sampled_odds import mean_endings, sample, sample_size
from .state import Clash

_INSTANT_POOLS = 20
_BATCH = 50


def forecast(state: Clash) -> Odds:
    positions = [_position(state, favoured) for favoured in (None, *SIDES)]
    die, totals = state.setup.options.tables.unit_die, rules.targets(state.setup.options)
    exact, battles = is_quick(positions, totals), sample_size(die, totals)
    ending, *advantages = (solve if exact else sample)(positions, die, totals)
    sampled = "" if exact else f" The pools are large, so {battles:,} battles were sampled."
    sizes, left = {x: state.pools[x].size for x in SIDES}, {"a": ending.a_left, "b": ending.b_left}
    return Odds(
        exact=exact,
        margin=0 if exact else margin(battles),
        note=f"Every move is taken as {ASSUMED.title()}.{sampled}",
        strength=sizes,
        victory=ending.victory(),
        advantage={
            side: Advantage(label=f"One more die ({sizes[side] + 1} in all)", victory=x.victory())
            for side, x in zip(SIDES, advantages, strict=True)
        },
        mean_losses={x: round(state.pools[x].losses + sizes[x] - left[x], DIGITS) for x in SIDES},
    )


def estimates(state: Clash) -> Iterator[Estimate]:
    position = _position(state, None)
    die, totals = state.setup.options.tables.unit_die, rules.targets(state.setup.options)
    if position.a * position.b <= _INSTANT_POOLS**2 and is_quick([position], totals):
        yield Estimate(solve([position], die, totals)[0].victory())
        return
    random, endings = Random(0), list[Ending]()
    while True:
        endings += mean_endings([position], die, totals, random, _BATCH)
        mean = Ending(*map(fmean, zip(*endings, strict=True)))
        yield Estimate(mean.victory(), margin(len(endings) * _BATCH))


def _position(clash: Clash, favoured: Side | None) -> Position:
    """At the next roll. The `favoured` side has one more die, as if the GM had added a unit."""
    a, b = (clash.pools[side].size + (side == favoured) for side in SIDES)
    starts = (clash.pools[side].total("start") + (side == favoured) for side in SIDES)
    a, b = after_ties(a, b, "a" in clash.movers, "b" in clash.movers)
    return Position(a, b, rules.fixed_width(clash.setup.options, *starts))
