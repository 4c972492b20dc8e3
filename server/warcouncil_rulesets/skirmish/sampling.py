"""Sampling in blocks of battles that share out the luck evenly (Latin hypercube sampling).

In a block of twenty battles, the Pikemen's first check against a rout shows each face of the d20
once, in a random order. So does every other roll, and every draw of the autopilot. Each battle on
its own still has fair dice, and a chance settles in about half as many battles.
"""

from collections import Counter
from math import sqrt
from random import Random

from warcouncil_rules import SIDES, Side
from warcouncil_rules.odds import SampleDice, Victory

BLOCK = 20
_PRIOR_BLOCKS = 8
"""As if so many had shown no gain, so that a few blocks that agree by chance prove nothing."""
_MOST_VARIANCE = BLOCK / (BLOCK - 1)
"""Blocks never vary more than this, against independent battles (Owen's bound)."""


class _Luck(Random):
    """Has a deck for each occasion, which deals every part of 0 to 1 once in a block."""

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self._uniform = super().random
        self.decks: dict[tuple[str, int], list[int]] = {}
        self.dealt: dict[str, int] = {}
        """In this battle, by purpose."""

    def random(self, purpose: str = "autopilot") -> float:
        self.dealt[purpose] = turn = self.dealt.get(purpose, 0) + 1
        if not (deck := self.decks.get((purpose, turn))):
            deck = self.decks[purpose, turn] = list(range(BLOCK))
        place = self._uniform() * len(deck)
        return (deck.pop(int(place)) + place % 1) / BLOCK

    def getrandbits(self, k: int, /) -> int:
        """Naming it here keeps `choice` to it, and off the decks."""
        return super().getrandbits(k)


class _DealtDice(SampleDice):
    def __init__(self, luck: _Luck) -> None:
        super().__init__(luck)
        self._deal = luck.random

    def roll(self, sides: int, purpose: str, *, key: str | None = None) -> int:
        return int(self._deal(key or purpose) * sides) + 1


class BlockSample:
    """Play each battle with `dice` and `random`, and `record` its winner."""

    def __init__(self, seed: int = 0) -> None:
        self.random = _Luck(seed)
        self.dice = _DealtDice(self.random)
        self.battles = 0
        self._wins = Counter[Side | None]()
        self._in_block = Counter[Side | None]()
        self._squares = Counter[Side | None]()
        """Of the wins in each finished block, summed."""

    def record(self, winner: Side | None) -> None:
        self.battles += 1
        self._wins[winner] += 1
        self._in_block[winner] += 1
        self.random.dealt.clear()
        if self.battles % BLOCK == 0:
            self._squares.update({each: wins**2 for each, wins in self._in_block.items()})
            self._in_block.clear()
            self.random.decks.clear()

    @property
    def victory(self) -> Victory:
        a, b, nobody = (self._wins[each] / self.battles for each in (*SIDES, None))
        return {"a": a, "b": b, "none": nobody}

    @property
    def margin(self) -> float:
        """How far the widest 95% interval reaches from its figure in `victory`."""
        return max(map(self._margin_of, (*SIDES, None)))

    def _margin_of(self, winner: Side | None) -> float:
        """Agresti and Coull's interval, for as many independent battles as these are worth."""
        worth = self.battles / self._variance_left(winner)
        chance = self._wins[winner] / self.battles
        centre = (chance * worth + 2) / (worth + 4)
        return abs(centre - chance) + 1.96 * sqrt(centre * (1 - centre) / (worth + 4))

    def _variance_left(self, winner: Side | None) -> float:
        """How much the blocks differ, as a share of how much independent battles would."""
        blocks, wins = self.battles // BLOCK, self._wins[winner] - self._in_block[winner]
        if not 0 < wins < blocks * BLOCK:
            return 1
        scatter = self._squares[winner] - wins**2 / blocks
        expected = wins / blocks * (1 - wins / (blocks * BLOCK))
        seen = (scatter / expected + _PRIOR_BLOCKS) / (blocks - 1 + _PRIOR_BLOCKS)
        return min(seen, _MOST_VARIANCE)
