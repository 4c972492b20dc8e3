"""What a party leaves in the database: commanders, deeds, narration, a room and a library."""

import time

from tests.support.campaigns import Council
from tests.support.knocking import Knocker
from tests.support.party import appoint
from tests.support.server import HOST_KEY
from tests.support.stat_blocks import THREE

DAY = 24 * 3600
WEBHOOK = "https://discord.com/api/webhooks/1/taken-off-again"
"""The server posts to a mock. It must not be left set, or later tests would post to Discord."""


class Clock:
    ahead = 0

    def __call__(self):
        return time.time() + self.ahead


async def battle(server, scenario):
    """Under way, with a deed rolled, another open and one passage of narration still to come."""
    table = await server.table(scenario)
    mira = await appoint(server, table, "Mira", general=True)
    tam = await appoint(server, table, "Tam")
    await table.gm.ok("prepare_narration", text="Crows gather.", round=99)
    await table.gm.ok("narrate", text="You hear horns.", to="a")
    await mira.ok("deed", text="I hold the line")
    await table.gm.ok("judge_deed", deed="Mira")
    await mira.ok("roll_deed", nonce="a-nonce-of-miras")
    await tam.ok("deed", text="I slip away", secret=True)
    for question in (await mira.synced())["questions"][:1]:
        option = question["options"][0]["id"]
        await tam.now("advise", question=question["id"], option=option)
        await mira.now("autopick")
    return await _seen(table, mira, tam)


async def _seen(table, *commanders):
    links = await table.gm.ok("links")
    tokens = [
        *table.tokens.values(),
        *(x.rpartition("#")[2] for x in links["commander_links"].values()),
    ]
    wires = [*table.seats.values(), *commanders]
    views = {token: await wire.synced() for token, wire in zip(tokens, wires, strict=True)}
    return {"views": views, "report": (await table.gm.ok("report"))["report"]}


async def campaign(server, clock):
    """Played by post, with a commander who came in by its room, and a battle that was deleted."""
    council = await Council.found(server)
    gm = council.gm
    knocker = await Knocker.at(server, (await gm.ok("room"))["room_code"])
    await gm.ok("admit", code=knocker.code, seat="a", appoint=True)
    await gm.ok("webhook", url=WEBHOOK)
    battle_gm = await council.fight()
    await battle_gm.ok("commander", side="b", name="Grusk")
    await gm.until(lambda view: len(view["commanders"]) == 2)
    await (await server.dial()).ok("delete", key=HOST_KEY, battle=battle_gm.view["battle"])
    await gm.until(lambda view: view["battles"][0]["gone"])
    await gm.ok("apply_aftermath")
    await gm.ok("webhook")
    await _remind_a_late_side(server, clock)
    tokens = [council.tokens["gm"], (await knocker.claim())["token"]]
    return {token: (await server.join(token, to="campaign")).view for token in tokens}


async def _remind_a_late_side(server, clock):
    table = await server.table("border-war", deadline=DAY, reveal="gm")
    await table.gm.ok("webhook", url=WEBHOOK)
    await table.gm.now("resolve", dice=[15, 2, 2])
    await table.gm.ok("beat")
    clock.ahead = 0.9 * DAY
    await table.gm.ok("webhook", url=WEBHOOK)
    await table.gm.ok("webhook")
    await table.a.now("pick", pick={"pick-1": "capture:chief-grusk"})
    await table.b.now("pick", pick={"pick-1": "decimate", "pick-2": "defend"})
    await table.gm.refused("bad_dice", "resolve", step=1, dice=[1])  # which locks the picks
    await table.gm.now("end")
    clock.ahead = 0


async def library(server, scenario):
    host = await server.dial()
    await host.ok("save_to_library", key=HOST_KEY, shelf="Monsters", text=THREE)
    force = {"ruleset": scenario["ruleset"], "force": scenario["a"]}
    await host.ok("save_to_library", key=HOST_KEY, shelf="Armies", entries=[force])
    await host.ok("share_shelf", key=HOST_KEY, shelf="Monsters")
    rules = {"name": "Hard", "ruleset": "bcr", "battle_options": {"tables": {"hold": 2}}}
    await host.ok("save_house_rules", key=HOST_KEY, house_rules=rules)
    return {
        "catalogue": (await host.ok("search_library", key=HOST_KEY))["catalogue"],
        "sets": (await host.ok("list_house_rules", key=HOST_KEY))["sets"],
    }
