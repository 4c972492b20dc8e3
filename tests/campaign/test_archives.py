import json
import sqlite3
from contextlib import closing

import pytest

from tests.support.campaigns import PELL_DIES, RAIDERS, STALEMATE, Council
from tests.support.scenarios import example
from tests.support.server import HOST_KEY
from warcouncil_protocol.campaign.archive import ARCHIVE_FORMAT, MAX_ARCHIVE_BYTES, pack, unpack
from warcouncil_protocol.report import Report
from warcouncil_server.battle.verify import verify
from warcouncil_server.campaign import formats
from warcouncil_server.store import packing


async def exported(council):
    return json.loads(unpack((await council.gm.ok("export_campaign"))["archive"]))


def packed(document):
    return pack(json.dumps(document).encode())


async def test_an_import_is_the_same_campaign_with_links_of_its_own(council, server):
    await council.gm.ok("add_army", side="b", force={"name": "Lurkers", "size": 9}, hidden=True)
    await council.fight(PELL_DIES)
    await council.gm.ok("apply_aftermath")
    await council.gm.now("advance", days=3)
    document = await exported(council)
    assert (document["format"], len(document["reports"])) == (ARCHIVE_FORMAT, 1)
    assert not [token for token in council.tokens.values() if token in str(document)]
    copy = await Council.imported(server, packed(document))
    await copy.restart()
    assert await exported(copy) == document
    assert copy.tokens != council.tokens
    player = await copy.page("a")
    assert "Lurkers" not in str(player.view)
    assert (await player.ok("chronicle"))["chronicle"]["fallen"][0]["name"] == "Pell"
    report = await player.ok("past_report", battle=document["reports"][0]["battle"])
    assert report["report"] == document["reports"][0]


def test_every_earlier_format_has_a_step():
    assert sorted(formats.STEPS) == list(range(1, ARCHIVE_FORMAT))


@pytest.mark.parametrize(("written", "trail"), [(1, "12"), (2, "2"), (3, "")])
def test_a_file_takes_each_step_after_its_own_format_in_turn(monkeypatch, written, trail):
    def step(file):
        return file | {"trail": f"{file['trail']}{file['format']}"}

    monkeypatch.setattr(formats, "ARCHIVE_FORMAT", 3)
    monkeypatch.setattr(formats, "STEPS", {1: step, 2: step})
    assert formats.up_to_date({"format": written, "trail": ""}) == {"format": 3, "trail": trail}


async def test_a_file_of_format_1_gains_ids_and_is_exported_in_todays_format(council, server):
    todays = await exported(council)
    first = json.loads(json.dumps(todays)) | {"format": 1}
    del first["armies"][0]["force"]["named"][0]["id"]
    assert await exported(await Council.imported(server, packed(first))) == todays


async def test_a_battle_at_its_muster_is_imported_with_the_changes_made_there(council, server):
    original = await council.start()
    await (await council.link("b")).ok("force", force=RAIDERS | {"size": 7})
    copy = await Council.imported(server, packed(await exported(council)))
    view = (await copy.link("gm")).view
    assert (view["phase"], view["sides"]["b"]["force"]["size"]) == ("muster", 7)
    assert view["battle"] != original


async def under_way(server, name, **options):
    """The campaign, and the GM's seat at a battle that has had its opening rolls."""
    ruleset, a, b = (example(name)[key] for key in ("ruleset", "a", "b"))
    council = await Council.found(server, ruleset, a, b)
    await council.start(a["name"], b["name"], options=options)
    gm = await council.link("gm")
    await gm.now("resolve")
    return council, gm


async def play_a_step(gm):
    for side in gm.view["waiting"]:
        await gm.now("autopick", **({} if side == "gm" else {"side": side}))
    await gm.now("resolve")


