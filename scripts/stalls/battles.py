"""The largest battle of each ruleset, and a long one."""

from itertools import product

import orjson

from stalls import largest
from stalls.bench import Bench, Client
from warcouncil_protocol.party import MAX_COMMANDERS

ROUNDS = 500
ENDLESS_DICE = [2, 1, 2, 3, 4, 5, 1, 2, 3, 4, 5]
"""With these, each side loses a unit every round, and rallies it."""


async def largest_battle(bench: Bench, ruleset: str) -> None:
    """Before all 28 links."""
    host, scenario = await bench.connect(), largest.scenario(ruleset)
    await host.host("parse_scenario", text=orjson.dumps(scenario).decode(), format="json")
    tokens = (await host.host("create", scenario=scenario))["tokens"]
    gm = await bench.join(tokens["gm"])
    await seat_everyone(bench, gm, tokens, "battle")
    force = gm.view["sides"]["a"]["force"]
    await gm.ask("preview", side="a", force=force)
    await gm.ask("force", side="a", force=force | {"name": "Renamed"}, based_on=force)
    await gm.ask("configure", options={"reveal": "gm"})
    sheet = await gm.ask("export_roster", ruleset=ruleset, force=force)
    await gm.ask("import_roster", ruleset=ruleset, file=sheet["file"])
    for _ in range(3):
        await _play_a_step(gm)
    await gm.step("undo")
    await gm.ask("narrate", text="Drums. " * 140)
    await gm.ask("export_scenario")
    if gm.view["phase"] != "ended":
        await gm.step("resolve")
    if gm.view["phase"] != "ended":
        await gm.step("end")
    await _read_everything(gm)
    await _load(bench, tokens["gm"])


async def most_dice_on_the_loop(bench: Bench) -> None:
    """2,000 dice a side, in forces that are too short to be played in a thread."""
    units = [{"name": str(number), "count": 40} for number in range(50)]
    scenario = {"ruleset": "bcr", **{side: {"name": side, "units": units} for side in "ab"}}
    tokens = (await (await bench.connect()).host("create", scenario=scenario))["tokens"]
    gm = await bench.join(tokens["gm"])
    await seat_everyone(bench, gm, tokens, "battle")
    await gm.step("play_out")


async def long_battle(bench: Bench) -> None:
    host = await bench.connect()
    forces = {side: {"name": side, "units": [{"name": "Foot", "count": 5}]} for side in "ab"}
    made = await host.host("create", scenario={"ruleset": "bcr", **forces})
    gm = await bench.join(made["tokens"]["gm"])
    for _ in range(ROUNDS):
        await gm.step("resolve", dice=ENDLESS_DICE)
        for side in "ab":
            [question] = gm.view["sides"][side]["questions"]
            await gm.step("pick", side=side, pick={question["id"]: "rally"})
    await gm.ask("qr", link="x" * 500)
    await gm.step("end")
    await _read_everything(gm)
    await _load(bench, made["tokens"]["gm"])
    await (await bench.connect()).host("delete", battle=made["battle"])


async def seat_everyone(
    bench: Bench, gm: Client, tokens: dict[str, str], to: str, commanders: int = MAX_COMMANDERS
) -> None:
    appointed = [
        await gm.ask("commander", side=side, name=largest.name(side, number))
        for side, number in product("ab", range(commanders))
    ]
    for token in (tokens["a"], tokens["b"], tokens["watch"], *(x["token"] for x in appointed)):
        await bench.seat(token, to)


async def _play_a_step(gm: Client) -> None:
    for side in gm.view["waiting"][:]:
        if side != "gm":
            await gm.ask("preview_pick", side=side, pick={})
        await gm.step("autopick", **({} if side == "gm" else {"side": side}))
    if gm.view["phase"] != "ended":
        await gm.step("resolve")


async def _read_everything(gm: Client) -> None:
    await gm.ask("log", limit=1000)
    await gm.ask("report")
    await gm.ask("recap")
    await gm.ask("report", format="markdown")


async def _load(bench: Bench, token: str) -> None:
    await bench.start()
    bench.remark = "from the store"
    await bench.join(token)
    bench.remark = ""
