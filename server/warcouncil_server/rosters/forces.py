"""The forces that a file offers, on several sheets or on one, and the one that is to be read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from warcouncil_protocol.base import choose
from warcouncil_protocol.errors import Refusal, invalid, printable
from warcouncil_server.rosters.arrangements import MAX_PARTS, Division, divide, upright
from warcouncil_server.rosters.headers import roster_header
from warcouncil_server.rosters.layout import Layout
from warcouncil_server.rosters.sheets import Sheet, quote, unreadable

TOGETHER = "All together"


@dataclass(frozen=True)
class Chosen:
    sheet: Sheet
    title: str | None
    """Of one force among several."""
    notices: list[str]
    choices: list[str]
    """This one, then the others that list units."""


def choice(wanted: str, names: Iterable[str]) -> str:
    try:
        return choose(wanted, names, "sheet")
    except ValueError as error:
        raise invalid("sheet", str(error)) from None


def pick(layout: Layout, sheets: Sequence[Sheet], wanted: str | None) -> Chosen:
    """Unless another is wanted, the first force on the first visible sheet that lists units."""
    filled = {each.name: upright(layout, each) for each in sheets if each.rows or each.refusal}
    if not filled:
        raise unreadable("The sheet is empty.")
    merits = {name: _merit(layout, sheet) for name, sheet in filled.items()}
    name = max(merits, key=merits.__getitem__)
    part = None
    if wanted and filled.keys() != {""}:
        within = (each for each in filled if wanted.startswith(f"{each}: "))
        if holder := None if wanted in filled else next(within, None):
            name, part = holder, wanted.removeprefix(f"{holder}: ")
        else:
            try:
                name = choice(wanted, filled)
            except Refusal:
                if not divide(layout, filled[name]):
                    raise
                part = wanted
    elif wanted:
        part = wanted
    if refusal := filled[name].refusal:
        raise refusal
    others = [each for each in filled.values() if each.name != name]
    rivals = [each.name for each in others if merits[each.name][0]]
    notices = [
        f"Read the sheet {quote(name)}, and not {quote(each.name)}{_why(layout, each, rivals)}."
        for each in others
    ]
    if filled[name].is_hidden:
        notices.append(f"The sheet {quote(name)} is hidden.")
    chosen = _one_force(layout, filled[name], part)
    own = [f"{name}: {each}" if name else each for each in chosen.choices] or [name] * bool(name)
    notices += [*filled[name].notices, *chosen.notices]
    return replace(chosen, notices=notices, choices=[*own, *rivals])


def _merit(layout: Layout, sheet: Sheet) -> tuple[bool, ...]:
    header = roster_header(layout, sheet.rows)
    is_broad = bool(header and header.breadth > 1)
    is_whole = bool(header and not header.missing)
    is_near = bool(
        header and header.heads_numbers and set(header.missing) <= {layout.roster.naming}
    )
    lists_units = is_whole or is_near
    is_sure = lists_units and (is_broad or is_near)
    return (
        lists_units,
        is_sure and not sheet.is_hidden,
        is_sure,
        not sheet.is_hidden,
        is_broad,
        bool(sheet.refusal),
    )


def _why(layout: Layout, sheet: Sheet, rivals: Sequence[str]) -> str:
    if sheet.is_hidden or sheet.refusal:
        return ", which is hidden" if sheet.is_hidden else ", which is too large"
    return f", which also lists {layout.roster.title.lower()}" if sheet.name in rivals else ""


def _one_force(layout: Layout, sheet: Sheet, wanted: str | None) -> Chosen:
    division = divide(layout, sheet)
    if not division:
        return Chosen(sheet, None, [], [])
    together = division.together and replace(sheet, rows=division.together)
    if together and not division.are_forces and not 0 < len(division.parts) <= MAX_PARTS:
        return Chosen(together, None, [], [])
    if len(division.parts) > MAX_PARTS:
        raise unreadable(f"A sheet can hold {MAX_PARTS} forces. Copy one into a new file.")
    parts = dict(zip(_labels(division), division.parts, strict=True))
    names = [*parts, *[TOGETHER] * bool(together)]
    name = choice(wanted, names) if wanted else names[0 if division.are_forces else -1]
    choices = [name, *(each for each in names if each != name)]
    listing = ", ".join(f"{quote(x)} (from {part.place})" for x, part in parts.items() if x != name)
    if together and name == TOGETHER:
        notice = f"Read these as one force: {listing}. Each can be chosen as a sheet is."
        return Chosen(together, None, [notice], choices)
    notice = (
        f"There are {len(parts)} forces here. Read {quote(name)}, and not {listing}. "
        f"Another{f', or {quote(TOGETHER)},' if together else ''} can be chosen as a sheet is."
    )
    title = name if parts[name].title else None
    return Chosen(replace(sheet, rows=parts[name].rows), title, [notice], choices)


def _labels(division: Division) -> list[str]:
    titles = [printable(part.title, 50) for part in division.parts]
    return [
        title if title and [*titles, TOGETHER].count(title) == 1 else f"{title or 'Force'} {number}"
        for number, title in enumerate(titles, 1)
    ]
