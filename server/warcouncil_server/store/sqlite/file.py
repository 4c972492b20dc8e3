"""A SQLite file as a whole: its tables, opening it, and copying rows out of it and into it."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from warcouncil_server.store.journal import (
    FORMAT_VERSION,
    ROWS_AT_A_TIME,
    TABLES,
    Dump,
    NotEmpty,
    StoreError,
    TooNew,
)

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


def connect(path: Path, journal_mode: str = "WAL") -> sqlite3.Connection:
    """Makes the file and its tables if need be."""
    if not path.exists():
        path.touch(mode=0o600)  # it holds every token and sealed pick
    with closing(_connect_to_read(path)) as db:
        version = _version(db, path)
    db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    try:
        db.executescript(f"PRAGMA journal_mode = {journal_mode}; PRAGMA synchronous = FULL;")
        if version == 0:
            db.executescript(_SCHEMA)
    except Exception:
        db.close()
        raise
    return db


@contextmanager
def sole_server(path: Path) -> Iterator[None]:
    """A server trusts its memory, so a second one would go on honouring revoked links.

    The lock is on an empty file beside the database, which leaves that free for backups.
    """
    with ExitStack() as held:
        with explained(f"Cannot lock {path}"):
            lock = held.enter_context(closing(sqlite3.connect(f"{path.resolve()}-lock", timeout=1)))
            try:
                lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
                advice = "Is War Council running already? Stop it, or choose another --data."
                raise StoreError(f"Another server is using {path}. {advice}") from None
        yield


@contextmanager
def transaction(db: sqlite3.Connection, mode: str = "IMMEDIATE") -> Iterator[None]:
    db.execute(f"BEGIN {mode}")
    with db:
        yield


@contextmanager
def explained(attempt: str) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise StoreError(f"{attempt}: {error}.") from error
    except OSError as error:
        raise StoreError(f"{attempt}: {error.strerror}.") from error


async def dump(path: Path) -> Dump:
    with explained(f"Cannot read {path}"):
        path.stat()  # names the cause better than SQLite would
        with closing(_connect_to_read(path)) as db, transaction(db, "DEFERRED"):
            if _version(db, path) == 0:
                raise StoreError(f"{path} is not a War Council database.")
            for table in TABLES:
                cursor = db.execute(f"SELECT * FROM {table}")
                while rows := cursor.fetchmany(ROWS_AT_A_TIME):
                    yield table, rows


async def fill(path: Path, source: Dump, journal_mode: str = "WAL") -> int:
    """All or nothing. Returns the number of documents."""
    count = "SELECT count(*) FROM documents"
    with (
        explained(f"Cannot write {path}"),
        closing(connect(path, journal_mode)) as db,
        transaction(db),
    ):
        if db.execute(count).fetchone()[0]:
            raise NotEmpty(path)
        db.execute("DELETE FROM receipts")  # the host's outlive their documents
        async for table, rows in source:
            db.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(rows[0]))})", rows)
        return int(db.execute(count).fetchone()[0])


def _connect_to_read(path: Path) -> sqlite3.Connection:
    """Leaves all as it was: "rw" would fold a write-ahead log in, and "ro" leave a new one."""
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    return sqlite3.connect(uri, uri=True, isolation_level=None)


def _version(db: sqlite3.Connection, path: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT_VERSION:
        raise TooNew(path)
    return version
