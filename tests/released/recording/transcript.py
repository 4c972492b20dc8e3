"""One battle on the wire, from `create` to `delete`. Table dice make it the same every time."""

import json

from tests.support.scenarios import example
from tests.support.server import HOST_KEY

SEATS = ("gm", "a", "b", "watch")


async def record(server, folder):
    wires = {name: await server.dial() for name in ("host", *SEATS)}
    lines = []

    async def send(sender, command_type, **fields):
        command = {"type": command_type, "id": str(len(lines)), **fields}
        lines.append({"from": sender, "frame": command})
        answer = await wires[sender].ask(command_type, **command)
        for name, wire in wires.items():
            if command_type != "delete":
                await wire.synced()
            heard = [each for each in wire.frames if each.get("id") != "sync"]
            lines.extend({"to": name, "frame": f} for f in heard if f["type"] != "presence")
            wire.frames.clear()
        return answer

    scenario = example("border-war")
    late_force = scenario.pop("b")
    await send("host", "ping")
    await send("host", "create", key="wrong", scenario=scenario)
    created = await send("host", "create", key=HOST_KEY, scenario=scenario)
    await send("a", "log")
    for seat in SEATS:
        await send(seat, "join", token=created["tokens"][seat], name=f"Player {seat}")
    await send("gm", "resolve", step=0)
    await send("b", "force", force=late_force | {"colour": "red"})
    await send("b", "preview", force=late_force)
    await send("b", "force", force=late_force)
    await send("gm", "modifier", side="b", reason="Ambush", value=1, hidden=True)
    await send("gm", "configure", title="The ford", options={"pace": "gm"})
    await send("gm", "odds")
    await send("a", "resolve", step=0)
    await send("gm", "resolve", step=0, dice=[15])
    await send("gm", "resolve", step=0, dice=[15, 2, 2])
    await send("gm", "resolve", step=0)
    await send("a", "pick", step=1, pick={"pick-1": "surrender"})
    await send("a", "pick", step=1, pick={"pick-1": "protect"})
    await send("a", "withdraw", step=1)
    await send("a", "pick", step=1, pick={"pick-1": "capture:chief-grusk"})
    await send("gm", "resolve", step=1)
    await send("b", "pick", step=1, pick={"pick-1": "decimate", "pick-2": "defend"})
    dice = []
    while (await send("gm", "resolve", step=1, dice=dice)).get("code") == "dice_needed":
        dice = [*dice, 4]
    await send("gm", "undo", step=2)
    await send("gm", "resolve", step=3)
    await send("watch", "log", limit=5)
    await send("watch", "report")
    await send("watch", "report", format="markdown")
    await send("gm", "export_scenario")
    await send("gm", "links")
    await send("host", "list_battles", key=HOST_KEY)
    await send("host", "delete", key=HOST_KEY, battle=created["battle"])
    text = "".join(f"{json.dumps(line, separators=(',', ':'))}\n" for line in lines)
    (folder / "transcript.jsonl").write_text(text, encoding="utf-8")
