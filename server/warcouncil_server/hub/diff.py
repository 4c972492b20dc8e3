"""RFC 6902 patches between two views.

Views share the objects that did not change, so most of the walk ends at an `is`. Seats share what
they may all see, so a `Differ` walks each such part once. As in Python, `true` equals 1 here: no
field of a view can hold both.
"""

from functools import lru_cache
from itertools import compress, count
from operator import is_not
from typing import Any

from warcouncil_protocol.base import Json

_WINDOWS = ("/log", "/trend", "/chronicle")
"""They lose items at the front as they gain others, and resending one would be a waste."""
_FEW_WORDS = 4
"""A list of so few strings takes fewer bytes to replace than to mend."""
_SHARED_DEPTH = 3
"""Seats share nothing deeper than `/sides/a/summary` unless they share that."""

_Walk = tuple[list[Json], object, object]
"""A patch, and what it was made from, kept so that their ids are not used again."""


class Differ:
    """For the views of one change."""

    def __init__(self) -> None:
        self._walked: dict[tuple[str, int, int], _Walk] = {}

    def diff(self, old: Any, new: Any, path: str = "", depth: int = 0) -> list[Json]:
        """Of two objects or two lists. The patch may be shared, so it must not be changed."""
        key = path, id(old), id(new)
        if key not in self._walked:
            patch: list[Json] = []
            self._walk(old, new, path, depth, patch)
            self._walked[key] = patch, old, new
        return self._walked[key][0]

    def _walk(self, old: Any, new: Any, path: str, depth: int, patch: list[Json]) -> None:
        if type(new) is list:
            self._walk_list(old, new, path, depth, patch)
        elif old.keys() != new.keys() and list(old) != list(new)[: len(old)]:
            patch.append({"op": "replace", "path": path, "value": new})  # so that its order holds
        else:
            for key, value in new.items():
                if key not in old:
                    patch.append({"op": "add", "path": path + _step(key), "value": value})
                elif (before := old[key]) is not value and before != value:
                    self._mend(before, value, path + _step(key), depth + 1, patch)

    def _walk_list(
        self, old: list[Any], new: list[Any], path: str, depth: int, patch: list[Json]
    ) -> None:
        if path in _WINDOWS and new[0] in old and (dropped := old.index(new[0])):
            patch += [{"op": "remove", "path": f"{path}/0"}] * dropped
            old = old[dropped:]
        kept, length = len(old), len(new)
        if kept >= length or old != new[:kept]:
            for index in compress(count(), map(is_not, old, new)):
                if old[index] != new[index]:
                    self._mend(old[index], new[index], f"{path}/{index}", depth + 1, patch)
        if kept > length:
            patch += [{"op": "remove", "path": f"{path}/{length}"}] * (kept - length)
        elif kept < length:
            patch += [{"op": "add", "path": f"{path}/-", "value": each} for each in new[kept:]]

    def _mend(self, old: Any, new: Any, path: str, depth: int, patch: list[Json]) -> None:
        kind = type(new)
        if (
            (kind is not dict and kind is not list)
            or type(old) is not kind
            or not (old and new)
            or (kind is list and type(new[0]) is str and len(new) <= _FEW_WORDS)
        ):
            patch.append({"op": "replace", "path": path, "value": new})
        elif depth <= _SHARED_DEPTH:
            patch += self.diff(old, new, path, depth)
        else:
            self._walk(old, new, path, depth, patch)


@lru_cache(maxsize=1024)
def _step(key: str) -> str:
    return f"/{key.replace('~', '~0').replace('/', '~1')}"
