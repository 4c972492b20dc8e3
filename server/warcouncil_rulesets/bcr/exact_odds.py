"""Exact odds, built up from those of smaller pools."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, product, zip_longest
from math import comb
from operator import mul

from . import rules
from .positions import TIES, Ending, Position, after_ties, both_roll
from .rules import Fate

_OVERHEAD_IN_DICE = 5
_MOST_EFFORT = 288_000  # just enough for 50 dice a side, by the book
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


def _extent(positions: Sequence[Position]) -> tuple[int, int]:
    """The pools, larger and smaller, that a solution must reach to hold every position."""
    return max(max(x.a, x.b) for x in positions), max(min(x.a, x.b) for x in positions)


def is_quick(positions: Sequence[Position], totals: range) -> bool:
    """Whether `solve` takes no more than a moment."""
    larger, smaller = _extent(positions)
    most_dice, _ = both_roll(larger, smaller, positions[0].fixed_width)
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
        results_of_b = {result: _Column() for result in product(range(larger + 1), TIES)}
        for b in range(smaller + 1):
            results_of_a = _Column()
            for a in range(larger + 1):
                # A width that neither pool reaches changes nothing, so two widths share most work.
                here = Position(a, b, fixed and min(fixed, max(a, b)))
                # A round that changes nothing leads back here, which so far counts for nothing.
                known.setdefault((a, b), Ending())
                for a_tied in TIES:
                    after = [known[after_ties(a, b, a_tied, b_tied)] for b_tied in TIES]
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
        return self._by_target(both_roll(at.b, at.b, at.fixed_width)[1])

    def _over_roll_of_b(self, results: _Column, at: Position, a_tied: bool) -> list[list[float]]:
        """Each figure, for each target, where `at.a` is what a's roll has left."""
        if (at, a_tied) not in self._averages:
            self._averages[at, a_tied] = results.averages(self._rolls_of_b(at)[::-1])
        return self._averages[at, a_tied]

    def _over_roll_of_a(self, results: _Column, at: Position) -> Ending:
        """The rounds that change something share out the chance of one that does not."""
        if at not in self._solved:
            dice, _ = both_roll(*at)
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
