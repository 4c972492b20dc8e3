"""RFC 6902 patches between two views.

Views share the objects that did not change, so most of the walk ends at an `is`. Seats share the
summaries that they may all see, so a `Differ` walks each of those once.
"""

from functools import lru_cache
from itertools import compress, count
from operator import is_not
from typing import Any

import orjson
from pydantic import BaseModel

from warcouncil_protocol.base import Json
from warcouncil_protocol.view import Entry, Option, Stat, Summary, TrendPoint

_FLAT = (Stat, Option)
"""Numerous, seldom changed, and quicker to compare whole than to walk."""


def encode(message: object) -> bytes:
    """JSON from plain values and models alike. Output models hold nothing but their fields."""
    return orjson.dumps(message, default=vars)


class Differ:
    """For the views of one change."""

    def __init__(self) -> None:
        self._patch: list[Json] = []
        self._summaries: dict[str, tuple[Summary, Summary, list[Json]]] = {}

    def diff(self, old: object, new: object) -> list[Json]:
        self._patch = []
        self._compare(old, new, "")
        return self._patch

    def _compare(self, old: Any, new: Any, path: str) -> None:
        kind = type(new)
        if kind is not type(old) or (kind is list and bool(old) != bool(new)):
            self._patch.append({"op": "replace", "path": path, "value": new})
        elif kind is list:
            if new:
                self._compare_lists(old, new, path)
        elif kind is dict:
            self._compare_objects(old, new, path)
        elif kind is Summary:
            self._compare_summaries(old, new, path)
        elif BaseModel in kind.__mro__:  # `issubclass` is slow on models
            self._compare_models(old, new, path)
        elif old != new:
            self._patch.append({"op": "replace", "path": path, "value": new})

    def _compare_models(self, old: BaseModel, new: BaseModel, path: str) -> None:
        before, after = vars(old), vars(new)
        if type(new) not in _FLAT or before != after:
            for name, value in after.items():
                if before[name] is not value and (value or before[name] != value):
                    self._compare(before[name], value, f"{path}/{name}")

    def _compare_objects(self, old: Json, new: Json, path: str) -> None:
        for key, value in new.items():
            if key not in old:
                self._patch.append({"op": "add", "path": path + _step(key), "value": value})
            elif old[key] is not value:
                self._compare(old[key], value, path + _step(key))
        if old.keys() != new.keys():
            self._patch += [{"op": "remove", "path": path + _step(k)} for k in old if k not in new]

    def _compare_lists(self, old: list[Any], new: list[Any], path: str) -> None:
        if dropped := _dropped_from_the_front(old, new):
            self._patch += [{"op": "remove", "path": f"{path}/0"}] * dropped
            old = old[dropped:]
        for index in compress(count(), map(is_not, old, new)):
            self._compare(old[index], new[index], f"{path}/{index}")
        if len(old) > len(new):
            self._patch += [{"op": "remove", "path": f"{path}/{len(new)}"}] * (len(old) - len(new))
        for item in new[len(old) :]:
            self._patch.append({"op": "add", "path": f"{path}/-", "value": item})

    def _compare_summaries(self, old: Summary, new: Summary, path: str) -> None:
        known = self._summaries.get(path)
        if known and known[0] is old and known[1] is new:
            self._patch += known[2]
        else:
            start = len(self._patch)
            self._compare_models(old, new, path)
            self._summaries[path] = old, new, self._patch[start:]


def _dropped_from_the_front(old: list[Any], new: list[Any]) -> int:
    """The log and the trend are windows that slide, and resending either would be a waste."""
    if type(new[0]) is Entry:
        return min(max(new[0].number - int(old[0].number), 0), len(old))
    if type(new[0]) is TrendPoint:
        return min(max(new[0].round - int(old[0].round), 0), len(old))
    return 0


@lru_cache(maxsize=1024)
def _step(key: str) -> str:
    return f"/{key.replace('~', '~0').replace('/', '~1')}"
