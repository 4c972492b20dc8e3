"""Finding the rows of headings in a sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from warcouncil_server.rosters.cells import is_flag
from warcouncil_server.rosters.layout import Column, Layout, Table, key
from warcouncil_server.rosters.sheets import Row


@dataclass(frozen=True)
class Header:
    table: Table
    row: Row
    columns: dict[int, Column]

    @classmethod
    def of(cls, table: Table, row: Row) -> "Header":
        found = {index: table.headed(text) for index, text in row.filled}
        return cls(table, row, {index: column for index, column in found.items() if column})

    def index_of(self, column: Column | None) -> int | None:
        return next((index for index, each in self.columns.items() if each is column), None)

    @property
    def is_assumed(self) -> bool:
        """The sheet has none, and these are the layout's first."""
        return self.row.number == 0

    @property
    def is_verbatim(self) -> bool:
        return all(self.row.cells[at] == column.title for at, column in self.columns.items())

    @property
    def heads_numbers(self) -> bool:
        """No unit has such a word in its row, as one may have "Soldier", "PC" or "no"."""
        return any(
            column.kind in (int, float) and not is_flag(self.row.cells[index])
            for index, column in self.columns.items()
        )

    @property
    def missing(self) -> list[Column]:
        return [column for column in self.table.required if column not in self.columns.values()]

    @property
    def breadth(self) -> int:
        return len(set(self.columns.values()))


def roster_header(layout: Layout, rows: Sequence[Row]) -> Header | None:
    """The row most like the roster's headings, or the first of several as good."""

    def merit(header: Header) -> tuple[int, ...]:
        is_fact = 0 not in header.columns and labelled(layout, header.row) is not None
        is_words = not _has_numbers(header.row)
        return header.breadth > 1, not header.missing, is_words, not is_fact, header.breadth

    headers = (Header.of(layout.roster, row) for row in rows)
    return max(filter(_is_plausible, headers), key=merit, default=None)


def _is_plausible(header: Header) -> bool:
    """One known word could be chance, such as a rank of "Soldier" in a list without headings."""
    if len(header.columns) != 1:
        return bool(header.columns)
    [(index, column)] = header.columns.items()
    filled = header.row.filled
    is_title = key(header.row.cells[index]) == key(column.title)
    return not _has_numbers(header.row) and (
        is_title or index == filled[0][0] or header.heads_numbers
    )


def later_header(layout: Layout, row: Row, caption: Table | None, main: Header) -> Header | None:
    """The headings of another table, or the roster's own again."""
    is_words = not _has_numbers(row)
    again = Header.of(layout.roster, row)
    rest, first_rest = ([text for _, text in each.filled[1:]] for each in (row, main.row))
    if is_words and again.heads_numbers and rest and rest == first_rest:
        return again

    def fits(header: Header) -> bool:
        if header.table is caption and is_words:
            return True
        if header.table is layout.roster:  # whose rows can hold headings: "Bram, Soldier, PC"
            is_all_known = header.breadth == len(row.filled) > 1
            return is_all_known or (header.breadth > 1 and header.heads_numbers and is_words)
        return header.breadth > 1 and is_words

    headers = (Header.of(table, row) for table in (*layout.others, layout.roster))
    fitting = (header for header in headers if not header.missing and fits(header))
    return max(fitting, key=lambda each: (each.table is caption, each.breadth), default=None)


def captioned(layout: Layout, row: Row) -> Table | None:
    """The table whose title starts `row`, which may go on with a remark but not with figures."""
    first = None if _has_numbers(row) else key(row.filled[0][1].partition("(")[0])
    tables = (layout.roster, *layout.others)
    return next((each for each in tables if first in (key(each.title), key(each.field))), None)


def _has_numbers(row: Row) -> bool:
    return any(text.lstrip("+-").isdigit() for _, text in row.filled)


def labelled(layout: Layout, row: Row) -> Column | None:
    """The field of the force whose label starts `row`."""
    return layout.facts.headed(row.filled[0][1])


def says(heading: str, words: str) -> bool:
    return bool(re.search(rf"(?i)\b(?:{words})\b", heading))


def is_for_all(heading: str) -> bool:
    """As "HP (total)" is, and "HP (per soldier in the army)" is not."""
    is_total = says(heading, "total|tot|combined|pool|overall|army|whole|all|sum")
    return is_total and not says(heading, r"each|per (?!army|unit)\w+")
