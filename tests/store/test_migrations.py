"""A database in an earlier format is upgraded whole, or left as it was."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import closing
from datetime import timedelta

import asyncpg
import pytest

from tests.store.commits import commit
from tests.support.long_battle import long_battle
from tests.support.process import warcouncil
from tests.support.server import Server
from warcouncil_server.store import migrations
from warcouncil_server.store.backup import back_up, restore
from warcouncil_server.store.journal import FORMAT_VERSION, Bookmark, StoreError
from warcouncil_server.store.location import locate
from warcouncil_server.store.postgres import database as postgres_database
from warcouncil_server.store.sqlite.file import sole_server

only_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
only_postgres = pytest.mark.parametrize("database", ["postgresql"], indirect=True)

NOTE = b'[{"type":"noted","line":{}}]'
KILLED_AFTER = """
import os, signal
from warcouncil_server.cli import main
from warcouncil_server.store import migrations
from warcouncil_server.store.sqlite import file
step = migrations.STEPS[2]
def die(*_):
    os.kill(os.getpid(), signal.SIGKILL)
async def step_and_die(sql):
    die(await step(sql))
{}
main()
"""


@pytest.fixture
def stored_format(database, sql):
    query = "PRAGMA user_version" if database.startswith("sqlite") else "SELECT version FROM format"
    return lambda: int(sql(query))


@pytest.fixture
def back_to_format_1(database, sql):
    stamp = "PRAGMA user_version" if database.startswith("sqlite") else "UPDATE format SET version"
    return lambda: sql(
        "DROP TABLE library",
        "DROP INDEX bookmarks",
        "ALTER TABLE journal DROP COLUMN bookmark",
        "UPDATE journal SET format = 1",
        "UPDATE snapshots SET format = 1",
        f"{stamp} = 1",
    )


@pytest.fixture
async def old(database, tmp_path, back_to_format_1):
    """In format 1, with a long journal and a damaged one."""
    location = locate(database, tmp_path)
    store = await location.open()
    for position in range(102):
        entries = commit(position, events=NOTE), commit(position, "damaged", events=b"\xff")
        await asyncio.gather(*map(store.append, entries))
    await store.close()
    back_to_format_1()
    return location


async def assert_upgraded(store):
    assert await store.entries("one", 999) == [NOTE] * 102
    assert await store.bookmark("one", 999) == Bookmark(100, 102)
    assert await store.bookmark("damaged", 999) is None


def format_of_file(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def test_every_format_has_its_step():
    assert sorted(migrations.STEPS) == list(range(2, FORMAT_VERSION + 1))


async def test_an_old_battle_gains_the_bookmarks_that_a_new_one_has(
    database, tmp_path, sql, back_to_format_1, stored_format, monkeypatch
):
    monkeypatch.setattr("warcouncil_server.hub.journalling.pack", bytes)  # as in format 1
    query = "SELECT position, bookmark FROM journal WHERE bookmark > 1 ORDER BY position"
    async with Server(tmp_path / "data", {"database": database}) as server:
        await long_battle(server, rounds=60)
        await server.stop()
        bookmarks = sql(query)
        back_to_format_1()
        await server.start()
    assert len(bookmarks.splitlines()) == 2
    assert (sql(query), stored_format()) == (bookmarks, FORMAT_VERSION)


@only_sqlite
async def test_a_copy_of_the_old_file_is_kept(old, database, open_store, tmp_path):
    await assert_upgraded(await open_store(database))
    copy = tmp_path / "battles.db.format-1"
    assert list(tmp_path.glob("*format*")) == [copy]
    assert (format_of_file(copy), copy.stat().st_mode & 0o077) == (1, 0)
    await restore(copy, locate(None, tmp_path))
    await assert_upgraded(await open_store(None))


@only_sqlite
async def test_a_file_is_not_upgraded_under_a_server_or_without_its_copy(
    old, tmp_path, stored_format
):
    with sole_server(tmp_path / "battles.db"), pytest.raises(StoreError, match="Another server"):
        await old.open()
    (tmp_path / "battles.db.format-1").mkdir()
    with pytest.raises(StoreError, match="for want of a copy"):
        await old.open()
    assert stored_format() == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGKILL.")
async def test_a_killed_upgrade_changes_nothing(old, database, open_store, sql, stored_format):
    moments = ["migrations.STEPS[2] = step_and_die"]
    if database.startswith("sqlite"):
        moments.insert(0, "file.Path.replace = die")  # the copy is made, and not yet named
    before = sql("SELECT * FROM journal ORDER BY document, position")
    for moment in moments:
        program = [sys.executable, "-c", KILLED_AFTER.format(moment)]
        warcouncil(
            "serve", "--port", 0, "--database", database, program=program, status=-signal.SIGKILL
        )
        assert stored_format() == 1
        assert sql("SELECT * FROM journal ORDER BY document, position") == before
    await assert_upgraded(await open_store(database))


@only_postgres
async def test_nodes_that_start_together_upgrade_once(old, database, open_store):
    for store in await asyncio.gather(*(open_store(database) for _ in range(4))):
        await assert_upgraded(store)


@only_postgres
async def test_an_upgrade_is_refused_while_an_earlier_node_lives(
    old, database, open_store, sql, stored_format, monkeypatch
):
    monkeypatch.setattr(postgres_database, "SILENCE_MEANS_DEATH", timedelta(seconds=0.5))
    sql("INSERT INTO nodes VALUES ('earlier', now() + '1 hour')")
    with pytest.raises(StoreError, match="Stop every node"):
        await old.open()
    assert stored_format() == 1
    sql("UPDATE nodes SET seen = now()")  # its last heartbeat
    await assert_upgraded(await open_store(database))


@only_postgres
async def test_tables_that_a_pooler_left_in_the_default_schema_are_found(
    old, database, open_store, sql, monkeypatch
):
    sql(
        "DROP SCHEMA public", "ALTER SCHEMA warcouncil RENAME TO public", "CREATE SCHEMA warcouncil"
    )
    monkeypatch.setattr(postgres_database, "SILENCE_MEANS_DEATH", timedelta(seconds=1))
    earlier = await asyncpg.connect(database)
    await earlier.execute("INSERT INTO public.nodes VALUES ('earlier', now())")
    opening = asyncio.create_task(old.open())
    while not opening.done():
        await earlier.execute("UPDATE public.nodes SET seen = now()")
        await asyncio.sleep(0.02)
    await earlier.close()
    with pytest.raises(StoreError, match="Stop every node"):
        await opening

    store = await open_store(database)
    await assert_upgraded(store)
    await store.append(commit(102))


async def test_a_backup_keeps_its_format_and_is_upgraded_as_it_is_restored(
    old, database, postgres, open_store, tmp_path, stored_format
):
    backup = tmp_path / "backup.db"
    await back_up(old, backup)
    assert (stored_format(), format_of_file(backup)) == (1, 1)
    before = backup.read_bytes()
    target = postgres.new_database() if database.startswith("sqlite") else None
    assert await restore(backup, locate(target, tmp_path)) == 2
    await assert_upgraded(await open_store(target))
    assert backup.read_bytes() == before


@pytest.mark.parametrize("stamp", ["PRAGMA user_version", "UPDATE journal SET format"])
async def test_a_later_backup_is_refused(store, database, open_store, tmp_path, stamp):
    backup = tmp_path / "backup.db"
    await (await open_store(None)).append(commit(0))
    await back_up(locate(None, tmp_path), backup)
    with closing(sqlite3.connect(backup)) as db:
        db.executescript(f"{stamp} = {FORMAT_VERSION + 1}")
    with pytest.raises(
        StoreError, match=f"newer War Council: it is in format {FORMAT_VERSION + 1}"
    ):
        await restore(backup, locate(database, tmp_path))
    assert await store.listings() == []
