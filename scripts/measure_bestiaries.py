"""How much of four public bestiaries is read right. docs/gm/stat-blocks.md has the figures.

    measure_bestiaries.py FOLDER

FOLDER holds checkouts named shadowdark-resources, foundryvtt-shadowdark, PSRD-Data and
5e-database. What is read is compared with the source's own fields, taken out here without the
product's code. Each creature is also printed as a narrow column, as a PDF's text comes, and the
whole book is read again from that.
"""

import html
import json
import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from warcouncil_server.creatures import Found, read_creatures

Json = dict[str, Any]
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


@dataclass
class Entry:
    source: Json
    right: Json
    """Figures as `figures_of` names them. An attack that was read must be among `hits`."""
    printed: str | None = None


def first(pattern: str, text: object) -> int | None:
    found = re.search(pattern, str(text))
    return int(found[1]) if found else None


def shadowdark_resources(folder: Path) -> Iterator[Entry]:
    for each in json.loads((folder / "data/bestiary_data.json").read_text()):
        stats = [each["stats"][name[:3]] for name in ABILITIES]
        right = {name: each[name] for name in ("ac", "hp", "level")}
        right["scores"] = [10 + 2 * int(modifier) for modifier in stats]
        hits = re.findall(r"([+-] ?\d+) \((\d+(?:d\d+)?)", each["attack"])
        right["hits"] = [(int(bonus.replace(" ", "")), dice) for bonus, dice in hits]
        letters = zip(("S", "D", "C", "I", "W", "Ch"), stats, strict=True)
        lines = [
            each["name"].upper(),
            each["description"],
            f"AC {each['ac']}, HP {each['hp']}, ATK {each['attack']}, MV {each['movement']}, "
            + "".join(f"{letter} {modifier}, " for letter, modifier in letters)
            + f"AL {each['alignment'][0]}, LV {each['level']}",
            *(f"{action['name']}. {action['description']}" for action in each["actions"]),
        ]
        yield Entry(each, right, "\n".join(lines))


def foundry_shadowdark(folder: Path) -> Iterator[Entry]:
    files = [json.loads(x.read_text()) for x in (folder / "data/packs/monsters.db").glob("*.json")]
    by_key = {each["_key"]: each for each in files}
    for each in files:
        if each.get("type") == "NPC":
            items = [by_key[f"!actors.items!{each['_id']}.{item}"] for item in each["items"]]
            system, attributes = each["system"], each["system"]["attributes"]
            attacks = [item["system"] for item in items if item["type"] == "NPC Attack"]
            right = {
                "ac": attributes["ac"]["value"],
                "hp": attributes["hp"]["max"],
                "level": system["level"]["value"],
                "scores": [10 + 2 * system["abilities"][name[:3]]["mod"] for name in ABILITIES],
                "hits": [(x["bonuses"]["attackBonus"], x["damage"]["value"]) for x in attacks],
            }
            yield Entry(each | {"items": items}, right)  # as an export has them


def psrd(folder: Path) -> Iterator[Entry]:
    for path in sorted(folder.glob("*/creature/**/*.json")):
        each = json.loads(path.read_text())
        if "ac" not in each:
            continue  # a heading over several creatures, or a template
        text = {
            name: re.sub("<.*?>", " ", html.unescape(str(value))).replace("–", "-")
            for name, value in each.items()
        }
        get = defaultdict(str, text).__getitem__
        scores = ", ".join(f"{name[:3].title()} {get(name)}" for name in ABILITIES)
        saves = f"Fort {get('fortitude')}, Ref {get('reflex')}, Will {get('will')}"
        attacks = f"{get('speed')} {get('melee')} {get('ranged')}"
        hits = re.findall(r"((?:/? ?[+-]? ?\d+)+)[a-z ]*\((\d+(?:d\d+)?)", attacks)
        right = {
            "ac": first(r"(\d+)", get("ac")),
            "hp": first(r"(\d+)", get("hp")),
            "level": sum(map(int, re.findall(r"(\d+)d\d", get("hp").split(")")[0]))),
            "scores": [first(rf"{name[:3].title()} (\d+)", scores) for name in ABILITIES],
            "saves": [first(rf"{name} ([+-]?\d+)", saves) for name in ("Fort", "Ref", "Will")],
            "hits": [
                (int(bonus.replace(" ", "")), dice)
                for bonuses, dice in hits
                for bonus in re.findall(r"[+-]? ?\d+", bonuses)
            ],
        }
        lines = [
            f"{get('name')} CR {get('cr') or '-'}",
            f"XP {get('xp')}",
            f"{get('alignment')} {get('size')} {get('creature_type').lower()}",
            f"Init {get('init')}; Senses {get('senses')}",
            "DEFENSE",
            f"AC {get('ac')}",
            f"hp {get('hp')}",
            saves,
            "OFFENSE",
            *(f"{name.title()} {get(name)}" for name in ("speed", "melee", "ranged") if get(name)),
            "STATISTICS",
            scores,
            f"Base Atk {get('base_attack')}; CMB {get('cmb')}; CMD {get('cmd')}",
        ]
        yield Entry(each, right, "\n".join(lines))


