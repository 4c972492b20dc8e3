"""Saving, sharing and deleting."""

import zlib
from collections.abc import Sequence

from warcouncil_protocol.base import spelling
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.library import (
    MAX_ENTRIES,
    MAX_ENTRY_BYTES,
    MAX_ON_A_SHELF,
    MAX_SHELVES,
    READY_MADE,
    DeleteFromLibrary,
    LibraryChange,
    LibraryEntry,
    SaveToLibrary,
    ShareShelf,
    Shelved,
)
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.rosters import MAX_BESTIARY_BYTES
from warcouncil_server.hub.library.keys import KIND, Key, Stored
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.rosters import UPLOADS, uploaded
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.recruits import entries, read_bestiary
from warcouncil_server.rosters import at_most
from warcouncil_server.store.journal import LibraryFull, NameTaken, Store

_GZIP = b"\x1f\x8b"


async def change_library(store: Store, command: LibraryChange, request: Request) -> Ok:
    names = await store.item_names(KIND)
    keys = await in_a_thread(lambda: [Key.parse(each) for each in names])
    if isinstance(command, SaveToLibrary):
        return await _save(store, command, keys, request)
    mark, answer = Key.of(command.shelf), Ok(type="ok", id=command.id)
    on_the_shelf = {str(each) for each in keys if each.shelf == mark.shelf}
    if not on_the_shelf:
        raise Refusal(ErrorCode.NOT_FOUND, f'There is no shelf "{command.shelf}".', "shelf")
    if isinstance(command, ShareShelf) and command.shared:
        items = {str(mark): Stored(shelf=command.shelf).model_dump_json().encode()}
        receipt = request.receipt(answer)
        await store.save_items(KIND, items, receipt, replace=True, most=MAX_ENTRIES + MAX_SHELVES)
    else:
        await store.delete_items(KIND, _doomed(command, on_the_shelf), request.receipt(answer))
    return answer


def _doomed(command: DeleteFromLibrary | ShareShelf, on_the_shelf: set[str]) -> set[str]:
    mark = str(Key.of(command.shelf))
    if isinstance(command, ShareShelf):
        return {mark}
    if command.entry is not None and command.entry not in on_the_shelf:
        raise Refusal(ErrorCode.NOT_FOUND, "That entry is not on the shelf.", "entry")
    # The mark goes with the last entry, or a later shelf of this name would be shared unasked.
    is_last = command.entry is None or on_the_shelf <= {command.entry, mark}
    return on_the_shelf if is_last else {command.entry or ""}


async def _save(store: Store, command: SaveToLibrary, keys: Sequence[Key], request: Request) -> Ok:
    shelf = spelling(command.shelf)
    if shelf == spelling(READY_MADE):
        raise invalid("shelf", "is the name of the rulesets' own units, so choose another")
    if len({shelf, *(each.shelf for each in keys)}) > MAX_SHELVES:
        raise Refusal(ErrorCode.INVALID, f"A library has {MAX_SHELVES} shelves. Delete one first.")
    items, notices = await UPLOADS.run(_items, command)
    there = {str(each) for each in keys if each.shelf == shelf and each.kind}
    if len(there | items.keys()) > MAX_ON_A_SHELF:
        message = f"A shelf holds {MAX_ON_A_SHELF:,} entries. Use another for these."
        raise Refusal(ErrorCode.INVALID, message)
    answer = Ok(type="ok", id=command.id, shelved=Shelved(saved=len(items), notices=notices))
    try:
        receipt = request.receipt(answer)
        await store.save_items(KIND, items, receipt, replace=command.replace, most=MAX_ENTRIES)
    except NameTaken as taken:
        first, *rest = (Stored.model_validate_json(items[each]).entry for each in taken.args)
        what = f'"{first and first.name}"' + (f" and {len(rest):,} more" if rest else "")
        message = f'The shelf "{command.shelf}" has {what} already.'
        raise Refusal(ErrorCode.CONFLICT, message) from None
    except LibraryFull:
        message = f"A library holds {MAX_ENTRIES:,} entries. Delete a shelf first."
        raise Refusal(ErrorCode.INVALID, message) from None
    return answer


def _items(command: SaveToLibrary) -> tuple[dict[str, bytes], list[str]]:
    given, notices = _given(command)
    if not given:
        raise Refusal(ErrorCode.INVALID, "Found no stat block to save.")
    items = {}
    for entry in entries.distinct(given, notices):
        body = Stored(shelf=command.shelf, entry=entry).model_dump_json(exclude_defaults=True)
        if len(body.encode()) > MAX_ENTRY_BYTES:
            message = f'"{entry.name}" takes more than an entry\'s {MAX_ENTRY_BYTES // 1000} kB.'
            raise Refusal(ErrorCode.INVALID, message)
        items[str(Key.of(command.shelf, entry))] = body.encode()
    return items, at_most(notices)


def _given(command: SaveToLibrary) -> tuple[list[LibraryEntry], list[str]]:
    if sum(each is not None for each in (command.entries, command.file, command.text)) != 1:
        raise invalid("entries", "give either these, or `file`, or `text`")
    if command.entries is not None:
        return [entries.checked(each) for each in command.entries], []
    source = uploaded(command.file, command.text)
    if isinstance(source, bytes) and source.startswith(_GZIP):
        source = _unpacked(source)
    return entries.of_bestiary(read_bestiary(source))


def _unpacked(packed: bytes) -> bytes:
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    try:
        data = unpacker.decompress(packed, MAX_BESTIARY_BYTES)
    except zlib.error:
        raise invalid("file", "is damaged") from None
    if not unpacker.eof:
        raise invalid("file", f"is cut short, or has over {MAX_BESTIARY_BYTES // 1024**2} MiB")
    return data
