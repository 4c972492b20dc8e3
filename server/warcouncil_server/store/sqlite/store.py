"""The store, used from one thread so that the event loop never waits."""

import asyncio
import math
import os
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from warcouncil_server.store.group_commit import GroupCommit
from warcouncil_server.store.journal import (
    FORMAT_VERSION,
    AlreadyAnswered,
    Commit,
    Receipt,
    ReceiptKey,
    Stored,
    StoreError,
)
from warcouncil_server.store.sqlite import appending
from warcouncil_server.store.sqlite.file import connect, explained, transaction

T = TypeVar("T")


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
            return await asyncio.to_thread(cls, path)

    async def check(self) -> None:
        if self._last_write_failed:
            await self._write(lambda: self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}"))
        else:
            await self._run(self._require_the_file)

    async def append(self, commit: Commit) -> None:
        await self._commits.append(commit)

    async def delete(self, document: str, receipt: Receipt) -> bool:
        return await self._write(lambda: _delete(self._db, document, receipt))

    async def advance(self, document: str, name: str, to: int) -> int:
        return await self._write(lambda: _advance(self._db, document, name, to))

    async def load(self, document: str) -> Stored | None:
        return await self._run(lambda: _load(self._db, document))

    async def entries(self, document: str, up_to: int) -> list[bytes]:
        query = "SELECT events FROM journal WHERE document = ? AND position <= ? ORDER BY position"
        return [events for (events,) in await self._select(query, document, up_to)]

    async def since(self, document: str, position: int) -> list[bytes] | None:
        query = "SELECT events FROM journal WHERE document = ? AND position >= ? ORDER BY position"
        rows = await self._select(query, document, position)
        return [events for (events,) in rows[1:]] if rows else None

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

    async def close(self) -> None:
        await self._commits.finish()
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _append_all(self, commits: Sequence[Commit]) -> list[Exception | None]:
        return await self._write(lambda: appending.append_all(self._db, commits))

    async def _write(self, work: Callable[[], T]) -> T:
        def in_the_file() -> T:
            self._require_the_file()
            return work()

        try:
            result = await self._run(in_the_file)
        except StoreError:
            self._last_write_failed = True
            raise
        self._last_write_failed = False
        return result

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


def _keep(db: sqlite3.Connection, receipt: Receipt) -> None:
    row = (*receipt.key, receipt.fingerprint, receipt.answer)
    if not db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, ?, ?)", row).rowcount:
        raise AlreadyAnswered


def _delete(db: sqlite3.Connection, document: str, receipt: Receipt) -> bool:
    with transaction(db):
        if not db.execute("DELETE FROM documents WHERE id = ?", [document]).rowcount:
            return False
        _keep(db, receipt)
        db.execute("DELETE FROM snapshots WHERE document = ?", [document])
        db.execute("DELETE FROM journal WHERE document = ?", [document])
        db.execute("DELETE FROM receipts WHERE document = ?", [document])
        db.execute("DELETE FROM counters WHERE document = ?", [document])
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
        query = "SELECT body, position FROM snapshots WHERE document = ?"
        if not (row := db.execute(query, [document]).fetchone()):
            return None
        snapshot, position = row
        query = "SELECT events FROM journal WHERE document = ? AND position > ? ORDER BY position"
        entries = [events for (events,) in db.execute(query, [document, position])]
        return Stored(snapshot, entries, position + len(entries))
