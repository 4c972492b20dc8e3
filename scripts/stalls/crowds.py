"""As many devices as one link may have."""

import asyncio

from stalls.bench import Bench
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_server.gateway.sockets import allow_open_files
from warcouncil_server.rules.registry import EXAMPLES

DEVICES = 10_000
AT_ONCE = 10


async def at_a_battle(bench: Bench) -> None:
    scenario = read_scenario(EXAMPLES["border-war"]).model_dump(mode="json")
    tokens = (await (await bench.connect()).host("create", scenario=scenario))["tokens"]
    gm = await bench.join(tokens["gm"])
    await _gather(bench, tokens["watch"])
    await gm.step("resolve")
    with bench.timing("presence"):
        await asyncio.sleep(DEVICES / 1000)
    with bench.timing("revoke"):
        await gm.ask("revoke", seat="watch")
        await asyncio.sleep(3)


async def at_a_campaign(bench: Bench) -> None:
    """Their link follows it from battle to battle."""
    scenario = read_scenario(EXAMPLES["border-war"])
    host = await bench.connect()
    tokens = (await host.host("create_campaign", campaign={"ruleset": scenario.ruleset}))["tokens"]
    gm = await bench.join(tokens["gm"], "campaign")
    await _gather(bench, tokens["watch"])
    await gm.step("advance", days=1)
    await gm.ask("start_battle", a={"force": scenario.a}, b={"force": scenario.b})
    with bench.timing("moving the links"):
        await asyncio.sleep(5)


async def _gather(bench: Bench, token: str) -> None:
    allow_open_files(DEVICES + 100)
    for _ in range(DEVICES // AT_ONCE):
        await asyncio.gather(*(bench.seat(token) for _ in range(AT_ONCE)))
