"""The forecast: exact where that is quick, and otherwise sampled."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, product, zip_longest
from math import comb
from operator import mul
from random import Random
from statistics import fmean
from typing import NamedTuple

from warcouncil_rules import SIDES, Side
from warcouncil_rules.odds import Advantage, Estimate, Odds, Victory, margin

from . import rules
from .rules import Fate, Manoeuvre
from .state import Clash

ASSUMED = Manoeuvre.CAPTURE  # no pool then grows, so exact odds can be built up from small ones
BATTLES = 4000
_FULL_SAMPLE_LOSS_CHANCE = 0.25  # milder tables make longer battles, so fewer are sampled
_OVERHEAD_IN_DICE = 5
_MOST_EFFORT = 288_000  # just enough for 50 dice a side, by the book
_INSTANT_POOLS = 20
_BATCH = 50
_DIGITS = 12  # past these lies rounding error, which could lift a certainty above 1
_TIES = (True, False)
_SHIFTS_AFTER_TIES = {
    ties: rules.net_shifts({side: ASSUMED for side, tied in zip(SIDES, ties, strict=True) if tied})
    for ties in product(_TIES, repeat=2)
}


class Position(NamedTuple):
    """The dice of each side before a roll."""

    a: int
    b: int
    fixed_width: int | None


class Ending(NamedTuple):
    """How a battle ends, on average: the chances of victory, and the dice left."""

    a_wins: float = 0
    b_wins: float = 0
    a_left: float = 0
    b_left: float = 0

    @classmethod
    def at(cls, a: int, b: int) -> "Ending":
        return cls(float(a > 0), float(b > 0), float(a), float(b))

    def mirrored(self) -> "Ending":
        return Ending(self.b_wins, self.a_wins, self.b_left, self.a_left)

    def victory(self) -> Victory:
        a, b, nobody = self.a_wins, self.b_wins, abs(1 - self.a_wins - self.b_wins)
        return {"a": round(a, _DIGITS), "b": round(b, _DIGITS), "none": round(nobody, _DIGITS)}


_Endings = dict[tuple[int, int], Ending]


class _Column:
    """Where a side's results lead, in the order of `_results`: what is pushed last comes first.

    Each figure of an `Ending` is kept apart, so that an average is one `sum` over plain floats.
    """

    def __init__(self) -> None:
        self._figures = [deque[float]() for _ in Ending._fields]

    def push(self, figures: Iterable[Iterable[float]]) -> None:
        for kept, more in zip(self._figures, figures, strict=True):
            kept.extendleft(more)

    def add(self, ending: Ending, shares: Sequence[float]) -> None:
        """A share of it to each of the first few."""
        for kept, figure in zip(self._figures, ending, strict=True):
            for place, share in enumerate(shares):
                kept[place] += share * figure

    def averages(self, weightings: Sequence[Sequence[float]]) -> list[list[float]]:
        return [[sum(map(mul, each, kept)) for each in weightings] for kept in self._figures]


def forecast(state: Clash) -> Odds:
    positions = [_position(state, favoured) for favoured in (None, *SIDES)]
    die, totals = state.setup.options.tables.unit_die, rules.targets(state.setup.options)
    exact, battles = is_quick(positions, totals), _sample_size(die, totals)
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
        mean_losses={x: round(state.pools[x].losses + sizes[x] - left[x], _DIGITS) for x in SIDES},
    )


def estimates(state: Clash) -> Iterator[Estimate]:
    position = _position(state, None)
    die, totals = state.setup.options.tables.unit_die, rules.targets(state.setup.options)
    if position.a * position.b <= _INSTANT_POOLS**2 and is_quick([position], totals):
        yield Estimate(solve([position], die, totals)[0].victory())
        return
    random, endings = Random(0), list[Ending]()
    while True:
        endings += _play([position], die, totals, random, _BATCH)
        mean = Ending(*map(fmean, zip(*endings, strict=True)))
        yield Estimate(mean.victory(), margin(len(endings) * _BATCH))


def _position(clash: Clash, favoured: Side | None) -> Position:
    """At the next roll. The `favoured` side has one more die, as if the GM had added a unit."""
    a, b = (clash.pools[side].size + (side == favoured) for side in SIDES)
    starts = (clash.pools[side].total("start") + (side == favoured) for side in SIDES)
    a, b = _after_ties(a, b, "a" in clash.movers, "b" in clash.movers)
    return Position(a, b, rules.fixed_width(clash.setup.options, *starts))


def _after_ties(a: int, b: int, a_tied: bool, b_tied: bool) -> tuple[int, int]:
    """`a` and `b` are what the losses left. If those ended the battle, the moves lapse."""
    a_gain, b_gain = _SHIFTS_AFTER_TIES[a_tied, b_tied]
    return (a + a_gain, b + b_gain) if a and b else (a, b)


def _both_roll(a: int, b: int, fixed: int | None) -> tuple[int, int]:
    most = rules.width(fixed, a, b)
    return rules.dice_rolled(a, most), rules.dice_rolled(b, most)


def _extent(positions: Sequence[Position]) -> tuple[int, int]:
    """The pools, larger and smaller, that a solution must reach to hold every position."""
    return max(max(x.a, x.b) for x in positions), max(min(x.a, x.b) for x in positions)


def is_quick(positions: Sequence[Position], totals: range) -> bool:
    """Whether `solve` takes no more than a moment."""
    larger, smaller = _extent(positions)
    most_dice, _ = _both_roll(larger, smaller, positions[0].fixed_width)
    cells = smaller * (larger - smaller / 2)
    return cells * (most_dice + _OVERHEAD_IN_DICE) * len(totals) <= _MOST_EFFORT


def solve(positions: Sequence[Position], die: int, totals: range) -> list[Ending]:
    solver, widths = _Solver(die, totals), {each.fixed_width for each in positions}
    solved = {each: solver.solve_all(*_extent(positions), each) for each in widths}
    return [solved[fixed][a, b] for a, b, fixed in positions]


class _Solver:
    """Works out only a ≥ b, where b's pool alone says how many dice b rolls, and mirrors it.

    Given the target, the two sides roll independently. So the average over b's roll is taken once
    for each result of a's, and shared by every pool of a's that can come to that result. This makes
    the work grow with the cube of the pools, and not with their fourth power.
    """

    def __init__(self, die: int, totals: range) -> None:
        self._by_target = cache(lambda dice: [_results(dice, die, target) for target in totals])
        self._all_targets = cache(self._interleaved)
        self._averages: dict[tuple[Position, bool], list[list[float]]] = {}
        self._solved: dict[Position, Ending] = {}

    def solve_all(self, larger: int, smaller: int, fixed: int | None) -> _Endings:
        known = {pair: Ending.at(*pair) for n in range(larger + 1) for pair in ((n, 0), (0, n))}
        results_of_b = {result: _Column() for result in product(range(larger + 1), _TIES)}
        for b in range(smaller + 1):
            results_of_a = _Column()
            for a in range(larger + 1):
                # A width that neither pool reaches changes nothing, so two widths share most work.
                here = Position(a, b, fixed and min(fixed, max(a, b)))
                # A round that changes nothing leads back here, which so far counts for nothing.
                known.setdefault((a, b), Ending())
                for a_tied in _TIES:
                    after = [known[_after_ties(a, b, a_tied, b_tied)] for b_tied in _TIES]
                    results_of_b[a, a_tied].push(zip(*after, strict=True))
                    results_of_a.push(self._over_roll_of_b(results_of_b[a, a_tied], here, a_tied))
                if a >= b > 0:
                    known[a, b] = ending = self._over_roll_of_a(results_of_a, here)
                    known[b, a] = ending.mirrored()
                    results_of_b[a, False].add(ending, [1])
                    results_of_a.add(ending, [each[0] for each in self._rolls_of_b(here)])
        return known

    def _rolls_of_b(self, at: Position) -> list[list[float]]:
        """Against any pool that is no smaller."""
        return self._by_target(_both_roll(at.b, at.b, at.fixed_width)[1])

    def _over_roll_of_b(self, results: _Column, at: Position, a_tied: bool) -> list[list[float]]:
        """Each figure, for each target, where `at.a` is what a's roll has left."""
        if (at, a_tied) not in self._averages:
            self._averages[at, a_tied] = results.averages(self._rolls_of_b(at)[::-1])
        return self._averages[at, a_tied]

    def _over_roll_of_a(self, results: _Column, at: Position) -> Ending:
        """The rounds that change something share out the chance of one that does not."""
        if at not in self._solved:
            dice, _ = _both_roll(*at)
            rolls = zip(self._by_target(dice), self._rolls_of_b(at), strict=True)
            changes = sum(1 - of_a[0] * of_b[0] for of_a, of_b in rolls)
            figures = results.averages([self._all_targets(dice)])
            self._solved[at] = Ending(*(each / changes for (each,) in figures))
        return self._solved[at]

    def _interleaved(self, dice: int) -> list[float]:
        return list(chain.from_iterable(zip_longest(*self._by_target(dice), fillvalue=0.0)))


