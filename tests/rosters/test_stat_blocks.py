"""How creatures become each ruleset's units."""

import pytest

from tests.support import stat_blocks as blocks
from tests.support.scenarios import example
from warcouncil import AsyncBattle, Refusal
from warcouncil_protocol.creatures import Creature
from warcouncil_server.creatures import Bestiary, Found
from warcouncil_server.recruits import Wishes, import_force
from warcouncil_server.rules.registry import RULESETS


def imported(ruleset, source=blocks.THREE, **wishes):
    return import_force(RULESETS[ruleset], source, Wishes(**wishes))


def rows(units, *fields):
    return [tuple(each[field] for field in fields) for each in units]


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_ruleset_takes_every_game_and_a_creature_that_has_only_a_name(ruleset):
    text = "\n".join(blocks.ALL).replace(" (12)", "")
    for source in (text.encode("utf-16"), Bestiary([Found(Creature(name="X"))])):
        roster, rules = imported(ruleset, source, counts=[100]), RULESETS[ruleset]
        assert all(each.joined and each.became for each in roster.recruits)
        force = rules.force_model.parse(roster.force)
        assert rules.recruiting.cost(force, rules.options_model()) > 0


def test_shadowdark_takes_levels_and_says_which_are_our_conversion():
    roster = imported("shadowdark", counts=[4, None, 2])
    assert rows(roster.force["units"], "level", "count") == [(2, 4), (3, 1), (3, 2)]
    raider, _, ogre = roster.recruits
    assert raider.became == "4 warbands of level 2."
    assert ogre.became == "2 warbands of level 3. Our conversion: 5e CR 2 is level 3."
    assert raider.unused == ["HP", "AC", "attacks", "ability scores", "speed", "Mist Step", "snare"]


def test_tiny_d10_names_one_alone_and_gives_the_rest_the_rank_of_their_largest_body():
    force = imported("tiny-d10", blocks.MODULE + blocks.THREE, counts=[None, 30, 1, 0]).force
    assert (force["size"], force["unnamed_rank"]) == (43, 2)
    assert rows(force["named"], "name", "rank") == [("Barrow Sergeant", 2)]


def test_a_skirmish_army_evens_out_unlike_attacks():
    raider, sergeant, _ = imported("skirmish", counts=[30, 8]).force["armies"]
    assert rows(
        [raider, sergeant], "size", "attacks", "attack", "damage", "dex", "fear_immune"
    ) == [
        (30, 2, 2, "1d6", 1, 0),
        (8, 3, 5, "8", 2, 8),
    ]
    assert raider["saves"] == {"fort": 1, "ref": 1, "will": 0}


def test_the_war_machine_takes_the_quick_rating():
    _, sergeant, _ = imported("war-machine").force["armies"]
    assert sergeant["quick"] == {"hit_dice": 3, "damage": 37}
    assert rows([sergeant], "troops", "flying", "missiles", "ac", "speed") == [
        (100, 100, 100, 1, 60)
    ]


def test_ultimate_campaign_works_an_army_out_with_its_abilities():
    roster = imported("ultimate-campaign", counts=[1, 250])
    assert "ACR would be below 1/8" in roster.recruits[0].notices[-1]
    sergeant = roster.force["armies"][0]
    assert rows([sergeant], "size", "cr", "hit_die", "fast_healing") == [("large", "3", 8, 2)]
    assert sergeant["abilities"] == ["flight", "darkvision", "damage reduction", "undead"]


def test_a_whole_army_keeps_its_acr_and_its_training():
    sheet = {"soldiers": 500, "wounds": 3, "tactics": ["Defensive Wall", "Bribery"]}
    sheet |= {"resources": ["mounts"], "commander": {"name": "Ada", "boons": ["Triage"]}}
    army = Creature(name="Horse", game="pathfinder", cr=6, hit_die=10, army=sheet)
    roster = imported("ultimate-campaign", Bestiary([Found(army)]))
    [block] = roster.force["armies"]
    assert rows([block], "size", "cr", "wounds", "tactics") == [
        ("huge", "2", 3, ["defensive wall"])
    ]
    assert block["commander"]["boons"] == ["triage"]
    assert roster.recruits[0].became.endswith("so ACR 6. These rules do not know Bribery.")


def test_creatures_join_the_form_or_replace_its_units():
    draft = {"name": "", "items": ["Flag"], "units": [{"name": "Marl Raider", "morale": 3}, {}]}
    joined = imported("shadowdark", blocks.SHADOWDARK, onto=draft, add=True).force
    assert [each["name"] for each in joined["units"]] == ["Marl Raider", "Marl Raider 2"]
    replaced = imported("shadowdark", blocks.SHADOWDARK, onto=draft).force
    assert rows(replaced["units"], "name", "level", "morale") == [("Marl Raider", 2, 3)]
    assert joined["items"] == replaced["items"] == ["Flag"]


def test_those_for_whom_there_is_no_room_say_so():
    roster = imported("skirmish", blocks.OSE * 13)
    assert [each.joined for each in roster.recruits] == [True] * 12 + [False]
    assert roster.recruits[-1].notices == ["It is left out: a force has room for 12."]
    with pytest.raises(Refusal, match="Every count is 0"):
        imported("bcr", counts=[0, 0, 0])


async def test_a_player_musters_stat_blocks_with_the_python_client(server):
    created = await server.create(example("fog-on-the-hills"))
    async with AsyncBattle(created["links"]["a"]) as battle:
        roster = await battle.import_roster(blocks.THREE, ruleset="bcr", counts=[3, 0, 2])
        creatures = [each.creature for each in roster.recruits]
        again = await battle.import_roster(creatures, ruleset="bcr", counts=[3, 0, 2])
        await battle.send_force(again.force)
        assert rows(battle.view.sides["a"].force["units"], "name", "count") == [
            ("Marl Raider", 3),
            ("Thorn Ogre", 2),
        ]
        with pytest.raises(Refusal, match="lists 4, but 3 creatures"):
            await battle.import_roster(blocks.THREE, ruleset="bcr", counts=[1] * 4)


@pytest.mark.parametrize(
    ("ruleset", "source"),
    [
        ("bcr", 'Unit,Notes\nPikes,"AC 13, HP 9"'),
        ("skirmish", "- name: Pikes\n  size: 5\n  ac: 13\n  hp: 9\n  attack: 1\n  damage: 1d6"),
    ],
)
def test_notes_and_fields_that_give_an_ac_are_no_stat_block(ruleset, source):
    roster = imported(ruleset, source)
    assert not roster.recruits
    assert "Pikes" in str(roster.force)


@pytest.mark.parametrize(
    ("heading", "ac", "read", "is_doubted"),
    [("AC", 4, 4, True), ("AC (descending)", 4, 15, False), ("AC", 15, 15, False)],
)
def test_a_sheets_ac_that_seems_to_count_the_other_way(heading, ac, read, is_doubted):
    roster = imported("skirmish", f"Army,Size,HP,{heading},Attack,Damage\nPikes,50,5,{ac},1,1d6")
    assert roster.force["armies"][0]["ac"] == read
    assert any("taken as ascending" in each for each in roster.notices) == is_doubted
