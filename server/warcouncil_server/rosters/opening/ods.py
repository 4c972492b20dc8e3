"""ods, by way of odfdo."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from odfdo import Cell, Document, Table
from odfdo.security import security

from warcouncil_server.rosters.cells import UNCALCULATED
from warcouncil_server.rosters.opening.archives import Archive
from warcouncil_server.rosters.opening.grids import Grid, as_shown, sheets_of
from warcouncil_server.rosters.sheets import MAX_COLUMNS, Sheet

security.max_spaces_attribute = 100  # what one element can unpack to


def read(archive: Archive) -> list[Sheet]:
    archive.require("content.xml", "styles.xml")
    document = Document(archive.repacked())
    hidden = _styles(document, "table", "table:display", "false")
    struck = _styles(document, "text", "style:text-line-through-style", "solid")
    tables = document.body.tables
    return sheets_of({str(each.name): partial(_fill, each, hidden, struck) for each in tables})


def _styles(document: Document, area: str, setting: str, value: str) -> set[str | None]:
    styles: list[Any] = document.get_styles("table" if area == "table" else "table-cell")
    marked = (x for x in styles if (x.get_properties(area) or {}).get(setting) == value)
    return {each.name for each in marked if each.name}


def _fill(table: Table, hidden: set[str | None], struck: set[str | None], grid: Grid) -> None:
    grid.is_hidden = table.style in hidden
    for columns, column in _runs(table.get_elements("descendant::table:table-column"), 0):
        if _is_hidden(column):
            grid.hidden_columns.update(range(MAX_COLUMNS)[columns.start : columns.stop])
    for numbers, row in _runs(table.get_elements("descendant::table:table-row"), 1):
        for columns, cell in _runs(row.children, 0):
            if cell.is_covered() or not (text := _shown(cell)):
                continue
            wide, high = (max(each, 1) for each in cell.span_area())
            for number, at in ((number, at) for number in numbers for at in columns):
                grid.put(number, at, text, struck=cell.style in struck)
                if _is_hidden(row):
                    grid.hidden_rows.add(number)
                if wide * high > 1:
                    grid.merges.append((range(number, number + high), range(at, at + wide)))


def _runs(elements: Iterable[Any], start: int) -> Iterator[tuple[range, Any]]:
    """Like rows or cells are stored once. odfdo's own iterators would copy a million blank ones."""
    for element in elements:
        run = range(start, start + max(element.repeated or 1, 1))
        yield run, element
        start = run.stop


def _is_hidden(line: Any) -> bool:
    return line.get_attribute("table:visibility") not in (None, "visible")


def _shown(cell: Cell) -> str:
    text = "\n".join(each.inner_text for each in cell.get_elements("text:p")).strip()
    if cell.type in (None, "string") or text.startswith("#"):  # an error has the value 0
        return UNCALCULATED if cell.formula and not cell.children else text
    return as_shown(cell.value, "%" if cell.type == "percentage" else text[:1])
