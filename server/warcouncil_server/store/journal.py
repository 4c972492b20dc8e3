"""What the hub needs from a database."""

import math
from collections.abc import AsyncIterator, Callable, Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from warcouncil_server.store.packing import unpack

FORMAT_VERSION = 2
"""Raise it, with a step in `migrations`, once the last release could not read what is stored."""

DOCUMENT_TABLES = ("documents", "snapshots", "journal", "receipts", "counters")

ROWS_AT_A_TIME = 500

ENTRY_OVERHEAD = 500
"""Bytes allowed for an entry's keys, its receipt and their indexes."""
SIZES = f"""
SELECT coalesce(seat, ''), sum({ENTRY_OVERHEAD} + coalesce(length(command), 0) + length(events))
FROM journal WHERE document = $1 AND position BETWEEN $2 AND $3 GROUP BY seat
"""


def tables_in(stored: int) -> tuple[str, ...]:
    """Both databases give these the same columns in the same order, so rows copy as they are."""
    return DOCUMENT_TABLES if stored == 1 else (*DOCUMENT_TABLES, "library")


class Dump(NamedTuple):
    """A whole database as it stood at one moment."""

    format: int
    rows: AsyncIterator[tuple[str, Sequence[Sequence[Any]]]]
    """A table's name and some of its rows, repeatedly."""


class StoreError(Exception):
    """The database could not be used. The message says why, for whoever runs the server."""


class TooNew(StoreError):
    def __init__(self, database: object, stored: int) -> None:
        super().__init__(
            f"{database} was written by a newer War Council: it is in format {stored}, "
            f"and this one reads up to {FORMAT_VERSION}. Upgrade to open it."
        )


class NotOurs(StoreError):
    def __init__(self, database: object) -> None:
        super().__init__(f"{database} is not a War Council database.")


class NotEmpty(StoreError):
    def __init__(self, database: object) -> None:
        super().__init__(f"{database} is in use already. Restore into an empty database.")


def require_readable(stored: int) -> None:
    """For a format met while serving. The message is a cause, which players may see."""
    if stored > FORMAT_VERSION:
        raise StoreError(f"a newer War Council has written to it, in format {stored}")


def readable(rows: Iterable[Sequence[Any]]) -> list[bytes]:
    """The bodies of rows that are each a format and a body."""
    bodies = []
    for stored, body in rows:
        require_readable(stored)
        bodies.append(unpack(body))
    return bodies


class PositionTaken(Exception):
    """Another writer got to this position of the journal first."""


class AlreadyAnswered(Exception):
    """A receipt with this key is stored already."""


class NameTaken(Exception):
    """The library has an item of this kind and name."""


class LibraryFull(Exception):
    """The library has as many items of this kind as it may."""


FAILURES = {"taken": PositionTaken, "answered": AlreadyAnswered}
"""By the word that a database gives for leaving a commit out."""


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


_NO_RECEIPT = (None, None, None), None, None


class Commit(NamedTuple):
    """One entry of a document's journal, and all that must be stored with it or not at all."""

    document: str
    position: int
    at: float
    command: bytes | None
    """The input. It is kept for the record: loading needs only the `events`."""
    events: bytes
    """This and the `snapshot` may be packed. Both are read back unpacked."""
    listing: bytes
    due: float | None
    snapshot: bytes | None = None
    receipt: Receipt | None = None
    bookmark: int | None = None
    """A number by which this entry can be found. It never falls along a journal."""

    @property
    def size(self) -> int:
        return ENTRY_OVERHEAD + len(self.command or b"") + len(self.events)

    def row(self) -> tuple[object, ...]:
        """As both databases take it."""
        (asked_of, seat, command_id), fingerprint, answer = self.receipt or _NO_RECEIPT
        entry = self.document, self.position, FORMAT_VERSION, self.at, seat, self.command
        stored = self.events, self.listing, self.due, self.snapshot
        return (*entry, *stored, asked_of, command_id, fingerprint, answer, self.bookmark)


def require_room(new: Collection[str], saved: Collection[str], *, replace: bool, most: int) -> None:
    """For the library, where the host keeps things of some kind that belong to no document."""
    taken = sorted({*new} & {*saved})
    if taken and not replace:
        raise NameTaken(*taken)
    if len(taken) < len(new) and len(saved) + len(new) - len(taken) > most:
        raise LibraryFull


class Bookmark(NamedTuple):
    position: int
    number: int


class Stored(NamedTuple):
    snapshot: bytes
    entries: list[bytes]
    """The events of each entry since the snapshot."""
    position: int


class News(NamedTuple):
    position: int
    headcounts: list[bytes]
    """What each of the other living nodes last published for the document."""


class Cluster(Protocol):
    """One node's line to the others that share its database."""

    async def listen(self, wake: Callable[[str], None]) -> None:
        """Call `wake` with each document that another node touches. Some calls may be lost.

        Repeat this now and then: it mends the line if that has broken.
        """

    async def heartbeat(self) -> bool:
        """Say that this node lives. False if it was unknown, and so has nothing published."""

    async def publish(self, headcounts: Mapping[str, bytes | None]) -> None:
        """Who is at each of these documents on this node, or None for nobody."""

    async def news(self, documents: Collection[str]) -> dict[str, News]:
        """Leaves out those that do not exist."""


class Store(Protocol):
    """Every method may raise `StoreError`.

    A write has reached the disk when it returns. One that raised `StoreError` may have, too.
    """

    @property
    def cluster(self) -> Cluster | None:
        """None if this node is the only writer, so that what it holds in memory is current."""

    async def check(self) -> None:
        """Raises `StoreError` while the database cannot be written to."""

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

    async def entries(self, document: str, up_to: int, first: int = 0) -> list[bytes]:
        """The events of every entry, from the one at `first` to the one at `up_to`."""

    async def sizes(self, document: str, first: int, last: int) -> dict[str, int]:
        """The `size` of those entries, summed by the seat that sent them, or "" for none."""

    async def bookmark(self, document: str, at_most: int) -> Bookmark | None:
        """The last whose number is no higher than this."""

    async def since(self, document: str, position: int) -> list[bytes] | None:
        """The events of every entry after the one at `position`, or None if that one is gone."""

    async def receipt(self, key: ReceiptKey) -> Receipt | None: ...

    async def listings(self) -> list[bytes]:
        """Of every document, the latest changed first."""

    async def due(self, by: float = math.inf) -> list[str]:
        """The documents that have something to do unasked by this time."""

    async def items(self, kind: str) -> list[bytes]:
        """The bodies of the library's items of one kind, by name."""

    async def item_names(self, kind: str) -> list[str]: ...

    async def named_items(self, kind: str, names: Sequence[str]) -> dict[str, bytes]:
        """Those of them that there are."""

    async def save_items(
        self, kind: str, items: Mapping[str, bytes], receipt: Receipt, *, replace: bool, most: int
    ) -> None:
        """Raises `AlreadyAnswered`, `NameTaken` or `LibraryFull`, and then stores nothing."""

    async def delete_items(self, kind: str, names: Collection[str], receipt: Receipt) -> bool:
        """Says whether there was any such item. Raises `AlreadyAnswered`."""

    async def close(self) -> None: ...
