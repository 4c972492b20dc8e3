"""The words that forces and tables are written in, and how the rules round."""

from enum import StrEnum
from math import ceil
from typing import Literal

Fatigue = Literal["none", "moderate", "serious"]
Trait = Literal["mounted", "missiles", "long_range", "magical", "spellcasters", "flying", "speed"]

_FLOAT_ERROR = 5e-7


def percent_of(whole: int, percent: float) -> int:
    """Fractions round up, throughout these rules."""
    return ceil(whole * percent / 100 - _FLOAT_ERROR)


def worse(one: Fatigue, other: Fatigue) -> Fatigue:
    return other if one == "none" or other == "serious" else one


class Circumstance(StrEnum):
    HOME_GROUND = "home ground"
    BEAT_THIS_FOE = "beat this foe"
    FOE_ON_THE_MARCH = "foe on the march"
    ALLY_ROUTED = "ally routed"
    IDEAL_ENVIRONMENT = "ideal environment"
    HOSTILE_ENVIRONMENT = "hostile environment"
    NIGHT_VISION = "night vision"
    HIGH_GROUND = "high ground"
    HALFLINGS_IN_COVER = "halflings in cover"
    ELVES_IN_WOODS = "elves in woods"
    DWARVES_IN_HEIGHTS = "dwarves in heights"
    MOUNTS_HINDERED = "mounts hindered"
    MIRE = "mire"
    SHIFTING_GROUND = "shifting ground"
    HOLDING = "holding"
    DEFILE = "defile"
    DEEP_WATER = "deep water"
    ROUGH_GROUND = "rough ground"
    STRONGHOLD = "stronghold"
    IMMUNE = "immune"
    PARTLY_IMMUNE = "partly immune"
    ENEMY_PLAN = "enemy plan"
    GOOD_SCOUTING = "good scouting"
    SOME_SCOUTING = "some scouting"
    MISINFORMED = "misinformed"
    AMBUSH = "ambush"
    CAMP_RAID = "camp raid"
    FOE_LEADER_REMOVED = "foe leader removed"
    FOE_OFFICER_REMOVED = "foe officer removed"
    LEADER_TRIUMPHED = "leader triumphed"
    LEADER_FAILED = "leader failed"
    HERO_TRIUMPHED = "hero triumphed"
    HERO_FAILED = "hero failed"
    SPARED_BY_THIS_FOE = "spared by this foe"


def _group(*names: str) -> frozenset[Circumstance]:
    return frozenset(map(Circumstance, names))


DEFENCE = _group("holding", "defile", "deep water", "rough ground", "stronghold")
WALLS = _group("holding", "rough ground", "stronghold")
"""What a fortification takes the place of."""
ONLY_THE_HIGHEST = (
    _group("immune", "partly immune"),
    _group("enemy plan", "good scouting", "some scouting", "misinformed"),
    _group("ambush", "camp raid"),
)

LABELS = {each.value: each.capitalize() for each in Circumstance} | {
    "deep water": "Deep water (Defence)",
    "defile": "Defile or bridge (Defence)",
    "dwarves in heights": "Dwarves in hills or mountains",
    "enemy plan": "Enemy plan is known",
    "halflings in cover": "Halflings in fields or woods",
    "holding": "Holding its place (Defence)",
    "immune": "Immune to the foe's attacks",
    "mounts hindered": "Mounts in mountains, woods or a stronghold",
    "night vision": "Night vision for all, at night",
    "partly immune": "Partly immune: 1% wholly, or all to 80% of attacks",
    "rough ground": "Rough ground, hills or a wall (Defence)",
    "shifting ground": "Shifting ground, such as sand",
    "stronghold": "Stronghold (Defence)",
}
"""For a form, which must say when to tick each."""
