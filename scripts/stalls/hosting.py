"""What belongs to no battle: pages, frames, uploads, the library and the host's lists."""

import asyncio
import gzip
from base64 import b64encode

import orjson

from stalls import largest
from stalls.bench import Bench
from warcouncil_protocol import MAX_COMMAND_BYTES
from warcouncil_protocol.base import MAX_VALUES
from warcouncil_protocol.house_rules import MAX_SET_BYTES, MAX_SETS
from warcouncil_protocol.library import MAX_ENTRIES, MAX_ON_A_SHELF
from warcouncil_server.gateway.vtts import PACKAGES

BATTLES = 5000
ROOMY = MAX_COMMAND_BYTES - 1000
STAT_BLOCK = """Orc {}
A tall, tusked warrior.
AC 15 (chainmail), HP 4, ATK 1 greataxe +2 (1d8), MV near, S +2, D +0, C +0, I -1, W +0, Ch -1, \
AL C, LV 1

"""


async def pages(bench: Bench) -> None:
    """Each is the first request for it."""
    documents = "/schema.json", "/examples.json", "/forces/skirmish.json", "/examples/bcr.json"
    for path in ("/host", "/battle", "/health", *documents, *PACKAGES):
        with bench.timing(f"GET {path}"):
            reader, writer = await asyncio.open_connection("127.0.0.1", bench.port)
            writer.write(f"GET {path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            assert (await reader.read()).startswith(b"HTTP/1.1 200")
            writer.close()


async def frames(bench: Bench) -> None:
    """The most that a frame can hold, in the shapes that take longest to read."""
    host = await bench.connect()
    most = MAX_VALUES - 100
    bench.remark = "with too many values"
    await host.ask("ping", refused=True, junk=[[]] * (ROOMY // 3))
    bench.remark = "with unknown fields"
    await host.ask("ping", refused=True, **{f"{n:x}": 0 for n in range(most)})
    bench.remark = "with a long type"
    await host.ask("x" * 10, refused=True, type="pick" * (ROOMY // 4))
    bench.remark = "with a fault in every unit"
    faulty = {"ruleset": "bcr", "a": {"name": "A", "units": [{"nmae": 1}] * (most // 2)}}
    await host.host("create", refused=True, scenario=faulty)
    bench.remark = "of 5,000 creatures"
    creatures = [{"name": f"Orc {n}", "level": 1, "ac": 12, "hp": 4} for n in range(MAX_ON_A_SHELF)]
    await host.host("import_roster", ruleset="bcr", creatures=creatures, counts=[1] + [0] * 4999)
    bench.remark = "in YAML"
    text = orjson.dumps(largest.scenario("skirmish")).decode()  # which is YAML too
    await host.host("parse_scenario", text=text, format="yaml")
    bench.remark = "in TOML"
    text = 'ruleset = "bcr"\n[a]\n' + '[[a.units]]\nname = "Foot"\n' * 30_000
    await host.host("parse_scenario", text=text, format="toml")
    bench.remark = ""
    text = "name: Ours\nruleset: bcr\nbattle_options:\n  x:\n" + "  - 1\n" * (
        MAX_SET_BYTES * 10 // 7
    )
    await host.host("parse_house_rules", refused=True, text=text, format="yaml")


async def uploads(bench: Bench) -> None:
    host = await bench.connect()
    bench.remark = "of 700 KiB of stat blocks"
    text = "".join(map(STAT_BLOCK.format, range(4400)))
    await host.host("import_roster", ruleset="shadowdark", text=text, counts=[1] + [0] * 4399)
    bench.remark = "of 2,000 rows"
    text = "Name,Count,Level\n" + "".join(f"{largest.name('Unit', n)},1,1\n" for n in range(1990))
    await host.host("import_roster", refused=True, ruleset="shadowdark", text=text)


async def library(bench: Bench) -> None:
    host = await bench.connect()
    bestiary = "".join(map(STAT_BLOCK.format, range(MAX_ON_A_SHELF))).encode()
    await host.host("save_to_library", shelf="0", file=b64encode(gzip.compress(bestiary)).decode())
    entries = [{"creature": {"name": largest.name("Orc", n), "level": 1}} for n in range(4990)]
    for shelf in range(1, MAX_ENTRIES // MAX_ON_A_SHELF):
        await host.host("save_to_library", shelf=str(shelf), entries=entries)
    await host.host("share_shelf", shelf="1")
    await host.host("search_library", words="orc", ruleset="shadowdark", limit=100)
    await host.host("delete_from_library", shelf="0")
    for number in range(MAX_SETS):
        await host.host(
            "save_house_rules", house_rules={"name": str(number), "ruleset": "skirmish"}
        )
    await host.host("list_house_rules")


async def many_battles(bench: Bench) -> None:
    """Nothing limits how many there are."""

    async def create(count: int) -> None:
        host = await bench.connect()
        for _ in range(count):
            await host.host("create", scenario={"ruleset": "bcr", "title": largest.name("War")})

    await asyncio.gather(*(create(BATTLES // 5) for _ in range(5)))
    host = await bench.connect()
    await host.host("list_battles")
    await host.host("list_campaigns")
    await host.ask("knock", refused=True, room="BCDF-GHJK", name="Ann", secret="s" * 16)
