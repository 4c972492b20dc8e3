"""Several forces on a sheet: side by side, stacked, by a Side column, or under captions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from warcouncil_protocol.base import spelling
from warcouncil_server.rosters.cells import says_total
from warcouncil_server.rosters.cells.words import is_kind_of_troops, is_side
from warcouncil_server.rosters.finding.captions import find_captions
from warcouncil_server.rosters.finding.columns import SIDE_HEADINGS, settled
from warcouncil_server.rosters.finding.tables import Outline, Section, outlines
from warcouncil_server.rosters.headings import Header, labelled, roster_header
from warcouncil_server.rosters.layout import Layout, key
from warcouncil_server.rosters.sheets import Row, Sheet

MAX_FORCES = 20
_MAY_BE_SIDES = {"army", "armyname", "owner", "kingdom", "nation", "realm"}


@dataclass(frozen=True)
class Forces:
    whole: Outline | None
    """All as one force. None if the parts have fields of their own, which would clash."""
    parts: Sequence[Outline] = ()
    are_rivals: bool = True
    """Or else they seem to be the groups of one force."""


def forces_on(layout: Layout, sheet: Sheet) -> Forces:
    bands = _side_by_side(layout, sheet.rows)
    first, *later = parts = [
        replace(outline, place=place or outline.place)
        for place, rows in bands.items()
        for outline in outlines(layout, rows)
    ]
    if any(row.filled[1:] and labelled(layout, row) for part in later for row in part.top):
        return Forces(None, parts)
    whole = Outline(
        [x for part in parts for x in part.top], [x for part in parts for x in part.tables]
    )
    if sides := _by_side_column(layout, sheet, whole):
        return Forces(whole, sides)
    if not later:
        return _by_captions(layout, sheet, first) or Forces(whole)
    if len(bands) > 1:
        return Forces(whole, parts, not all(is_kind_of_troops(part.title) for part in parts))
    if any(part.title or part.tables[0].header.row.after_gap for part in later):
        return Forces(whole, parts, any(x.title and not is_kind_of_troops(x.title) for x in later))
    return Forces(whole)  # the headings are only repeated, as on each page of a printout


def _side_by_side(layout: Layout, rows: Sequence[Row]) -> dict[str, Sequence[Row]]:
    """By their places, the bands of columns, if the same headings come again further right."""
    if not (header := roster_header(layout, rows)):
        return {"": rows}
    naming, places = layout.roster.naming, defaultdict(list)
    for index, column in header.columns.items():
        if not column.many:  # "Unit" beside "Name" is one table
            places[key(header.row.cells[index]) if column is naming else column].append(index)
    first, *again = next((each for each in places.values() if each[1:]), [0])
    lead = first - header.row.filled[0][0]
    bounds = [0, *(index - lead for index in again), max(len(row.cells) for row in rows)]
    bands: dict[str, Sequence[Row]] = {}
    for left, right in islice(pairwise(bounds), MAX_FORCES + 1):
        within = range(left, right).__contains__
        own = Header.of(layout.roster, header.row.only(within))
        is_alike = (own.index_of(naming) is None) == (header.index_of(naming) is None)
        if not (again and own.row.filled[1:] and is_alike):
            return {"": rows}
        cut = (row.only(within) for row in rows)
        bands[header.row.across(own.row.filled[0][0])] = [row for row in cut if row.filled]
    return bands


def _by_side_column(layout: Layout, sheet: Sheet, whole: Outline) -> list[Outline]:
    """A side that is given once stands for the empty cells below it."""
    sides: dict[str, Outline] = {}
    for table in (each for each in whole.tables if each.header.table is layout.roster):
        if (index := _side_column(table, sheet)) is None:
            return []
        side, own = "", dict[str, Section]()
        for row in table.rows:
            side = side if says_total(row.cell(index)) else spelling(row.cell(index)) or side
            rest = row.only(index.__ne__)
            if rest.filled and not says_total(row.cell(index) or row.filled[0][1]):
                own.setdefault(side, Section(table.header)).rows.append(rest)
            sides.setdefault(side, Outline(whole.top, [], row.cell(index), row.name))
        for side, section in own.items():
            sides[side].tables.append(section)
    others = [each for each in whole.tables if each.header.table is not layout.roster]
    parts = [replace(x, tables=[*x.tables, *others]) for x in sides.values() if x.tables]
    return parts if parts[1:] else []


def _side_column(table: Section, sheet: Sheet) -> int | None:
    """One headed "Kingdom" or the like counts only if it puts some rows together."""
    header = settled(table, sheet)
    for index, heading in header.row.filled if header else ():
        distinct = len({spelling(row.cell(index)) for row in table.rows})
        may_be = key(heading) in _MAY_BE_SIDES and 1 < distinct < len(table.rows)
        if header and index not in header.columns and (may_be or key(heading) in SIDE_HEADINGS):
            return index
    return None


def _by_captions(layout: Layout, sheet: Sheet, outline: Outline) -> Forces | None:
    table = next(each for each in outline.tables if each.header.table is layout.roster)
    if table.header.is_assumed or not (header := settled(table, sheet)):
        return None
    captions = find_captions(header, table.rows)
    starts = [at for at, row in enumerate(table.rows) if captions.get(row.number)]
    parts = []
    for start, end in pairwise([-1, *starts, len(table.rows)]):
        if rows := table.rows[start + 1 : end]:
            first = table.rows[max(start, 0)]
            title = first.filled[0][1].strip("-=*#[]: ") if start >= 0 else outline.title
            tables = [Section(x.header, rows) if x is table else x for x in outline.tables]
            parts.append(Outline(outline.top, tables, title, first.name))
    has_own = starts[:1] == [0]  # whether the first group has a caption, and not the sheet's title
    titles = [part.title for part in parts[0 if has_own else 1 :]]
    if not parts[1:] or all(map(is_kind_of_troops, titles)):
        return None
    are_rivals = any(map(is_side, titles)) or bool(outline.title and not has_own)
    return Forces(replace(outline, title=""), parts, are_rivals)
