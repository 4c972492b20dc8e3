"""Comparing a released surface with today's.

A surface has facts for each public name. The name must stay, and each fact may change only in the
direction that no program can notice.
"""

import json
import os
import re
from pathlib import Path

RECORDS = Path(__file__).with_name("surface")
_WHOLE = re.compile(r"-?\d+")


def _within(values, allowed):
    """Each is a JSON type, or a value written as JSON."""
    return all({value, "anything", *_types_over(value)} & set(allowed) for value in values)


def _types_over(value):
    if value.startswith('"'):
        return ["string"]
    return ["integer", "number"] if value == "integer" or _WHOLE.fullmatch(value) else []


_STILL_HOLDS = {
    "takes": lambda released, now: _within(released, now or []),
    "has": lambda released, now: set(released) <= set(now or []),
    "in order": lambda released, now: released == (now or [])[: len(released)],
    "gives": lambda released, now: bool(now) and _within(now, released),
}
_LIMITS = {
    "requires": lambda released, now: set(now) <= set(released),
    "at least": lambda released, now: now <= released,
    "at most": lambda released, now: now >= released,
    "pattern": lambda released, now: now == released,
}
"""Any of these may go, and none may appear."""


def breaks(released, now):
    for name, facts in released.items():
        if name not in now:
            yield f"{name} is gone"
            continue
        implied = _bounds_of(facts.get("takes", []))
        for fact in facts | now[name]:
            old, new = (implied | facts).get(fact), now[name].get(fact)
            if not _holds(fact, old, new):
                yield f"{name}: `{fact}` was {old}, and is {new}"


def _bounds_of(choices):
    """Whole numbers to choose from may become a range that has them all."""
    choices = [each for each in choices if each != "null"]
    if not choices or not all(_WHOLE.fullmatch(each) for each in choices):
        return {}
    return {"at least": min(map(int, choices)), "at most": max(map(int, choices))}


def _holds(fact, old, new):
    if fact in _LIMITS:
        return new is None or (old is not None and _LIMITS[fact](old, new))
    return old is None or (_STILL_HOLDS[fact](old, new) if fact in _STILL_HOLDS else old == new)


def recorded(surface):
    return {
        name: {fact: value for fact, value in facts.items() if value not in (None, [])}
        for name, facts in surface.items()
    }


def hold(part, surface):
    """Fails on a break. Under scripts/record-release, it then records what has been added."""
    now = recorded(surface)
    record, recording = RECORDS / f"{part}.json", os.environ.get("RECORD_SURFACE")
    if record.exists() or not recording:
        broken = list(breaks(json.loads(record.read_text(encoding="utf-8")), now))
        assert not broken, "\n".join(["This would break a release's programs:", *broken])
    if recording:
        lines = (f"{json.dumps(name)}: {json.dumps(now[name])}" for name in sorted(now))
        record.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
