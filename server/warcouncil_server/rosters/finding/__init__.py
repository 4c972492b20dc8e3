"""Stage 2: one force is picked out of a file, and its rows and columns are told from the rest.

From large to small: `choosing` takes a sheet, `turning` stands it upright, `tables` cuts it up,
`forces` sees whether it holds several, and `choosing` takes one. In each of that one's tables,
`columns` settles which holds what, and `captions` and `totals` find the rows that are no units.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from warcouncil_rules.wording import listed
from warcouncil_server.rosters.finding.captions import find_captions
from warcouncil_server.rosters.finding.choosing import choose_force, choose_sheet
from warcouncil_server.rosters.finding.columns import settle
from warcouncil_server.rosters.finding.forces import forces_on
from warcouncil_server.rosters.finding.tables import Outline, Section
from warcouncil_server.rosters.finding.totals import find_totals
from warcouncil_server.rosters.finding.turning import upright
from warcouncil_server.rosters.headings import Header, labelled
from warcouncil_server.rosters.layout import Column, Layout, key
from warcouncil_server.rosters.sheets import Row, Sheet


@dataclass(frozen=True)
class Found:
    facts: list[tuple[Column, Row]]
    """The force's own fields, each with the row that it labels."""
    tables: list[Section]
    """With one column for each field, and no rows but their entries."""
    title: str
    """If it is one force among several."""
    choices: list[str]
    """This one, then the other forces and sheets."""
    thousands: str
    is_export: bool
    """An export says just what it means, so nothing in one is changed on a guess."""


def find(layout: Layout, sheets: Sequence[Sheet], wanted: str | None, notices: list[str]) -> Found:
    sheets = [upright(layout, each) for each in sheets if each.rows or each.refusal]
    sheet, wanted, others = choose_sheet(layout, sheets, wanted, notices)
    notices += sheet.notices
    outline, names = choose_force(forces_on(layout, sheet), wanted, notices)
    if sheet.name:
        names = [f"{sheet.name}: {each}" for each in names] or [sheet.name]
    facts = []
    for row in outline.top:
        if column := labelled(layout, row):
            facts.append((column, row))
        else:
            notices.append(row.skipped("above the headings"))
    is_export, tables = _is_export(layout, outline), []
    for table in outline.tables:
        header = settle(table, sheet, notices)
        notices += _column_notices(header, table.rows, sheet)
        rows = _entries(header, table.rows, sheet.thousands, is_export, notices)
        tables.append(Section(header, list(rows)))
    return Found(facts, tables, outline.title, [*names, *others], sheet.thousands, is_export)


def _is_export(layout: Layout, outline: Outline) -> bool:
    """Whether it has our own labels and headings, to the letter."""
    is_named = bool(outline.top) and outline.top[0].cells[0] == layout.facts.naming.title
    return is_named and all(each.header.is_verbatim for each in outline.tables)


def _column_notices(header: Header, rows: Sequence[Row], sheet: Sheet) -> Iterator[str]:
    if header.is_assumed and rows:
        yield f"Found no headings, so each row is read as {listed(header.row.cells)}."
    for index in sorted({index for row in rows for index, _ in row.filled}):
        heading, named = header.row.cell(index), header.row.column(index)
        if not (column := header.columns.get(index)):
            yield f"Ignored {named}."
        elif index in sheet.hidden_columns:
            yield f"Read {named}, though it is hidden."
        elif key(heading) not in column.keys and header.table.headed(heading) is column:
            yield f"Read {named} as {column.title}."


def _entries(
    header: Header, rows: Sequence[Row], thousands: str, is_export: bool, notices: list[str]
) -> Iterator[Row]:
    captions = find_captions(header, rows)
    others = [row for row in rows if not captions.get(row.number)]
    totals = find_totals(header, others, thousands, is_export=is_export)
    for row in rows:
        if captions.get(row.number):
            notices.append(row.skipped("a caption or a note"))
        elif totals.get(row.number):
            notices.append(row.skipped("a total"))
        elif not any(index in header.columns for index, _ in row.filled):
            notices.append(row.skipped("in no known column"))
        else:
            if row.number in totals:
                notices.append(f"Kept {row.name}, as a unit and no total: {row.quoted}.")
            elif row.number in captions and not header.is_assumed:
                advice = "If it is a caption, end it with a colon."
                notices.append(f"Kept {row.name}, {row.quoted}. {advice}")
            yield row
