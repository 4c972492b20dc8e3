"""A backup is a SQLite file, whichever database it is of, and restores into either."""

from contextlib import aclosing
from pathlib import Path
from tempfile import TemporaryDirectory

from warcouncil_server.store.journal import StoreError
from warcouncil_server.store.location import Location
from warcouncil_server.store.sqlite import file


async def back_up(database: Location, backup: Path) -> int:
    """The file appears only once it is whole. Returns the number of documents."""
    with file.explained(f"Cannot write {backup}"):
        if backup.exists():
            raise StoreError(f"{backup} exists already. Choose another name.")
        with TemporaryDirectory(prefix=".backup-", dir=backup.parent) as folder:
            unfinished = Path(folder, backup.name)
            async with aclosing(database.dump()) as source:
                # Without a write-ahead log it is one file, which can be read from read-only media.
                documents = await file.fill(unfinished, source, journal_mode="DELETE")
            unfinished.rename(backup)
    return documents


async def restore(backup: Path, database: Location) -> int:
    async with aclosing(file.dump(backup)) as source:
        return await database.fill(source)
