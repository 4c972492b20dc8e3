"""xls, by way of xlrd. olefile unpacks it, since xlrd would follow a looped file for ever."""

import io
from functools import partial
from typing import Any

import xlrd
from olefile import OleFileIO

from warcouncil_server.rosters.opening.grids import Grid, as_shown, sheets_of
from warcouncil_server.rosters.sheets import Sheet


def read(data: bytes) -> list[Sheet]:
    with OleFileIO(io.BytesIO(data)) as container:
        name = "Workbook" if container.exists("Workbook") else "Book"
        if container.get_size(name) > len(data):
            raise ValueError("claims more than it holds")
        stream = container.openstream(name).read()
    book: Any = xlrd.open_workbook(
        file_contents=stream,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
    )
    return sheets_of({name: partial(_fill, book, name) for name in book.sheet_names()})


def _fill(book: xlrd.Book, name: str, grid: Grid) -> None:
    sheet = book.sheet_by_name(name)
    book.unload_sheet(name)
    grid.is_hidden = bool(sheet.visibility)
    grid.charge(10 * sum(sheet.row_len(row) or 1 for row in range(sheet.nrows)))  # slow to load
    for row in range(sheet.nrows):
        for column, cell in enumerate(sheet.row(row)):
            if cell.value != "":
                style = book.xf_list[cell.xf_index or 0]
                text = _shown(book, cell, book.format_map[style.format_key].format_str)
                struck = bool(book.font_list[style.font_index].struck_out)
                grid.put(row + 1, column, text, struck=struck)
    grid.hidden_rows = {row + 1 for row, each in sheet.rowinfo_map.items() if each.hidden}
    grid.hidden_columns = {column for column, each in sheet.colinfo_map.items() if each.hidden}
    grid.merges = [(range(a + 1, b + 1), range(c, d)) for a, b, c, d in sheet.merged_cells]


def _shown(book: xlrd.Book, cell: xlrd.sheet.Cell, number_format: str) -> str:
    match cell.ctype:
        case xlrd.XL_CELL_NUMBER:
            return as_shown(cell.value, number_format)
        case xlrd.XL_CELL_DATE:
            return str(xlrd.xldate_as_datetime(float(cell.value), book.datemode))
        case xlrd.XL_CELL_BOOLEAN:
            return str(bool(cell.value))
        case xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code[int(cell.value)]
        case _:
            return str(cell.value)
