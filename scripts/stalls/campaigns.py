"""Campaigns of 100 armies, and one with a long past."""

import orjson

from stalls import largest
from stalls.battles import seat_everyone
from stalls.bench import Bench, Client
from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import (
    ARCHIVE_FORMAT,
    MAX_ARCHIVE_BYTES,
    MAX_ARMIES,
    MAX_PACKED_BYTES,
    pack,
    unpack,
)
from warcouncil_protocol.campaign.commands import MAX_ADVANCE_DAYS, MAX_OFFSCREEN_BATTLES
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_server.rules.registry import EXAMPLES


async def largest_campaign(bench: Bench, ruleset: str) -> None:
    """Every army is as large as can be, and every seat is at the campaign."""
    sides = "ab" * (MAX_ARMIES // 2)
    *forces, last = [largest.force(ruleset, side, number) for number, side in enumerate(sides)]
    tokens = await _imported(bench, _archive(ruleset, forces))
    gm = await bench.join(tokens["gm"], "campaign")
    await seat_everyone(bench, gm, tokens, "campaign", commanders=1)
    await gm.ask("preview_army", side="b", force=last)
    await gm.ask("add_army", side="b", force=last)
    await gm.ask("edit_army", army="5", hidden=True)
    await gm.step("advance", days=MAX_ADVANCE_DAYS)
    await gm.step("undo_campaign")
    await gm.ask("start_battle", a={"army": "0"}, b={"army": "1"})
    in_battle = await bench.join(tokens["gm"])
    await in_battle.step("resolve")
    if in_battle.view["phase"] != "ended":
        await in_battle.step("end")
    await gm.ask("apply_aftermath")
    await gm.ask("remove_army", army="7")
    await _read_everything(bench, gm, tokens["gm"])


async def long_campaign(bench: Bench) -> None:
    """With as many battles behind it as an import holds."""
    scenario = read_scenario(EXAMPLES["border-war"])
    forces = [
        scenario.forces[side] | {"name": f"Army {number} {side}"}
        for number in range(MAX_OFFSCREEN_BATTLES)
        for side in scenario.forces
    ]
    tokens = await _imported(bench, _archive(scenario.ruleset, forces))
    gm = await bench.join(tokens["gm"], "campaign")
    battles = [{"a": {"army": str(n)}, "b": {"army": str(n + 1)}} for n in range(0, len(forces), 2)]
    await gm.step("fight_offscreen", battles=battles)
    packed = (await gm.ask("export_campaign"))["archive"]
    document = unpack(packed)
    times = int(0.95 * min(MAX_PACKED_BYTES / len(packed), MAX_ARCHIVE_BYTES / len(document)))
    archive = orjson.loads(document)
    for part in ("chronicle", "reports"):
        archive[part] = [
            each | {"battle": f"{each['battle']}{copy}"} if each["battle"] else each
            for copy in range(times)
            for each in archive[part]
        ]
    tokens = await _imported(bench, archive)
    gm = await bench.join(tokens["gm"], "campaign")
    await seat_everyone(bench, gm, tokens, "campaign")
    await gm.step("advance", days=1)
    await _read_everything(bench, gm, tokens["gm"])


def _archive(ruleset: str, forces: list[Json]) -> Json:
    armies = [
        {"id": str(number), "side": "ab"[number % 2], "force": force}
        for number, force in enumerate(forces)
    ]
    return {
        "format": ARCHIVE_FORMAT,
        "settings": {"ruleset": ruleset},
        "day": 1,
        "armies": armies,
        "chronicle": [],
        "reports": [],
    }


async def _imported(bench: Bench, archive: Json) -> dict[str, str]:
    host = await bench.connect()
    made = await host.host("import_campaign", archive=pack(orjson.dumps(archive)))
    return dict(made["tokens"])


async def _read_everything(bench: Bench, gm: Client, token: str) -> None:
    passages = (await gm.ask("chronicle"))["chronicle"]["passages"]
    await gm.ask("chronicle", format="markdown")
    await gm.ask("past_report", battle=next(x["battle"] for x in passages if x["battle"]))
    await gm.ask("export_campaign")
    await bench.start()
    bench.remark = "from the store"
    await bench.join(token, "campaign")
    bench.remark = ""
