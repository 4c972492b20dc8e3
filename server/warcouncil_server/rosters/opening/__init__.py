"""Stage 1: a file becomes sheets of text. It is opened by what it holds, whatever it is called.

`text` reads CSV, TSV and Markdown. For a workbook, `xlsx`, `xls` and `ods` each have a library fill
in `grids`, and `archives` bounds what it is given. calamine would read all three, but it shows
hidden rows, blanks errors and formulas without a result, and loses the merged cells of an ods.
"""

from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.text import decode
from warcouncil_server.rosters.layout import Layout
from warcouncil_server.rosters.opening import text
from warcouncil_server.rosters.opening.archives import Archive
from warcouncil_server.rosters.sheets import Sheet, unreadable

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNMISTAKABLE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")


def decoded(source: bytes | str, notices: list[str]) -> bytes | str:
    """A workbook stays bytes, and all else becomes text."""
    if isinstance(source, str):
        return source.removeprefix("\ufeff")
    if source.startswith((_ZIP, _OLE)):
        return source
    content, encoding = decode(source)
    if not content.isascii() and encoding.lower() not in _UNMISTAKABLE:
        notices.append(f"Read as {encoding}. If a name looks wrong, save the file as UTF-8.")
    return content


def sheets_in(content: bytes | str, layout: Layout) -> list[Sheet]:
    if isinstance(content, str):
        return [text.read(content, layout)]
    try:  # each reader is slow to load
        if content.startswith(_OLE):
            from warcouncil_server.rosters.opening import xls

            return xls.read(content)
        if (archive := Archive(content)).is_ods:
            from warcouncil_server.rosters.opening import ods

            return ods.read(archive)
        from warcouncil_server.rosters.opening import xlsx

        return xlsx.read(archive)
    except Refusal:
        raise
    except Exception:  # a damaged file can make a library raise nearly anything
        raise unreadable("This is not a readable workbook. Save it as xlsx or as CSV.") from None
