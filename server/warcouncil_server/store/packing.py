"""Stored JSON, compressed. A step's events repeat their names and words, and shrink to a fifth.

Each body unpacks by itself, so a journal can be read from any entry, and damage does not spread.
"""

import zlib

_MARK = b"z"
"""No JSON starts with it. Format 1 packed nothing."""
_WORTH_PACKING = 256


def pack(body: bytes) -> bytes:
    if len(body) < _WORTH_PACKING:
        return body
    packer = zlib.compressobj(level=3, wbits=13, memLevel=5)  # small, so that it is quick to set up
    return _MARK + packer.compress(body) + packer.flush()


def unpack(body: bytes) -> bytes:
    return zlib.decompress(body[1:]) if body.startswith(_MARK) else body
