"""Stage 3: cells become values. It goes a column at a time, since `scales` judges one whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from warcouncil_rules.wording import listed
from warcouncil_server.rosters.cells import names, read_cell, words
from warcouncil_server.rosters.cells.figures import as_figure, number_in, written
from warcouncil_server.rosters.finding import Found
from warcouncil_server.rosters.finding.tables import Section
from warcouncil_server.rosters.layout import Column, Table
from warcouncil_server.rosters.reading.scales import scale_of
from warcouncil_server.rosters.sheets import Row, fault, quote, sentence

_EXAMPLES = 4


@dataclass
class Record:
    """One row of a table, or the force's own fields."""

    values: dict[Column, Any] = field(default_factory=dict)
    places: dict[Column, str] = field(default_factory=dict)
    """The cell that each came from, or would have."""


@dataclass(frozen=True)
class Values:
    facts: Record
    tables: list[tuple[Table, list[Record]]]
    mentioned: set[Column]
    """Each that has a label, a heading or a value."""


@dataclass
class _Cell:
    record: Record
    place: str
    given: str
    heads: int | None = None
    """Its unit's count."""
    text: str = ""
    """What is made of `given`."""


def read(found: Found, notices: list[str]) -> Values:
    reader, facts = _Reader(found.thousands, found.is_export, notices), Record()
    for column, row in found.facts:
        reader.read_fact(facts, column, row)
    tables = [(each.header.table, reader.read_table(each)) for each in found.tables]
    mentioned = {column for column, _ in found.facts}
    mentioned.update(*(each.header.columns.values() for each in found.tables))
    mentioned.update(*(record.values for _, records in tables for record in records))
    return Values(facts, tables, mentioned)


