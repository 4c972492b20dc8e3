"""An army between battles, and what the GM can do with it."""

from functools import partial
from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from warcouncil_rules.campaign import Books, CampaignOptions, Count
from warcouncil_rules.captivity import Captivity
from warcouncil_rules.models import Action, Name, about

from .models import MAX_ARMIES, Boon, Commander, Resource, StatBlock, Tactic, UltimateForce
from .tables import CampaignTables

_books = partial(about, group="Between battles")


class CampaignBlock(StatBlock):
    routed: Annotated[bool, _books("Routed", "It starts no battle until it returns.")] = False
    sickening: Annotated[bool, _books("Sickening", "Its disease grows by the day.")] = False
    reserve: Annotated[bool, _books("In reserve", "A month counts as a week.")] = False
    double_pay: Annotated[bool, _books("Double pay", "It makes up for no commander.")] = False
    tactic_due: Annotated[bool, _books("May learn a tactic", "For its last victory.")] = False
    boon_due: Annotated[bool, _books("May gain a boon", "For its last victory.")] = False
    tended: Annotated[bool, _books("Tended today", "It has had its extra healing.")] = False
    days_rested: Annotated[Count, _books("Days of rest")] = 0
    days_unled: Annotated[Count, _books("Days with no commander")] = 0


class CampaignForce(UltimateForce, Captivity):
    armies: Annotated[tuple[CampaignBlock, ...], Field(max_length=MAX_ARMIES), about("Armies")]
    staff: Annotated[
        tuple[Commander, ...],
        Field(max_length=100),
        about("Commanders with no army", "Captives among them."),
    ] = ()

    @property
    def commanders(self) -> list[Commander]:
        return [*(block.commander for block in self.armies if block.commander), *self.staff]


class UltimateCampaignOptions(CampaignOptions):
    tables: Annotated[CampaignTables, about("Tables")] = CampaignTables()


ForceBooks = Books[CampaignForce, UltimateCampaignOptions]


class ArmyAction(Action):
    army: Annotated[Name, about("Army")]


class Learn(ArmyAction):
    """After a victory, the Loyalty check succeeded: its morale rises, and it learns a tactic."""

    model_config = ConfigDict(title="Learn a tactic")

    kind: Literal["tactic"] = "tactic"
    tactic: Annotated[Tactic | None, about("Tactic", "Leave empty for the morale alone.")] = None


class GainBoon(ArmyAction):
    """After a victory, the second Loyalty check succeeded: its commander gains a boon."""

    model_config = ConfigDict(title="Gain a boon")

    kind: Literal["boon"] = "boon"
    boon: Annotated[Boon, about("Boon")]


class Tend(ArmyAction):
    """Today's Loyalty check succeeded: it heals as much again as a day's rest."""

    model_config = ConfigDict(title="Extra healing")

    kind: Literal["heal"] = "heal"


class Return(ArmyAction):
    """The Loyalty check succeeded: a routed army will start battles again."""

    model_config = ConfigDict(title="Return from a rout")

    kind: Literal["return"] = "return"


class Cure(ArmyAction):
    """The Stability check succeeded: from now on its disease lessens by the day."""

    model_config = ConfigDict(title="Cure a disease")

    kind: Literal["cure"] = "cure"


class Arrears(ArmyAction):
    """Its Consumption falls into arrears, or, if it was in arrears, is paid up."""

    model_config = ConfigDict(title="Mark or clear arrears")

    kind: Literal["arrears"] = "arrears"


class Appoint(ArmyAction):
    """A commander who has no army takes this one over."""

    model_config = ConfigDict(title="Appoint a commander")

    kind: Literal["appoint"] = "appoint"
    commander: Annotated[Name, about("Commander")]


class Transfer(ArmyAction):
    """It gives a resource to an army that is no larger, and loses morale."""

    model_config = ConfigDict(title="Transfer a resource")

    kind: Literal["transfer"] = "transfer"
    resource: Annotated[Resource, about("Resource")]
    to: Annotated[Name, about("To")]


class Combine(ArmyAction):
    """Two armies of one kind and size become one that is a size larger."""

    model_config = ConfigDict(title="Combine armies")

    kind: Literal["combine"] = "combine"
    other: Annotated[Name, about("With", "It gives up its name and its commander.")]


class Split(ArmyAction):
    """It becomes two armies, each a size smaller."""

    model_config = ConfigDict(title="Split an army")

    kind: Literal["split"] = "split"
    name: Annotated[Name | None, about("Name of the new army")] = None


class Reform(ArmyAction):
    """At half its hit points or fewer, it becomes a healthy army a size smaller."""

    model_config = ConfigDict(title="Reform an army")

    kind: Literal["reform"] = "reform"


ACTIONS = (Learn, GainBoon, Tend, Return, Cure, Arrears, Appoint, Transfer, Combine, Split, Reform)
