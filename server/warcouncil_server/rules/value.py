"""The base of what is made afresh for every step, and stored."""

from msgspec import Struct


class Value(Struct, frozen=True, omit_defaults=True):
    """Like a frozen dataclass, but several times quicker to make, copy and encode.

    A field at its default is not stored, so a default can never change.
    `msgspec.structs.replace` makes a changed copy. `cached_property` needs `dict=True`.
    """
