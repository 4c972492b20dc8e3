"""Settling which column holds which field, by what is in it where the headings leave a doubt."""

from contextlib import suppress

from warcouncil_protocol.errors import Refusal
from warcouncil_rules.wording import listed
from warcouncil_server.rosters.cells import read_cell
from warcouncil_server.rosters.cells.figures import as_figure
from warcouncil_server.rosters.cells.names import count_in, is_running, undecorated
from warcouncil_server.rosters.finding.tables import Section
from warcouncil_server.rosters.headings import Header, is_for_all
from warcouncil_server.rosters.layout import Column, key
from warcouncil_server.rosters.sheets import Sheet, fault, quote, sentence

SIDE_HEADINGS = {"side", "force", "faction", "team", "allegiance", "forcename", "sidename"}
_MAY_NUMBER_ROWS = {"number", "num", "no", "nr", "#"}


def settle(section: Section, sheet: Sheet, notices: list[str]) -> Header:
    """The header with one column for each field. Raises if it lacks one that is required."""
    return _Columns(section, sheet, notices).settle()


def settled(section: Section, sheet: Sheet) -> Header | None:
    """None if its headings will not do, which matters only if it is the force that is wanted."""
    with suppress(Refusal):
        return settle(section, sheet, [])
    return None


class _Columns:
    def __init__(self, section: Section, sheet: Sheet, notices: list[str]) -> None:
        self._sheet, self._notices = sheet, notices
        self._headings, self._table = section.header.row, section.header.table
        self._rows = [row for row in section.rows if row.filled[1:]] or section.rows
        self._headed = section.header.columns
        self._columns = dict(self._headed)
        self._header = Header(self._table, self._headings, self._columns)

    def settle(self) -> Header:
        self._check_width()
        self._drop_rivals()
        self._find_names()
        self._find_counts()
        if missing := [x.title for x in self._header.missing if not self._is_in_names(x)]:
            problem = f"the headings {self._headings.quoted} lack {listed(missing)}"
            raise fault(self._headings.place, problem)
        return self._header

    def _texts(self, index: int) -> list[str]:
        return [text for row in self._rows if (text := row.cell(index))]

    def _check_width(self) -> None:
        """A number just past the last heading is the end of a cell that was cut in two."""
        width = len(self._headings.cells)
        for row in self._rows if self._sheet.may_spill else ():
            if (text := row.cell(width)) and not _is_words(text):
                raise fault(
                    row.at(width),
                    f"{quote(text)} is beyond the last heading. Give the column a heading, "
                    "or put quotes around a cell that holds the separator",
                )

    def _drop_rivals(self) -> None:
        """Of several columns for one field, the best stays. Two as good must agree."""
        for column in dict.fromkeys(self._headed.values()):
            indexes = [index for index, each in self._headed.items() if each is column]
            if column.many or not indexes[1:]:
                continue
            merits = {index: self._merit(column, index) for index in indexes}
            best = max(merits, key=merits.__getitem__)
            is_weak = key(self._headings.cells[best]) in column.weak_keys
            for other in (index for index in indexes if index != best):
                del self._columns[other]
                differs = self._texts(other) != self._texts(best)
                if merits[other] == merits[best] and differs and not is_weak:
                    one, two = (quote(self._headings.cells[index]) for index in (best, other))
                    raise fault(
                        self._headings.at(other),
                        f"{two} and {one} in {self._headings.across(best)} "
                        f"both mean {column.title}. Rename or delete one",
                    )

    def _merit(self, column: Column, index: int) -> tuple[bool, ...]:
        """First by whether its cells fit the field, and then by how plainly its heading says so."""
        heading, texts = key(self._headings.cells[index]), self._texts(index)
        is_name = column is self._table.naming
        fitting = [_is_words(text) if is_name else self._fits(column, text) for text in texts]
        return (
            any(fitting) and sum(fitting) * 2 >= len(texts),
            len(set(texts)) == len(self._rows) if is_name else not self._numbers_rows(index),
            index not in self._sheet.hidden_columns,
            heading not in column.weak_keys,
            heading in column.keys,
            not is_for_all(self._headings.cells[index]),
            is_name and "name" in heading,
        )

    def _fits(self, column: Column, text: str) -> bool:
        with suppress(ValueError):
            thousands = self._sheet.thousands
            return column.accepts(read_cell(as_figure(text, column, thousands), column, thousands))
        return False

    def _numbers_rows(self, index: int) -> bool:
        if key(self._headings.cells[index]) not in _MAY_NUMBER_ROWS:
            return False
        texts = (text.strip("#.)") for text in self._texts(index))
        numbers = [int(text) for text in texts if text.isdecimal() and len(text) < 9]
        return is_running(numbers) or (numbers == [1] and index == self._headings.filled[0][0])

    def _find_names(self) -> None:
        """Under a heading that is not known, or none, they are the most varied column of words."""
        if self._table.naming in self._columns.values():
            return
        used = sorted({index for row in self._rows for index, _ in row.filled})
        first_known = min(self._columns, default=0)
        variety = {
            index: len(set(texts))
            for index in used
            if index not in self._columns
            and (index <= first_known + 1 and key(self._headings.cell(index)) not in SIDE_HEADINGS)
            and len(texts := [x for x in self._texts(index) if _is_words(x)]) * 2 > len(self._rows)
        }
        if variety:
            index = max(variety, key=variety.__getitem__)
            self._columns[index] = self._table.naming
            self._notices.append(f"Took the names from {self._headings.column(index)}.")

    def _find_counts(self) -> None:
        """A column headed "No." may say how many, or only number the rows."""
        header, counting = self._header, self._table.counting
        index, named = header.index_of(counting), header.index_of(self._table.naming)
        if counting is None or named is None:
            return
        if index is None:  # "Units" or "Troops" may head numbers, beside a column of names
            for index in sorted(self._headed.keys() - self._columns.keys()):
                is_units = counting.required or key(self._headings.cells[index]) == "units"
                if is_units and all(map(str.isdecimal, self._texts(index) or [""])):
                    self._columns[index] = counting
                    self._notices.append(
                        f"Read {self._headings.column(index)} as {counting.title}."
                    )
                    return
        elif self._numbers_rows(index) and index < named and not counting.required:
            del self._columns[index]
            self._notices.append(
                f"{sentence(self._headings.column(index))} was taken to number the rows. "
                f"If it says how many, head it {quote(counting.title)}."
            )
        elif self._numbers_rows(index) and index < named:
            raise fault(self._headings.at(index), f"seems to number the rows. Add {counting.title}")
        elif key(self._headings.cells[index]) in _MAY_NUMBER_ROWS and (
            index < named or self._numbers_rows(index)
        ):
            self._notices.append(
                f"Read {self._headings.column(index)} as {counting.title}. "
                "If it only numbers the rows, delete it."
            )

    def _is_in_names(self, column: Column) -> bool:
        named = self._header.index_of(self._table.naming)
        names = [] if named is None else undecorated(self._texts(named))
        return column.counts and any(count_in(name)[1] for name in names)


def _is_words(text: str) -> bool:
    return sum(map(str.isalpha, text[:50])) > min(sum(map(str.isdigit, text[:50])), 1)
