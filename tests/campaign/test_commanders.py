"""A commander belongs to the campaign, wherever they were appointed."""

import pytest

from tests.support.campaigns import FORT, PELL_DIES, STALEMATE, Council
from tests.support.party import council_of
from tests.support.scenarios import example
from tests.support.server import HOST_KEY
from warcouncil_server.hub.campaigns import at_own_link


@pytest.fixture
async def war(server):
    """A skirmish campaign, whose first side has two armies to command."""
    a, b = (dict(example("gatehouse-skirmish")[side]) for side in "ab")
    a["armies"] = [*a["armies"], a["armies"][0] | {"name": "Reserve"}]
    council = await Council.found(server, "skirmish", a, b)
    council.names = a["name"], b["name"]
    council.troops = [each["name"] for each in a["armies"]]
    return council


async def appoint(wire, name="Mira", **post):
    return (await wire.ok("commander", side="a", name=name, **post))["token"]


async def own_link(council):
    """The GM's seat at the latest battle, by the link in the host's list."""
    listed = await (await council.server.dial()).ok("list_battles", key=HOST_KEY)
    return await council.server.join(listed["battles"][0]["token"])


async def seat_at(council, through):
    if through == "own":
        return await own_link(council)
    return council.gm if through == "page" else await council.link(through)


async def posts(wire):
    members = council_of(await wire.synced())["members"]
    return {x["name"]: (x["commands"], x["character"], x["general"]) for x in members}


async def records(wire):
    return {x["name"]: x for x in (await wire.ok("chronicle"))["chronicle"]["commanders"]}


@pytest.mark.parametrize("through", ["page", "gm", "a", "own"])
async def test_one_link_carries_a_commander_from_battle_to_battle(war, server, through):
    await war.start(*war.names)
    seat = await seat_at(war, through)
    token = await appoint(seat, commands=war.troops[:1], general=True)
    if through != "a":
        [link] = (await seat.ok("links"))["commander_links"].values()
        assert link.endswith(f"/{'campaign' if through == 'page' else 'battle'}#{token}")
    mira = await server.join(token)
    commander = mira.view["commander"]
    assert await posts(mira) == {"Mira": (war.troops[:1], None, True)}
    await war.gm.ok("abandon_battle")
    assert (await mira.until(lambda view: view["idle"]))["commander"] == commander
    await war.restart()
    mira, page = await server.join(token), await server.join(token, to="campaign")
    assert (page.view["seat"], page.view["commander"]) == ("a", commander)
    await war.start(*war.names)
    await mira.until(lambda view: not view["idle"])
    assert await posts(mira) == {"Mira": (war.troops[:1], None, True)}
    await (await war.link("gm")).now("resolve")
    asked = (await mira.until(lambda view: view["phase"] == "fighting"))["questions"]
    assert asked
    await mira.now("autopick")


@pytest.mark.parametrize("through", ["page", "gm", "own"])
@pytest.mark.parametrize("dismissed", [False, True])
async def test_one_commander_is_cut_off_alone(council, server, through, dismissed):
    old, other = await appoint(council.gm), await appoint(council.gm, "Tam")
    await council.start()
    wires, tam = (
        [await server.join(old), await server.join(old, to="campaign")],
        await server.join(other),
    )
    seat = await seat_at(council, through)
    if dismissed:
        await seat.ok("dismiss", commander="Mira")
    else:
        fresh = (await seat.ok("commander", commander="Mira", new_link=True))["token"]
    assert [(await wire.close_frame())[0] for wire in wires] == [4001, 4001]
    assert ("Mira" in await posts(tam)) is not dismissed
    await council.restart()
    await (await server.dial()).refused("revoked", "join", token=old)
    if not dismissed:
        assert not (await server.join(fresh)).view["idle"]


async def test_a_revoke_that_only_the_battle_heard_of_holds(council, server, monkeypatch):
    async def crash(hub, campaign, battle, command, answer):
        return answer

    old = await appoint(council.gm)
    await council.start()
    await server.restart()  # so that nobody is at the campaign
    monkeypatch.setattr(at_own_link, "follow_up", crash)
    gm = await own_link(council)
    await gm.ok("commander", commander="Mira", new_link=True)
    await appoint(gm, "Tam")
    await server.restart()
    await (await server.dial()).refused("revoked", "join", token=old)
    assert [x["name"] for x in (await council.page("gm")).view["commanders"]] == ["Mira", "Tam"]


async def test_a_commander_changes_only_what_is_theirs(council, server):
    await appoint(council.gm, character="Pell")
    token = await appoint(await council.link("a"), "Tam")  # between battles
    tam = await server.join(token, to="campaign")
    await tam.refused("conflict", "commander", character="Pell")
    await tam.refused("forbidden", "dismiss", commander="Mira")
    await tam.refused("forbidden", "commander", new_link=True)
    await tam.refused("forbidden", "advance", step=0, days=1)
    await (await council.page("b")).refused("not_found", "commander", commander="Mira")
    await (await council.page("watch")).refused("forbidden", "commander", name="Ann")
    await tam.ok("commander", name="Tamsin", general=True)
    assert [x["name"] for x in tam.view["commanders"]] == ["Mira", "Tamsin"]
    assert [x["post"] for x in (await council.page("b")).view["commanders"]] == [None, None]


async def test_a_post_waits_out_a_battle_that_it_is_not_in(war, server):
    first, second = war.troops[:2]
    mira = await server.join(await appoint(war.gm, commands=[first]))
    reserve = {"armies": [example("gatehouse-skirmish")["a"]["armies"][0] | {"name": second}]}
    await war.gm.ok("start_battle", a={"army": war.names[0], "force": reserve})
    await mira.until(lambda view: not view["idle"])
    assert (await posts(mira))["Mira"][0] == []
    await mira.ok("commander", commands=[second])
    await war.gm.ok("abandon_battle")
    assert war.gm.view["commanders"][0]["post"]["commands"] == [first, second]


