"""Large, even battles: the hardest cases for the odds."""

from itertools import cycle, islice

from warcouncil_protocol.base import Json
from warcouncil_server.recruits.entries import ready_made
from warcouncil_server.rules.registry import RULESETS


def facing(ruleset: str, a: Json, b: Json | None = None, **options: object) -> Json:
    forces = {"a": {"name": "Red", **a}, "b": {"name": "Blue", **(b or a)}}
    return {"ruleset": ruleset, "options": options, **forces}


def dice(a: int, b: int) -> Json:
    forces = ({"units": [{"name": "Foot", "count": each}]} for each in (a, b))
    return facing("bcr", *forces, battlefield=["hills"])


def armies(ruleset: str, count: int) -> Json:
    """Both sides have the first of the ready-made units."""
    units = (each.unit for each in ready_made(RULESETS[ruleset]))
    return facing(ruleset, {"armies": list(islice(cycle(units), count))})


def duel() -> Json:
    army = {"name": "Guard", "acr": 10, "hp": 60, "dv": 20, "om": 10}
    return facing("ultimate-campaign", {"armies": [army]})


def long_siege() -> Json:
    """Nobody goes hungry, and the besieger wears the garrison down for months."""
    garrison = {"fortification": 40, "armies": [{"name": "Garrison", "troops": 500, "br": 80}]}
    host = {"armies": [{"name": "Host", "troops": 3000, "br": 90}]}
    return facing("war-machine", garrison, host, siege="a", siege_rule="weekly")


def casters() -> Json:
    """Each army has eight spells that leave conditions, which is the most work for a round."""
    conditions = [
        "shaken",
        "sickened",
        "dazzled",
        "entangled",
        "fatigued",
        "blinded",
        "prone",
        "staggered",
    ]
    spells = [
        {"name": x, "save": "will", "dc": 13, "condition": x, "rounds": 3} for x in conditions
    ]
    block = {"size": 80, "hp": 11, "ac": 15, "attack": 4, "damage": "1d8+2", "abilities": spells}
    return facing("skirmish", {"armies": [{"name": f"Army {x}", **block} for x in range(12)]})


def named_soldiers(count: int) -> Json:
    named = [{"name": f"Soldier {each}", "rank": each % 5 + 1} for each in range(count)]
    return facing("tiny-d10", {"size": 2 * count, "named": named}, casualty_save="tiers")


LARGE = {
    "`bcr`, 50 dice a side": dice(50, 50),
    "`bcr`, 49 dice against 50": dice(49, 50),
    "`bcr`, 1,000 dice a side": dice(1000, 1000),
    "`tiny-d10`, 100 named soldiers a side, by tiers": named_soldiers(100),
    "`skirmish`, 12 armies a side": armies("skirmish", 12),
    "`skirmish`, 12 a side with 8 spells each": casters(),
    "`ultimate-campaign`, a duel at 60 hp": duel(),
    **{
        f"`{ruleset}`, {count} armies a side": armies(ruleset, count)
        for ruleset in ("ultimate-campaign", "war-machine")
        for count in (3, 6, 12)
    },
    "`war-machine`, a siege of many months": long_siege(),
}
