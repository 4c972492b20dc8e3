"""Saving rows as a workbook that is pleasant to fill in."""

import io
from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill

from warcouncil_server.rosters.cells import guard

_SHADED = PatternFill("solid", fgColor="E7E2D6")
_WIDEST = 45


def write(rows: Sequence[Sequence[object]], headings: Sequence[int]) -> bytes:
    """`headings` has the index of each table's. Its title is just above, and labels above all."""
    workbook = Workbook()
    sheet: Any = workbook.active
    sheet.title = "Roster"
    for at, row in enumerate(rows):
        for index, value in enumerate(row):
            cell = sheet.cell(at + 1, index + 1, value)
            cell.alignment = Alignment(horizontal="left")
            if isinstance(value, str):
                cell.data_type = "s"  # or "=…" would be stored as a formula
                cell.quotePrefix = guard(value) != value
            if at in headings:
                cell.fill = _SHADED
            if at in headings or at + 1 in headings or (at < headings[0] and index == 0):
                cell.font = Font(bold=True)
    for column in sheet.columns:
        width = max(len(str(cell.value)) for cell in column)
        sheet.column_dimensions[column[0].column_letter].width = min(width + 3, _WIDEST)
    saved = io.BytesIO()
    workbook.save(saved)
    return saved.getvalue()
