"""What a client sends about a campaign. `links`, `revoke` and `delete` work as for a battle."""

from typing import Annotated, Literal

from pydantic import Field

from warcouncil_protocol.base import AnySpelling, Between, Input, Json, Name
from warcouncil_protocol.campaign.archive import CampaignSettings
from warcouncil_protocol.command_kinds import Change, Command, HostCommand, Query, Step
from warcouncil_protocol.house_rules import InPlaceOfOthers
from warcouncil_protocol.scenario import SideChoice

__all__ = ()

MAX_ADVANCE_DAYS = 366
MAX_OFFSCREEN_BATTLES = 20

ArmyChoice = Annotated[Name, Field(description="An army's id or name.")]
BattleChoice = Annotated[
    Name | None, Field(description="An open battle's id. By default, the current one.")
]


class CreateCampaign(HostCommand):
    """Answers with `campaign`, `tokens` and `links`."""

    type: Literal["create_campaign"]
    campaign: CampaignSettings
    house_rules: InPlaceOfOthers = None


class ImportCampaign(HostCommand):
    """Create a campaign from an export. Answers with `campaign`, and new `tokens` and `links`."""

    type: Literal["import_campaign"]
    archive: str = Field(description="The file, gzipped and in base64.", repr=False)


class ListCampaigns(HostCommand):
    """Answers with `campaigns`, the latest first."""

    type: Literal["list_campaigns"]


class CampaignChange(Change):
    """One for the GM, after a `join` to the campaign itself."""

    step: Step | None = None


class AddArmy(CampaignChange):
    """Answers with the id of the `army`."""

    type: Literal["add_army"]
    side: SideChoice
    force: Json = Field(description="The ruleset's army, of which a force is the simplest case.")
    hidden: bool = False


class EditArmy(CampaignChange):
    type: Literal["edit_army"]
    army: ArmyChoice
    force: Json | None = None
    side: SideChoice | None = None
    hidden: bool | None = None
    based_on: Json | None = Field(
        None, description="The force that was edited. What has changed in it since is kept."
    )


class RemoveArmy(CampaignChange):
    type: Literal["remove_army"]
    army: ArmyChoice


class ActOnArmy(CampaignChange):
    """Take one of an army's `actions`."""

    type: Literal["act_on_army"]
    army: ArmyChoice
    action: Json


class Advance(CampaignChange):
    type: Literal["advance"]
    step: Step
    days: Annotated[int, Between(1, MAX_ADVANCE_DAYS)]


class Contingent(Input):
    """What one side sends: an army, a one-off force, an army with changes, or nothing yet."""

    army: ArmyChoice | None = None
    force: Json = Field({}, description="With `army`, only the fields that differ for this battle.")


class BattlePlan(Input):
    a: Contingent = Contingent()
    b: Contingent = Contingent()
    title: Name | None = None
    place: Name | None = Field(None, description="A hex or a place name, for the records.")
    options: Json = Field({}, description="On top of the campaign's `battle_options`.")
    reveal: bool = Field(False, description="Stop hiding its armies, so that players see it.")


class StartBattle(CampaignChange, BattlePlan):
    """The campaign's links move to it. Answers with `battle`."""

    type: Literal["start_battle"]


class OffscreenBattle(BattlePlan):
    days_after: Annotated[int, Between(0, 30)] = Field(0, description="To pass before the next.")


class FightOffscreen(CampaignChange):
    """Have the autopilot fight each in turn, and apply each aftermath. One undo takes all back."""

    type: Literal["fight_offscreen"]
    step: Step
    battles: Annotated[
        tuple[OffscreenBattle, ...], Field(min_length=1, max_length=MAX_OFFSCREEN_BATTLES)
    ]


class ApplyAftermath(CampaignChange):
    type: Literal["apply_aftermath"]
    battle: BattleChoice = None
    forces: dict[SideChoice, Json] = Field({}, description="In place of the proposal's.")


class AbandonBattle(CampaignChange):
    """Free its armies, unchanged."""

    type: Literal["abandon_battle"]
    battle: BattleChoice = None


class FollowBattle(CampaignChange):
    """Move the campaign's links to another open battle."""

    type: Literal["follow_battle"]
    battle: Name


class UndoCampaign(CampaignChange):
    type: Literal["undo_campaign"]
    step: Step


class ConfigureCampaign(CampaignChange):
    """Change the title, or some of the options."""

    type: Literal["configure_campaign"]
    title: Name | None = None
    options: Json = {}
    battle_options: Json = {}
    house_rules: InPlaceOfOthers = None


class CampaignQuery(Query):
    """One that only reads, after a `join` to the campaign itself."""


class ReadChronicle(CampaignQuery):
    """Answers with `chronicle` or `markdown`."""

    type: Literal["chronicle"]
    format: Annotated[Literal["json", "markdown"], AnySpelling] = "json"


class ReadPastReport(CampaignQuery):
    """Answers with the `report` or `markdown` of a battle in the chronicle."""

    type: Literal["past_report"]
    battle: Name
    format: Annotated[Literal["json", "markdown"], AnySpelling] = "json"


class PreviewArmy(CampaignQuery):
    """For the GM. Answers with the `summary` of an army, without saving it."""

    type: Literal["preview_army"]
    side: SideChoice
    force: Json


class ExportCampaign(CampaignQuery):
    """For the GM. Answers with the `archive`: the campaign's file, gzipped and in base64."""

    type: Literal["export_campaign"]


CAMPAIGN_COMMANDS: list[type[Command]] = [
    CreateCampaign,
    ImportCampaign,
    ListCampaigns,
    *CampaignChange.__subclasses__(),
    *CampaignQuery.__subclasses__(),
]
