"""What people put around a unit's name: bullets, numbering, markup and counts."""

import re
from collections.abc import Sequence
from itertools import pairwise

from warcouncil_server.creatures.figures import counted
from warcouncil_server.creatures.lines import without_markup

_BULLET = re.compile(
    r"^(?:[-–—*+>] +|[•◦▪‣·●○■▶►→] *|\d{1,3}[.)] +|[-–](?=[A-Z]))(?:\[[ x]\] )?(?=\S)"
)
_MARKUP = re.compile(r"(\*\*|__).+\1|^([*_`]).+\2$|\[.+\]\(.*\)|\[\[.+\]\]")


def is_running(numbers: Sequence[int]) -> bool:
    """Whether they number rows: 1, 2, 3, perhaps with some gone, or afresh for each group."""
    steps = [after - before for before, after in pairwise(numbers)]
    if steps and all(step == 1 for step in steps):
        return numbers[0] == 1 or len(numbers) > 2
    restarts = all(step == 1 or each == 1 for step, each in zip(steps, numbers[1:], strict=True))
    rises = all(0 < step <= 3 for step in steps)
    return len(numbers) > 3 and list(numbers[:2]) == [1, 2] and (restarts or rises)


def undecorated(names: Sequence[str]) -> list[str]:
    """Without bullets, markup, or the numbers of a numbered list."""
    plain = [_plain(name) if len(name) <= 300 else name for name in names]
    numbered = [re.fullmatch(r"(\d{1,3}) (?![x×] )(\D.*)", name) for name in plain]
    if len(names) > 2 and all(numbered) and is_running([int(x[1]) for x in numbered if x]):
        return [each[2] for each in numbered if each]
    return plain


def _plain(name: str) -> str:
    name = _BULLET.sub("", name)
    return without_markup(name) if name.count("[") < 5 and _MARKUP.search(name) else name


def count_in(name: str, *, marked_only: bool = False) -> tuple[str, int | None]:
    """The name and its count. In "3x Archers" that is marked, and in "300 Spartans" it is not."""
    bare, count = counted(name) if len(name) <= 300 else (name, None)
    if marked_only and not re.search("[xX×]", name.replace(bare, "")):
        return name, None
    return bare, count


def unescaped(name: str) -> str:
    """An apostrophe keeps a name whole, as in `'300 Spartans`."""
    rest = name[1:]
    is_needed = _plain(rest[:300]) != rest or count_in(rest)[1] or re.search("(?i)total|sum", rest)
    return rest if name.startswith("'") and is_needed else name
