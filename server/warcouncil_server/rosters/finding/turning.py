"""A table with its headings down the first column is turned, so that each unit has a row."""

from warcouncil_server.rosters.headings import labelled, roster_header
from warcouncil_server.rosters.layout import Layout
from warcouncil_server.rosters.sheets import Row, Sheet

_LAST_ROW = 1000  # each becomes a column, blank ones too


def upright(layout: Layout, sheet: Sheet) -> Sheet:
    """What is above the table stays as it is."""
    rows, start = sheet.rows, _start(layout, sheet)
    if start is None or rows[-1].number > _LAST_ROW:
        return sheet
    by_number = {row.number: row for row in rows[start:] if not row.is_banner}
    lines = [by_number.get(number, Row(number, [])) for number in range(1, rows[-1].number + 1)]
    turned = (
        Row(index + 1, [line.cell(index) for line in lines], is_turned=True)
        for index in range(max(len(row.cells) for row in rows))
    )
    notice = "The headings run down the side, so each column is read as a row."
    rows = [*rows[:start], *(row for row in turned if row.filled)]
    return Sheet(
        rows, sheet.name, [*sheet.notices, notice], sheet.thousands, is_hidden=sheet.is_hidden
    )


def _start(layout: Layout, sheet: Sheet) -> int | None:
    """The index of the row of names, if more headings run down than across."""
    rows, naming = sheet.rows, layout.roster.naming
    firsts = (row.filled[1:] and layout.roster.headed(row.filled[0][1]) for row in rows)
    down = {at: column for at, column in enumerate(firsts) if column}
    header = roster_header(layout, rows)
    across = header.columns.values() if header else ()
    first = next((at for at in down if not labelled(layout, rows[at])), None)
    if first is None or len({naming, *down.values()}) <= len({naming, *across}):
        return None
    named = [at for at, column in down.items() if column is naming]
    start = min(first, named[-1]) if named else min(down) - 1
    return start if start >= 0 and rows[start].filled[-1][0] > rows[first].filled[0][0] else None
