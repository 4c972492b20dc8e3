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
_CONTAINERS = (dict, list)

_Walk = tuple[list[Json], object, object]
"""A patch, and what it was made from, kept so that their ids are not used again."""


class Differ:
    """For the views of one change."""

    def __init__(self) -> None:
        self._walked: dict[tuple[str, int, int], _Walk] = {}

    def diff(self, old: Any, new: Any, path: str = "") -> list[Json]:
        """Of two objects or two lists. The patch may be shared, so it must not be changed."""
        key = path, id(old), id(new)
        if walked := self._walked.get(key):
            return walked[0]
        if type(old) is type(new) is dict:
            patch = self._of_objects(old, new, path)
        else:
            patch = self._of_lists(old, new, path)
        self._walked[key] = patch, old, new
        return patch

    def _of_objects(self, old: Json, new: Json, path: str) -> list[Json]:
        if old.keys() != new.keys():
            return [{"op": "replace", "path": path, "value": new}]
        patch: list[Json] = []
        for key, value in new.items():
            before = old[key]
            if before is not value and before != value:
                patch += self._of_unequal(before, value, path + _step(key))
        return patch

    def _of_unequal(self, old: Any, new: Any, path: str) -> list[Json]:
        if type(new) in _CONTAINERS and type(old) is type(new) and old and new:
            return self.diff(old, new, path)
        return [{"op": "replace", "path": path, "value": new}]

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
