"""RFC 6902 patches between two views.

Views share the objects that did not change, so most of the walk ends at an `is`. Seats share what
they may all see, so a `Differ` walks each such part once. As in Python, `true` equals 1 here: no
field of a view can hold both.
"""

from functools import lru_cache
from itertools import compress, count
from operator import ne
from typing import Any

from warcouncil_protocol.base import Json

_WINDOWS = ("/log", "/trend")
"""They lose items at the front as they gain others, and resending either would be a waste."""
_ABSENT = object()


class Differ:
    """For the views of one change."""

    def __init__(self) -> None:
        self._walked: dict[str, tuple[object, object, list[Json]]] = {}

    def diff(self, old: Json, new: Json) -> list[Json]:
        return self._of_objects(old, new, "")

    def _of_unequal(self, old: Any, new: Any, path: str) -> list[Json]:
        kind: type = type(new)
        if not (kind in (dict, list) and type(old) is kind and old and new):
            return [{"op": "replace", "path": path, "value": new}]
        walked = self._walked.get(path)
        if walked and walked[0] is old and walked[1] is new:
            return walked[2]
        walk: Any = self._of_objects if kind is dict else self._of_lists
        patch: list[Json] = walk(old, new, path)
        self._walked[path] = old, new, patch
        return patch

    def _of_objects(self, old: Json, new: Json, path: str) -> list[Json]:
        patch: list[Json] = []
        for key, value in new.items():
            before = old.get(key, _ABSENT)
            if before is value or before == value:
                continue
            if before is _ABSENT:
                patch.append({"op": "add", "path": path + _step(key), "value": value})
            else:
                patch += self._of_unequal(before, value, path + _step(key))
        if old.keys() != new.keys():
            patch += [{"op": "remove", "path": path + _step(key)} for key in old if key not in new]
        return patch

    def _of_lists(self, old: list[Any], new: list[Any], path: str) -> list[Json]:
        dropped = old.index(new[0]) if path in _WINDOWS and new[0] in old else 0
        patch: list[Json] = [{"op": "remove", "path": f"{path}/0"}] * dropped
        old = old[dropped:]
        if old != new[: len(old)]:
            for index in compress(count(), map(ne, old, new)):
                patch += self._of_unequal(old[index], new[index], f"{path}/{index}")
        patch += [{"op": "remove", "path": f"{path}/{len(new)}"}] * (len(old) - len(new))
        return patch + [{"op": "add", "path": f"{path}/-", "value": v} for v in new[len(old) :]]


@lru_cache(maxsize=1024)
def _step(key: str) -> str:
    return f"/{key.replace('~', '~0').replace('/', '~1')}"
