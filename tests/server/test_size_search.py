from collections import Counter
from random import Random

import pytest

from warcouncil_rules import Verdict
from warcouncil_rules.odds import Estimate, estimates_from
from warcouncil_server.rules.size_search import SizeSearch, Trial


def estimate(chance, margin=0):
    return Estimate({"a": chance, "b": 1 - chance, "none": 0}, margin)


def nearest(start, estimates_of, allowed=range(1, 1000)):
    """The size at which side a wins half the time."""
    trials = {}

    def trial_of(size):
        if size in allowed:
            trials[size] = Trial(iter(estimates_of(size)), lambda each: each.victory["a"] - 0.5)
        return trials.get(size)

    search = SizeSearch(start, trial_of)
    while search.advance():
        pass
    return min(trials, key=lambda size: trials[size].error)


@pytest.mark.parametrize("start", [1, 49, 50, 51, 999])
def test_exact_chances_give_the_very_nearest_size(start):
    assert nearest(start, lambda size: [estimate(size / (size + 50.2))]) == 50


@pytest.mark.parametrize(("allowed", "size"), [(range(1, 31), 30), (range(70, 200), 70)])
def test_it_stops_at_the_last_size_that_the_rules_allow(allowed, size):
    start = allowed[len(allowed) // 2]
    assert nearest(start, lambda size: [estimate(size / (size + 50))], allowed) == size


def test_a_size_that_was_lucky_at_first_does_not_hide_those_beyond_it():
    def estimates_of(size):
        first = [estimate(0.9, 0.4)] if size == 40 else []
        return [*first, estimate(min(size / 120, 1), 0.01)]

    assert nearest(20, estimates_of) in (59, 60, 61)


def test_a_size_far_from_the_goal_is_hardly_played():
    played, random = Counter(), Random(0)

    def verdicts(size):
        while True:
            played[size] += 1
            yield Verdict("a" if random.random() < 1 / (1 + (60 / size) ** 16) else "b", "")

    assert nearest(20, lambda size: estimates_from(verdicts(size))) == 60
    assert played[20] + played[40] + played[80] < 0.05 * played.total()
