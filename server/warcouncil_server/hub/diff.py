"""RFC 6902 patches between two views.

Views share the objects that did not change, so most of the walk ends at an `is`.
"""

from typing import Any

import orjson
from pydantic import BaseModel

from warcouncil_protocol.base import Json
from warcouncil_protocol.view import Entry, TrendPoint


def encode(message: object) -> bytes:
    """JSON from plain values and models alike. Output models hold nothing but their fields."""
    return orjson.dumps(message, default=vars)


def diff(old: object, new: object) -> list[Json]:
    patch: list[Json] = []
    _compare(old, new, "", patch)
    return patch


def _compare(old: Any, new: Any, path: str, patch: list[Json]) -> None:
    kind = type(new)
    if kind is not type(old):
        patch.append({"op": "replace", "path": path, "value": new})
    elif kind is list:
        _compare_lists(old, new, path, patch)
    elif kind is dict:
        _compare_objects(old, new, path, patch)
    elif issubclass(kind, BaseModel):
        _compare_objects(vars(old), vars(new), path, patch)
    elif old != new:
        patch.append({"op": "replace", "path": path, "value": new})


def _compare_objects(old: Json, new: Json, path: str, patch: list[Json]) -> None:
    for key, value in new.items():
        if key not in old:
            patch.append({"op": "add", "path": _child(path, key), "value": value})
        elif old[key] is not value:
            _compare(old[key], value, _child(path, key), patch)
    patch += [{"op": "remove", "path": _child(path, key)} for key in old if key not in new]


def _compare_lists(old: list[Any], new: list[Any], path: str, patch: list[Json]) -> None:
    if bool(old) != bool(new):
        patch.append({"op": "replace", "path": path, "value": new})
        return
    dropped = _dropped_from_the_front(old, new)
    patch += [{"op": "remove", "path": f"{path}/0"}] * dropped
    kept = old[dropped:]
    for index, (before, after) in enumerate(zip(kept, new, strict=False)):
        if before is not after:
            _compare(before, after, f"{path}/{index}", patch)
    patch += [{"op": "remove", "path": f"{path}/{len(new)}"}] * (len(kept) - len(new))
    patch += [{"op": "add", "path": f"{path}/-", "value": item} for item in new[len(kept) :]]


def _dropped_from_the_front(old: list[Any], new: list[Any]) -> int:
    """The log and the trend are windows that slide, and resending either would be a waste."""
    if new and isinstance(new[0], Entry):
        return min(max(new[0].number - int(old[0].number), 0), len(old))
    if new and isinstance(new[0], TrendPoint):
        return min(max(new[0].round - int(old[0].round), 0), len(old))
    return 0


def _child(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
