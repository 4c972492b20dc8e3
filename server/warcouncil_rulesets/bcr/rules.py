"""The rules of a round, in numbers alone. Play, the odds and the autopilot all go by these."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import IntEnum, StrEnum
from functools import cache
from math import ceil

from warcouncil_rules import SIDES, Side, enemy

from .models import BcrOptions
from .tables import BcrTables


class Manoeuvre(StrEnum):
    RALLY = "rally"
    CAPTURE = "capture"
    HOLD = "hold"
    ESCAPE = "escape"
    SKIRMISH = "skirmish"
    DECLINE = "decline"


class Fate(IntEnum):
    LOST = 0
    TIE = 1
    SAFE = 2


Moves = Mapping[Side, Manoeuvre]

_OWN_GAIN = {Manoeuvre.RALLY: 1, Manoeuvre.ESCAPE: -1}


def conditions(options: BcrOptions) -> dict[str, int]:
    """What each of the battlefield's would add to the target die. Only the worst does."""
    table = options.tables.conditions
    return {each: getattr(table, each.replace(" ", "_")) for each in options.battlefield}


def targets(options: BcrOptions) -> range:
    """One for each face of the target die."""
    lowest = 1 + max(conditions(options).values(), default=0)
    return range(lowest, lowest + options.tables.target_die)


def target_for(total: int, move: Manoeuvre | None, tables: BcrTables) -> int:
    return min(total, tables.hold) if move is Manoeuvre.HOLD else total


def fate(face: int, target: int) -> Fate:
    return Fate.LOST if face < target else Fate.TIE if face == target else Fate.SAFE


@cache
def chances(unit_die: int, target: int) -> dict[Fate, float]:
    faces = Counter(fate(face, target) for face in range(1, unit_die + 1))
    return {each: faces[each] / unit_die for each in Fate}


def fixed_width(options: BcrOptions, *starting_pools: int) -> int | None:
    return min(starting_pools) if options.width == "starting pools" else None


def width(fixed: int | None, a: int, b: int) -> int:
    """The most dice that a side rolls in a round."""
    return fixed or min(a, b)


def set_aside(size: int, move: Manoeuvre | None, tables: BcrTables) -> int:
    skirmishing = move is Manoeuvre.SKIRMISH and size >= tables.skirmish.least
    return ceil(size * tables.skirmish.percent / 100) if skirmishing else 0


def dice_rolled(size: int, most: int, aside: int = 0) -> int:
    return min(size - aside, most)


def shifts(moves: Moves) -> Iterator[tuple[Manoeuvre, Side, int]]:
    """Each move that changes a pool, in order of effect, with whose pool and by how many dice."""
    yield from ((move, side, _OWN_GAIN[move]) for side, move in moves.items() if move in _OWN_GAIN)
    yield from ((x, enemy(side), -1) for side, x in moves.items() if x is Manoeuvre.CAPTURE)


def net_shifts(moves: Moves) -> list[int]:
    """For side a, and for side b."""
    return [sum(gain for _, whose, gain in shifts(moves) if whose == side) for side in SIDES]
