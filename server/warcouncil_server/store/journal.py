"""What the hub needs from a database."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

FORMAT_VERSION = 1


class StoreError(Exception):
    """The database could not be used. The message says why, for whoever runs the server."""


class PositionTaken(Exception):
    """Another writer got to this position of the journal first."""


class AlreadyAnswered(Exception):
    """A receipt with this key is stored already."""


class ReceiptKey(NamedTuple):
    document: str
    """Empty for the host's commands, which belong to no battle."""
    seat: str
    command_id: str


class Receipt(NamedTuple):
    """The memory of an accepted command, so that a retry gets the same answer."""

    key: ReceiptKey
    fingerprint: str
    answer: bytes


@dataclass(frozen=True)
class Commit:
    """One entry of a document's journal, and all that must be stored with it or not at all."""

    document: str
    position: int
    at: float
    command: bytes | None
    """The input. It is kept for the record: loading needs only the `events`."""
    events: bytes
    listing: bytes
    due: float | None
    snapshot: bytes | None = None
    receipt: Receipt | None = None


class Stored(NamedTuple):
    snapshot: bytes
    entries: list[bytes]
    """The events of each entry since the snapshot."""
    position: int


class Store(Protocol):
    """Every method may raise `StoreError`. A write has reached the disk when it returns."""

    async def append(self, commit: Commit) -> None:
        """Position 0 starts a document, and needs a snapshot.

        Raises `AlreadyAnswered` or `PositionTaken`, and then stores nothing.
        """

    async def delete(self, document: str, receipt: Receipt) -> bool:
        """Says whether there was such a document. Raises `AlreadyAnswered`."""

    async def advance(self, document: str, name: str, to: int) -> int:
        """Raise a document's named counter to `to` if it is lower, and return what it was.

        It starts at 0. Of all the callers on all nodes, only one sees it pass any given number.
        """

    async def load(self, document: str) -> Stored | None: ...

    async def entries(self, document: str, up_to: int) -> list[bytes]:
        """The events of every entry, from the first to the one at `up_to`."""

    async def receipt(self, key: ReceiptKey) -> Receipt | None: ...

    async def listings(self) -> list[bytes]:
        """Of every document, the latest changed first."""

    async def due(self) -> list[str]:
        """The documents that have something to do unasked, now or later."""

    async def close(self) -> None: ...
