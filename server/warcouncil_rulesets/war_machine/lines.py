"""Who fights whom, when a side has several armies."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from operator import itemgetter

from msgspec.structs import replace

from warcouncil_rules import SIDES, Dice, Side, enemy

from .modifiers import Body, RatingSheet
from .play import Lines, Play

SPLITS = ("even", "proportional", "massed")

Wishes = Mapping[Side, Sequence[int]]
"""For each body, the place in the enemy's line of the one that it would fight."""


def lines(play: Play) -> Lines:
    """Each side's bodies, with its largest army in parts if it has split."""
    play.lines = play.lines or _drawn_up(play)
    return play.lines


def _drawn_up(play: Play) -> Lines:
    whole = {side: play.in_the_field(side) for side in SIDES}
    if not (play.split and (side := splitter(play, whole))):
        return whole
    largest = _largest(whole[side])
    sizes = parts(play, whole, side, play.split)
    divided = [replace(largest, troops=size, part=part) for part, size in enumerate(sizes, 1)]
    place = whole[side].index(largest)
    return whole | {side: [*whole[side][:place], *divided, *whole[side][place + 1 :]]}


def splitter(play: Play, whole: Lines) -> Side | None:
    """The side with fewer armies, if its largest is large enough to divide."""
    side: Side = "a" if len(whole["a"]) < len(whole["b"]) else "b"
    return side if whole[side] and _part_count(play, whole, side) > 1 else None


def parts(play: Play, whole: Lines, side: Side, split: str) -> list[int]:
    count, least = _part_count(play, whole, side), play.tables.combat.least_part
    troops = _largest(whole[side]).troops
    if split == "massed":
        return [troops - least * (count - 1), *[least] * (count - 1)]
    foes = sorted((foe.troops for foe in whole[enemy(side)]), reverse=True)
    weights = foes[:count] if split == "proportional" else [1] * count
    sizes: list[int] = []
    while weights:  # smallest first, so that what it needs to reach the least comes off the rest
        sizes.insert(0, max(least, (troops - sum(sizes)) * weights[-1] // sum(weights)))
        weights.pop()
    return sizes


def _largest(bodies: Sequence[Body]) -> Body:
    return max(bodies, key=lambda body: body.troops)


def _part_count(play: Play, whole: Lines, side: Side) -> int:
    wanted = len(whole[enemy(side)]) - len(whole[side]) + 1
    return min(wanted, _largest(whole[side]).troops // play.tables.combat.least_part)


def best_opponents(play: Play, line: Lines) -> Wishes:
    return _best_opponents(play.sheet, tuple(line["a"]), tuple(line["b"]))


@lru_cache(maxsize=8)  # every sample of the odds begins with the same lines
def _best_opponents(sheet: RatingSheet, ours: Sequence[Body], theirs: Sequence[Body]) -> Wishes:
    leads = [[sheet.lead(a, b, sheet.ground) for b in theirs] for a in ours]
    return {
        "a": [row.index(max(row)) for row in leads],
        "b": [column.index(min(column)) for column in zip(*leads, strict=True)],
    }


def pair_off(play: Play, line: Lines, wishes: Wishes, dice: Dice) -> tuple[tuple[int, int], ...]:
    """Wishes are granted in falling BR."""
    free = {side: _by_falling_br(play, line[side]) for side in SIDES}

    def pair(side: Side, place: int) -> tuple[int, int]:
        foes, foe = free[enemy(side)], wishes[side][place]
        foe = foe if foe in foes else next(iter(foes))
        return (place, foe) if side == "a" else (foe, place)

    ranks: dict[int, list[tuple[Side, int]]] = {}
    for side in SIDES:
        for place, br in free[side].items():
            ranks.setdefault(br, []).append((side, place))
    pairs: list[tuple[int, int]] = []
    for _, rank in sorted(ranks.items(), reverse=True):
        while free["a"] and free["b"] and (tied := [x for x in rank if x[1] in free[x[0]]]):
            wanted = [pair(*each) for each in tied]
            lot = _draw_lots(play, line, tied, len(pairs), dice) if len(set(wanted)) > 1 else 0
            a, b = wanted[lot]
            del free["a"][a], free["b"][b]
            pairs.append((a, b))
    return tuple(pairs)


def _by_falling_br(play: Play, bodies: Sequence[Body]) -> dict[int, int]:
    """The BR at each place in the line."""
    ratings = [play.sheet.br(body.standing) for body in bodies]
    return dict(sorted(enumerate(ratings), key=itemgetter(1), reverse=True))


def _draw_lots(
    play: Play, line: Lines, tied: Sequence[tuple[Side, int]], paired: int, dice: Dice
) -> int:
    if not play.log:
        return dice.roll(len(tied), "lot") - 1
    names = [play.sheet.name(line[side][place]) for side, place in tied]
    faces = ", ".join(f"{face} is {name}" for face, name in enumerate(names, 1))
    lot = dice.roll(len(tied), f"who chooses first ({faces})", key=f"lot {paired}") - 1
    play.log.say("roll", f"The lot falls to {names[lot]}.", tied[lot][0])
    return lot
