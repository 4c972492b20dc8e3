"""OM, DV and damage between two armies, each with its reasons.

All here is a function of its arguments, which can be hashed, so a battle works each out once.
"""

from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import Struct

from warcouncil_rules import Side, Wording
from warcouncil_rules.models import Modifier
from warcouncil_rules.wording import modifier_reasons

from .names import STANDARD, WITHDRAW
from .profile import Profile, Term, reasons, total

Phase = Literal["ambush", "tactics", "ranged", "melee"]
Mark = tuple[str, int | None]
"""The name of an effect on an army, and the key of the one enemy against which it counts."""


@dataclass(frozen=True, eq=False)
class Fixture:
    """All of an army that no step changes. `om` and `dv` are the GM's adjustments."""

    key: int
    side: Side
    profile: Profile
    modifiers: tuple[Modifier, ...]
    deed: str | None
    om: int
    dv: int


class Posture(Struct, frozen=True, gc=False):
    """An army, as far as it bears on the arithmetic. A struct, since each attack makes two."""

    fixture: Fixture
    traits: frozenset[str]
    tactic: str
    strategy: str | None
    marks: tuple[Mark, ...]
    walls: int
    paralysis: int
    disarmed: bool
    bloodied: bool
    sway: int


class Scene(NamedTuple):
    phase: Phase
    first_melee: bool
    conditions: tuple[str, ...]
    wind: int
    parting: bool = False


class Sum(NamedTuple):
    """With the side's modifiers, some of which may be secret."""

    terms: list[Term]
    fixture: Fixture

    @property
    def value(self) -> int:
        return total(self.terms) + sum(each.value for each in self.fixture.modifiers)

    @property
    def modifiers(self) -> list[Wording]:
        return modifier_reasons(self.fixture.side, self.fixture.modifiers)


_When = Callable[[Set[str], Set[str], Scene], bool]
_MELEE = ("dirty fighters", "sniper support", "flurry of blows", "last stand", "melee style")
_RANGED = ("rock throwing", "rock catching", "ranged style", "ranged specialization")
_WHEN: dict[str, _When] = {
    **dict.fromkeys([*_MELEE, "melee specialization"], lambda _, __, at: at.phase == "melee"),
    **dict.fromkeys(_RANGED, lambda _, __, at: at.phase == "ranged"),
    **dict.fromkeys(
        ["light blindness", "light sensitivity"], lambda _, __, at: "bright light" in at.conditions
    ),
    **dict.fromkeys(["spellbreaker", "spell resistance"], lambda _, foe, __: "spellcasting" in foe),
    "cavalry experts": lambda _, foe, __: "enemy" in foe and "mounted" not in foe,
    "sustained flurry": lambda _, __, at: at.phase == "melee" and not at.first_melee,
    "boulder catching": lambda _, foe, at: (
        at.phase == "ranged" and not foe.isdisjoint(["siege engines", "rock throwing"])
    ),
    "inspire courage": lambda own, _, __: "inspiring another" not in own,
    "smiting the undead": lambda _, foe, __: "undead" in foe,
    "sneak attack": lambda own, foe, at: (
        (at.phase == "ambush" and "enemy" in foe)
        or not own.isdisjoint(["expert flankers", "after a false retreat"])
    ),
}
"""For a modifier that does not always count: given the army's names, its enemy's and the scene."""

_SEEN_THROUGH_BY = {"dim light": ("darkvision", "low-light vision"), "darkness": ("darkvision",)}
_GROUND = ("advantageous terrain", "battlefield advantage")
_FOGS = ("fog", "sandstorm")
_MAGIC = ("magic attacks", "spellcasting")


