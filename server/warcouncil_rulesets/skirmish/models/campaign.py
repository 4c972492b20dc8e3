"""A force between battles, and what the GM can do with it."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from warcouncil_rules.campaign import CampaignOptions, Count
from warcouncil_rules.models import Action, Name, about

from ..tables import CampaignTables
from .forces import MAX_ARMIES, SkirmishForce, StatBlock


class CampaignBlock(StatBlock):
    losses: Annotated[Count, about("Losses", "Soldiers that replenishing would replace.")] = 0


class CampaignForce(SkirmishForce):
    armies: Annotated[tuple[CampaignBlock, ...], Field(max_length=MAX_ARMIES), about("Armies")]
    disbanded: Annotated[
        tuple[CampaignBlock, ...], about("Disbanded", "Out of the field until reformed.")
    ] = ()


class Reform(Action):
    """It is no longer bloodied. A disbanded army takes the field again."""

    model_config = ConfigDict(title="Reform")

    kind: Literal["reform"] = "reform"
    army: Annotated[Name, about("Army")]


class Replenish(Action):
    """Its losses are replaced, and it is no longer bloodied."""

    model_config = ConfigDict(title="Replenish")

    kind: Literal["replenish"] = "replenish"
    army: Annotated[Name, about("Army")]


class SkirmishCampaignOptions(CampaignOptions):
    tables: Annotated[CampaignTables, about("Tables")] = CampaignTables()
