"""Reading lists as a stat block prints them, such as its line of special abilities."""

import re
from functools import lru_cache

from .names import AFFLICTS, KNOWN_ABILITIES


def _letters(name: str) -> str:
    """A book's dashes, quotes and spaces are not a keyboard's."""
    return re.sub(r"[\W_]+", "", name).casefold()


_SPELLINGS = {_letters(name): name for name in KNOWN_ABILITIES}
_SPELLINGS[_letters("mobility advantage")] = "mobility"
_ENTRY = re.compile(r"(?:\([^()]*\)|[^,])+")
_IMMUNE = "immune to "
_AND = re.compile(r"(?:^|\s)and\s", re.IGNORECASE)


def entries(given: object) -> object:
    """A stat block prints a list on one line, and a spreadsheet has it in one cell."""
    lines = [given] if isinstance(given, str) else given
    if not isinstance(lines, list | tuple) or not all(isinstance(x, str) for x in lines):
        return given
    found: list[str] = []
    for line in lines:
        for clause in line.split(";"):
            parts = [part for each in _ENTRY.findall(clause) if (part := each.strip())]
            is_one_list = ";" in line and parts and parts[0].lower().startswith(_IMMUNE)
            found += _immunities(parts) if is_one_list else parts
    return _with_immunities_apart(found)


def respelt(ability: str) -> str:
    return _SPELLINGS.get(_letters(ability), ability)


@lru_cache(maxsize=4096)  # every profile asks about each of its army's abilities
def book_name(ability: str) -> str | None:
    """That of "favored enemy (orc)" leaves out the brackets."""
    name = respelt(ability.partition("(")[0].strip())
    return name if name in KNOWN_ABILITIES else None


def _with_immunities_apart(parts: list[str]) -> list[str]:
    """In "immune to bleed, fear, and poison", the last two are no abilities."""
    found: list[str] = []
    start = None
    for part in parts:
        if part.lower().startswith(_IMMUNE):
            start = len(found)
        elif (name := book_name(part)) and name not in AFFLICTS:
            start = None
        found.append(part)
        if start is not None and _AND.search(part):
            found[start:], start = _immunities(found[start:]), None
    return found


def _immunities(parts: list[str]) -> list[str]:
    harms = (each.strip().lower() for part in parts for each in _AND.split(part))
    return [_IMMUNE + each.removeprefix(_IMMUNE) for each in harms if each]
