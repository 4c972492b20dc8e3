import inspect
import threading

import pytest

import warcouncil


def public(client):
    return {name for name, _ in inspect.getmembers(client) if not name.startswith("_")}


def test_each_blocking_client_has_all_that_its_async_twin_has():
    assert public(warcouncil.Battle) == public(warcouncil.AsyncBattle)
    assert public(warcouncil.Campaign) == public(warcouncil.AsyncCampaign)
    assert public(warcouncil.Host) == public(warcouncil.AsyncHost)


def test_a_wrong_link_raises_and_leaves_no_thread_behind(process):
    threads = threading.active_count()
    with pytest.raises(warcouncil.Refusal, match="opens no battle"):
        warcouncil.Battle(f"{process.url}/battle#wrong").__enter__()
    assert threading.active_count() <= threads


def test_a_client_outside_its_with_block_says_so():
    with pytest.raises(RuntimeError, match="`with` block"):
        warcouncil.Battle("http://127.0.0.1:1/battle#token").resolve()
