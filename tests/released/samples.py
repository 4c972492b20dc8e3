"""What each release stored and said, and whether today's version still has all of it."""

import gzip
import json
from pathlib import Path

SAMPLES = Path(__file__).with_name("versions")
RELEASES = sorted(SAMPLES.glob("*"))

WORDING = {"label", "help", "message", "undo", "markdown"}
"""Written afresh by whichever version is running. A later one may put it better."""
DRAWN_FROM_THE_ARMY = {"label", "help", "undo", "reasons", "notices", "tags", "changes"}


def read_gzipped_json(path):
    return json.loads(gzip.decompress(path.read_bytes()))


def losses(old, new, free=WORDING, path=""):
    """What `new` lacks of `old`. It may have more fields and items, and other `free` values.

    `free` has the names of fields, or "NAME as text" for a field that is free only if it is text.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            if name not in new:
                yield f"{path}/{name} is gone"
            elif not (name in free or (isinstance(value, str) and f"{name} as text" in free)):
                yield from losses(value, new[name], free, f"{path}/{name}")
            elif type(value) is not type(new[name]):
                yield f"{path}/{name} was {value!r}, and is {new[name]!r}"
    elif isinstance(old, list) and isinstance(new, list):
        rest = iter(new)
        for index, item in enumerate(old):
            if all(any(losses(item, candidate, free)) for candidate in rest):
                yield f"{path}/{index} is gone or changed"
                yield from losses(
                    item, new[index : index + 1] and new[index], free, f"{path}/{index}"
                )
                return
    elif old != new:
        yield f"{path} was {old!r}, and is {new!r}"