def fifth_edition(folder: Path) -> Iterator[Entry]:
    for path in sorted(folder.glob("src/*/en/5e-SRD-Monsters.json")):
        for each in json.loads(path.read_text()):
            actions = each.get("actions", [])
            attacks = [x for x in actions if "attack_bonus" in x]
            right = {
                "ac": each["armor_class"][0]["value"],
                "hp": each["hit_points"],
                "cr": each["challenge_rating"],
                "scores": [each[name] for name in ABILITIES],
                "hits": [
                    (attack["attack_bonus"], dice.replace(" ", ""))
                    for attack in attacks
                    for dice in re.findall(r'"damage_dice": "(.*?)"', json.dumps(attack))
                ],
            }
            names = {x["name"].split(" (")[0] for x in attacks}
            fixed = actions and "action_options" not in actions[0]
            listed = actions[0].get("actions", []) if fixed else []
            counts = [x["count"] for x in listed if x["action_name"] in names]
            if counts and all(isinstance(count, int) for count in counts):
                right["attacks"] = sum(counts)
            rating = {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}.get(right["cr"], right["cr"])
            lines = [
                each["name"],
                f"{each['size']} {each['type']}, {each['alignment']}",
                f"Armor Class {right['ac']}",
                f"Hit Points {right['hp']} ({each['hit_points_roll']})",
                "Speed " + ", ".join(f"{way} {feet}" for way, feet in each["speed"].items()),
                "STR DEX CON INT WIS CHA",
                " ".join(f"{score} ({(score - 10) // 2:+})" for score in right["scores"]),
                f"Challenge {rating} ({each['xp']} XP)",
                *(f"{x['name']}. {x['desc']}" for x in each.get("special_abilities", [])),
                "Actions",
                *(f"{x['name']}. {x['desc']}" for x in actions),
            ]
            yield Entry(each, right, "\n".join(lines))


def faults(found: Found, entry: Entry) -> list[str]:
    creature, right = found.creature, entry.right
    read = creature.model_dump() | {
        "scores": list(creature.scores.model_dump().values()),
        "saves": list(creature.saves.model_dump().values()),
        "attacks": max(
            sum(each.count for each in creature.attacks if each.ranged == ranged)
            for ranged in (False, True)
        ),
    }
    wrong = [name for name, value in right.items() if name != "hits" and read[name] != value]
    hits = [(each.bonus, each.damage) for each in creature.attacks if each.damage]
    printed = [
        any(bonus == x and damage.startswith(str(dice)) for x, dice in right["hits"])
        for bonus, damage in hits
    ]
    if not all(printed) or bool(right["hits"]) != bool(hits):
        wrong.append("hits")
    if creature.name.casefold() != html.unescape(entry.source["name"]).casefold().strip():
        wrong.append("name")
    return wrong


def report(title: str, entries: list[Entry], text: str) -> None:
    bestiary = read_creatures(text)
    assert bestiary
    if len(bestiary.found) != len(entries):
        print(f"{title}: found {len(bestiary.found)} of {len(entries)}", *bestiary.notices[:5])
        return
    pairs = zip(bestiary.found, entries, strict=True)
    wrong = [(found, what) for found, entry in pairs if (what := faults(found, entry))]
    silent = [(found.creature.name, what) for found, what in wrong if not found.notices]
    share = 1 - len(wrong) / len(entries)
    print(f"{title}: {len(entries)} creatures, {share:.1%} right, {len(silent)} wrong in silence")
    for name, what in silent:
        print(f"  {name}: {', '.join(what)}")


def main(folder: Path) -> None:
    sources: dict[str, Callable[[Path], Iterator[Entry]]] = {
        "shadowdark-resources": shadowdark_resources,
        "foundryvtt-shadowdark": foundry_shadowdark,
        "PSRD-Data": psrd,
        "5e-database": fifth_edition,
    }
    for name, source in sources.items():
        entries = list(source(folder / name))
        report(f"{name}, JSON", entries, json.dumps([each.source for each in entries]))
        if lines := [line for each in entries for line in (each.printed or "").splitlines()]:
            column = (textwrap.fill(each, 48, break_on_hyphens=False) for each in lines)
            report(f"{name}, broken lines", entries, "\n".join(column))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
