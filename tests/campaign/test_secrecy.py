"""Every name of the hidden army has "Canary" in it, and no frame to a player may."""

import pytest

from tests.support.campaigns import STALEMATE, Council
from tests.support.scenarios import example

PLAYERS = ("a", "b", "watch")
LURKERS = {"name": "Canary band", "size": 15, "shaken": True, "named": [{"name": "Canary Jo"}]}


async def players(council):
    return [await seat(each) for each in PLAYERS for seat in (council.page, council.link)]


async def overheard(wires):
    for wire in wires:
        await wire.synced()
        if "armies" in wire.view:
            await wire.ok("chronicle")
            await wire.ok("chronicle", format="markdown")
    return str([wire.frames for wire in wires])


async def test_what_the_gm_does_with_a_hidden_army_sends_players_nothing(council):
    wires = await players(council)
    before = [await wire.synced() for wire in wires]
    await council.gm.ok("add_army", side="b", force=LURKERS, hidden=True)
    await council.gm.ok("edit_army", army="Canary band", force=LURKERS | {"size": 20})
    await council.gm.ok("act_on_army", army="Canary band", action={"kind": "replace", "count": 1})
    await council.fight(a={"name": "Canary prey", "size": 10}, b="Canary band")
    await council.gm.ok("apply_aftermath")
    await council.gm.ok("remove_army", army="Canary band")
    assert [await wire.synced() for wire in wires] == before
    assert "Canary" not in await overheard(wires)
    assert not [f for wire in wires for f in wire.frames if f["type"] == "diff"]


async def test_players_learn_their_own_losses_but_not_the_hidden_enemy(council):
    wires = await players(council)
    army = (await council.gm.ok("add_army", side="b", force=LURKERS, hidden=True))["army"]
    await council.fight(b="Canary band")
    battle = council.gm.view["current"]
    await council.gm.ok("apply_aftermath")
    await council.gm.now("advance", days=7)
    heard = await overheard(wires)
    assert not [secret for secret in ("Canary", army, battle) if secret in heard]
    passage = wires[0].view["chronicle"][-2]
    assert passage["text"] == "Fort patrol fought a battle."
    assert [digest["name"] for digest in passage["digests"]] == ["Fort patrol"]
    await wires[0].refused("not_found", "past_report", battle=battle)


async def test_revealing_an_army_brings_the_players_to_its_battle_but_not_its_past(council):
    await council.gm.ok("add_army", side="b", force=LURKERS | {"name": "Canary"}, hidden=True)
    await council.gm.ok("edit_army", army="Canary", force={"name": "Wolves", "size": 15})
    wires = await players(council)
    await council.start(b="Wolves", reveal=True)
    await wires[1].until(lambda view: not view["idle"])
    assert "Canary" not in await overheard(wires)
    assert wires[0].view["chronicle"][-1]["text"] == "Now in view: Wolves."


async def test_hiding_an_army_takes_it_out_of_the_chronicle_even_once_removed(council):
    await council.gm.ok("add_army", side="b", force=LURKERS)
    await council.gm.ok("edit_army", army="Canary band", hidden=True)
    await council.gm.ok("remove_army", army="Canary band")
    assert "Canary" not in await overheard(await players(council))


async def test_hiding_an_army_in_battle_sends_the_players_away_before_the_next_step(council):
    await council.start()
    player, gm = await council.link("a"), await council.link("gm")
    await council.gm.ok("edit_army", army="River raiders", hidden=True)
    await gm.now("resolve", dice=STALEMATE)
    await player.until(lambda view: view["idle"])
    assert "stalemate" not in str(player.frames)


async def test_a_siege_of_a_hidden_army_and_prisoners_from_it_do_not_name_it(server):
    horde = example("siege-of-greyhold")["b"]
    council = await Council.found(server, "shadowdark", None, horde)
    keep = {"name": "Canary keep", "units": [{"name": "Canary guard", "level": 2}]}
    army = (await council.gm.ok("add_army", side="a", force=keep, hidden=True))["army"]
    wires = await players(council)
    prisoners = [{"name": "Canary Jo", "army": army}]
    await council.gm.ok("edit_army", army=horde["name"], force=horde | {"prisoners": prisoners})
    besiege = {"kind": "besiege", "target": "Canary keep"}
    await council.gm.ok("act_on_army", army=horde["name"], action=besiege)
    await council.gm.now("advance", days=30)
    release = {"kind": "release", "who": "Canary Jo"}
    await council.gm.ok("act_on_army", army=horde["name"], action=release)
    heard = await overheard(wires)
    assert "besieging a stronghold for 30 days" in heard
    assert "Canary" not in heard


async def test_a_hidden_modifier_is_kept_from_the_other_side(council):
    modifiers = [{"reason": "Canary song", "value": 1, "hidden": True}]
    await council.gm.ok(
        "add_army", side="b", force={"name": "B", "size": 10, "modifiers": modifiers}
    )
    seen = {seat: "Canary" in str((await council.page(seat)).view) for seat in PLAYERS}
    assert seen == {"a": False, "b": True, "watch": False}


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("edit_army", {"army": "Canary"}),
        ("add_army", {"side": "b", "force": LURKERS}),
        ("start_battle", {"b": {"army": "Canary"}}),
        ("export_campaign", {}),
        ("links", {}),
    ],
)
async def test_a_player_is_refused_before_anything_is_looked_up(council, command, fields):
    await council.gm.ok("add_army", side="b", force=LURKERS, hidden=True)
    error = await (await council.page("b")).refused("forbidden", command, **fields)
    assert "Canary" not in str(error)


async def test_only_the_gm_previews_an_army(council):
    army = {"side": "a", "force": {"name": "Levy", "size": 60, "shaken": True}}
    assert (await council.gm.ok("preview_army", **army))["summary"]["strength"]["value"] == 3
    await (await council.page("a")).refused("forbidden", "preview_army", **army)
