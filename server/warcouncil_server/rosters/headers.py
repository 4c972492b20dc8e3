"""Finding the rows of headings in a sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from warcouncil_server.rosters.layout import Column, Layout, Table, key
from warcouncil_server.rosters.sheets import Row


@dataclass(frozen=True)
class Header:
    table: Table
    row: Row
    columns: dict[int, Column]

    @classmethod
    def of(cls, table: Table, row: Row) -> "Header":
        found = {index: table.by_heading.get(key(text)) for index, text in row.filled}
        return cls(table, row, {index: column for index, column in found.items() if column})

    @property
    def missing(self) -> list[Column]:
        return [column for column in self.table.required if column not in self.columns.values()]

    @property
    def has_numbers(self) -> bool:
        return any(text.lstrip("+-").isdigit() for _, text in self.row.filled)


def roster_header(layout: Layout, rows: Sequence[Row]) -> Header | None:
    """The row most like the roster's headings, or the first of several as good."""

    def merit(header: Header) -> tuple[bool, bool, bool, int]:
        is_fact = 0 not in header.columns and labelled(layout, header.row) is not None
        return not header.missing, not header.has_numbers, not is_fact, len(header.columns)

    headers = (Header.of(layout.roster, row) for row in rows)
    return max(filter(_is_plausible, headers), key=merit, default=None)


def _is_plausible(header: Header) -> bool:
    """One known word could be chance, such as a rank of "Soldier" in a list without headings."""
    if len(header.columns) != 1:
        return bool(header.columns)
    [(index, column)] = header.columns.items()
    filled = header.row.filled
    is_title = key(header.row.cells[index]) == key(column.title)
    return not header.has_numbers and (is_title or index == filled[0][0])


def later_header(layout: Layout, row: Row, caption: Table | None) -> Header | None:
    """Any other table's headings need a caption above them, or else no unknown cell among them."""
    for table in filter(None, [caption, *layout.others, layout.roster]):
        header = Header.of(table, row)
        all_known = len(header.columns) == len(row.filled) > 1
        if not header.missing and (table is caption or all_known):
            return header
    return None


def captioned(layout: Layout, row: Row) -> Table | None:
    """The table whose title is all that `row` holds."""
    (_, first), *rest = row.filled
    tables = () if rest else (layout.roster, *layout.others)
    return next((each for each in tables if key(first) in (key(each.title), key(each.field))), None)


def labelled(layout: Layout, row: Row) -> Column | None:
    """The field of the force whose label starts `row`."""
    return layout.facts.by_heading.get(key(row.filled[0][1]))
