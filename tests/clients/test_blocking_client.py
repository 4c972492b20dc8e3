import inspect
import re
import threading

import pytest

import warcouncil
from tests.support.scenarios import EXAMPLES, ROOT


def public(client):
    return {name for name, _ in inspect.getmembers(client) if not name.startswith("_")}


def test_each_blocking_client_has_all_that_its_async_twin_has():
    assert public(warcouncil.Battle) == public(warcouncil.AsyncBattle)
    assert public(warcouncil.Host) == public(warcouncil.AsyncHost)


def test_the_manuals_examples_run(process, monkeypatch, capsys):
    monkeypatch.chdir(EXAMPLES)
    names = {"HOST_LINK": process.host_link}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.S):
        exec(code, names)
    assert "wins" in capsys.readouterr().out


def test_a_wrong_link_raises_and_leaves_no_thread_behind(process):
    threads = threading.active_count()
    with pytest.raises(warcouncil.Refusal, match="opens no battle"):
        warcouncil.Battle(f"{process.url}/battle#wrong").__enter__()
    assert threading.active_count() <= threads


def test_a_client_outside_its_with_block_says_so():
    with pytest.raises(RuntimeError, match="`with` block"):
        warcouncil.Battle("http://127.0.0.1:1/battle#token").resolve()
