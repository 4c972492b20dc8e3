"""xlsx, by way of openpyxl, which parses with defusedxml when that is installed."""

import warnings
from functools import partial
from posixpath import join, normpath
from typing import Any
from xml.etree.ElementTree import Element

from openpyxl import Workbook, load_workbook
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.cell_range import CellRange

from warcouncil_server.rosters.cells import UNCALCULATED, guard
from warcouncil_server.rosters.opening.archives import Archive
from warcouncil_server.rosters.opening.grids import Grid, as_shown, sheets_of
from warcouncil_server.rosters.sheets import MAX_COLUMNS, Sheet

_YES = ("1", "true")

# These are about styles and extensions, of which none is read.
warnings.filterwarnings("ignore", module="openpyxl")


def read(archive: Archive) -> list[Sheet]:
    """Read-only, or else openpyxl would build every chart, and every cell that a merge covers."""
    archive.require("xl/sharedStrings.xml", "xl/styles.xml")
    book = load_workbook(archive.repacked(), read_only=True, data_only=True, keep_links=False)
    parts = {
        link.attrib["Id"]: normpath(join("/xl", link.attrib["Target"]))[1:]
        for link in archive.xml("xl/_rels/workbook.xml.rels")
        if link.attrib["Type"].endswith("/worksheet")
    }
    return sheets_of(
        {
            tab.attrib["name"]: partial(_fill, archive, book, tab, parts[link])
            for tab in archive.xml("xl/workbook.xml").iterfind("*/{*}sheet")
            for attribute, link in tab.items()
            if attribute.endswith("}id") and link in parts
        }
    )


def _fill(archive: Archive, book: Workbook, tab: Element, part: str, grid: Grid) -> None:
    grid.is_hidden = tab.get("state", "visible") != "visible"
    archive.require(part)
    sheet: Any = book[tab.attrib["name"]]
    sheet.reset_dimensions()  # some programs write the wrong ones
    for row in sheet.rows:
        grid.charge(len(row) + 1)
        for cell in (each for each in row if each.value is not None):
            text = as_shown(cell.value, cell.number_format)
            text = guard(text) if cell.data_type == "s" and cell.style_array.quotePrefix else text
            grid.put(cell.row, cell.column - 1, text, struck=bool(cell.font.strike))
    _add_what_read_only_omits(archive.xml(part), grid)


def _add_what_read_only_omits(sheet: Element, grid: Grid) -> None:
    for row in sheet.iterfind("*/{*}row"):
        if row.get("hidden") in _YES:
            grid.hidden_rows.add(int(row.attrib["r"]))
    for columns in sheet.iterfind("*/{*}col"):
        if columns.get("hidden") in _YES:
            first, last = int(columns.attrib["min"]), int(columns.attrib["max"])
            grid.hidden_columns.update(range(MAX_COLUMNS)[first - 1 : last])
    for merge in sheet.iterfind("*/{*}mergeCell"):
        left, top, right, bottom = CellRange(merge.attrib["ref"]).bounds
        grid.merges.append((range(top, bottom + 1), range(left - 1, right)))
    for formula in sheet.iterfind("*/*/{*}c[{*}f]"):
        if formula.get("t", "n") == "n" and not formula.findtext("{*}v"):
            number, column = coordinate_to_tuple(formula.attrib["r"])
            grid.put(number, column - 1, UNCALCULATED)
