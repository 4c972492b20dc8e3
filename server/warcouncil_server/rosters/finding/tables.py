"""Cutting rows into tables. Each runs from its headings to the next one's."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from warcouncil_protocol.errors import Refusal
from warcouncil_server.rosters.headings import (
    Header,
    captioned,
    labelled,
    later_header,
    roster_header,
)
from warcouncil_server.rosters.layout import Layout
from warcouncil_server.rosters.sheets import Row, unreadable

MAX_UNHEADED_COLUMNS = 2  # a name and one value; the order of more would be a guess


@dataclass
class Section:
    header: Header
    rows: list[Row] = field(default_factory=list)


@dataclass
class Outline:
    """The rows of one force."""

    top: list[Row] = field(default_factory=list)
    """Its own fields and its titles, above its tables."""
    tables: list[Section] = field(default_factory=list)
    title: str = ""
    place: str = ""


def outlines(layout: Layout, rows: Sequence[Row]) -> list[Outline]:
    """One for each time that the roster's headings come."""
    if not (main := roster_header(layout, rows)):
        return [_unheaded(layout, rows)]
    found, has_units = [last := Outline()], False
    for row, header in _with_headers(layout, rows, main):
        if not header:
            (last.tables[-1].rows if last.tables else last.top).append(row)
            continue
        if header.table is layout.roster:
            if has_units:
                found.append(last := Outline(_take_top(layout, last.tables[-1], row)))
            last.title, last.place = _title(layout, last.top, header), [*last.top, row][0].name
            has_units = True
        last.tables.append(Section(header))
    return [each for each in found if each.top or any(x.rows for x in each.tables)] or found[:1]


def _with_headers(
    layout: Layout, rows: Sequence[Row], main: Header
) -> Iterator[tuple[Row, Header | None]]:
    """Every row but the tables' own titles, with the header that it is, if it is one."""
    titles = [captioned(layout, row) for row in rows]
    headers = [
        main if row is main.row else later_header(layout, row, title, main)
        for row, title in zip(rows, [None, *titles], strict=False)
    ]
    is_above = True
    for row, header, title, below in zip(rows, headers, titles, [*headers[1:], None], strict=True):
        is_above = is_above and row is not main.row
        if header or not (below and below.table is title):
            yield row, None if is_above and labelled(layout, row) else header


def _take_top(layout: Layout, above: Section, below: Row) -> list[Row]:
    """Takes the next force's own fields and titles off the end of the table above it."""
    top, has_title = list[Row](), False
    while above.rows and not (top and labelled(layout, below) is layout.facts.naming):
        row = above.rows[-1]
        if not _is_label(layout, row):
            clings_above = not (row.after_gap or row.is_banner) and (has_title or below.after_gap)
            if clings_above or _has_values(row, above.header):
                break
            has_title = True
        top.append(below := above.rows.pop())
    return top[::-1]


def _title(layout: Layout, top: Sequence[Row], header: Header) -> str:
    """The force's name, or the nearest line of text, or a first heading that is no field."""
    for row in top:
        if labelled(layout, row) is layout.facts.naming and row.filled[1:]:
            return row.filled[1][1]
    for row in reversed(top):
        if not (_has_values(row, header) or _is_label(layout, row)):
            return row.filled[0][1]
    index, heading = header.row.filled[0]
    return "" if index in header.columns else heading


def _has_values(row: Row, header: Header) -> bool:
    """A title has none, though it may have a note in the margin."""
    return any(index in header.columns for index, _ in row.filled[1:])


def _is_label(layout: Layout, row: Row) -> bool:
    return bool(captioned(layout, row) or labelled(layout, row))


def _unheaded(layout: Layout, rows: Sequence[Row]) -> Outline:
    start = next((at for at, row in enumerate(rows) if not labelled(layout, row)), len(rows))
    width = max((row.filled[-1][0] + 1 for row in rows[start:]), default=1)
    titles = [column.title for column in layout.roster.columns[:width]]
    header = Header.of(layout.roster, Row(0, titles))
    if start < len(rows) and (width > MAX_UNHEADED_COLUMNS or header.missing):
        raise no_headings(layout)
    return Outline(list(rows[:start]), [Section(header, list(rows[start:]))])


def no_headings(layout: Layout, cause: str = "") -> Refusal:
    roster = layout.roster
    example = ", ".join(each.title for each in roster.columns if each.required or each.default)
    return unreadable(f"Found no row of headings, such as: {example}. {cause}".strip())
