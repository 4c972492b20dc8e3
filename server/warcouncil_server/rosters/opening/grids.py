"""A workbook's sheet as a person sees it, whichever program saved it."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal

from warcouncil_protocol.errors import Refusal
from warcouncil_server.rosters.sheets import (
    MAX_COLUMNS,
    Row,
    Sheet,
    fault,
    letter,
    quote,
    rows_of,
    unreadable,
)

MAX_SHEETS = 100
MAX_SIZE = 2_000_000
"""Of a sheet, in characters and blank cells. A workbook can have twice that."""
_PER_CELL = 40  # what a filled cell counts for, besides its text


def too_big(how: str) -> Refusal:
    return unreadable(f"The workbook {how}. Copy the roster into a new one.")


def as_shown(value: object, number_format: str) -> str:
    """Of its format, only a percent sign and a plus sign bear on what a number means."""
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return str(value)
    if number_format.endswith("%"):
        return f"{(Decimal(str(value)) * 100).normalize():f}%"
    plain = str(value).removesuffix(".0")
    return f"+{plain}" if value >= 0 and number_format.lstrip('\\"').startswith("+") else plain


@dataclass
class Grid:
    """What a format's reader fills in. Rows count from 1, and columns from 0."""

    room: int
    is_hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[tuple[range, range]] = field(default_factory=list)
    _texts: dict[int, dict[int, str]] = field(default_factory=lambda: defaultdict(dict))
    _struck: set[tuple[int, int]] = field(default_factory=set)

    def charge(self, size: int) -> None:
        """A file of 1 KiB can claim billions of cells, and many can share one long text."""
        self.room -= size
        if self.room < 0:
            raise too_big("has too many cells, or too much text")

    def put(self, row: int, column: int, text: str, *, struck: bool = False) -> None:
        self.charge(_PER_CELL + len(text))
        if not text.strip():
            return
        if column >= MAX_COLUMNS:
            raise fault(f"Row {row}", f"a sheet can have {MAX_COLUMNS} columns")
        self._texts[row][column] = text
        if struck:
            self._struck.add((row, column))

    def sheet(self, name: str) -> Sheet:
        notices: list[str] = []
        across = self._spread_merges(notices)
        rows, gap = [], False
        for row in rows_of(self._lines()):
            gap |= row.after_gap
            if why := self._why_unseen(row):
                notices.append(row.skipped(f"which is {why}"))
            else:
                merged = {at: row.cell(first) for at, first in across[row.number].items()}
                is_banner = len(row.filled) == 1 and bool(merged)
                rows.append(replace(row, merged=merged, after_gap=gap, is_banner=is_banner))
                gap = False
        return Sheet(rows, name, notices, hidden_columns=frozenset(self.hidden_columns))

    def _lines(self) -> Iterator[tuple[int, list[str]]]:
        for number, texts in sorted(self._texts.items()):
            yield number, [texts.get(index, "") for index in range(max(texts) + 1)]

    def _why_unseen(self, row: Row) -> str | None:
        """A row is struck out if its first words are, which are its name."""
        words = (index for index, text in row.filled if any(map(str.isalpha, text)))
        if row.number in self.hidden_rows:
            return "hidden"
        return "struck out" if (row.number, next(words, -1)) in self._struck else None

    def _spread_merges(self, notices: list[str]) -> dict[int, dict[int, int]]:
        """Copies merged cells down. By row, gives the first column of each that goes across."""
        across: dict[int, dict[int, int]] = defaultdict(dict)
        for rows, columns in self.merges:
            if not (text := self._texts.get(rows.start, {}).get(columns.start)):
                continue
            self.charge(len(rows) * len(columns[:MAX_COLUMNS]))
            filled = [number for number in rows if number in self._texts]
            for number in filled:
                self.put(number, columns.start, text)
                across[number] |= dict.fromkeys(columns[1:MAX_COLUMNS], columns.start)
            if filled[1:]:
                notices.append(
                    f"Column {letter(columns.start)} is merged from row {rows[0]} to {rows[-1]}, "
                    f"so each of them has {quote(text)}."
                )
        return across


def sheets_of(fillers: Mapping[str, Callable[[Grid], None]]) -> list[Sheet]:
    """From each sheet's name, and what fills its grid. One that is too large holds its refusal."""
    if len(fillers) > MAX_SHEETS:
        raise too_big("has too many sheets")
    sheets, room = [], 2 * MAX_SIZE
    for name, fill in fillers.items():
        grid = Grid(share := min(room, MAX_SIZE))
        try:
            grid.charge(1)
            fill(grid)
            sheet = grid.sheet(name)
        except Refusal as refusal:
            sheet = Sheet([], name, refusal=unreadable(f"In the sheet {quote(name)}: {refusal}"))
        sheets.append(replace(sheet, is_hidden=grid.is_hidden))
        room -= share - max(grid.room, 0)
    return sheets
