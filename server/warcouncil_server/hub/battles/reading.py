"""Taking a battle's journal to a reader, a little at a time and off the event loop."""

from warcouncil_protocol.view import Entry
from warcouncil_server.battle.history import LogPage, Reader
from warcouncil_server.battle.tokens import bad_token
from warcouncil_server.hub.battles.kind import BATTLES
from warcouncil_server.hub.journalling import read_events
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.store.journal import Bookmark, Store

ENTRIES_AT_A_TIME = 50

_START = Bookmark(position=-1, number=1)


async def read_journal(
    store: Store, battle_id: str, up_to: int, reader: Reader, after: Bookmark = _START
) -> None:
    reader.next_entry = after.number
    for first in range(after.position + 1, up_to + 1, ENTRIES_AT_A_TIME):
        last = min(first + ENTRIES_AT_A_TIME - 1, up_to)
        entries = await store.entries(battle_id, last, first)
        if len(entries) <= last - first:  # it has been deleted since
            raise bad_token()
        await in_a_thread(reader.read, read_events(BATTLES, entries))
        if reader.has_enough:
            return
    await in_a_thread(reader.finish)


async def read_log(store: Store, battle_id: str, up_to: int, page: LogPage) -> list[Entry]:
    bookmark = await store.bookmark(battle_id, at_most=page.numbers.start)
    await read_journal(store, battle_id, up_to, page, bookmark or _START)
    return page.entries
