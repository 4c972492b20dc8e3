"""Odds for pools that are too large to solve."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from . import rules
from .positions import Ending, Position, after_ties, both_roll
from .rules import Fate

BATTLES = 4000
_FULL_SAMPLE_LOSS_CHANCE = 0.25  # milder tables make longer battles, so fewer are sampled


def sample_size(die: int, totals: range) -> int:
    loss_chance = fmean(rules.chances(die, target)[Fate.LOST] for target in totals)
    return round(BATTLES * min(loss_chance / _FULL_SAMPLE_LOSS_CHANCE, 1))


def sample(positions: Sequence[Position], die: int, totals: range) -> list[Ending]:
    """Seeded, so that the same question gets the same answer."""
    return mean_endings(positions, die, totals, Random(0), sample_size(die, totals))


def mean_endings(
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
            rolled = {x: both_roll(*pools[x], positions[x].fixed_width) for x in live}
            target, most = random.choice(totals), max(map(max, rolled.values()))
            a_all, b_all = roll(most, target), roll(most, target)
            for index, (a_dice, b_dice) in rolled.items():
                (a, b), a_fates, b_fates = pools[index], a_all[:a_dice], b_all[:b_dice]
                a, b = a - a_fates.count(Fate.LOST), b - b_fates.count(Fate.LOST)
                pools[index] = after_ties(a, b, Fate.TIE in a_fates, Fate.TIE in b_fates)
        return [Ending.at(*pair) for pair in pools]

    battles = [play() for _ in range(times)]
    return [Ending(*map(fmean, zip(*x, strict=True))) for x in zip(*battles, strict=True)]
