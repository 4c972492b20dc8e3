"""Telling an author what is wrong, and where."""

from collections.abc import Callable
from inspect import getfile
from pathlib import Path
from traceback import extract_tb
from typing import Any

import msgspec

from warcouncil_protocol.errors import Refusal
from warcouncil_rules.internal.ruleset import (
    AnyRuleset,
)


class Fault(AssertionError):
    pass


def described(error: BaseException, rules: AnyRuleset) -> str:
    """With the last line of the ruleset's own that it passed through."""
    frames, folder = extract_tb(error.__traceback__), Path(getfile(type(rules))).parent
    *_, frame = [each for each in frames if Path(each.filename).is_relative_to(folder)] or frames
    return f"{type(error).__name__}: {error} ({frame.filename}, line {frame.lineno})"


def fault_in(rules: AnyRuleset, test: Callable[[], object]) -> str | None:
    try:
        test()
    except (Fault, Refusal) as fault:
        return str(fault)
    except Exception as error:
        return described(error, rules)
    return None


def require_typed(value: object, kind: Any, what: str) -> None:
    """Nothing checks these types in play, and a wrong one would be stored."""
    try:
        msgspec.convert(msgspec.to_builtins(value), kind)
    except (msgspec.ValidationError, TypeError) as error:
        raise Fault(f"{what} does not fit its types: {str(error).replace('$.', '')}") from None
