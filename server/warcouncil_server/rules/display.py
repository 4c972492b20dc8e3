"""How a ruleset describes a force, secrets and all. `disclosure` decides who sees what."""

from collections.abc import Sequence
from dataclasses import dataclass

from warcouncil_protocol.seats import Side
from warcouncil_protocol.view import Number


@dataclass(frozen=True, slots=True)
class Secret:
    """Words for those who know the secrets of all its `owners`. The rest get `cover`, if any."""

    owners: tuple[Side, ...]
    text: str
    cover: str | None = None


Wording = str | Secret


@dataclass(frozen=True, slots=True)
class Figure:
    """A number with its reasons. With `owners`, the whole of it is their secret."""

    id: str
    label: str
    value: Number | str
    reasons: Sequence[Wording] = ()
    max: Number | None = None
    unit: str = ""
    owners: tuple[Side, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    """One unit, army or named soldier."""

    name: str
    figures: Sequence[Figure] = ()
    tags: Sequence[Wording] = ()
    out: bool = False


@dataclass(frozen=True, slots=True)
class Panel:
    """A whole force. The values of `strength` and `standing` are totals, which everyone sees."""

    name: str
    strength: Figure
    standing: Figure
    figures: Sequence[Figure] = ()
    rows: Sequence[Row] = ()
    notices: Sequence[Wording] = ()
