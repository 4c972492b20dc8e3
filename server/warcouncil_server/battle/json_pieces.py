"""Large JSON, written a piece at a time: one call for the whole would hold the GIL too long."""

from collections.abc import Iterable, Iterator, Mapping

from pydantic import BaseModel
from pydantic_core import to_json


def json_pieces(value: object) -> Iterator[bytes]:
    """Each item of a list is one piece. One that is `bytes` is JSON already.

    A model outside any list is written as its plain fields.
    """
    if isinstance(value, BaseModel | Mapping):
        yield b"{"
        for index, (name, field) in enumerate(dict(value).items()):
            yield b"%b%b:" % (b"," if index else b"", to_json(name))
            yield from json_pieces(field)
        yield b"}"
    elif isinstance(value, list | tuple):
        yield from _list(value)
    else:
        yield to_json(value)


def _list(items: Iterable[object]) -> Iterator[bytes]:
    yield b"["
    for index, item in enumerate(items):
        yield b"," if index else b""
        yield item if isinstance(item, bytes) else to_json(item)
    yield b"]"
