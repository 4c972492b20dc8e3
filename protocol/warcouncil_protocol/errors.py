"""Why a command is refused: stable codes for programs, a sentence for people."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from enum import IntEnum, StrEnum

__all__ = ()

UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
"""Controls drive terminals, direction overrides reorder the text around them, and surrogates
cannot be encoded. Joiners and direction marks are not here: emoji and many scripts need them."""


class ErrorCode(StrEnum):
    BAD_FRAME = "bad_frame"
    UNKNOWN_TYPE = "unknown_type"
    INVALID = "invalid"
    UNSUPPORTED_PROTOCOL = "unsupported_protocol"
    BAD_KEY = "bad_key"
    BAD_TOKEN = "bad_token"
    REVOKED = "revoked"
    NOT_FOUND = "not_found"
    NOT_JOINED = "not_joined"
    FORBIDDEN = "forbidden"
    ID_REUSED = "id_reused"
    WRONG_PHASE = "wrong_phase"
    STALE_STEP = "stale_step"
    WAITING = "waiting"
    ILLEGAL_PICK = "illegal_pick"
    LOCKED = "locked"
    CONFLICT = "conflict"
    DICE_NEEDED = "dice_needed"
    BAD_DICE = "bad_dice"
    NOTHING_TO_UNDO = "nothing_to_undo"
    RATE_LIMITED = "rate_limited"
    STORAGE_FULL = "storage_full"
    NO_BATTLE = "no_battle"
    NO_RULESET = "no_ruleset"
    UNAVAILABLE = "unavailable"
    INTERNAL = "internal"


class CloseCode(IntEnum):
    """Closes after which dialling again is pointless. Any other close is worth a retry."""

    REVOKED = 4001
    DELETED = 4004


class Refusal(Exception):
    """A command that was not carried out. `path` names the field at fault, if one is."""

    def __init__(
        self,
        code: ErrorCode | str,
        message: str,
        path: str | None = None,
        *,
        problem: str | None = None,
        missing: bool = False,
    ) -> None:
        super().__init__(code, message, path)
        self.code = code
        self.message = message
        self.path = path
        self.problem = problem
        """What is wrong with that field, where `message` also names it: "should be at least 1"."""
        self.missing = missing
        """The field is required, and was left out."""

    def __str__(self) -> str:
        return self.message


class DiceNeeded(Refusal):
    """The GM's table dice ran out. Send them again with one more: a die of `sides` sides."""

    def __init__(self, sides: int, purpose: str) -> None:
        super().__init__(ErrorCode.DICE_NEEDED, f"Roll a d{sides} for: {purpose}.", "dice")
        self.sides = sides
        self.purpose = purpose


def field_refusal(code: ErrorCode, path: str, problem: str, *, missing: bool = False) -> Refusal:
    return Refusal(code, f"{path}: {problem}", path, problem=problem, missing=missing)


def invalid(path: str, problem: str, *, missing: bool = False) -> Refusal:
    return field_refusal(ErrorCode.INVALID, path, problem, missing=missing)


def field_path(location: Sequence[str | int]) -> str:
    """`("a", "units", 0, "level")` as `a.units[0].level`."""
    parts = (f"[{part}]" if isinstance(part, int) else f".{printable(part)}" for part in location)
    return "".join(parts).removeprefix(".")


def printable(value: object, limit: int = 60) -> str:
    """Someone's input, cut short and made harmless, for repeating in a message."""
    text = str(value)
    shown = UNPRINTABLE.sub("?", text[:limit])
    return shown + "…" if len(text) > limit else shown


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """Say that `given` is none of `known`, and suggest the nearest or list them all."""
    names = {name.casefold(): name for name in known}
    text = printable(given)
    problem = f'unknown {what} "{text}"'
    if nearest := get_close_matches(text.casefold(), names, n=1):
        return f'{problem}; did you mean "{names[nearest[0]]}"?'
    return f"{problem}; use one of: {', '.join(names.values())}" if names else problem
