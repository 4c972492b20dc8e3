"""What a whole column is in: scores or modifiers, shares or percentages, totals or each."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from warcouncil_protocol import rosters as means
from warcouncil_server.rosters.cells.figures import feet_in, number_in
from warcouncil_server.rosters.headings import is_for_all, says
from warcouncil_server.rosters.layout import Column, key

_ANY, _UNSIGNED, _SIGNED = ".*", r"(?![+−–-])[^%]*", r"[+−–-] ?\d+"
_MODIFIER = "mod|modifier|bonus"
_UNARMOURED = 19  # the sum of a descending AC and the ascending one
_LEAST_SCORE = 7
_GREATEST_MODIFIER = 5


@dataclass(frozen=True)
class Scale:
    why: str
    convert: Callable[[float, int | None], float] | None = None
    """From a number and its unit's count. Without it, `why` is only a warning."""
    is_guess: bool = False
    """Whether it rests on the numbers alone, and not on a heading or a sign."""
    cells: str = _UNSIGNED
    """A pattern for the cells that it is for."""


def scale_of(column: Column, heading: str, texts: Sequence[str], thousands: str) -> Scale | None:
    """None if its numbers are as the field wants them. Raises `ValueError` if they are mixed."""
    unsigned = (text for text in texts if re.fullmatch(_UNSIGNED, text))
    numbers = [n for text in unsigned if (n := number_in(text, column, thousands)) is not None]
    match column.meaning:
        case means.PerHead() if is_for_all(heading):
            return Scale("the total is shared among them", lambda n, heads: n / (heads or 1))
        case means.PerHead() if says(heading, "unit") and key(heading) not in column.keys:
            return Scale('taken for one of them. If it is for all, add "(total)" to its heading')
        case None if column.counts and (power := re.search("(?i)hundreds|thousands", heading)):
            size = 100 if power[0].lower() == "hundreds" else 1000
            return Scale(f"it is in {power[0]}", lambda n, _: n * size)
        case means.SomeOfThem() if _is_in_percent(heading):
            return Scale("they are percentages", lambda n, heads: n * (heads or 0) / 100)
        case means.Feet() if feet := feet_in(heading.lower()):
            return Scale("it is in feet", lambda n, _: n * feet)
        case means.ArmourClass(descending):
            return _of_armour(numbers, heading, descending=descending)
        case means.Percentage() if numbers:
            return _of_percentages(numbers, heading)
        case means.AbilityModifier() if numbers:
            return _of_modifiers(numbers, heading)
        case means.AbilityScore() if not says(heading, "score"):
            return _of_scores(numbers, heading, any(re.match(_SIGNED, text) for text in texts))
    return None


def _is_in_percent(heading: str) -> bool:
    return "%" in heading or says(heading, "percent")


def _of_armour(numbers: Sequence[float], heading: str, *, descending: bool) -> Scale | None:
    """No armour at all is 9 or 10, whichever way it counts."""
    taken, other = ("desc", "asc") if descending else ("asc", "desc")
    if says(heading, f"{other}(?:ending)?"):
        return Scale("it counts the other way", lambda n, _: _UNARMOURED - n, cells=_ANY)
    best = max(numbers, default=10)
    if says(heading, f"{taken}(?:ending)?") or (best <= 10 if descending else best >= 10):
        return None
    return Scale(f'these were taken as {taken}ending. If not, add "({other}ending)" to its heading')


def _of_percentages(numbers: Sequence[float], heading: str) -> Scale | None:
    if whole := re.search(r"(?:of|/) ?([1-9]\d*)", heading):
        return Scale("it is a percentage", lambda n, _: 100 * n / int(whole[1]))
    if 0 < max(numbers) <= 1:
        return Scale("these are shares of 1", lambda n, _: 100 * n, is_guess=True)
    if not _is_in_percent(heading) and (max(numbers) <= 20 or any(0 < n <= 1 for n in numbers)):
        return Scale("these were taken for percentages. For a part of a whole, write 12/20")
    return None


def _of_modifiers(numbers: Sequence[float], heading: str) -> Scale | None:
    is_guess = not says(heading, "score")
    if is_guess and max(numbers) <= _GREATEST_MODIFIER:
        return None
    is_low = says(heading, _MODIFIER) or min(numbers) < 3 or max(numbers) < _LEAST_SCORE
    if is_guess and is_low and max(numbers) < 10:
        return Scale("these were taken for modifiers, though they could be scores")
    if is_guess and min(numbers) < 3:
        raise ValueError("has both scores and modifiers. Write each modifier with its sign")
    why = "these are scores, and a modifier is wanted"
    return Scale(why, lambda n, _: (n - 10) // 2, is_guess=is_guess)


def _of_scores(numbers: Sequence[float], heading: str, is_signed: bool) -> Scale | None:
    is_said = says(heading, _MODIFIER)
    has_scores = max(numbers, default=0) > _GREATEST_MODIFIER and not is_said
    if not is_signed and (has_scores or not numbers):
        return None
    return Scale(
        "these are modifiers, and a score is wanted",
        lambda n, _: 10 + 2 * n,
        is_guess=not (is_signed or is_said),
        cells=_SIGNED if has_scores else _ANY,
    )
