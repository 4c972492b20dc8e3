"""Building wire models from values that the server made itself, and mypy has checked."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from warcouncil_protocol.base import Output

P = ParamSpec("P")
M = TypeVar("M", bound=Output)


def unchecked(model: Callable[P, M]) -> Callable[P, M]:
    """A constructor that neither validates the fields nor copies them.

    So what did not change between two views is the same object, which a diff need not walk.
    `model_construct` would do, but is slower than validating.
    """
    cls: Any = model
    defaults = {name: field.default for name, field in cls.model_fields.items()}
    every_field = set(defaults)
    put = object.__setattr__

    def build(*_: P.args, **fields: P.kwargs) -> M:
        built: M = object.__new__(cls)
        put(built, "__dict__", defaults | fields)
        put(built, "__pydantic_fields_set__", every_field)
        put(built, "__pydantic_extra__", None)
        put(built, "__pydantic_private__", None)
        return built

    return build
