"""`warcouncil backup` and `warcouncil restore`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from warcouncil_server.cli.arguments import Database, DataFolder, settings_with
from warcouncil_server.cli.terminal import Failure, show
from warcouncil_server.store import backup as backups
from warcouncil_server.store.journal import StoreError
from warcouncil_server.store.location import locate


def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file to write.")],
    data: DataFolder = None,
    database: Database = None,
) -> None:
    """Copy the whole database into one file. The server can go on running."""
    settings = settings_with(data=data, database=database)
    try:
        source = locate(settings.database, settings.data)
        count = asyncio.run(backups.back_up(source, file))
    except StoreError as error:
        raise Failure(str(error)) from None
    show(f"Backed up {source.name} to {file}. Battles and campaigns: {count}.")
    show("Keep the file to yourself: it holds every link.")


def restore(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A backup, or a server's warcouncil.db.")
    ],
    data: DataFolder = None,
    database: Database = None,
) -> None:
    """Fill an empty database from a backup. This also moves SQLite's battles to PostgreSQL."""
    settings = settings_with(data=data, database=database)
    try:
        target = locate(settings.database, settings.data)
        if settings.database is None:
            settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        count = asyncio.run(backups.restore(file, target))
    except OSError as error:
        raise Failure(f"Cannot use {settings.data}: {error.strerror}.") from None
    except StoreError as error:
        raise Failure(str(error)) from None
    show(f"Restored {file} to {target.name}. Battles and campaigns: {count}.")
