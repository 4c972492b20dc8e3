"""A Tiny d10 force between engagements, and what the GM can do with it."""

from functools import partial
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, model_validator

from warcouncil_rules.campaign import CampaignOptions, Count, Days
from warcouncil_rules.captivity import Captivity
from warcouncil_rules.models import Action, AnySpelling, Between, Input, Name, Sentence, about

from .models import NamedSoldier, TinyForce, refuse_namesakes
from .tables import MAX_SIZE, Positive, Size

_away = partial(about, group="Out of the ranks")


class Absentee(NamedSoldier):
    fate: Annotated[Literal["wounded", "captured", "missing"], AnySpelling, about("Fate")] = (
        "wounded"
    )
    days: Annotated[Days, about("Days to heal", "For the wounded.")] = 1


class Wounded(Input):
    count: Annotated[Size, about("How many")]
    days: Annotated[Days, about("Days to heal")]


class Gain(Input):
    day: Annotated[Count, about("Day")]
    gain: Annotated[Sentence, about("Gain")]
    place: Annotated[Name | None, about("Place", "The hex where it applies.")] = None


class Army(Captivity, TinyForce):
    size: Annotated[
        int, Between(0, MAX_SIZE), about("Size", "All who are fit to fight, named or not.")
    ]
    absent: Annotated[tuple[Absentee, ...], _away("Named soldiers away")] = ()
    wounded: Annotated[tuple[Wounded, ...], _away("Unnamed wounded")] = ()
    dispersed: Annotated[Count, _away("Dispersed", "Scattered by a rout.")] = 0
    dead: Annotated[Count, _away("Dead", "So far.")] = 0
    days_rested: Annotated[
        Count, about("Days rested", "While shaken or depleted.", group="Attrition")
    ] = 0
    gains: Annotated[tuple[Gain, ...], about("Gains", group="Records")] = ()
    rumours: Annotated[tuple[Sentence, ...], about("Rumours", group="Records")] = ()

    @model_validator(mode="after")
    def _nobody_is_in_two_places(self) -> Self:
        refuse_namesakes(self.absent, "absent", self.named)
        return self


class Recovery(CampaignOptions):
    healing_die: Annotated[
        Positive, about("Healing die", "Its sides. With 5, a wound heals in 1d5 days.")
    ] = 5
    rest_days: Annotated[
        Positive, about("Days of rest", "Without a fight, to end shaken and depleted.")
    ] = 1


class Replace(Action):
    """Unnamed soldiers join the ranks, and the force is no longer depleted."""

    model_config = ConfigDict(title="Bring in replacements")

    kind: Literal["replace"] = "replace"
    count: Annotated[Size, about("How many")]


class Reform(Action):
    """Those whom a rout dispersed come back. The rout's penalty runs its days."""

    model_config = ConfigDict(title="Re-form")

    kind: Literal["reform"] = "reform"


class Recall(Action):
    """A named soldier is healed early, or found."""

    model_config = ConfigDict(title="Return a soldier to the ranks")

    kind: Literal["recall"] = "recall"
    who: Annotated[Name, about("Who", "One who is wounded or missing.")]
