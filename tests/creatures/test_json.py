"""Creatures of our own invention, in the formats of Foundry and of the public bestiaries."""

import json

import pytest

from tests.support.stat_blocks import ALL
from warcouncil_server.creatures import read_creatures
from warcouncil_server.creatures.describing import in_a_line
from warcouncil_server.recruits import Wishes, import_force
from warcouncil_server.rules.registry import find_ruleset

SCORES = {"str": 16, "dex": 14, "con": 12, "int": 8, "wis": 10, "cha": 6}
ABILITIES = {name: {"value": score} for name, score in SCORES.items()}

RESOURCES = {
    "name": "Eel",
    "level": 3,
    "ac": 12,
    "hp": 14,
    "movement": "double near (fly)",
    "attack": "2 coil (near) +3 (1d6) and 1 spit (near) +1 (1d4)",
    "stats": {"con": "+2"},
}
PSRD = {
    "name": "Eel",
    "cr": "1/3",
    "ac": "13, touch 11, flat-footed 12",
    "hp": "6 (1d10+1)",
    "fortitude": "+3, Ref +1",
    "will": "–1",
    "speed": "20 ft.<p><b>Melee</b> bite +2 (1d4+1/&times;3)</p>",
}
FIFTH = {
    "name": "Eel",
    "armor_class": [{"value": 13}],
    "hit_points": 9,
    "hit_dice": "2d8",
    "speed": {"swim": "40 ft."},
    "dexterity": 14,
    "challenge_rating": 0.25,
    "proficiencies": [{"value": 4, "proficiency": {"index": "saving-throw-dex"}}],
    "actions": [
        {"name": "Multiattack", "desc": "The eel makes two bite attacks."},
        {"name": "Bite (Wet)", "desc": "Melee Attack Roll: +4, reach 5 ft. Hit: 1 Cold damage."},
    ],
}


def shadowdark_attack(name, ranges, damage):
    figures = {"attack": {"num": "2"}, "bonuses": {"attackBonus": 3, "damageBonus": -1}}
    system = figures | {"damage": {"value": damage}, "ranges": ranges}
    return {"name": name, "type": "NPC Attack", "system": system}


SHADOWDARK = {
    "name": "Eel",
    "type": "NPC",
    "system": {
        "level": {"value": 3},
        "attributes": {"hp": {"max": 14}, "ac": {"value": 12}},
        "move": "doubleNear",
        "notes": "<b>ATK</b> 2 coil (near) +3 (1d6) and 2 bite +3 (1d4), <b>MV</b> near",
    },
    "items": [
        shadowdark_attack("Coil", ["near"], "1d6"),
        shadowdark_attack("Bite", ["close"], "1d4"),
        shadowdark_attack("Harpoon", ["far"], "1d8"),
    ],
}
DND5E = {
    "name": "Eel",
    "type": "npc",
    "system": {
        "abilities": ABILITIES | {"con": {"value": 12, "proficient": 1}},
        "attributes": {"hp": {"max": 22, "formula": "4d8 + 4"}, "movement": {"walk": "30"}},
        "details": {"cr": 5},
    },
    "items": [
        {"name": "Scales", "type": "equipment", "system": {"equipped": True, "armor": {"value": 14}, "type": {"value": "medium"}}},
        {"name": "Multiattack", "type": "feat", "system": {"description": {"value": "<p>It makes two [[/item .x1]] attacks.</p>"}}},
        {"name": "Fang", "_id": "x1", "type": "weapon", "system": {
            "damage": {"base": {"number": 2, "denomination": 4}},
            "activities": {"a": {"type": "attack", "damage": {"includeBase": True, "parts": [{"denomination": 6}]}}},
        }},
    ],
}  # fmt: skip
PF1 = {
    "name": "Eel",
    "type": "npc",
    "system": {
        "abilities": ABILITIES,
        "attributes": {"naturalAC": 2, "speed": {"land": {"base": 20}}},
        "details": {"cr": {"base": 2}},
        "traits": {"size": "lg"},
    },
    "items": [
        {"name": "Beast", "type": "class", "system": {"level": 4, "hd": 10, "bab": "high", "savingThrows": {"fort": {"value": "high"}}}},
        {"name": "Bite", "type": "attack", "system": {"actions": [{
            "actionType": "mwak",
            "ability": {"attack": "str", "damage": "str", "damageMult": 1.5},
            "damage": {"parts": [{"formula": "sizeRoll(1, 8, @size)"}]},
        }]}},
    ],
}  # fmt: skip


