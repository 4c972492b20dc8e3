"""Telling a row of totals from a unit that is called "Total"."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import isclose

from warcouncil_server.rosters.cells import UNCALCULATED, read_number, says_total
from warcouncil_server.rosters.headers import Header
from warcouncil_server.rosters.sheets import Row, fault, quote

Figures = dict[int, float]
"""A row's numbers by column, without its zeros."""


def find_totals(header: Header, rows: Sequence[Row], thousands: str) -> dict[int, bool]:
    """For the number of each row that says "Total": whether it is one."""
    labels = [_label(header, row) for row in rows]
    if all(label is None for label in labels):
        return {}
    figures = [_figures(header, row, thousands) for row in rows]
    whole_table, above, since_last = _Sums(), _Sums(), _Sums()
    for label, numbers in zip(labels, figures, strict=True):
        if label is None:
            whole_table.add(numbers)
    verdicts = {}
    for row, label, numbers in zip(rows, labels, figures, strict=True):
        if label is not None:
            sums = (whole_table, above, since_last)
            verdicts[row.number] = _cannot_be_a_unit(header, row, label) or _adds_up(
                header, row, label, numbers, sums
            )
        if verdicts.get(row.number):
            since_last = _Sums()
        else:
            above.add(numbers)
            since_last.add(numbers)
    return verdicts


class _Sums:
    def __init__(self) -> None:
        self.rows = 0
        self.total: Figures = defaultdict(float)
        self.largest: Figures = defaultdict(float)

    def add(self, figures: Figures) -> None:
        self.rows += 1
        for at, figure in figures.items():
            self.total[at] += figure
            self.largest[at] = max(self.largest[at], figure)


def _label(header: Header, row: Row) -> int | None:
    """Where `row` says "Total": in place of a name, or in its first cell if it has no name."""
    cells = dict(row.filled)
    naming = header.table.columns[0]
    named = (at for at, column in header.columns.items() if column is naming and at in cells)
    index = next(named, min(cells))
    return index if says_total(cells[index]) else None


def _figures(header: Header, row: Row, thousands: str) -> Figures:
    figures: Figures = {}
    for at, text in row.filled:
        with suppress(ValueError):
            if at in header.columns and (
                figure := read_number(text, header.columns[at], thousands)
            ):
                figures[at] = figure
    return figures


def _cannot_be_a_unit(header: Header, row: Row, label: int) -> bool:
    cells = {at: text for at, text in row.filled if at in header.columns and at != label}
    given = {header.columns.get(at) for at in (label, *cells)}
    return not cells or UNCALCULATED in cells.values() or not given >= set(header.table.required)


def _adds_up(header: Header, row: Row, label: int, figures: Figures, sums: Sequence[_Sums]) -> bool:
    matches = [any(isclose(n, each.total[at]) for each in sums) for at, n in figures.items()]
    if not matches or all(matches):
        return bool(matches)
    table = sums[0]
    # Where a name is all that a unit needs, a sum that is out of date looks just like one.
    is_large = all(figure > table.largest[at] > 0 for at, figure in figures.items())
    if (is_large and len(header.table.required) == 1) or (any(matches) and table.rows > 1):
        name = row.cells[label]
        raise fault(
            row.at(label),
            f"{quote(name)} could be a unit, or totals that do not add up. "
            f"Delete the row, or keep it as a unit by writing '{name}",
        )
    return False
