"""Finding the size at which a side has a given chance, where chances may only be sampled.

Sizes are tried by doubling and then by halves. Each is played only until it seems too weak or too
strong, which is quick and sometimes wrong. So the two that bound the search are played further as
it narrows, and if one turns out to lie on the other side, the search goes back.
"""

from collections.abc import Callable, Iterator
from math import hypot, isqrt

from warcouncil_rules.internal.playout import Estimate

TOLERANCE = 0.03
_PRECISE = 0.02
_LIKELY, _SURE = 0.7, 2  # in margins: 9 times in 10, and all but always
_LAG = 2.5
"""How many times wider one bound's margin may be than the other's: a sixth of the battles."""
_MOST_GROWTH = 4096


class Trial:
    """What is known so far of one size."""

    def __init__(self, estimates: Iterator[Estimate], excess: Callable[[Estimate], float]) -> None:
        self._estimates, self._excess = estimates, excess
        self._take(next(estimates))

    def refine(self) -> None:
        if better := next(self._estimates, None):
            self._take(better)
        else:
            self.is_final = True

    def _take(self, estimate: Estimate) -> None:
        self.victory, self.margin = estimate
        self.excess = self._excess(estimate)
        self.is_final = self.margin <= _PRECISE

    @property
    def error(self) -> float:
        """How far from the goal to expect it to be."""
        return hypot(self.excess, self.margin / 2)

    def least_error(self, margins: float = _LIKELY) -> float:
        """How near it may yet turn out. Below 0, it could lie to either side."""
        return abs(self.excess) - margins * self.margin


class SizeSearch:
    def __init__(self, start: int, trial_of: Callable[[int], Trial | None]) -> None:
        """`trial_of` gives none for a size that the rules do not allow."""
        self._start, self._trial_of = start, trial_of
        self._trials = {start: trial_of(start)}

    def advance(self) -> bool:
        """Plays a little more. False once there is nothing left to learn."""
        weak, strong = self._bracket()
        bounds = [trial for size in (weak, strong) if (trial := self._trials.get(size))]
        if any(x.is_final and x.margin and abs(x.excess) <= TOLERANCE / 2 for x in bounds):
            return False  # a sample could not show that another is nearer
        if doubtful := _in_doubt(bounds):
            doubtful.refine()
        elif strong - weak > 1:
            size = self._between(weak, strong)
            self._trials[size] = self._trial_of(size)
        elif not (hopeful := min(bounds, key=Trial.least_error)).is_final:
            hopeful.refine()
        else:
            return False
        return True

    def _bracket(self) -> tuple[int, int]:
        """The least size that seems too strong, after the greatest below it that was tried."""
        too_strong = filter(self._is_too_strong, self._trials)
        strong = min(too_strong, default=self._start * _MOST_GROWTH)
        return max((size for size in self._trials if size < strong), default=0), strong

    def _is_too_strong(self, size: int) -> bool:
        """A size that the rules do not allow lies beyond one end or the other."""
        trial = self._trials[size]
        return trial.excess > 0 if trial else size > self._start

    def _between(self, weak: int, strong: int) -> int:
        if not weak:
            return strong // 2
        if strong not in self._trials:
            return min(weak * 2, strong - 1)
        return max(isqrt(weak * strong), weak + 1)


def _in_doubt(bounds: list[Trial]) -> Trial | None:
    """One that may lie on the other side of the goal."""
    for bound in bounds:
        lags = bound.margin > _LAG * min(each.margin for each in bounds)
        if not bound.is_final and bound.least_error(_SURE if lags else _LIKELY) <= 0:
            return bound
    return None