@dataclass(frozen=True)
class _Reader:
    thousands: str
    is_export: bool
    notices: list[str]

    def read_fact(self, facts: Record, column: Column, row: Row) -> None:
        given = row.filled[1:]
        if given and column in facts.values and not column.many:
            raise fault(row.at(given[0][0]), f"{column.title} is given twice")
        taken = list(self._list_in(row, column)) if column.many else given[:1]
        for index, text in taken:
            cells = [_Cell(facts, row.at(index, column.title), text)]
            self._convert(column, row.filled[0][1], f"{row.place} ({column.title})", cells)
            self._store(column, cells)
        if rest := given[len(taken) :]:
            self.notices.append(f"Ignored {row.name} from {row.across(rest[0][0])} on.")

    def _list_in(self, row: Row, column: Column) -> Iterator[tuple[int, str]]:
        """A list ends at a gap, or at a note."""
        for step, (index, text) in enumerate(row.filled[1:]):
            cell, one = f"{row.at(index)}: {quote(text)}", f"one of the {column.title}"
            if index != row.filled[1][0] + step:
                return
            if words.is_note(text):
                advice = f"If it is {one}, put an apostrophe before it."
                self.notices.append(f"{cell} was taken for a note. {advice}")
                return
            if words.may_be_note(text):
                self.notices.append(
                    f"{cell} was read as {one}. If it is a note, put it in brackets."
                )
            yield index, words.unmarked(text)

    def read_table(self, section: Section) -> list[Record]:
        header, table, rows = section.header, section.header.table, section.rows
        records = [
            Record({}, {x: f"{row.place} ({x.title})" for x in table.written}) for row in rows
        ]
        # Names come first, since they may hold counts, and then counts, which other cells need.
        order = {table.naming: 0, table.counting: 1}
        for index, column in sorted(header.columns.items(), key=lambda x: order.get(x[1], 2)):
            cells = [
                _Cell(record, row.at(index, column.title), row.cell(index), _heads(table, record))
                for row, record in zip(rows, records, strict=True)
            ]
            where = f"{sentence(header.row.across(index))} ({column.title})"
            if column is table.naming and table.counting:
                self._take_counts_from_names(section, table.counting, cells)
                self._note_changes(where, cells, with_counts=True)
            else:
                self._convert(column, header.row.cell(index), where, cells)
            self._store(column, cells)
        self.notices.extend(_default_notices(section, records))
        return records

    def _take_counts_from_names(
        self, section: Section, counting: Column, cells: Sequence[_Cell]
    ) -> None:
        at, given = section.header.index_of(counting), [cell.given for cell in cells]
        plain = given if self.is_export else names.undecorated(given)
        for row, cell, name in zip(section.rows, cells, plain, strict=True):
            stated = "" if at is None else row.cell(at)
            bare, count = names.count_in(name, marked_only=bool(stated) or self.is_export)
            if count is None or name.startswith("'") or (self.is_export and stated):
                cell.text = name if self.is_export else names.unescaped(name)
            elif stated and number_in(stated, counting, self.thousands) != count:
                raise fault(
                    cell.place,
                    f"{quote(name)} has a count, but {counting.title} is {quote(stated)}. "
                    "Keep one, or put an apostrophe before the name",
                )
            else:
                cell.text, cell.heads = bare, count
                cell.record.values[counting] = count
                cell.record.places[counting] = f"{cell.place}, {quote(name)}"

    def _convert(self, column: Column, heading: str, where: str, cells: Sequence[_Cell]) -> None:
        for cell in cells:
            cell.text = as_figure(cell.given, column, self.thousands, cell.heads)
        why = ""
        try:
            scale = scale_of(column, heading, [cell.text for cell in cells], self.thousands)
        except ValueError as error:
            if not self.is_export:
                raise fault(where, str(error)) from None
            scale = None
        if scale and scale.is_guess and self.is_export:
            self.notices.append(f"{where} is read as it stands, though it may be that {scale.why}.")
        elif scale and scale.convert:
            why = f", since {scale.why}"
            for cell in cells:
                number = number_in(cell.text, column, self.thousands)
                if (
                    number is not None
                    and abs(number) < 1e9
                    and re.fullmatch(scale.cells, cell.text)
                ):
                    cell.text = written(scale.convert(number, cell.heads), column)
        elif scale:
            self.notices.append(f"{where}: {scale.why}.")
        self._note_changes(where, cells, why)

    def _note_changes(
        self, where: str, cells: Sequence[_Cell], why: str = "", *, with_counts: bool = False
    ) -> None:
        changes = dict.fromkeys(
            f"{quote(cell.given)} as "
            + (f"{cell.heads} of " if with_counts and cell.heads else "")
            + quote(cell.text)
            for cell in cells
            if cell.text != cell.given
        )
        if shown := [*changes][:_EXAMPLES]:
            shown += [f"{len(changes) - _EXAMPLES} more"] if len(changes) > _EXAMPLES else []
            self.notices.append(f"{where}: read {listed(shown)}{why}.")

    def _store(self, column: Column, cells: Sequence[_Cell]) -> None:
        for cell in cells:
            values, places = cell.record.values, cell.record.places
            try:
                value = read_cell(cell.text, column, self.thousands)
            except ValueError as error:
                raise fault(cell.place, str(error)) from None
            if value is not None:
                values[column] = [*values.get(column, ()), value] if column.many else value
                places[column] = f"{cell.place}, {quote(cell.given)}"
            elif column not in values:
                places[column] = cell.place


def _heads(table: Table, record: Record) -> int | None:
    count = record.values.get(table.counting) if table.counting else None
    return count if isinstance(count, int) else None


def _default_notices(section: Section, records: Sequence[Record]) -> Iterator[str]:
    """Only where an empty cell stands for something, as it does for a count of 1."""
    columns = section.header.columns
    for index, column in columns.items():
        pairs = zip(section.rows, records, strict=True)
        blank = [
            row for row, record in pairs if not row.cell(index) and column not in record.values
        ]
        if column.path[1:]:  # a row that says nothing of a leader has none
            group = [at for at, each in columns.items() if each.path[:1] == column.path[:1]]
            blank = [row for row in blank if any(map(row.cell, group))]
        if blank and column.default:
            where = blank[0].name + (f" and {len(blank) - 1} more" if blank[1:] else "")
            yield f"{column.title} is empty in {where}, so it is {column.default}."
