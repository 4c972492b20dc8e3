"""The reports in a campaign's journal. They are most of it, so they are left as JSON."""

from collections.abc import Iterable

from msgspec import Raw, Struct
from msgspec.json import Decoder


class _AnyEvent(Struct):
    report: Raw = Raw()
    """Only `ReportFiled` has one."""


class _Heading(Struct):
    battle: str


_EVENTS, _HEADING = Decoder(list[_AnyEvent]), Decoder(_Heading)


def filed_reports(entries: Iterable[bytes]) -> dict[str, bytes]:
    """By battle."""
    reports = (each.report for entry in entries for each in _EVENTS.decode(entry) if each.report)
    return {_HEADING.decode(each).battle: bytes(each) for each in reports}
