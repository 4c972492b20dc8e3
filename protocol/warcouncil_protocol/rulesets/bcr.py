"""BattleCoreRules: forces, the battlefield and house rules."""

from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from warcouncil_protocol.base import Between, Input, Loosely, Name, about, problem
from warcouncil_protocol.campaign.armies import Captivity
from warcouncil_protocol.rosters import QUANTITY, UNIT_NAME, AlsoCalled
from warcouncil_protocol.scenario import Action, Force, Options

MAX_DICE = 2000
MAX_COUNT = 1000

EasyCondition = Literal["open terrain", "clear weather", "normal visibility"]
RoughCondition = Literal["hills", "brush", "structures", "inclement weather", "low visibility"]
HarshCondition = Literal[
    "mountains", "dense forest", "swamp", "desert", "severe weather", "no visibility"
]


class BcrUnit(Input):
    name: Annotated[Name, about("Unit", "The log names it beside its dice."), UNIT_NAME]
    count: Annotated[
        int,
        Between(1, MAX_COUNT),
        about("How many", "Each is one die."),
        QUANTITY,
        AlsoCalled("Dice"),
    ] = 1


class BcrForce(Force):
    units: Annotated[
        tuple[BcrUnit, ...],
        Field(min_length=1, max_length=200),
        about(
            "Units",
            "They roll in this order. Capture, Escape and Skirmish take from the end.",
            group="Unit dice",
        ),
    ]

    @model_validator(mode="after")
    def _of_a_playable_size(self) -> Self:
        if sum(unit.count for unit in self.units) > MAX_DICE:
            raise problem(f"the counts should add up to at most {MAX_DICE}", "units")
        return self


class BcrOptions(Options):
    battlefield: Annotated[
        tuple[Annotated[Literal[EasyCondition, RoughCondition, HarshCondition], Loosely], ...],
        Field(max_length=20),
        about(
            "Conditions",
            "Only the worst counts. Hills, brush, structures, inclement weather and low visibility "
            "add 1 to the target; mountains, dense forest, swamp, desert, severe weather and no "
            "visibility add 2.",
            group="Battlefield",
        ),
    ] = ()
    width: Annotated[
        Literal["starting pools", "current pools"],
        Loosely,
        about(
            "Width from",
            "A side rolls no more dice than the smaller pool: as it started, or as it is now.",
            group="House rules",
        ),
    ] = "starting pools"


class BcrArmy(Captivity, BcrForce):
    units: Annotated[
        tuple[BcrUnit, ...],
        Field(max_length=200),
        about("Units", "They roll in this order.", group="Unit dice"),
    ]
    escaped: Annotated[
        tuple[BcrUnit, ...], about("Escaped", "Back the next day.", group="Out of the ranks")
    ] = ()
    lost: Annotated[
        tuple[BcrUnit, ...], about("Lost", "Until replaced.", group="Out of the ranks")
    ] = ()


class BcrReplace(Action):
    """Fresh units take the place of those that were lost."""

    model_config = ConfigDict(title="Replace lost units")

    kind: Literal["replace"] = "replace"
    unit: Annotated[Name | None, about("Unit", "Empty for all.")] = None
