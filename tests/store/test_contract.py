"""What the hub relies on, from both databases alike."""

import asyncio

import pytest

from tests.store.commits import commit, receipt
from warcouncil_server.store.journal import (
    FORMAT_VERSION,
    AlreadyAnswered,
    Bookmark,
    PositionTaken,
    Stored,
    StoreError,
)
from warcouncil_server.store.packing import pack


async def test_a_document_loads_from_its_latest_snapshot(store, open_store, database):
    for each in (commit(0), commit(1), commit(2, snapshot=b"later"), commit(3), commit(4)):
        await store.append(each)
    reopened = await open_store(database)
    assert await reopened.load("one") == Stored(b"later", [b"events 3", b"events 4"], 4)
    assert await reopened.load("other") is None


async def test_entries_are_read_up_to_a_position_or_since_one(store):
    for position in range(3):
        await store.append(commit(position))
    assert await store.entries("one", 1) == [b"events 0", b"events 1"]
    assert await store.entries("one", 1, first=1) == [b"events 1"]
    assert await store.since("one", 0) == [b"events 1", b"events 2"]
    assert await store.since("one", 2) == []
    assert await store.since("one", 3) is None


async def test_sizes_are_summed_by_seat_as_each_commit_counts_its_own(store):
    commits = [commit(0)]
    commits += [commit(n, command="é".encode(), receipt=receipt(str(n))) for n in (1, 2)]
    for each in commits:
        await store.append(each)
    assert await store.sizes("one", 0, 2) == {"": commits[0].size, "gm": 2 * commits[1].size}
    assert await store.sizes("one", 1, 1) == {"gm": commits[1].size}


async def test_the_last_bookmark_up_to_a_number_is_found(store):
    for position, number in enumerate([3, None, 7, 7, 9]):
        await store.append(commit(position, bookmark=number))
    found = [await store.bookmark("one", at_most) for at_most in (2, 6, 8, 9)]
    assert found == [None, Bookmark(0, 3), Bookmark(3, 7), Bookmark(4, 9)]
    assert await store.bookmark("other", 9) is None


@pytest.mark.parametrize("table", ["snapshots", "journal"])
async def test_a_row_in_a_later_format_is_refused_and_not_misread(store, sql, table):
    await store.append(commit(0))
    await store.append(commit(1))
    sql(f"UPDATE {table} SET format = {FORMAT_VERSION + 1}")
    reads = [store.load("one")]
    if table == "journal":
        reads += [store.entries("one", 1), store.since("one", 0)]
    for read in reads:
        with pytest.raises(StoreError, match="newer War Council"):
            await read


@pytest.mark.parametrize("position", [0, 1])
async def test_the_loser_of_a_position_stores_nothing(store, position):
    await store.append(commit(0))
    await store.append(commit(1))
    late = commit(position, listing=b"late", due=1.0, snapshot=b"late", receipt=receipt("late"))
    with pytest.raises(PositionTaken):
        await store.append(late)
    assert await store.load("one") == Stored(b"snapshot 0", [b"events 1"], 1)
    assert await store.listings() == [b"one at 1"]
    assert await store.due() == []
    assert await store.receipt(late.receipt.key) is None


async def test_a_receipt_is_kept_once_for_each_seat(store):
    await store.append(commit(0, receipt=receipt("x")))
    for position in (0, 1):
        with pytest.raises(AlreadyAnswered):
            await store.append(commit(position, receipt=receipt("x")))
    await store.append(commit(1, receipt=receipt("x", seat="a")))
    assert await store.receipt(receipt("x").key) == receipt("x")


async def test_a_loser_does_not_fail_the_rest_of_its_group(store):
    await store.append(commit(0, "m"))
    group = [commit(0, "z"), commit(0, "m"), commit(0, "a"), commit(1, "absent")]
    outcomes = await asyncio.gather(*map(store.append, group), return_exceptions=True)
    assert [type(each) for each in outcomes] == [type(None), PositionTaken] * 2
    assert sorted(await store.listings()) == [b"a at 0", b"m at 0", b"z at 0"]


async def test_two_writers_racing_in_opposite_orders_win_each_position_once(open_store, database):
    stores = [await open_store(database), await open_store(database)]
    names = [f"document {number}" for number in range(20)]
    for position in range(10):
        race = [stores[0].append(commit(position, name)) for name in names]
        race += [stores[1].append(commit(position, name)) for name in reversed(names)]
        outcomes = await asyncio.gather(*race, return_exceptions=True)
        assert outcomes.count(None) == len(names)
        assert all(isinstance(each, PositionTaken | None) for each in outcomes)


async def test_listings_come_latest_first_and_due_documents_by_their_time(store):
    await store.append(commit(0, "old", at=1.0, due=50.0))
    await store.append(commit(0, "new", at=3.0, due=0.0))
    await store.append(commit(0, "done", at=0.5, due=5.0))
    await store.append(commit(1, "done", at=2.0))
    assert await store.listings() == [b"new at 0", b"done at 1", b"old at 0"]
    assert sorted(await store.due()) == ["new", "old"]
    assert await store.due(by=49.0) == ["new"]


async def test_deleting_leaves_nothing_but_the_hosts_receipt(store):
    await store.append(commit(0, receipt=receipt("x")))
    await store.append(commit(0, "other"))
    await store.advance("one", "posted", 3)
    hosts = receipt("delete", "", "host")
    assert await store.delete("one", hosts)
    assert not await store.delete("one", hosts)
    with pytest.raises(AlreadyAnswered):
        await store.delete("other", hosts)
    with pytest.raises(PositionTaken):
        await store.append(commit(1))
    assert await store.load("one") is None
    assert await store.since("one", 0) is None
    assert await store.receipt(receipt("x").key) is None
    assert await store.receipt(hosts.key) == hosts
    assert await store.advance("one", "posted", 1) == 0
    assert await store.listings() == [b"other at 0"]


async def test_a_counter_only_rises(store):
    assert [await store.advance("one", "posted", to) for to in (3, 2, 5, 5)] == [0, 3, 3, 5]
    assert await store.advance("one", "another", 1) == 0
    assert await store.advance("other", "posted", 1) == 0


async def test_one_of_many_callers_passes_a_number(open_store, database):
    stores = [await open_store(database), await open_store(database)]
    for to in (1, 2):
        before = await asyncio.gather(*(each.advance("one", "posted", to) for each in stores * 3))
        assert sorted(before) == [to - 1] + [to] * 5


async def test_any_text_is_a_key_of_its_own(store):
    ids = ["\0", "\1", "\1\2", "\1\3", "", "'; DROP TABLE journal; --", "\\0", "⚔"]
    for position, command_id in enumerate(ids):
        await store.append(commit(position, receipt=receipt(command_id)))
        assert await store.receipt(receipt(command_id).key) == receipt(command_id)
    assert await store.load("one\0") is None


async def test_packed_bodies_are_read_back_as_they_were(store):
    long = b'["' + "Æthelred ".encode() * 100 + b'"]'
    assert len(pack(long)) < len(long) / 10
    await store.append(commit(0, events=pack(b"[]"), snapshot=pack(long)))
    await store.append(commit(1, events=pack(long)))
    assert await store.load("one") == Stored(long, [long], 1)
    assert await store.entries("one", 1) == [b"[]", long]
    assert await store.since("one", 0) == [long]
