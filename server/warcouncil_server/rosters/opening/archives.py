"""The zip file of an xlsx or an ods, which may unpack to far more than it seems."""

import io
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from defusedxml.ElementTree import fromstring

from warcouncil_server.rosters.opening.grids import too_big

MAX_PART_BYTES = 4 * 2**20
MAX_PART_ELEMENTS = 60_000  # a filled cell is two
MAX_PARTS_IN_ALL = 3  # of that size


class Archive:
    """Its parts, smallest first, as far as the limits go. A roster is seldom the large one."""

    def __init__(self, data: bytes) -> None:
        self._parts: dict[str, bytes] = {}
        self._left_out: dict[str, str] = {}
        with ZipFile(io.BytesIO(data)) as packed:
            self.is_ods = "content.xml" in packed.namelist()
            sheets = MAX_PARTS_IN_ALL if self.is_ods else 1  # an ods has them all in one part
            room, most = MAX_PARTS_IN_ALL * MAX_PART_ELEMENTS, sheets * MAX_PART_BYTES
            for entry in sorted(packed.infolist(), key=lambda each: each.file_size):
                # With these two methods, ZipFile stops at the size that an entry declares.
                if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise ValueError("not packed as a workbook is")
                why = "has too many cells or styles"
                if entry.file_size > most:
                    why = f"unpacks to more than {most // 2**20} MiB"
                elif room > 0:
                    with packed.open(entry) as opened:
                        part = opened.read(most)
                    elements = part.count(b"<") - part.count(b"</")
                    fits = elements <= min(room, sheets * MAX_PART_ELEMENTS)
                    room -= max(elements if fits else 0, len(part) // 80)
                    if fits:
                        self._parts[entry.filename] = part
                        continue
                self._left_out[entry.filename] = why

    def require(self, *names: str) -> None:
        """Refuses the workbook, or the sheet, if one of these parts was left out."""
        for name in self._left_out.keys() & names:
            raise too_big(self._left_out[name])

    def xml(self, name: str) -> Element:
        self.require(name)
        return fromstring(self._parts[name])

    def repacked(self) -> io.BytesIO:
        """For a library to open."""
        copy = io.BytesIO()
        with ZipFile(copy, "w") as packed:
            for name, part in self._parts.items():
                packed.writestr(name, part)
        return _Metered(copy.getvalue())


class _Metered(io.BytesIO):
    """It can be read only a few times over, since a workbook can list one sheet many times."""

    def __init__(self, data: bytes) -> None:
        super().__init__(data)
        self._left = 3 * len(data)

    def read(self, size: int | None = -1) -> bytes:
        data = super().read(size)
        self._left -= len(data)
        if self._left < 0:
            raise too_big("has too many sheets")
        return data
