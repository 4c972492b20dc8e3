"""Which sheet is read, and which force on it. A user may want either, or "Sheet: Force"."""

from collections.abc import Sequence
from dataclasses import replace

from warcouncil_protocol.errors import Refusal, printable
from warcouncil_server.rosters.finding.forces import MAX_FORCES, Forces, forces_on
from warcouncil_server.rosters.finding.tables import Outline
from warcouncil_server.rosters.headings import roster_header
from warcouncil_server.rosters.layout import Layout
from warcouncil_server.rosters.sheets import Sheet, choice, quote, unreadable

TOGETHER = "All together"


def choose_sheet(
    layout: Layout, sheets: Sequence[Sheet], wanted: str | None, notices: list[str]
) -> tuple[Sheet, str | None, list[str]]:
    """With the force that is wanted on it, and the other sheets that list units."""
    if not (named := {each.name: each for each in sheets}):
        raise unreadable("The sheet is empty.")
    merits = {name: _merit(layout, each) for name, each in named.items()}
    name = max(merits, key=merits.__getitem__)
    if wanted and name:
        name, wanted = _sheet_and_force(layout, named, name, wanted)
    if refusal := named[name].refusal:
        raise refusal
    others = [each for each in named if each != name]
    rivals = [each for each in others if merits[each][0]]
    for other in others:
        why = f", which also lists {layout.roster.title.lower()}" if other in rivals else ""
        why = ", which is too large" if named[other].refusal else why
        why = ", which is hidden" if named[other].is_hidden else why
        notices.append(f"Read the sheet {quote(name)}, and not {quote(other)}{why}.")
    if named[name].is_hidden:
        notices.append(f"The sheet {quote(name)} is hidden.")
    return named[name], wanted, rivals


def _sheet_and_force(
    layout: Layout, sheets: dict[str, Sheet], best: str, wanted: str
) -> tuple[str, str | None]:
    name, _, force = (wanted, "", "") if wanted in sheets else wanted.partition(": ")
    try:
        return choice(name, sheets), force
    except Refusal:
        if sheets[best].refusal or not forces_on(layout, sheets[best]).parts:
            raise
        return best, wanted


def _merit(layout: Layout, sheet: Sheet) -> tuple[bool, ...]:
    """Best is one that lists units, under more than a heading for names, and is visible."""
    is_visible = not sheet.is_hidden
    if not (header := roster_header(layout, sheet.rows)):
        return False, False, False, is_visible, False, bool(sheet.refusal)
    has_figures = header.heads_numbers and set(header.missing) <= {layout.roster.naming}
    lists_units = has_figures or not header.missing
    is_sure = has_figures or (lists_units and header.breadth > 1)
    return lists_units, is_sure and is_visible, is_sure, is_visible, header.breadth > 1, False


def choose_force(
    forces: Forces, wanted: str | None, notices: list[str]
) -> tuple[Outline, list[str]]:
    """With its name and those of the others, if there is a choice."""
    is_many = len(forces.parts) > MAX_FORCES
    if forces.whole and (not forces.parts or (is_many and not forces.are_rivals)):
        return forces.whole, []
    if is_many:
        raise unreadable(f"A sheet can hold {MAX_FORCES} forces. Copy one into a new file.")
    parts = dict(zip(_names(forces.parts), forces.parts, strict=True))
    names = [*parts, TOGETHER] if forces.whole else [*parts]
    name = choice(wanted, names) if wanted else names[0 if forces.are_rivals else -1]
    names.sort(key=name.__ne__)
    others = ", ".join(f"{quote(x)} (from {part.place})" for x, part in parts.items() if x != name)
    if forces.whole and name == TOGETHER:
        notices.append(f"Read these as one force: {others}. Each can be chosen as a sheet is.")
        return forces.whole, names
    notices.append(
        f"There are {len(parts)} forces here. Read {quote(name)}, and not {others}. "
        f"Another{f', or {quote(TOGETHER)},' if forces.whole else ''} can be chosen as a sheet is."
    )
    return replace(parts[name], title=parts[name].title and name), names


def _names(parts: Sequence[Outline]) -> list[str]:
    titles = [printable(part.title, 50) for part in parts]
    return [
        title if title and [*titles, TOGETHER].count(title) == 1 else f"{title or 'Force'} {number}"
        for number, title in enumerate(titles, 1)
    ]
