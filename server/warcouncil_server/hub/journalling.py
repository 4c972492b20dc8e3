"""Documents to and from the bytes that the store keeps."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any, TypeVar

import orjson

from warcouncil_protocol.base import Json
from warcouncil_protocol.messages import Ok
from warcouncil_server.battle.encoding import encode
from warcouncil_server.hub.containment import contained
from warcouncil_server.hub.document import D, Decision, DocumentKind
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.store.journal import Commit, Store, Stored
from warcouncil_server.store.packing import pack

SNAPSHOT_EVERY = 100

T = TypeVar("T")


def commit_of(
    kind: DocumentKind[D],
    decision: Decision[D],
    position: int,
    request: Request | None = None,
    answer: Ok | None = None,
) -> Commit:
    document, is_milestone = decision.document, position % SNAPSHOT_EVERY == 0
    return Commit(
        document=document.id,
        position=position,
        at=decision.at,
        command=request.body if request else None,
        events=pack(encode(decision.events)),
        listing=orjson.dumps(kind.listing(document) | {"kind": kind.noun, "updated": decision.at}),
        due=kind.due(document),
        snapshot=pack(encode(document)) if is_milestone else None,
        receipt=request.receipt(answer) if request and answer else None,
        bookmark=kind.bookmark(document) if is_milestone else None,
    )


def read_events(kind: DocumentKind[D], entries: Iterable[bytes]) -> Iterator[Any]:
    for entry in entries:
        yield from kind.entries.decode(entry)


def replay(kind: DocumentKind[D], document: D, entries: Iterable[bytes]) -> D:
    return reduce(kind.evolve, read_events(kind, entries), document)


def rebuild(kind: DocumentKind[D], stored: Stored) -> D:
    return replay(kind, kind.snapshots.decode(stored.snapshot), stored.entries)


async def listings(kind: DocumentKind[D], store: Store, read: Callable[[Json], T]) -> list[T]:
    def read_all(rows: Iterable[bytes]) -> list[T]:
        listed = []
        for stored in rows:
            with contained("a listing is damaged"):
                if (row := orjson.loads(stored))["kind"] == kind.noun:
                    listed.append(read(row))
        return listed

    return await in_a_thread(read_all, await store.listings())
