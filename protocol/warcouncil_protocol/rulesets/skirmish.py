"""Pathfinder skirmishes: armies, their conditions and abilities, and the GM's actions."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from warcouncil_protocol.base import (
    Between,
    Input,
    Loosely,
    Name,
    Sentence,
    about,
    problem,
    spelling,
)
from warcouncil_protocol.campaign.armies import Count
from warcouncil_protocol.rosters import QUANTITY, UNIT_NAME, AlsoCalled
from warcouncil_protocol.scenario import Action, Force, Options, SideChoice

MAX_ARMIES = 12
MAX_SIZE = 100_000

ConditionName = Literal[
    "ability damage", "bleed", "blinded", "charmed", "confused", "cowering", "dazed", "dazzled",
    "deafened", "disabled", "dominated", "energy drained", "entangled", "exhausted", "fascinated",
    "fatigued", "flat-footed", "frightened", "grappled", "helpless", "invisible", "nauseated",
    "panicked", "paralyzed", "petrified", "pinned", "prone", "shaken", "sickened", "staggered",
    "stunned", "unconscious",
]  # fmt: skip
SaveName = Literal["fort", "ref", "will"]
ScoreName = Literal["str", "dex", "con", "int", "wis", "cha"]

_ABBREVIATIONS = {
    "fortitude": "fort",
    "reflex": "ref",
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "intelligence": "int",
    "wisdom": "wis",
    "charisma": "cha",
}
_DICE_TERM = r"(?:([1-9][0-9]{0,2})?d([1-9][0-9]{0,2})|([0-9]{1,4}))"


def average(expression: str) -> Fraction:
    """The mean of a dice expression that has passed validation."""
    mean = Fraction()
    for sign, count, sides, flat in re.findall(f"([+-]?){_DICE_TERM}", expression):
        term = Fraction(flat) if flat else Fraction(int(count or 1) * (int(sides) + 1), 2)
        mean += -term if sign == "-" else term
    return mean


def _readable_dice(text: str) -> str:
    tidy = re.sub(r" *([+-]) *", r"\1", text.lower().replace("−", "-"))
    if not re.fullmatch(f"{_DICE_TERM}(?:[+-]{_DICE_TERM})*", tidy):
        raise problem('should be dice and numbers joined by + or -, such as "1d8+3"')
    return tidy


def _number_as_text(given: object) -> object:
    return str(given) if type(given) is int else given


def _abbreviated(given: object) -> object:
    return _ABBREVIATIONS.get(spelling(given), given) if isinstance(given, str) else given


def _fit_for_an_army(given: object) -> object:
    if isinstance(given, str) and (name := spelling(given)) in ("dead", "dying", "stable"):
        raise problem(f"an army cannot be {name}; it is defeated at 0 HP, and destroyed at size 0")
    return given


Bonus = Annotated[int, Between(-50, 100)]
Soldiers = Annotated[int, Between(1, MAX_SIZE)]
Damage = Annotated[Name, BeforeValidator(_number_as_text), AfterValidator(_readable_dice)]
Condition = Annotated[ConditionName, Loosely, BeforeValidator(_fit_for_an_army)]
Save = Annotated[
    Annotated[SaveName, Loosely, BeforeValidator(_abbreviated)] | None,
    about("Save", "Empty if the targets get none.", group="Saving throw"),
]
Dc = Annotated[
    Annotated[int, Between(1, 100)] | None,
    about("DC", "What the save must reach.", group="Saving throw"),
]
Rounds = Annotated[
    Annotated[int, Between(1, 10_000)] | None,
    about("Rounds", "How long the condition lasts. Empty for until it is removed."),
]
Amount = Annotated[
    Annotated[int, Between(1, 100)] | None,
    about("Amount", "For each soldier: HP of bleed, levels drained or points of ability damage."),
]
Score = Annotated[
    Annotated[ScoreName, Loosely, BeforeValidator(_abbreviated)] | None,
    about("Ability score", "The one that ability damage lowers."),
]


def _check_details(name: ConditionName | None, amount: int | None, score: ScoreName | None) -> None:
    if name in ("bleed", "ability damage") and amount is None:
        raise problem(f"is required for {name}", "amount")
    if name not in ("bleed", "ability damage", "energy drained") and amount is not None:
        raise problem("is only for bleed, energy drained and ability damage", "amount")
    if (name == "ability damage") != (score is not None):
        raise problem("goes with ability damage: give both or neither", "ability")


def _check_save(save: SaveName | None, dc: int | None) -> None:
    if save and dc is None:
        raise problem("is required with a save", "dc")
    if dc and save is None:
        raise problem("is required with a DC", "save")


def _check_distinct(names: Sequence[str], field: str) -> None:
    spellings = [spelling(name) for name in names]
    for index, name in enumerate(spellings):
        if name in spellings[:index]:
            raise problem(f"is already the name of one of these {field}", field, index, "name")


class SkirmishCondition(Input):
    name: Annotated[Condition, about("Condition", "One of Pathfinder's standard conditions.")]
    soldiers: Annotated[Soldiers | None, about("Soldiers", "Empty for the whole army.")] = None
    rounds: Rounds = None
    amount: Amount = None
    ability: Score = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        _check_details(self.name, self.amount, self.ability)
        return self


class SkirmishAbility(Input):
    name: Annotated[Name, about("Ability", "A spell, a breath or a gaze, in place of an attack.")]
    save: Save = None
    dc: Dc = None
    condition: Annotated[
        Condition | None, about("Condition", "Laid on each target who fails the save.")
    ] = None
    rounds: Rounds = None
    amount: Amount = None
    ability: Score = None
    damage: Annotated[
        Damage | None, about("Damage", "Dice, dealt to each target who fails the save.")
    ] = None
    death: Annotated[bool, about("Death effect", "Kills each target who fails the save.")] = False
    spoken: Annotated[bool, about("Spoken", "Fails one time in five for the deafened.")] = False
    targets: Annotated[int, Between(1, 1000), about("Targets", "For each acting soldier.")] = 1
    uses: Annotated[
        Annotated[int, Between(0, 1000)] | None, about("Uses", "In a battle. Empty for no limit.")
    ] = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.condition or self.damage or self.death):
            raise problem("is required, unless the ability has `damage` or `death`", "condition")
        _check_save(self.save, self.dc)
        _check_details(self.condition, self.amount, self.ability)
        return self


class SkirmishSaves(Input):
    fort: Annotated[Bonus, about("Fortitude", "Against poison and death effects.")] = 0
    ref: Annotated[Bonus, about("Reflex", "Against blasts and snares.")] = 0
    will: Annotated[Bonus, about("Will", "Against fear and mind control.")] = 0


class SkirmishCommander(Input):
    name: Annotated[Name, about("Name", "Only an army with a commander can rally.")]
    leadership: Annotated[Bonus, about("Leadership", "Added to morale checks.")] = 0


_DEFENCE, _OFFENCE, _COMMAND = "One soldier's defence", "One soldier's offence", "Command"


class SkirmishArmy(Input):
    name: Annotated[
        Name,
        about("Army", "A body of soldiers who share one stat block."),
        UNIT_NAME,
        AlsoCalled("Army name"),
    ]
    size: Annotated[
        Soldiers,
        about("Size", "The number of soldiers."),
        QUANTITY,
        AlsoCalled("Soldiers", "Army size"),
    ]
    hp: Annotated[int, Between(1, 10_000), about("Hit points", "When unhurt.", group=_DEFENCE)]
    ac: Annotated[
        int,
        Between(0, 100),
        about("AC", "With Dexterity.", group=_DEFENCE),
        AlsoCalled("Armor class", "Armour class"),
    ]
    dex: Annotated[
        Bonus,
        about("Dexterity bonus", "Its part of the AC.", group=_DEFENCE),
        AlsoCalled("Dex bonus", "Dex mod"),
    ] = 0
    con: Annotated[
        int,
        Between(0, 100),
        about("Constitution", "The score. A hit of HP plus this kills.", group=_DEFENCE),
    ] = 10
    hit_dice: Annotated[
        int,
        Between(1, 100),
        about("Hit dice", "They scale Constitution damage.", group=_DEFENCE),
        AlsoCalled("HD"),
    ] = 1
    saves: Annotated[
        SkirmishSaves, about("Saves", "The bonuses.", group=_DEFENCE), AlsoCalled("Save")
    ] = SkirmishSaves()
    attack: Annotated[
        Bonus,
        about("Attack", "The bonus to hit.", group=_OFFENCE),
        AlsoCalled("Atk", "Attack bonus", "To hit"),
    ]
    damage: Annotated[
        Damage, about("Damage", "Such as 1d8+3, at its average.", group=_OFFENCE), AlsoCalled("Dmg")
    ]
    attacks: Annotated[int, Between(1, 20), about("Attacks", "Each round.", group=_OFFENCE)] = 1
    ranged: Annotated[bool, about("Ranged", "Otherwise melee.", group=_OFFENCE)] = False
    speed: Annotated[
        int,
        Between(0, 1000),
        about("Speed", "In feet.", group=_OFFENCE),
        AlsoCalled("Spd", "ft", "feet"),
    ] = 30
    morale: Annotated[Bonus, about("Morale", "Added to morale checks.", group=_COMMAND)] = 0
    commander: Annotated[
        SkirmishCommander | None,
        about("Commander", "Leads and rallies.", group=_COMMAND),
        AlsoCalled("Leader"),
    ] = None
    telepathic: Annotated[
        int,
        Between(0, MAX_SIZE),
        about("Telepathic", "Soldiers in mental contact with the commander.", group=_COMMAND),
    ] = 0
    fear_immune: Annotated[
        int,
        Between(0, MAX_SIZE),
        about("Immune to fear", "Soldiers. If all are, the army never routs.", group=_COMMAND),
    ] = 0
    bloodied: Annotated[
        bool, about("Bloodied", "From an earlier battle: −1 to attack, saves and AC.")
    ] = False
    wounds: Annotated[Count, about("Wounds", "Total Army HP lost before this battle.")] = 0
    hidden: Annotated[
        bool, about("Hidden", "The enemy and spectators see only totals and names until the end.")
    ] = False
    conditions: Annotated[
        tuple[SkirmishCondition, ...],
        Field(max_length=40),
        about("Conditions", "Those it has as it takes the field."),
    ] = ()
    abilities: Annotated[
        tuple[SkirmishAbility, ...],
        Field(max_length=8),
        about("Abilities", "What it can use on an enemy army."),
    ] = ()

    @model_validator(mode="after")
    def _possible(self) -> Self:
        too_many = f"should be at most the army's size, {self.size}"
        for field in ("telepathic", "fear_immune"):
            if getattr(self, field) > self.size:
                raise problem(too_many, field)
        if self.wounds >= self.size * self.hp:
            raise problem(f"should be less than the Total Army HP, {self.size * self.hp}", "wounds")
        for index, condition in enumerate(self.conditions):
            if (condition.soldiers or 0) > self.size:
                raise problem(too_many, "conditions", index, "soldiers")
        _check_distinct([ability.name for ability in self.abilities], "abilities")
        return self


class SkirmishForce(Force):
    armies: Annotated[
        tuple[SkirmishArmy, ...],
        Field(min_length=1, max_length=MAX_ARMIES),
        about("Armies", "Each takes its own orders."),
    ]

    @model_validator(mode="after")
    def _armies_can_be_told_apart(self) -> Self:
        _check_distinct([army.name for army in self.armies], "armies")
        return self


class SkirmishOptions(Options):
    stalemate_rounds: Annotated[
        int,
        Between(1, 1000),
        about("Stalemate", "Harmless rounds in a row that make a draw.", group="House rules"),
    ] = 10
    max_rounds: Annotated[
        int,
        Between(1, 1000),
        about("Last round", "A battle that outlasts it is a draw.", group="House rules"),
    ] = 100


class SkirmishArmyAction(Action):
    """Something that befalls one army."""

    army: Annotated[Sentence, about("Army", "One that is on the field.")]


class SkirmishDamage(SkirmishArmyAction):
    """Take off what the characters dealt at the table. The army may have to check morale."""

    model_config = ConfigDict(title="Deal damage")

    kind: Literal["damage"] = "damage"
    amount: Annotated[int, Between(0, 10**9), about("Damage", "Off the Total Army HP.")] = 0
    killed: Annotated[
        int, Between(0, MAX_SIZE), about("Killed outright", "Each takes a soldier's HP as well.")
    ] = 0

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.amount or self.killed):
            raise problem("should be at least 1, unless soldiers are `killed`", "amount")
        return self


class SkirmishHeal(SkirmishArmyAction):
    """Restore hit points, up to what the living can have. A defeated army fights again."""

    model_config = ConfigDict(title="Heal")

    kind: Literal["heal"] = "heal"
    amount: Annotated[int, Between(1, 10**9), about("Healing", "Onto the Total Army HP.")]


class SkirmishAfflict(SkirmishArmyAction):
    """Lay a condition on some of an army's soldiers. With a save, only on those who fail it."""

    model_config = ConfigDict(title="Apply a condition")

    kind: Literal["condition"] = "condition"
    condition: Annotated[Condition, about("Condition", "It holds from the coming round.")]
    soldiers: Annotated[
        Soldiers | None, about("Soldiers", "How many are targeted. Empty for the whole army.")
    ] = None
    rounds: Rounds = None
    amount: Amount = None
    ability: Score = None
    save: Save = None
    dc: Dc = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        _check_save(self.save, self.dc)
        _check_details(self.condition, self.amount, self.ability)
        return self


class SkirmishCure(SkirmishArmyAction):
    """End every application of one condition on an army."""

    model_config = ConfigDict(title="Remove a condition")

    kind: Literal["remove_condition"] = "remove_condition"
    condition: Annotated[Condition, about("Condition", "As it was applied, before it escalated.")]


class SkirmishCorner(SkirmishArmyAction):
    """A cornered army cannot leave the field. If it routs, it fights on at −5."""

    model_config = ConfigDict(title="Corner or free an army")

    kind: Literal["cornered"] = "cornered"
    cornered: Annotated[bool, about("Cornered", "Off, to open its way out again.")] = True


class SkirmishReinforce(Action):
    """Bring a new army onto the field. It takes orders in the coming round."""

    model_config = ConfigDict(title="Bring reinforcements")

    kind: Literal["reinforce"] = "reinforce"
    side: Annotated[SideChoice, about("Side", "The one that it joins.")]
    army: Annotated[SkirmishArmy, about("New army", "Under a name that its side does not use.")]
