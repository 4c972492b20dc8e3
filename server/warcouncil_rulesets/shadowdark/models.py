"""Shadowdark War Machine: armies, house rules and the GM's actions."""

from functools import partial
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from warcouncil_rules import meanings
from warcouncil_rules.campaign import ArmyId, CampaignOptions, Count, Days, Member
from warcouncil_rules.captivity import Captivity
from warcouncil_rules.models import (
    AS_PRINTED,
    QUANTITY,
    UNIT_NAME,
    Action,
    AlsoCalled,
    AnySpelling,
    Between,
    Force,
    Modifiers,
    Name,
    Options,
    SideChoice,
    about,
    problem,
)

from .tables import Level, WarTables

MAX_UNITS = 2000
MAX_NAMES = 50
MAX_SIEGE_WEEKS = 104

Bonus = Annotated[int, Between(-20, 20)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_NAMES)]

_at_stake = partial(about, group="At stake")
_siege = partial(about, group="Siege")
_house_rule = partial(about, group="House rules")
_away = partial(about, group="Out of the ranks")


class Commander(Member):
    name: Annotated[Name, about("Name")]
    cha: Annotated[
        Bonus,
        about("Charisma modifier", "Added to morale checks."),
        AlsoCalled("Charisma", "CHA mod"),
        meanings.AbilityModifier(),
    ] = 0


class Unit(Member):
    name: Annotated[Name, about("Unit"), UNIT_NAME, AlsoCalled("Warband", "Warband name")]
    level: Annotated[
        Level,
        about("Level", "Of each warband."),
        AlsoCalled("L", "LV", "Lvl", "Unit level"),
        meanings.PerHead(),
    ]
    count: Annotated[
        int,
        Between(1, 1000),
        about("How many", "Warbands, not soldiers."),
        QUANTITY,
        AlsoCalled("Warbands"),
    ] = 1
    morale: Annotated[
        Bonus | None,
        about("Morale", "A modifier. Empty for the commander's Charisma."),
        AlsoCalled("Morale bonus", "Morale modifier"),
    ] = None
    remaining: Annotated[
        float,
        Field(ge=0, le=100),
        AS_PRINTED,
        about("Percent remaining", "100 when fresh."),
        AlsoCalled("%", "% remaining", "Remaining %", "Percent"),
        meanings.Percentage(),
    ] = 100
    individual: Annotated[
        bool, about("Individual", "One mighty creature, not a warband."), AlsoCalled("Solo")
    ] = False


class WarForce(Force):
    commander: Annotated[Commander | None, about("Commander"), AlsoCalled("Leader")] = None
    units: Annotated[tuple[Unit, ...], Field(min_length=1, max_length=200), about("Units")]
    modifiers: Modifiers = ()
    characters: Annotated[
        Names, _at_stake("Characters", "Whom the enemy could capture. A commander must be listed.")
    ] = ()
    items: Annotated[Names, _at_stake("Items", "What the enemy could plunder.")] = ()

    @model_validator(mode="after")
    def _of_a_playable_size(self) -> Self:
        if sum(unit.count for unit in self.units) > MAX_UNITS:
            raise problem(f"the counts should add up to at most {MAX_UNITS}", "units")
        return self


class WarOptions(Options):
    siege: Annotated[
        SideChoice | None,
        _siege("Behind the walls", "The walls add to its strength, and shelter it."),
    ] = None
    weeks_besieged: Annotated[
        int,
        Between(0, MAX_SIEGE_WEEKS),
        _siege("Weeks besieged", "Each adds to the besieger's strength."),
    ] = 0
    compound_weeks: Annotated[
        bool, _house_rule("Weeks compound", "Each week's gain in a siege builds on the last.")
    ] = False
    picks: Annotated[
        Literal["after all rolls", "after each roll"],
        AnySpelling,
        _house_rule("Sides pick", "Either way, picks are revealed at the end."),
    ] = "after all rolls"
    morale_dc: Annotated[
        int, Between(1, 40), _house_rule("Morale DC", "A unit must reach it to hold.")
    ] = 15
    tables: Annotated[WarTables, _house_rule("Tables")] = WarTables()

    @model_validator(mode="after")
    def _weeks_need_a_siege(self) -> Self:
        if self.weeks_besieged and self.siege is None:
            raise problem("needs a siege, so say which side is behind the walls", "weeks_besieged")
        return self


class WallsFall(Action, title="Declare the walls fallen"):
    """A beaten defender keeps the walls unless you declare them fallen."""

    kind: Literal["walls_fall"] = "walls_fall"


class RoutedUnit(Unit):
    days: Annotated[Days, about("Days until home")]


class Army(Captivity, WarForce):
    units: Annotated[tuple[Unit, ...], Field(max_length=200), about("Units")]
    treasury: Annotated[
        int, Between(-(10**12), 10**12), about("Treasury", "In gp. Upkeep can take it below 0.")
    ] = 0
    fled: Annotated[tuple[Unit, ...], _away("Fled", "Nearby, until regrouped.")] = ()
    routed: Annotated[tuple[RoutedUnit, ...], _away("Routed", "On their way home.")] = ()
    besieging: Annotated[ArmyId | None, _siege("Besieging", "The army behind the walls.")] = None
    siege_days: Annotated[Count, _siege("Days of siege")] = 0


class WarCampaignOptions(CampaignOptions):
    month_days: Annotated[Days, about("Days in a month", "Upkeep is due as each ends.")] = 30


class Replenish(Action, title="Replenish"):
    """Bring units that have taken losses back to 100%."""

    kind: Literal["replenish"] = "replenish"
    unit: Annotated[Name | None, about("Unit", "One by name, or all.")] = None
    cost: Annotated[Count, about("Cost", "In gp, from the treasury. The rules set no price.")] = 0


class Regroup(Action, title="Regroup"):
    """Units that fled rejoin the army."""

    kind: Literal["regroup"] = "regroup"
    unit: Annotated[Name | None, about("Unit", "One by name, or all.")] = None


class Besiege(Action, title="Lay siege"):
    """The weeks count from today, and a battle between the two is an assault."""

    kind: Literal["besiege"] = "besiege"
    target: Annotated[Name, about("Behind the walls", "An army of the other side.")]


class LiftSiege(Action, title="Lift the siege"):
    """The weeks so far are lost."""

    kind: Literal["lift_siege"] = "lift_siege"


CAMPAIGN_ACTIONS = (Replenish, Regroup, Besiege, LiftSiege)
