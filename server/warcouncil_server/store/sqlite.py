"""The journal in one SQLite file, used from one thread so that the event loop never waits."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, Self, TypeVar

from warcouncil_server.store.journal import (
    FORMAT_VERSION,
    AlreadyAnswered,
    Commit,
    PositionTaken,
    Receipt,
    ReceiptKey,
    Stored,
    StoreError,
)

T = TypeVar("T")

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS documents (
    id TEXT PRIMARY KEY, updated REAL NOT NULL, due REAL, listing BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS snapshots (
    document TEXT PRIMARY KEY, position INTEGER NOT NULL, format INTEGER NOT NULL,
    body BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS journal (
    document TEXT NOT NULL, position INTEGER NOT NULL, format INTEGER NOT NULL,
    at REAL NOT NULL, seat TEXT, command BLOB, events BLOB NOT NULL,
    PRIMARY KEY (document, position)
);
CREATE TABLE IF NOT EXISTS receipts (
    document TEXT NOT NULL, seat TEXT NOT NULL, command_id TEXT NOT NULL,
    fingerprint TEXT NOT NULL, answer BLOB NOT NULL,
    PRIMARY KEY (document, seat, command_id)
) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS counters (
    document TEXT NOT NULL, name TEXT NOT NULL, value INTEGER NOT NULL,
    PRIMARY KEY (document, name)
) WITHOUT ROWID;
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class SqliteStore:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._queued: list[tuple[Commit, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path) -> Self:
        try:
            return cls(await asyncio.to_thread(_connect, path))
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"Cannot open {path}: {error}") from error

    async def append(self, commit: Commit) -> None:
        done = asyncio.get_running_loop().create_future()
        self._queued.append((commit, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write_queued())
        await asyncio.shield(done)

    async def delete(self, document: str, receipt: Receipt) -> bool:
        return await self._run(lambda: _delete(self._db, document, receipt))

    async def advance(self, document: str, name: str, to: int) -> int:
        return await self._run(lambda: _advance(self._db, document, name, to))

    async def load(self, document: str) -> Stored | None:
        return await self._run(lambda: _load(self._db, document))

    async def entries(self, document: str, up_to: int) -> list[bytes]:
        query = "SELECT events FROM journal WHERE document = ? AND position <= ? ORDER BY position"
        return [events for (events,) in await self._select(query, document, up_to)]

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

    async def due(self) -> list[str]:
        rows = await self._select("SELECT id FROM documents WHERE due IS NOT NULL")
        return [document for (document,) in rows]

    async def close(self) -> None:
        if self._writer:
            await self._writer
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _write_queued(self) -> None:
        """Whatever arrives during one write shares the next, and so one flush to the disk."""
        while self._queued:
            batch, self._queued = self._queued, []
            commits = [commit for commit, _ in batch]
            failures: Sequence[Exception | None]
            try:
                failures = await self._run(partial(_append_all, self._db, commits))
            except Exception as error:
                failures = [error] * len(batch)
            for (_, done), failure in zip(batch, failures, strict=True):
                if failure:
                    done.set_exception(failure)
                else:
                    done.set_result(None)

    async def _select(self, query: str, *parameters: object) -> list[Any]:
        return await self._run(lambda: self._db.execute(query, parameters).fetchall())

    async def _run(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreError(str(error)) from error


def _connect(path: Path) -> sqlite3.Connection:
    if not path.exists():
        path.touch(mode=0o600)  # it holds every token and sealed pick
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise StoreError(f"{path} was written by a newer War Council. Upgrade to open it.")
        db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;")
        if version == 0:
            db.executescript(_SCHEMA)
    except Exception:
        db.close()
        raise
    return db


@contextmanager
def _transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {mode}")
    with db:
        yield


def _append_all(db: sqlite3.Connection, commits: Sequence[Commit]) -> list[Exception | None]:
    failures: list[Exception | None] = []
    with _transaction(db):
        for commit in commits:
            db.execute("SAVEPOINT entry")
            try:
                _append(db, commit)
                failures.append(None)
            except (AlreadyAnswered, PositionTaken) as failure:
                db.execute("ROLLBACK TO entry")
                failures.append(failure)
            db.execute("RELEASE entry")
    return failures


def _append(db: sqlite3.Connection, commit: Commit) -> None:
    if commit.receipt:
        _keep(db, commit.receipt)
    head = (commit.at, commit.due, commit.listing, commit.document)
    if commit.position == 0:
        listed = db.execute(
            "INSERT OR IGNORE INTO documents (updated, due, listing, id) VALUES (?, ?, ?, ?)", head
        )
    else:
        listed = db.execute(
            "UPDATE documents SET updated = ?, due = ?, listing = ? WHERE id = ?", head
        )
    key = (commit.document, commit.position, FORMAT_VERSION)
    seat = commit.receipt.key.seat if commit.receipt else None
    entry = (*key, commit.at, seat, commit.command, commit.events)
    written = db.execute("INSERT OR IGNORE INTO journal VALUES (?, ?, ?, ?, ?, ?, ?)", entry)
    if not (listed.rowcount and written.rowcount):
        raise PositionTaken
    if commit.snapshot:
        db.execute("REPLACE INTO snapshots VALUES (?, ?, ?, ?)", (*key, commit.snapshot))


def _keep(db: sqlite3.Connection, receipt: Receipt) -> None:
    row = (*receipt.key, receipt.fingerprint, receipt.answer)
    if not db.execute("INSERT OR IGNORE INTO receipts VALUES (?, ?, ?, ?, ?)", row).rowcount:
        raise AlreadyAnswered


def _delete(db: sqlite3.Connection, document: str, receipt: Receipt) -> bool:
    with _transaction(db):
        if not db.execute("DELETE FROM documents WHERE id = ?", [document]).rowcount:
            return False
        _keep(db, receipt)
        db.execute("DELETE FROM snapshots WHERE document = ?", [document])
        db.execute("DELETE FROM journal WHERE document = ?", [document])
        db.execute("DELETE FROM receipts WHERE document = ?", [document])
        db.execute("DELETE FROM counters WHERE document = ?", [document])
        return True


def _advance(db: sqlite3.Connection, document: str, name: str, to: int) -> int:
    with _transaction(db):
        query = "SELECT value FROM counters WHERE document = ? AND name = ?"
        before: int = (db.execute(query, [document, name]).fetchone() or [0])[0]
        if to > before:
            db.execute("REPLACE INTO counters VALUES (?, ?, ?)", [document, name, to])
        return before


def _load(db: sqlite3.Connection, document: str) -> Stored | None:
    with _transaction(db, "DEFERRED"):
        query = "SELECT body, position FROM snapshots WHERE document = ?"
        if not (row := db.execute(query, [document]).fetchone()):
            return None
        snapshot, position = row
        query = "SELECT events FROM journal WHERE document = ? AND position > ? ORDER BY position"
        entries = [events for (events,) in db.execute(query, [document, position])]
        return Stored(snapshot, entries, position + len(entries))