def _results(dice: int, die: int, target: int) -> list[float]:
    """The chance of losing no die without a tie, and with one; then of one die, and so on."""
    found, chance = [], rules.chances(die, target)
    for lost in range(dice + 1 if chance[Fate.LOST] else 1):
        ways, rest = comb(dice, lost) * chance[Fate.LOST] ** lost, dice - lost
        untied = ways * chance[Fate.SAFE] ** rest
        found += [untied, ways * (chance[Fate.SAFE] + chance[Fate.TIE]) ** rest - untied]
    return found


def _sample_size(die: int, totals: range) -> int:
    loss_chance = fmean(rules.chances(die, target)[Fate.LOST] for target in totals)
    return round(BATTLES * min(loss_chance / _FULL_SAMPLE_LOSS_CHANCE, 1))


def sample(positions: Sequence[Position], die: int, totals: range) -> list[Ending]:
    """Seeded, so that the same question gets the same answer."""
    return _play(positions, die, totals, Random(0), _sample_size(die, totals))


def _play(
    positions: Sequence[Position], die: int, totals: range, random: Random, times: int
) -> list[Ending]:
    """All on the same dice, or the noise would drown the difference that one die makes."""
    fates = {x: bytes(rules.fate(byte % die + 1, x) for byte in range(256)) for x in totals}
    unfair = bytes(range(256 - 256 % die, 256))

    def roll(count: int, target: int) -> bytes:
        """Thousands of dice at once as random bytes, less those that would favour the low faces."""
        rolled = b""
        while len(rolled) < count:
            rolled += random.randbytes(count - len(rolled)).translate(fates[target], unfair)
        return rolled

    def play() -> list[Ending]:
        pools = [(each.a, each.b) for each in positions]
        while live := [index for index, pair in enumerate(pools) if all(pair)]:
            rolled = {x: _both_roll(*pools[x], positions[x].fixed_width) for x in live}
            target, most = random.choice(totals), max(map(max, rolled.values()))
            a_all, b_all = roll(most, target), roll(most, target)
            for index, (a_dice, b_dice) in rolled.items():
                (a, b), a_fates, b_fates = pools[index], a_all[:a_dice], b_all[:b_dice]
                a, b = a - a_fates.count(Fate.LOST), b - b_fates.count(Fate.LOST)
                pools[index] = _after_ties(a, b, Fate.TIE in a_fates, Fate.TIE in b_fates)
        return [Ending.at(*pair) for pair in pools]

    battles = [play() for _ in range(times)]
    return [Ending(*map(fmean, zip(*x, strict=True))) for x in zip(*battles, strict=True)]
