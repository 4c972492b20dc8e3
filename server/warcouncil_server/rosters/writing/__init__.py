"""Laying a force out in rows: its own fields, then its roster, then its other lists."""

import csv
import io
from collections.abc import Iterator, Sequence
from enum import Enum

from warcouncil_protocol.rosters import RosterFormat, RosterTable
from warcouncil_protocol.scenario import Force
from warcouncil_server.rosters.cells import guard
from warcouncil_server.rosters.cells.words import marked
from warcouncil_server.rosters.layout import Column, Layout, Table

Value = str | int | float | None
Entry = dict[Column, object]


def save(layout: Layout, force: Force | None, file_format: RosterFormat) -> bytes:
    """Every field, so that a person sees what there is to fill in."""
    facts = [_fact(force, column) for column in layout.facts.columns]
    rows, headings = [*facts], []
    for table in (layout.roster, *layout.others):
        headings.append(len(rows) + 2)
        rows += [[], [table.title], *_rows(table.written, list(_entries(layout, table, force)))]
    if file_format == "xlsx":
        from warcouncil_server.rosters.writing import xlsx  # slow to load

        return xlsx.write(rows, headings)
    text = io.StringIO()
    guarded = ([guard(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    csv.writer(text, delimiter="," if file_format == "csv" else "\t").writerows(guarded)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel assumes a local code page


def preview(layout: Layout, force: Force) -> list[RosterTable]:
    """Only what differs from the defaults."""
    facts = [
        [column.title, ", ".join(map(str, _cells(value)))]
        for column in layout.facts.columns
        if (value := _get(force, column)) not in (None, column.default)
    ]
    tables = [RosterTable(title=layout.facts.title, headings=[], rows=facts)]
    for table in (layout.roster, *layout.others):
        if entries := list(_entries(layout, table, force)):
            telling = [
                column
                for column in table.written
                if any(entry[column] not in (None, column.default) for entry in entries)
            ]
            headings, *rows = (
                ["" if cell is None else str(cell) for cell in row]
                for row in _rows(telling, entries)
            )
            tables.append(RosterTable(title=table.title, headings=headings, rows=rows))
    return tables


def _fact(force: Force | None, column: Column) -> list[Value]:
    cells = _cells(_get(force, column))
    return [column.title, *(marked(x) if column.many and isinstance(x, str) else x for x in cells)]


def _entries(layout: Layout, table: Table, force: Force | None) -> Iterator[Entry]:
    for holder in getattr(force, layout.roster.field, ()) if table.owner else [force]:
        whose = {table.owner: _get(holder, layout.roster.columns[0])} if table.owner else {}
        for model in getattr(holder, table.field, ()):
            yield whose | {column: _get(model, column) for column in table.columns}


def _rows(columns: Sequence[Column], entries: Sequence[Entry]) -> list[list[Value]]:
    """The headings come first. A list takes as many columns as its longest entry needs."""
    widths = {each: max([1, *(len(_cells(entry[each])) for entry in entries)]) for each in columns}
    rows = [
        [cell for each, n in widths.items() for cell in (_cells(entry[each]) + [None] * n)[:n]]
        for entry in entries
    ]
    return [[each.title for each in columns for _ in range(widths[each])], *rows]


def _get(holder: object, column: Column) -> object:
    for name in column.path:
        holder = getattr(holder, name, None)
    return holder


def _cells(value: object) -> list[Value]:
    match value:
        case tuple():
            return [cell for each in value for cell in _cells(each)]
        case bool():
            return ["yes" if value else "no"]
        case Enum() if isinstance(value, int):
            return [value.name.replace("_", " ").capitalize()]
        case float():
            return [int(value) if value.is_integer() else value]
        case int():
            return [value]
        case _:
            return [] if value is None else [str(value)]
