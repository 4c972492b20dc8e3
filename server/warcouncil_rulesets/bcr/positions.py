"""A battle as bare counts of dice, which is all that its odds depend on."""

from itertools import product
from typing import NamedTuple

from warcouncil_rules import SIDES
from warcouncil_rules.odds import Victory

from . import rules
from .rules import Manoeuvre

ASSUMED = Manoeuvre.CAPTURE  # no pool then grows, so exact odds can be built up from small ones
DIGITS = 12  # past these lies rounding error, which could lift a certainty above 1
TIES = (True, False)
_SHIFTS_AFTER_TIES = {
    ties: rules.net_shifts({side: ASSUMED for side, tied in zip(SIDES, ties, strict=True) if tied})
    for ties in product(TIES, repeat=2)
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
        return {"a": round(a, DIGITS), "b": round(b, DIGITS), "none": round(nobody, DIGITS)}


def after_ties(a: int, b: int, a_tied: bool, b_tied: bool) -> tuple[int, int]:
    """`a` and `b` are what the losses left. If those ended the battle, the moves lapse."""
    a_gain, b_gain = _SHIFTS_AFTER_TIES[a_tied, b_tied]
    return (a + a_gain, b + b_gain) if a and b else (a, b)


def both_roll(a: int, b: int, fixed: int | None) -> tuple[int, int]:
    most = rules.width(fixed, a, b)
    return rules.dice_rolled(a, most), rules.dice_rolled(b, most)
