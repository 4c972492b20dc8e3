"""The store, used from one thread so that the event loop never waits."""

import asyncio
import math
import os
import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from warcouncil_server.store.group_commit import GroupCommit
from warcouncil_server.store.journal import (
    DOCUMENT_TABLES,
    FORMAT_VERSION,
    SIZES,
    AlreadyAnswered,
    Bookmark,
    Commit,
    Receipt,
    ReceiptKey,
    Stored,
    StoreError,
    readable,
    require_readable,
    require_room,
)
from warcouncil_server.store.sqlite import appending
from warcouncil_server.store.sqlite.file import connect, explained, set_up, transaction

WRITE_WAITS_MS = 5000
"""For a lock that another program holds."""
CHECK_WAITS_MS = 100
CHECK_SECONDS = 3
"""A check queues behind writes, and should fail before the first of them gives up."""

T = TypeVar("T")

_ITEM_NAMES = "SELECT name FROM library WHERE kind = ?"


class SqliteStore:
    cluster = None

    def __init__(self, path: Path) -> None:
        self._path = path
        self._db = connect(path)
        appending.prepare(self._db)
        self._file = path.stat()
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._commits = GroupCommit(self._append_all)
        self._last_write_failed = False

    @classmethod
    async def open(cls, path: Path) -> Self:
        with explained(f"Cannot open {path}"):
            await set_up(path)
            return await asyncio.to_thread(cls, path)

    async def check(self) -> None:
        try:
            async with asyncio.timeout(CHECK_SECONDS):
                await self._write(lambda: _check(self._db, self._last_write_failed))
        except TimeoutError:
            raise StoreError(f"no answer in {CHECK_SECONDS} seconds") from None

    async def append(self, commit: Commit) -> None:
        await self._commits.append(commit)

    async def delete(self, document: str, receipt: Receipt) -> bool:
        return await self._write(lambda: _delete(self._db, document, receipt))

    async def advance(self, document: str, name: str, to: int) -> int:
        return await self._write(lambda: _advance(self._db, document, name, to))

    async def load(self, document: str) -> Stored | None:
        return await self._run(lambda: _load(self._db, document))

    async def entries(self, document: str, up_to: int, first: int = 0) -> list[bytes]:
        return await self._run(lambda: _events(self._db, document, first, up_to))

    async def sizes(self, document: str, first: int, last: int) -> dict[str, int]:
        return dict(await self._select(SIZES.replace("$", "?"), document, first, last))

    async def bookmark(self, document: str, at_most: int) -> Bookmark | None:
        query = (
            "SELECT position, bookmark FROM journal WHERE document = ? AND bookmark <= ? "
            "ORDER BY bookmark DESC, position DESC LIMIT 1"
        )
        rows = await self._select(query, document, at_most)
        return Bookmark(*rows[0]) if rows else None

    async def since(self, document: str, position: int) -> list[bytes] | None:
        entries = await self._run(lambda: _events(self._db, document, position))
        return entries[1:] if entries else None

    async def receipt(self, key: ReceiptKey) -> Receipt | None:
        query = (
            "SELECT fingerprint, answer FROM receipts "
            "WHERE document = ? AND seat = ? AND command_id = ?"
        )
        rows = await self._select(query, *key)
        return Receipt(key, *rows[0]) if rows else None

    async def listings(self) -> list[bytes]:
        rows = await self._select("SELECT listing FROM documents ORDER BY updated DESC")
        return [listing for (listing,) in rows]

    async def due(self, by: float = math.inf) -> list[str]:
        rows = await self._select("SELECT id FROM documents WHERE due <= ?", by)
        return [document for (document,) in rows]

    async def items(self, kind: str) -> list[bytes]:
        query = "SELECT format, body FROM library WHERE kind = ? ORDER BY name"
        return readable(await self._select(query, kind))

    async def item_names(self, kind: str) -> list[str]:
        return [name for (name,) in await self._select(_ITEM_NAMES, kind)]

    async def named_items(self, kind: str, names: Sequence[str]) -> dict[str, bytes]:
        marks = ", ".join("?" * len(names))
        query = f"SELECT name, format, body FROM library WHERE kind = ? AND name IN ({marks})"
        rows = await self._select(query, kind, *names)
        return dict(zip((x[0] for x in rows), readable([x[1:] for x in rows]), strict=True))

    async def save_items(
        self, kind: str, items: Mapping[str, bytes], receipt: Receipt, *, replace: bool, most: int
    ) -> None:
        def save() -> None:
            with transaction(self._db):
                _keep(self._db, receipt)
                saved = [name for (name,) in self._db.execute(_ITEM_NAMES, [kind])]
                require_room(items, saved, replace=replace, most=most)
                rows = ((kind, name, FORMAT_VERSION, body) for name, body in items.items())
                self._db.executemany("REPLACE INTO library VALUES (?, ?, ?, ?)", rows)

        await self._write(save)

    async def delete_items(self, kind: str, names: Collection[str], receipt: Receipt) -> bool:
        def delete() -> bool:
            with transaction(self._db):
                query = "DELETE FROM library WHERE kind = ? AND name = ?"
                if found := bool(self._db.executemany(query, [(kind, x) for x in names]).rowcount):
                    _keep(self._db, receipt)
                return found

        return await self._write(delete)

    async def close(self) -> None:
        await self._commits.finish()
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _append_all(self, commits: Sequence[Commit]) -> list[Exception | None]:
        return await self._write(lambda: appending.append_all(self._db, commits))

    async def _write(self, work: Callable[[], T]) -> T:
        def in_the_file() -> T:
            self._require_the_file()
            try:
                result = work()
            except sqlite3.Error:
                self._last_write_failed = True
                raise
            self._last_write_failed = False
            return result

        return await self._run(in_the_file)

    def _require_the_file(self) -> None:
        """SQLite would write on into a deleted file, and all of that would be lost at exit."""
        with suppress(OSError):
            if os.path.samestat(self._file, self._path.stat()):
                return
        raise StoreError("its file was moved or deleted")

    async def _select(self, query: str, *parameters: object) -> list[Any]:
        return await self._run(lambda: self._db.execute(query, parameters).fetchall())

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error


