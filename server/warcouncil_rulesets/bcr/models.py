"""BattleCoreRules: forces, the battlefield and house rules."""

from functools import partial
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, WithJsonSchema, model_validator

from warcouncil_rules.campaign import Member
from warcouncil_rules.captivity import Captivity
from warcouncil_rules.models import (
    QUANTITY,
    UNIT_NAME,
    Action,
    AlsoCalled,
    AnySpelling,
    Between,
    Force,
    Name,
    Options,
    about,
    choose,
    problem,
)

from .tables import BcrTables, Conditions

MAX_DICE = 2000
MAX_COUNT = 1000

_CONDITIONS = Conditions().by_name()
_LABELS = {name: f"{name.capitalize()} +{added}" for name, added in _CONDITIONS.items()}
_Condition = Annotated[
    str,
    BeforeValidator(lambda given: choose(given, _CONDITIONS, "condition")),
    WithJsonSchema({"type": "string", "enum": [*_CONDITIONS], "x-labels": _LABELS}),
]
_ORDER = "The first rolls first. The last is the first to be captured, to escape or to skirmish."
_house_rule = partial(about, group="House rules")
_away = partial(about, group="Out of the ranks")


class Unit(Member):
    name: Annotated[Name, about("Unit", "The log names it beside its dice."), UNIT_NAME]
    count: Annotated[
        int,
        Between(1, MAX_COUNT),
        about("How many", "Units, not soldiers. Each is one die."),
        QUANTITY,
        AlsoCalled("Dice"),
    ] = 1


class BcrForce(Force):
    units: Annotated[tuple[Unit, ...], Field(min_length=1, max_length=200), about("Units", _ORDER)]

    @model_validator(mode="after")
    def _of_a_playable_size(self) -> Self:
        if sum(unit.count for unit in self.units) > MAX_DICE:
            raise problem(f"the counts should add up to at most {MAX_DICE}", "units")
        return self


class BcrOptions(Options):
    battlefield: Annotated[
        tuple[_Condition, ...],
        Field(max_length=20),
        about("Battlefield", "Only the worst adds to the target. The numbers are the book's."),
    ] = ()
    width: Annotated[
        Literal["starting pools", "current pools"],
        AnySpelling,
        _house_rule("Width", "The most dice that a side rolls: the smaller pool, at first or now."),
    ] = "starting pools"
    tables: Annotated[BcrTables, _house_rule("Tables")] = BcrTables()


class Army(Captivity, BcrForce):
    units: Annotated[tuple[Unit, ...], Field(max_length=200), about("Units", _ORDER)]
    escaped: Annotated[tuple[Unit, ...], _away("Escaped", "Back the next day.")] = ()
    lost: Annotated[tuple[Unit, ...], _away("Lost", "Until replaced.")] = ()


class Replace(Action, title="Replace lost units"):
    """Fresh units take the place of those that were lost."""

    kind: Literal["replace"] = "replace"
    unit: Annotated[Name | None, about("Unit", "One by name, or all.")] = None