async def test_renames_follow_and_one_made_in_a_battle_stays_there(war):
    def renamed(force, name):
        return force | {"armies": [force["armies"][0] | {"name": name}, *force["armies"][1:]]}

    async def held():
        return (await war.gm.synced())["commanders"][0]["post"]["commands"]

    await appoint(war.gm, commands=war.troops[:1])
    await war.start(*war.names)
    gm, army = await war.link("gm"), war.names[0]
    await gm.ok("force", side="a", force=renamed(gm.view["sides"]["a"]["force"], "Vanguard"))
    assert await held() == war.troops[:1]
    await war.gm.ok("edit_army", army=army, force=renamed(war.force(army), "Monks"))
    assert (await held(), (await posts(gm))["Mira"][0]) == (["Monks"], ["Vanguard"])
    await war.gm.now("undo_campaign")
    assert (await held(), (await posts(gm))["Mira"][0]) == (war.troops[:1], ["Vanguard"])


async def test_a_record_has_deeds_and_fate_and_follows_an_undo(council, server):
    token = await appoint(council.gm, character="Pell", general=True)
    await council.start(title="The ford")
    gm = await council.link("gm")
    await gm.ok("deed", commander="Mira", text="Undone", outcome="success")
    await gm.now("undo")
    for text, die in (("I hold the bridge", 10), ("I swim", 1)):
        await gm.ok("deed", commander="Mira", text=text, difficulty=5)
        await gm.ok("roll_deed", deed="Mira", die=die)
    await gm.now("resolve", new_dice=PELL_DIES, roll_rest=True)
    await appoint(council.gm, "Latecomer")
    await council.gm.ok("apply_aftermath")
    await council.restart()
    found = await records(await council.page("b"))
    [service] = found["Mira"]["service"]
    assert (service["title"], service["character"], service["fell"]) == ("The ford", "Pell", True)
    assert [tuple(x.values()) for x in service["deeds"]] == [
        ("I hold the bridge", True),
        ("I swim", False),
    ]
    assert found["Latecomer"]["service"] == []
    assert "Failed: “I swim”" in (await council.gm.ok("chronicle", format="markdown"))["markdown"]
    report = await council.gm.ok("past_report", battle=service["battle"], format="markdown")
    assert "**Mira, the Bold.**" in report["markdown"]
    assert "Latecomer, the" not in report["markdown"]
    await council.start()
    assert (await posts(await server.join(token)))["Mira"] == ([], None, True)
    for _ in range(2):
        await council.gm.now("undo_campaign")
    assert (await records(council.gm))["Mira"]["service"] == []
    await council.gm.ok("apply_aftermath", forces={"a": FORT})
    await council.gm.ok("dismiss", commander="Mira")
    record = (await records(council.gm))["Mira"]
    assert (record["serving"], record["service"][0]["fate"]) == (False, "Spared, by the GM's word.")


async def test_an_off_screen_battle_has_no_commanders(council):
    await appoint(council.gm, general=True)
    plan = {"a": {"army": "Fort patrol"}, "b": {"army": "River raiders"}}
    await council.gm.now("fight_offscreen", battles=[plan])
    report = await council.gm.ok("past_report", battle=council.gm.view["chronicle"][-1]["battle"])
    assert "Mira" not in str(report)
    assert (await records(council.gm))["Mira"]["service"] == []


async def test_no_commander_hears_of_a_hidden_army(council, server):
    hidden = {"name": "Canary band", "size": 15, "named": [{"name": "Canary Jo", "pc": True}]}
    await council.gm.ok("add_army", side="a", force=hidden, hidden=True)
    token = await appoint(council.gm, character="Canary Jo")
    wires = [await server.join(token), await server.join(token, to="campaign")]
    wires += [await seat(x) for x in ("a", "b", "watch") for seat in (council.page, council.link)]
    await wires[1].refused("invalid", "commander", character="Canry Jo")
    await council.start("Canary band")
    gm = await council.link("gm")
    await appoint(gm, "Canary chief")
    await gm.ok("deed", commander="Canary chief", text="Canary song", outcome="success")
    await gm.now("resolve", new_dice=STALEMATE[:2], roll_rest=True)
    await council.gm.ok("apply_aftermath")
    assert (await records(council.gm))["Canary chief"]["service"]
    await council.start()
    await wires[0].until(lambda view: not view["idle"])
    for wire in wires:
        if "armies" in await wire.synced():
            assert list(await records(wire)) == ["Mira"]
    assert "Canary" not in str([wire.frames for wire in wires])


@pytest.mark.parametrize(
    "name", ["patrol-at-the-ford", "border-war", "fog-on-the-hills", "gatehouse-skirmish"]
)
async def test_what_the_page_offers_is_held_in_battle_under_every_ruleset(server, name):
    ruleset, a, b = (example(name)[key] for key in ("ruleset", "a", "b"))
    council = await Council.found(server, ruleset, a, b)
    await appoint(council.gm)
    troops, characters = (council.gm.view[key]["a"] for key in ("troops", "characters"))
    character = characters[0] if characters else None
    await council.gm.ok("commander", commander="Mira", commands=troops, character=character)
    await council.fight(a=a["name"], b=b["name"])
    await council.gm.ok("apply_aftermath")
    [service] = (await records(council.gm))["Mira"]["service"]
    assert troops or character
    assert (service["commands"], service["character"]) == (troops, character)
    assert bool(service["fate"]) == bool(character)
