import asyncio
import json
import multiprocessing
import operator
import time
from functools import partial
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest

from tests.support.rules import Fight
from tests.support.scenarios import example
from tests.support.server import Server
from warcouncil_protocol.errors import Refusal
from warcouncil_server.hub import forecaster as forecasting
from warcouncil_server.hub.forecaster import Forecaster
from warcouncil_server.rules.failures import RulesetFailed


class HeldForecaster(Forecaster):
    def __init__(self):
        super().__init__()
        self.released = asyncio.Event()

    async def odds(self, battle_id, rules, state):
        await self.released.wait()
        return rules.odds(state)


async def test_a_resolve_passes_odds_that_are_waiting_and_too_many_are_refused(tmp_path):
    forecaster = HeldForecaster()
    async with Server(tmp_path, forecaster=forecaster) as server:
        gm = (await server.table()).gm
        for number in range(10):
            await gm.socket.send(json.dumps({"type": "odds", "id": str(number)}))
        await gm.refused("rate_limited", "odds")
        await gm.ok("resolve", step=0)
        forecaster.released.set()
        answers = [await gm.answer() for _ in range(10)]
    assert [(each["type"], each["id"]) for each in answers] == [("ok", str(n)) for n in range(10)]


ERRANDS = SimpleNamespace(id="errands", odds=operator.call)
"""Rules whose odds are whatever their state, which is a function, returns."""
NEVER_ENDS = partial(time.sleep, 3600)


@pytest.fixture
def forecaster():
    made = Forecaster()
    yield made
    made.close()


async def test_a_table_takes_one_worker_however_much_it_asks_for(forecaster):
    greedy = [asyncio.create_task(forecaster.odds("one", ERRANDS, NEVER_ENDS)) for _ in range(9)]
    assert await forecaster.odds("other", ERRANDS, partial(abs, -1)) == 1
    assert not any(each.done() for each in greedy)
    for each in greedy:
        each.cancel()
    await asyncio.wait(greedy)


@pytest.fixture
async def cold_server(tmp_path):
    async with Server(tmp_path, forecaster=Forecaster()) as started:
        yield started


async def test_odds_stop_when_their_asker_leaves_and_a_dead_worker_is_replaced(
    cold_server, monkeypatch
):
    async def endless(self, battle_id, rules, state):
        return await odds(self, battle_id, ERRANDS, NEVER_ENDS)

    def workers():
        return set(multiprocessing.active_children()) - others

    odds, others = Forecaster.odds, set(multiprocessing.active_children())
    table = await cold_server.table()
    with monkeypatch.context() as patch:
        patch.setattr(Forecaster, "odds", endless)
        leaver = await cold_server.join(table.tokens["gm"])
        await leaver.socket.send(json.dumps({"type": "odds", "id": "abandoned"}))
        async with asyncio.timeout(10):
            while not workers():
                await asyncio.sleep(0.01)
            await leaver.socket.close()
            while workers():
                await asyncio.sleep(0.01)
    first = await table.gm.ok("odds")
    (idle,) = workers()
    idle.kill()
    assert (await table.gm.ok("odds"))["odds"] == first["odds"]


@pytest.mark.parametrize("name", ["toll-of-the-red-road", "border-war"])
async def test_rough_odds_agree_with_the_full_ones_and_only_the_gm_gets_them(server, name):
    table = await server.table(example(name))
    rough = (await table.gm.ok("odds", rough=True))["odds"]
    full = (await table.gm.ok("odds"))["odds"]
    assert (rough["exact"], rough["strength"]) == (full["exact"], full["strength"])
    assert (rough["margin"] == 0) == rough["exact"]
    gap = 2 * (rough["margin"] + full["margin"])
    assert rough["victory"] == pytest.approx(full["victory"], abs=gap + 1e-9)
    await table.a.refused("forbidden", "odds", rough=True)


@pytest.mark.parametrize(("units", "jobs"), [(8, [0, 1]), (9, [1, 2])])
async def test_only_a_small_battles_first_rough_odds_do_without_a_worker(
    forecaster, monkeypatch, units, jobs
):
    worker = Mock(run=AsyncMock())
    monkeypatch.setattr(forecasting, "Worker", start := Mock(return_value=worker))
    force = {"name": "Host", "units": [{"name": f"Unit {n}", "count": 1} for n in range(units)]}
    fight = Fight("bcr", force, force)
    for expected in jobs:
        await forecaster.rough_odds("one", fight.rules, fight.state)
        assert (start.call_count, worker.run.call_count) == (1, expected)


async def test_odds_that_take_too_long_are_refused(forecaster, monkeypatch):
    monkeypatch.setattr(forecasting, "MAX_SECONDS", 0.1)
    with pytest.raises(Refusal, match="given up"):
        await forecaster.odds("one", ERRANDS, NEVER_ENDS)


async def test_a_bug_in_the_odds_comes_back_with_its_cause(forecaster):
    with pytest.raises(RulesetFailed, match="errands") as failure:
        await forecaster.odds("one", ERRANDS, partial(divmod, 1, 0))
    assert "ZeroDivisionError" in str(failure.value.__cause__)
