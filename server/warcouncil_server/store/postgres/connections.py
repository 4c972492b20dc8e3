"""Reaching PostgreSQL. Every wait is bounded, and every failure is a `StoreError`."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any
from urllib.parse import urlsplit

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from warcouncil_server.store.journal import StoreError

PATIENCE_SECONDS = 5
POOL_SIZE = 8

_SETTINGS = {
    "application_name": "warcouncil",
    "search_path": "warcouncil",
    "default_transaction_isolation": "read committed",
    # A node that freezes in a transaction must not keep its locks from the others.
    "idle_in_transaction_session_timeout": f"{2 * PATIENCE_SECONDS}s",
}


class Address:
    """A URL that prints without its password."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
        except ValueError:
            raise _malformed() from None
        # A bare @, / or ? in a password would make the rest of it a host or a database's name.
        if url.count("@") > min(parts.netloc.count("@"), 1):
            raise _malformed()
        hosts = parts.netloc.rpartition("@")[2]
        if not all(re.fullmatch(r"(\[.*\]|[^:]*)(:\d{0,5})?", host) for host in hosts.split(",")):
            raise _malformed()
        self._url = url
        self._shown = f"postgresql://{hosts}{parts.path}"

    def __str__(self) -> str:
        return self._shown

    async def connect(self, *_: object, **__: object) -> asyncpg.Connection:
        """Ignores the arguments that a pool passes."""
        try:
            db = await asyncpg.connect(
                self._url, timeout=PATIENCE_SECONDS, server_settings=_SETTINGS
            )
        except (ValueError, OverflowError):  # its message may quote the URL
            raise _malformed() from None
        try:
            await _prepare(db)
        except BaseException:
            db.terminate()
            raise
        return db


class Pool:
    def __init__(self, pool: asyncpg.Pool) -> None:
        self._pool = pool

    @classmethod
    async def open(cls, address: Address) -> "Pool":
        async def keep_as_it_is(_: object) -> None:
            """The usual reset would cost a round trip for each query."""

        pool = asyncpg.create_pool(
            connect=address.connect, reset=keep_as_it_is, min_size=0, max_size=POOL_SIZE
        )
        return cls(await pool)

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[PoolConnectionProxy]:
        with explained():
            async with asyncio.timeout(PATIENCE_SECONDS), self._pool.acquire() as db:
                try:
                    yield db
                except asyncio.CancelledError:
                    db.terminate()  # a polite cancel would wait on a server that may be gone
                    raise

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[PoolConnectionProxy]:
        # Not `db.transaction()`: after a timeout, its rollback would wait without one.
        async with self.connection() as db:
            await db.execute("BEGIN")
            try:
                yield db
            except Exception:
                await db.execute("ROLLBACK")
                raise
            await db.execute("COMMIT")

    async def fetch(self, query: str, *arguments: object) -> list[Any]:
        async with self.connection() as db:
            return await db.fetch(query, *arguments)

    async def column(self, query: str, *arguments: object) -> list[Any]:
        return [value for (value,) in await self.fetch(query, *arguments)]

    def close(self) -> None:
        self._pool.terminate()


@contextmanager
def explained(attempt: str | None = None) -> Iterator[None]:
    try:
        yield
    except (
        OSError,
        asyncpg.PostgresError,
        asyncpg.InterfaceError,
        asyncpg.InternalClientError,
    ) as error:
        cause = _cause(error)
        raise StoreError(f"{attempt}: {cause}." if attempt else cause) from None


def _cause(error: Exception) -> str:
    """Players see this, so it leaves out addresses and PostgreSQL's details, which quote rows."""
    match error:
        case TimeoutError():
            return f"no answer in {PATIENCE_SECONDS} seconds"
        case OSError(errno=int(number)) if number > 0:
            return os.strerror(number).lower()
        case OSError():
            return (error.strerror or "no connection could be made").lower()
        case asyncpg.PostgresError():
            return str(error).partition("\n")[0]
        case _:
            return "the connection was lost"


def _malformed() -> StoreError:
    return StoreError(
        "The database URL should look like postgresql://user:password@host:5432/name, "
        "with any @, /, ? or # in the password percent-encoded."
    )


async def _prepare(db: asyncpg.Connection) -> None:
    await db.set_type_codec(
        "text", schema="pg_catalog", format="binary", encoder=_to_text, decoder=_from_text
    )
    if await db.fetchval("SHOW synchronous_commit") == "off":  # an `ok` promises the disk
        await db.execute("SET synchronous_commit = on")


def _to_text(value: str) -> bytes:
    """PostgreSQL's text cannot hold a NUL, and one client's odd id must not fail a whole group."""
    return value.encode().replace(b"\1", b"\1\3").replace(b"\0", b"\1\2")


def _from_text(stored: bytes) -> str:
    return stored.replace(b"\1\2", b"\0").replace(b"\1\3", b"\1").decode()
