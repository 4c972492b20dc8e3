"""A sheet as rows of text, whatever file it came from, and how a fault in one is reported."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from warcouncil_protocol.base import choose_at
from warcouncil_protocol.errors import ErrorCode, Refusal, printable

MAX_ROWS = 2000
MAX_COLUMNS = 200
MAX_CELLS = 25_000


@dataclass(frozen=True)
class Row:
    number: int
    cells: Sequence[str]
    merged: Mapping[int, str] = field(default_factory=dict)
    """The text of merged cells, in each column that they reach after their first."""
    after_gap: bool = False
    is_banner: bool = False
    """One text across the table, or a line of Markdown outside it."""
    is_turned: bool = False
    """It was a column, in a table on its side."""

    @cached_property
    def filled(self) -> list[tuple[int, str]]:
        return [(index, text) for index, text in enumerate(self.cells) if text]

    @property
    def quoted(self) -> str:
        return quote(", ".join(text for _, text in self.filled))

    def skipped(self, why: str) -> str:
        return f"Skipped {self.name}, {why}: {self.quoted}."

    def cell(self, index: int) -> str:
        own = self.cells[index] if index < len(self.cells) else ""
        return own or self.merged.get(index, "")

    @property
    def name(self) -> str:
        return f"column {letter(self.number - 1)}" if self.is_turned else f"row {self.number}"

    @property
    def place(self) -> str:
        return sentence(self.name)

    def across(self, index: int) -> str:
        """The name of the line that crosses this one at a cell."""
        return f"row {index + 1}" if self.is_turned else f"column {letter(index)}"

    def column(self, index: int) -> str:
        """In a row of headings: the column under one."""
        return (
            f"{self.across(index)} ({quote(text) if (text := self.cell(index)) else 'no heading'})"
        )

    def only(self, keep: Callable[[int], bool]) -> "Row":
        """With the other cells blank, so that each keeps its place."""
        return replace(self, cells=[x if keep(at) else "" for at, x in enumerate(self.cells)])

    def at(self, index: int, title: str | None = None) -> str:
        row, column = sorted([self.name, self.across(index)], reverse=True)
        return f"{sentence(row)}, {column}" + (f" ({title})" if title else "")


@dataclass(frozen=True)
class Sheet:
    rows: Sequence[Row]
    """Blank ones are left out."""
    name: str = ""
    notices: Sequence[str] = ()
    thousands: str = ","
    """The mark between thousands. Files with semicolons come from where it is a point."""
    may_spill: bool = False
    """Whether a separator within a cell would have pushed the rest of its row along."""
    is_hidden: bool = False
    hidden_columns: frozenset[int] = frozenset()
    refusal: Refusal | None = None
    """Why it has no rows, which matters only if it is the sheet that is wanted."""


def rows_of(lines: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    """From lines of cells, each with its number."""
    count = filled = last = 0
    for number, cells in lines:
        if not "".join(cells).strip():
            continue
        count += 1
        filled += sum(map(bool, cells))
        if count > MAX_ROWS or filled > MAX_CELLS:
            problem = f"a sheet can have {MAX_ROWS:,} filled rows and {MAX_CELLS:,} filled cells"
            raise fault(f"Row {number}", problem)
        if "".join(cells[MAX_COLUMNS:]).strip():
            raise fault(f"Row {number}", f"a sheet can have {MAX_COLUMNS} columns")
        tidy = [cell and _tidy(cell) for cell in cells[:MAX_COLUMNS]]
        yield Row(number, tidy, after_gap=number > last + 1)
        last = number


def _tidy(cell: str) -> str:
    lines = (line.strip() for line in re.split(r"[\r\n\t]", cell))
    return unicodedata.normalize("NFC", " ".join(filter(None, lines)))


def letter(index: int) -> str:
    """A spreadsheet's name for a column: A for 0, AA for 26."""
    return (letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def quote(text: str) -> str:
    return f'"{printable(text)}"'


def choice(wanted: str, names: Iterable[str]) -> str:
    return choose_at("sheet", wanted, names, "sheet")


def fault(place: str, problem: str) -> Refusal:
    return unreadable(f"{place}: {problem}" + ("" if problem.endswith("?") else "."))


def unreadable(message: str) -> Refusal:
    return Refusal(ErrorCode.INVALID, message)