def _check(db: sqlite3.Connection, by_writing: bool) -> None:
    """Taking the write lock costs the disk nothing, but only a write shows that there is room."""
    db.execute(f"PRAGMA busy_timeout = {CHECK_WAITS_MS}")
    try:
        with transaction(db):
            require_readable(db.execute("PRAGMA user_version").fetchone()[0])
            if by_writing:
                db.execute("INSERT INTO counters VALUES ('', 'check', 0)")
                db.execute("DELETE FROM counters WHERE document = ''")
    finally:
        db.execute(f"PRAGMA busy_timeout = {WRITE_WAITS_MS}")


def _keep(db: sqlite3.Connection, receipt: Receipt) -> None:
    row = (*receipt.key, receipt.fingerprint, receipt.answer)
    if not db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, ?, ?)", row).rowcount:
        raise AlreadyAnswered


def _delete(db: sqlite3.Connection, document: str, receipt: Receipt) -> bool:
    with transaction(db):
        if not db.execute("DELETE FROM documents WHERE id = ?", [document]).rowcount:
            return False
        _keep(db, receipt)
        for table in DOCUMENT_TABLES[1:]:
            db.execute(f"DELETE FROM {table} WHERE document = ?", [document])
        return True


def _advance(db: sqlite3.Connection, document: str, name: str, to: int) -> int:
    with transaction(db):
        query = "SELECT value FROM counters WHERE document = ? AND name = ?"
        before: int = (db.execute(query, [document, name]).fetchone() or [0])[0]
        if to > before:
            db.execute("REPLACE INTO counters VALUES (?, ?, ?)", [document, name, to])
        return before


def _load(db: sqlite3.Connection, document: str) -> Stored | None:
    with transaction(db, "DEFERRED"):
        query = "SELECT format, body, position FROM snapshots WHERE document = ?"
        if not (row := db.execute(query, [document]).fetchone()):
            return None
        [snapshot], position = readable([row[:2]]), row[2]
        entries = _events(db, document, position + 1)
        return Stored(snapshot, entries, position + len(entries))


def _events(
    db: sqlite3.Connection, document: str, first: int, last: float = math.inf
) -> list[bytes]:
    query = "SELECT format, events FROM journal WHERE document = ? AND position BETWEEN ? AND ?"
    return readable(db.execute(f"{query} ORDER BY position", [document, first, last]).fetchall())