def read(document):
    return read_creatures(json.dumps(document))


@pytest.mark.parametrize(
    ("entry", "line"),
    [
        (RESOURCES, "Shadowdark: level 3, AC 12, HP 14, 2 × coil +3 (1d6), spit at range +1 (1d4), 60 ft, flies"),
        (PSRD, "Pathfinder: CR 1/3, HD 1, AC 13, HP 6, bite +2 (1d4+1), Fort +3, Ref +1, Will -1, 20 ft"),
        (FIFTH, "5e: CR 1/4, HD 2, AC 13, HP 9, 2 × Bite +4 (1), Ref +4, 40 ft"),
        (SHADOWDARK, "Shadowdark: level 3, AC 12, HP 14, 2 × Coil +3 (1d6-1), 2 × Bite +3 (1d4-1), 2 × Harpoon at range +3 (1d8-1), 60 ft"),
        (DND5E, "5e: CR 5, HD 4, AC 16, HP 22, 2 × Fang +6 (2d4+3+1d6), Fort +4, Ref +2, Will +0, 30 ft"),
        (PF1, "Pathfinder: CR 2, HD 4, AC 13, HP 26, Bite +6 (1d8+4), Fort +5, Ref +3, Will +1, 20 ft"),
    ],
)  # fmt: skip
def test_each_format_alone_in_a_list_under_a_key_or_one_to_a_line(entry, line):
    texts = [
        *map(json.dumps, (entry, [entry], {"monsters": [entry]})),
        f"{json.dumps(entry)}\n" * 2,
    ]
    for text in texts:
        assert in_a_line(read_creatures(text).found[-1].creature) == line


def test_figures_that_an_export_leaves_to_be_worked_out_are_said_to_be():
    assert all("worked out" in each.notices[0] for each in read([DND5E, PF1]).found)


def test_an_exported_kingdom_army_is_a_whole_army():
    system = {
        "acr": 4, "size": "5", "hd": "d10", "hp": {"current": 15}, "morale": {"base": 2},
        "resources": {"impArmor": True, "mounts": False, "seCount": 1},
        "commander": {"actor": "abcdefgh12345678"},
    }  # fmt: skip
    items = [{"type": "pf1-kingdom-sheet.tactic", "name": "Defensive Wall"}]
    actor = {"name": "Pikes", "type": "pf1-kingdom-sheet.army", "system": system, "items": items}
    roster = import_force(find_ruleset("ultimate-campaign"), json.dumps(actor), Wishes())
    [army], [recruit] = roster.force["armies"], roster.recruits
    assert "A large army of 200 at CR 2, so ACR 4" in recruit.became
    assert (army["hit_die"], army["wounds"], army["morale"], army["siege_engines"]) == (10, 7, 2, 1)
    assert (army["resources"], army["tactics"]) == (["improved armor"], ["defensive wall"])
    assert "Its commander is another actor" in recruit.notices[0]


def test_our_own_creatures_read_back():
    creatures = [each.creature for each in read_creatures("\n".join(ALL)).found]
    again = read([each.model_dump(mode="json") for each in creatures])
    assert [each.creature for each in again.found] == creatures


def test_an_entry_that_is_damaged_or_no_creature_is_named():
    bestiary = read([RESOURCES | {"name": "Bent", "stats": 3}, {"name": "Rope"}, RESOURCES])
    assert len(bestiary.found) == 1
    assert bestiary.notices == [
        '"Bent" was left out: its fields are not as that format has them.',
        '"Rope" was left out: it has no stat block.',
    ]