class Strike:
    """One army's attack on another."""

    def __init__(self, army: Posture, foe: Posture, scene: Scene) -> None:
        self.offense, self.defense = offense(army, foe, scene), defense(foe, army, scene)
        self.om, self.dv = self.offense.value, self.defense.value
        self.bonuses = list(_changing("damage", army, foe, scene))
        self.bonus = total(self.bonuses)
        self.dice = list(_extra_dice(army, foe, scene))
        self.scaling = _scaling(army, foe, scene)
        self.afflicts = {
            does
            for name, does in army.fixture.profile.afflicts
            if foe.traits.isdisjoint([f"immune to {name}", f"immune to {does}"])
            and (does != "bleed" or scene.phase == "melee")
        }

    def damage(self, face: int, extra: int = 0) -> int:
        """For that face of the d20, and what its extra dice came to."""
        margin = face + self.om - self.dv
        if margin <= 0:
            return int(face == 20)
        damage = max(margin + self.bonus + extra, 0)
        for percent, _ in self.scaling:
            damage = max(damage * percent // 100, min(damage, percent, 1))
        return damage or int(face == 20)

    @cached_property
    def can_only_scratch(self) -> bool:
        return not self.afflicts and self.damage(20, sum(sides for sides, _, _ in self.dice)) <= 1

    @property
    def damage_reasons(self) -> list[str]:
        dice = [f"+d{sides} {name}{', halved' * halved}" for sides, name, halved in self.dice]
        scaled = [f"{percent}% for {why}" for percent, why in self.scaling]
        parts = [*reasons(self.bonuses), *dice, *scaled]
        return [f"Damage: {', '.join(parts)}"] if parts else []

    @cached_property
    def reasons(self) -> list[Wording]:
        return [
            f"OM {self.om:+}: {', '.join(reasons(self.offense.terms)) or 'no bonus'}",
            *self.offense.modifiers,
            f"DV {self.dv}: {', '.join(reasons(self.defense.terms)).removeprefix('+')}",
            *self.defense.modifiers,
        ]


def offense(army: Posture, foe: Posture | None, scene: Scene) -> Sum:
    """With no `foe`, it leaves out what depends on one."""
    profile = army.fixture.profile
    boons, tables = profile.boons, profile.tables
    terms = [*profile.om, *_both("om", army, foe, scene)]
    if army.bloodied:
        terms.append((boons.get("bloodied but unbroken", 0), "bloodied but unbroken"))
    if army.disarmed:
        terms.append((-tables.resources.siege_engines.om, "siege engines destroyed"))
    if ("channelling", None) in army.marks:
        terms.append((-(profile.level // 2), "channelling"))
    if scene.phase == "ranged":
        terms += _weather("ranged", army, scene)
        terms.append((_perceived(-abs(scene.wind), army), "wind"))
    if foe:
        if foe.walls and "ranged" in army.traits:
            terms.append((boons.get("sharpshooter", 0), "sharpshooter"))
        if scene.parting or foe.tactic == WITHDRAW:
            terms.append((boons.get("merciless", 0), "merciless"))
        if "evasion" in foe.traits and "spellcasting" in army.traits:
            level = profile.block.spell_level
            terms.append((level // 2 - level, "evasion"))
    return Sum(terms, army.fixture)


def defense(army: Posture, foe: Posture | None, scene: Scene) -> Sum:
    profile = army.fixture.profile
    powers, theirs = profile.tables.powers, foe.traits if foe else frozenset()
    terms = [
        *profile.dv,
        (profile.boons.get("defensive tactics", 0), "defensive tactics"),
        (army.walls, "fortification"),
        (army.paralysis * powers.paralysis, "paralysis"),
        *_both("dv", army, foe, scene),
    ]
    if "teleportation" in theirs or (foe and ("burrowed", army.fixture.key) in foe.marks):
        terms.append((-army.walls, "fortification bypassed"))
    elif "climb" in theirs:
        terms.append((army.walls * powers.climb_percent // 100 - army.walls, "climbers"))
    if "ignores armor" in theirs:
        armor = (row.dv for name, row in profile.resources.items() if name.endswith("armor"))
        terms.append((-sum(armor), "armor ignored"))
    if foe and scene.phase == "ambush" and "track" in army.traits:
        terms.append((profile.level, "track"))
    return Sum(terms, army.fixture)


def morale(army: Posture, *, nerve: bool = False) -> list[Term]:
    """What a Morale check adds. One of `nerve` is against fear or rout."""
    profile = army.fixture.profile
    names = [army.tactic, f"{army.strategy or STANDARD} strategy"]
    terms = list(profile.morale)
    if nerve:
        own = _names(army, None)
        names += [name for name in ("raging", "inspire courage") if name in own]
        if "inspiring another" in own:
            names.remove("inspire courage")
        terms.append((profile.block.bravery, "bravery"))
    return terms + [(getattr(profile.rows.get(name), "morale", 0), name) for name in names]


def counts(name: str, own: Set[str], theirs: Set[str], scene: Scene) -> bool:
    return name not in _WHEN or _WHEN[name](own, theirs, scene)


def sees_the_invisible(traits: Set[str]) -> bool:
    return not traits.isdisjoint(["blindsight", "see invisibility"])


def _names(army: Posture, foe: Posture | None) -> set[str]:
    key = foe.fixture.key if foe else None
    names = {*army.traits, army.tactic, f"{army.strategy or STANDARD} strategy"}
    names.add(f"deed {army.fixture.deed}")
    for name, against in army.marks:
        if against in (None, key):
            names.add(name)
        elif foe and name == "challenging":
            names.add("challenging another")
    return names


def _changing(figure: str, army: Posture, foe: Posture | None, scene: Scene) -> Iterator[Term]:
    own, theirs = _names(army, foe), foe.traits | {"enemy"} if foe else frozenset()
    rows = army.fixture.profile.rows
    for name in sorted(own & rows.keys()):
        if (value := getattr(rows[name], figure)) and counts(name, own, theirs, scene):
            if name in _GROUND and "favored terrain" in theirs:
                yield value // 2, f"{name}, halved"
            else:
                yield value, name


def _both(figure: str, army: Posture, foe: Posture | None, scene: Scene) -> Iterator[Term]:
    """What OM and DV are changed by alike."""
    profile = army.fixture.profile
    yield from _changing(figure, army, foe, scene)
    yield from _weather(figure, army, scene)
    yield -profile.block.disease, "disease"
    yield army.sway, "deeds"
    yield getattr(army.fixture, figure), "by the GM"
    if "spellcasting" not in army.traits:
        yield -profile.block.spell_level, "no spells in wild shape"
    if foe and "invisibility" in foe.traits and not sees_the_invisible(army.traits):
        yield _perceived(profile.tables.powers.invisibility, army), "an invisible enemy"


def _weather(figure: str, army: Posture, scene: Scene) -> Iterator[Term]:
    for name in scene.conditions:
        if army.traits.isdisjoint(_SEEN_THROUGH_BY.get(name, ())):
            row = army.fixture.profile.tables.conditions.row(name)
            yield _perceived(getattr(row, figure), army), name


def _perceived(penalty: int, army: Posture) -> int:
    if penalty < 0 and "blindsight" in army.traits:
        return 0
    return -(-penalty // 2) if penalty < 0 and "keen senses" in army.traits else penalty


def _extra_dice(army: Posture, foe: Posture, scene: Scene) -> Iterator[tuple[int, str, bool]]:
    """Each die's sides, its name, and whether it is halved."""
    powers = army.fixture.profile.tables.powers
    if "breath weapon" in army.traits:
        yield powers.breath_weapon_die, "breath weapon", "evasion" in foe.traits
    if scene.phase == "melee" and ("channelling", None) not in army.marks:
        if "channel negative energy" in army.traits and "unliving" not in foe.traits:
            yield powers.channel_die, "negative energy", False
        if "channel positive energy" in army.traits and "undead" in foe.traits:
            yield powers.channel_die, "positive energy", False


def _scaling(army: Posture, foe: Posture, scene: Scene) -> list[Term]:
    """Percentages of the damage. Of those that lessen it, only the strongest counts."""
    tables, found = army.fixture.profile.tables, []
    powers, magic = tables.powers, not _names(army, foe).isdisjoint(_MAGIC)
    for name in scene.conditions:
        percent = tables.conditions.row(name).damage_percent
        tracked = name in _FOGS and "track" in army.traits
        found.append((max(percent, powers.track_percent * tracked), name))
    if "incorporeal" in foe.traits:
        found.append((powers.incorporeal_percent * magic, "an incorporeal enemy"))
    if "swarm" in foe.traits:
        found.append((powers.swarm_magic_percent if magic else powers.swarm_percent, "a swarm"))
    if "swarm" in army.traits and not foe.traits.isdisjoint(["incorporeal", "significant defense"]):
        found.append((0, "an enemy that no swarm can harm"))
    more = [each for each in found if each[0] > 100]
    return more + sorted(each for each in found if each[0] < 100)[:1]