@pytest.mark.parametrize("name", ["storm-in-the-pass", "gatehouse-skirmish"])
async def test_a_battle_under_way_goes_on_from_where_it_stood(server, name):
    council, gm = await under_way(server, name)
    await play_a_step(gm)
    await gm.now("undo", dice="fresh")
    await gm.ok("force", side="a", force=gm.view["sides"]["a"]["force"] | {"name": "Renamed"})
    await play_a_step(gm)
    copy = await Council.imported(server, packed(await exported(council)))
    await copy.restart()
    resumed = await copy.link("gm")
    assert resumed.view["phase"] == "fighting"
    assert resumed.view["round"] == gm.view["round"]
    for side in "ab":
        assert resumed.view["sides"][side]["summary"] == gm.view["sides"][side]["summary"]
    assert resumed.view["commitments"] != gm.view["commitments"]
    await resumed.now("play_out")
    await copy.gm.until(lambda view: view["battles"][0]["proposal"])
    checked = verify(Report.model_validate((await resumed.ok("report"))["report"]))
    assert (checked.alterations, checked.moves_skipped_because) == ([], None)


async def test_an_imported_battle_stores_no_seed_more_often_for_being_long(server):
    council, gm = await under_way(server, "gatehouse-skirmish")
    for _ in range(30):
        await gm.ok(
            "act", action={"kind": "apply_condition", "army": "Zealots", "condition": "shaken"}
        )
    copy = await Council.imported(server, packed(await exported(council)))
    resumed = await copy.link("gm")
    with closing(sqlite3.connect(server.data / "warcouncil.db")) as db:
        query = "SELECT events FROM journal WHERE document = ?"
        events = b"".join(
            packing.unpack(each) for (each,) in db.execute(query, [resumed.view["battle"]])
        )
    assert events.count(gm.view["proof"]["seed"].encode()) == 2  # once cast, and once played
    await resumed.now("undo")
    assert resumed.view["commitments"]["action"] == gm.view["proof"]["commitment"]


async def test_an_export_holds_no_pick_that_is_still_sealed(server):
    council, gm = await under_way(server, "border-war", picks="after each roll")
    await play_a_step(gm)
    assert gm.view["phase"] == "fighting"
    [saved] = (await exported(council))["battles"]
    assert [each["move"]["kind"] for each in saved["moves"]] == ["start"]


async def test_an_edit_made_while_picks_are_sealed_is_exported(server):
    council, gm = await under_way(server, "border-war", picks="after each roll")
    await play_a_step(gm)
    await gm.ok("modifier", side="a", reason="high ground", value=1)
    copy = await Council.imported(server, packed(await exported(council)))
    assert (await copy.link("gm")).view["sides"]["a"]["force"] == gm.view["sides"]["a"]["force"]


async def test_moves_that_cannot_be_played_are_refused(server):
    council, _ = await under_way(server, "border-war")
    document = await exported(council)
    document["battles"][0]["moves"] *= 2
    host, archive = await server.dial(), packed(document)
    error = await host.refused("invalid", "import_campaign", key=HOST_KEY, archive=archive)
    assert error["path"] == "battles[0].moves"


@pytest.mark.parametrize(
    "name", ["patrol-at-the-ford", "border-war", "fog-on-the-hills", "gatehouse-skirmish"]
)
async def test_an_aftermath_that_waits_is_imported_as_it_was_proposed(server, name):
    ruleset, a, b = (example(name)[key] for key in ("ruleset", "a", "b"))
    council = await Council.found(server, ruleset, a, b)
    await council.fight(a=a["name"], b=b["name"])
    [before] = council.gm.view["battles"]
    copy = await Council.imported(server, packed(await exported(council)))
    await copy.restart()
    [after] = copy.gm.view["battles"]
    assert after["proposal"] == before["proposal"]
    assert after["battle"] != before["battle"]
    assert (before["gone"], after["gone"]) == (False, True)
    await copy.gm.ok("apply_aftermath")
    report = (await copy.gm.ok("past_report", battle=after["battle"]))["report"]
    assert report["result"] == before["result"]


@pytest.mark.parametrize(
    "damage", [{"state": {"round": "last"}}, {"result": None}, {"ruleset": "bcr"}]
)
async def test_a_damaged_ending_is_refused(council, server, damage):
    await council.fight(STALEMATE)
    document = await exported(council)
    document["battles"][0]["ending"]["situation"] |= damage
    host, archive = await server.dial(), packed(document)
    error = await host.refused("invalid", "import_campaign", key=HOST_KEY, archive=archive)
    assert error["path"] == "battles[0].ending"


