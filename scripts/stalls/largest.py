"""Forces with every list at its limit, and names to match."""

from collections.abc import Callable

from warcouncil_protocol.base import Json


def name(word: str, number: int = 0) -> str:
    return f"{word} {number} of the long and honourable line of the marches".ljust(100, "s")


def _named(word: str, count: int, /, **fields: object) -> list[Json]:
    return [{"name": name(word, number), **fields} for number in range(count)]


def _modifiers() -> list[Json]:
    return [
        {"reason": name("Omen", number) * 3, "value": number % 2 * 2 - 1, "hidden": number % 3 == 0}
        for number in range(50)
    ]


def _bcr(side: str) -> Json:
    return {"units": _named(f"Unit {side}", 200, count=10)}


def _shadowdark(side: str) -> Json:
    return {
        "units": _named(f"Unit {side}", 200, count=10, level=3),
        "characters": [name(f"Hero {side}", number) for number in range(50)],
        "items": [name("Item", number) for number in range(50)],
        "modifiers": _modifiers(),
    }


def _tiny_d10(side: str) -> Json:
    return {"size": 1000, "named": _named(f"Hero {side}", 100, rank=2), "modifiers": _modifiers()}


def _skirmish(side: str) -> Json:
    abilities = _named("Spell", 8, damage="2d6", condition="shaken", rounds=3, save="will", dc=15)
    conditions = [{"name": "shaken", "soldiers": 100, "rounds": 1 + each} for each in range(40)]
    block = {"size": 100_000, "hp": 30, "ac": 15, "attack": 5, "damage": "1d8+3", "attacks": 2}
    return {
        "armies": _named(f"Army {side}", 12, **block, abilities=abilities, conditions=conditions)
    }


def _ultimate_campaign(side: str) -> Json:
    abilities = [name("Gift", number) for number in range(40)]
    block = {"acr": 10, "hp": 1000, "dv": 20, "om": 10, "siege_engines": 20}
    return {
        "armies": _named(f"Army {side}", 12, **block, abilities=abilities),
        "modifiers": _modifiers(),
    }


def _war_machine(side: str) -> Json:
    return {
        "armies": _named(f"Army {side}", 12, troops=1_000_000, br=100),
        "modifiers": _modifiers(),
    }


_FIELDS: dict[str, Callable[[str], Json]] = {
    "bcr": _bcr,
    "shadowdark": _shadowdark,
    "skirmish": _skirmish,
    "tiny-d10": _tiny_d10,
    "ultimate-campaign": _ultimate_campaign,
    "war-machine": _war_machine,
}
RULESETS = tuple(_FIELDS)


def force(ruleset: str, side: str, number: int = 0) -> Json:
    return {"name": name(f"Host {side}", number), **_FIELDS[ruleset](side)}


def scenario(ruleset: str) -> Json:
    narration = [{"text": name("Drums", number) * 10} for number in range(50)]
    forces = {side: force(ruleset, side) for side in "ab"}
    return {"ruleset": ruleset, "narration": narration, **forces}
