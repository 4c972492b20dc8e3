"""Pathfinder skirmishes: forces, house rules, and the GM's actions in a battle and a campaign."""

from warcouncil_protocol.rulesets.skirmish._actions import (
    SkirmishApplyCondition,
    SkirmishApplyEffect,
    SkirmishArmyAction,
    SkirmishCorner,
    SkirmishDamage,
    SkirmishEndEffect,
    SkirmishHeal,
    SkirmishReinforce,
    SkirmishSustainedEffect,
)
from warcouncil_protocol.rulesets.skirmish._campaign import (
    SkirmishCampaignArmy,
    SkirmishCampaignForce,
    SkirmishReform,
    SkirmishReplenish,
)
from warcouncil_protocol.rulesets.skirmish._fields import (
    SAVE_NAMES,
    ConditionName,
    SaveName,
    ScoreName,
)
from warcouncil_protocol.rulesets.skirmish._forces import (
    MAX_ARMIES,
    SkirmishAbility,
    SkirmishArmy,
    SkirmishCommander,
    SkirmishCondition,
    SkirmishForce,
    SkirmishOptions,
    SkirmishSaves,
)

__all__ = [
    "MAX_ARMIES",
    "SAVE_NAMES",
    "ConditionName",
    "SaveName",
    "ScoreName",
    "SkirmishAbility",
    "SkirmishApplyCondition",
    "SkirmishApplyEffect",
    "SkirmishArmy",
    "SkirmishArmyAction",
    "SkirmishCampaignArmy",
    "SkirmishCampaignForce",
    "SkirmishCommander",
    "SkirmishCondition",
    "SkirmishCorner",
    "SkirmishDamage",
    "SkirmishEndEffect",
    "SkirmishForce",
    "SkirmishHeal",
    "SkirmishOptions",
    "SkirmishReform",
    "SkirmishReinforce",
    "SkirmishReplenish",
    "SkirmishSaves",
    "SkirmishSustainedEffect",
]
