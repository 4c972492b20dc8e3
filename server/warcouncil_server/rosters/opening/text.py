"""CSV, TSV, Markdown tables and pasted cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice

from warcouncil_server.creatures.lines import without_markup
from warcouncil_server.rosters.headings import roster_header
from warcouncil_server.rosters.layout import Layout
from warcouncil_server.rosters.sheets import (
    Row,
    Sheet,
    fault,
    rows_of,
    unreadable,
)

_SEPARATORS = "\t;,|"
_ROWS_TO_SAMPLE = 100
_RULE = re.compile(r"(?:```|~~~)\w*|:?[-=+–—─][-=+–—─: ]*")  # or a fence
_MARKDOWN_TABLE = re.compile(r"(?m)^[ >]{0,9}(?:\|.*\||[:-]+ ?\|[-:| ]+\r?$)")
_MARKUP = re.compile(r"[*_`\[<&\\]")
MAX_MARKUP = 20_000  # marks, of which each costs the parser time


def read(text: str, layout: Layout) -> Sheet:
    # Excel hides this line and does not count it as a row.
    if declared := re.match(r'"?sep=([^\w"\r\n])"?[;,\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda each: _fit(text, each, layout))
    if separator == "|" and _MARKDOWN_TABLE.search(text):
        return _markdown(text)
    numbers = count(1)
    lines = ((n, cells) for cells, n in zip(_reader(text, separator), numbers, strict=False))
    try:
        rows = [row for row in rows_of(lines) if not _is_rule(row)]
    except csv.Error:
        problem = "a cell starts with a quotation mark, but does not end with one, or is too long"
        raise fault(f"Row {next(numbers)}", problem) from None
    return Sheet(rows, thousands="." if separator == ";" else ",", may_spill=separator != "\t")


def _markdown(text: str) -> Sheet:
    """Line by line, since people write tables that are not quite Markdown."""
    if len(_MARKUP.findall(text)) > MAX_MARKUP:
        raise unreadable(f"A Markdown table can have {MAX_MARKUP:,} marks such as * and [.")
    lines = [line.strip().lstrip("> ") for line in re.split(r"\r\n?|\n", text)]
    rows, notices = [], []
    for row in rows_of(enumerate(map(_between_bars, lines), 1)):
        if any(cell.startswith("~~") and cell[2:].endswith("~~") for cell in row.cells[:2]):
            notices.append(row.skipped("which is struck out"))
        elif not _is_rule(row):
            is_prose = "|" not in lines[row.number - 1]
            cells = [_plain(cell.lstrip("# ") if is_prose else cell) for cell in row.cells]
            rows.append(replace(row, cells=cells, is_banner=is_prose))
    return Sheet([row for row in rows if row.filled], notices=notices)


def _between_bars(line: str) -> list[str]:
    return re.split(r"(?<!\\)\|", line.removeprefix("|"))


def _plain(cell: str) -> str:
    is_marked = len(cell) <= 300 and _MARKUP.search(cell)
    return without_markup(cell.replace("\\|", "|")) if is_marked else cell


def _is_rule(row: Row) -> bool:
    return all(_RULE.fullmatch(text) for _, text in row.filled)


def _reader(text: str, separator: str, *, strict: bool = True) -> Iterator[list[str]]:
    """Strict, or else a quote left open would swallow the rows below it."""
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _fit(text: str, separator: str, layout: Layout) -> tuple[int, int]:
    """The right separator shows the most headings, across or down, then the most even rows."""
    rows: list[Row] = []
    with suppress(csv.Error):
        rows.extend(
            islice(rows_of(enumerate(_reader(text, separator, strict=False), 1)), _ROWS_TO_SAMPLE)
        )
    down = {layout.roster.headed(row.filled[0][1]) for row in rows if row.filled[1:]} - {None}
    header = roster_header(layout, rows)
    if header and header.breadth >= len(down) - 1:
        width = len(header.row.cells)
        return header.breadth, sum(len(row.cells) == width for row in rows) + (width > 1)
    return len(down) - 1 if down else 0, sum(len(row.cells) > 1 for row in rows)