@pytest.mark.parametrize("losses", ["NaN", "inf", "9" * 30])
async def test_a_number_that_could_not_be_read_back_is_refused(council, server, losses):
    await council.fight(STALEMATE)
    await council.gm.ok("apply_aftermath")
    document = await exported(council)
    document["chronicle"][-1]["result"]["losses"]["a"] = losses
    host, archive = await server.dial(), packed(document)
    error = await host.refused("invalid", "import_campaign", key=HOST_KEY, archive=archive)
    assert error["path"].endswith("result.losses.a")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: packed({"format": 99, "new": 1}), "format 99, from a newer War Council"),
        (lambda file: packed(file | {"format": 0}), "format: should be a whole number from 1"),
        (lambda file: packed(file | {"format": "1"}), "format: should be a whole number from 1"),
        (lambda file: packed(file | {"armies": file["armies"] * 2}), "armies[2].id"),
        (
            lambda file: packed(file | {"settings": file["settings"] | {"ruleset": "bcr"}}),
            "options.healing_die",
        ),
        (lambda file: packed(file | {"armies": []}), "battles[0].armies.a"),
        (lambda file: packed({"ruleset": "bcr"}), "not an exported campaign"),
        (lambda file: pack(json.dumps(file).encode()[:-9]), "not valid JSON"),
        (lambda file: packed(file | {"day": json.loads("[" * 99 + "]" * 99)}), "32 levels deep"),
        (lambda file: "plain text", "gzipped and in base64"),
        (lambda file: pack(b" " * (MAX_ARCHIVE_BYTES + 1)), "larger than 32 MiB"),
    ],
)
async def test_a_bad_file_is_refused_with_its_cause(council, server, spoil, cause):
    await council.start()
    host, archive = await server.dial(), spoil(await exported(council))
    error = await host.refused("invalid", "import_campaign", key=HOST_KEY, archive=archive)
    assert cause in error["message"]
    assert len((await host.ok("list_campaigns", key=HOST_KEY))["campaigns"]) == 1


async def test_commanders_deeds_and_nonces_survive_an_import(server):
    ruleset, a, b = (example("gatehouse-skirmish")[key] for key in ("ruleset", "a", "b"))
    council = await Council.found(server, ruleset, a, b)
    made = await council.gm.ok("commander", side="a", name="Mira", general=True)
    await council.start(a["name"], b["name"])
    gm, mira = await council.link("gm"), await server.join(made["token"])
    await gm.ok("deed", commander="Mira", text="I hold the gate")
    await mira.ok("roll_deed", nonce="a-nonce-of-hers")
    action = {"kind": "apply_condition", "army": "Zealots", "condition": "shaken"}
    await gm.ok("act", action=action, by="Mira")
    for number in range(3):
        if (await mira.synced())["questions"]:
            pick = {each["id"]: each["options"][0]["id"] for each in mira.view["questions"]}
            await mira.now("pick", pick=pick, nonce=f"nonce-of-step-{number}")
        await gm.synced()
        await play_a_step(gm)
    document = await exported(council)
    assert made["token"] not in str(document)
    assert sum(bool(each["nonces"]) for each in document["battles"][0]["moves"]) > 1
    copy = await Council.imported(server, packed(document))
    resumed = await copy.link("gm")

    async def story(wire):
        records = (await wire.ok("report"))["report"]["records"]
        return [(x["move"], x["proof"], x["summaries"]) for x in records if x["kind"] != "note"]

    assert await story(resumed) == await story(gm)
    assert all(move for move, *_ in await story(gm))
    [link] = (await copy.gm.ok("links"))["commander_links"].values()
    assert (await server.join(link.partition("#")[2])).view["commander"] == made["commander"]
    await resumed.now("end")
    for _ in range(2):  # once while the aftermath waits, and once after it
        copy = await Council.imported(server, packed(await exported(copy)))
        if copy.gm.view["battles"]:
            await copy.gm.ok("apply_aftermath")
    [record] = (await copy.gm.ok("chronicle"))["chronicle"]["commanders"]
    assert [each["text"] for each in record["service"][0]["deeds"]] == ["I hold the gate"]


async def test_an_import_with_two_commanders_of_one_name_is_refused(council, server):
    twins = [{"id": key, "side": "a", "name": "Mira"} for key in "xy"]
    host, archive = await server.dial(), packed(await exported(council) | {"commanders": twins})
    error = await host.refused("invalid", "import_campaign", key=HOST_KEY, archive=archive)
    assert error["path"] == "commanders[1].name"
