import asyncio
import json

from tests.support.server import Server
from warcouncil_server.hub.forecaster import Forecaster


class HeldForecaster(Forecaster):
    def __init__(self):
        super().__init__()
        self.released = asyncio.Event()

    async def odds(self, rules, state):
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
