"""A PostgreSQL database as a whole: making its tables, and copying rows out of it and into it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

import asyncpg

from warcouncil_server.store.journal import (
    FORMAT_VERSION,
    ROWS_AT_A_TIME,
    TABLES,
    Dump,
    NotEmpty,
    StoreError,
    TooNew,
)
from warcouncil_server.store.postgres.connections import Address, explained


async def set_up(address: Address) -> None:
    async with _connected(address, "Cannot open") as db, db.transaction():
        await _ensure_tables(db, address)


async def dump(address: Address) -> Dump:
    async with (
        _connected(address, "Cannot read") as db,
        db.transaction(isolation="repeatable_read", readonly=True),
    ):
        if not await _has_tables(db, address):
            raise StoreError(f"{address} is not a War Council database.")
        for table in TABLES:
            cursor = await db.cursor(f"SELECT * FROM {table}")
            while rows := await cursor.fetch(ROWS_AT_A_TIME):
                yield table, [tuple(row) for row in rows]


async def fill(address: Address, source: Dump) -> int:
    """All or nothing. Returns the number of documents."""
    count = "SELECT count(*) FROM documents"
    async with _connected(address, "Cannot write") as db, db.transaction():
        await _ensure_tables(db, address)
        if await db.fetchval(count):
            raise NotEmpty(address)
        await db.execute("DELETE FROM receipts")  # the host's outlive their documents
        async for table, rows in source:
            await db.copy_records_to_table(table, records=rows)
        return int(await db.fetchval(count))


@asynccontextmanager
async def _connected(address: Address, attempt: str) -> AsyncIterator[asyncpg.Connection]:
    with explained(f"{attempt} {address}"):
        db = await address.connect()
        try:
            yield db
        finally:
            db.terminate()


async def _ensure_tables(db: asyncpg.Connection, address: Address) -> None:
    await db.execute("SELECT pg_advisory_xact_lock(hashtext('warcouncil'))")  # nodes start together
    if not await _has_tables(db, address):
        await db.execute(files(__package__).joinpath("schema.sql").read_text())
        await db.execute("INSERT INTO format VALUES ($1)", FORMAT_VERSION)


async def _has_tables(db: asyncpg.Connection, address: Address) -> bool:
    query = "SELECT FROM pg_tables WHERE schemaname = 'warcouncil' AND tablename = 'format'"
    if not await db.fetch(query):
        return False
    if await db.fetchval("SELECT version FROM format") > FORMAT_VERSION:
        raise TooNew(address)
    return True
