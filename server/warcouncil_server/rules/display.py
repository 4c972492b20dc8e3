"""How a ruleset describes a force, secrets and all. `disclosure` decides who sees what."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from pydantic import GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core import CoreSchema, core_schema

from warcouncil_protocol.seats import Side
from warcouncil_protocol.view import Number

T = TypeVar("T")


def _list_or_tuple(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
    item = handler.generate_schema(source.__args__[0])
    either: list[Any] = [core_schema.list_schema(item), core_schema.tuple_variable_schema(item)]
    return core_schema.union_schema(either, mode="left_to_right")


Many = Annotated[Sequence[T], GetPydanticSchema(_list_or_tuple)]
"""Pydantic stores a plain `Sequence` through Python code, item by item."""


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
    reasons: Many[Wording] = ()
    max: Number | None = None
    unit: str = ""
    owners: tuple[Side, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    """One unit, army or named soldier."""

    name: str
    figures: Many[Figure] = ()
    tags: Many[Wording] = ()
    out: bool = False


@dataclass(frozen=True, slots=True)
class Panel:
    """A whole force. The values of `strength` and `standing` are totals, which everyone sees."""

    name: str
    strength: Figure
    standing: Figure
    figures: Many[Figure] = ()
    rows: Many[Row] = ()
    notices: Many[Wording] = ()
