"""For a ruleset whose armies are carried from battle to battle."""

from warcouncil_protocol.campaign.archive import RecordLine
from warcouncil_rules.internal.campaign_models import (
    ArmyId,
    CampaignOptions,
    Count,
    Days,
    Member,
)
from warcouncil_rules.internal.campaign_rules import (
    ArmyExtras,
    Books,
    CampaignRules,
    Present,
    as_force,
)
from warcouncil_rules.internal.identity import members, recognise, renames, without

__all__ = [
    "ArmyExtras",
    "ArmyId",
    "Books",
    "CampaignOptions",
    "CampaignRules",
    "Count",
    "Days",
    "Member",
    "Present",
    "RecordLine",
    "as_force",
    "members",
    "recognise",
    "renames",
    "without",
]
