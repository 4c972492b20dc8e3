"""The target die, and what the battlefield adds to it."""

from typing import get_args

from warcouncil_protocol.rulesets.bcr import BcrOptions, HarshCondition, RoughCondition
from warcouncil_server.rules.wording import listed

TARGET_DIE = 4
UNIT_DIE = 6
HOLD_TARGET = 3

_MODIFIERS = dict.fromkeys(get_args(RoughCondition), 1) | dict.fromkeys(get_args(HarshCondition), 2)


def modifier(options: BcrOptions) -> int:
    return max((_MODIFIERS.get(condition, 0) for condition in options.battlefield), default=0)


def condition_reasons(options: BcrOptions) -> list[str]:
    added = modifier(options)
    worst = [each for each in dict.fromkeys(options.battlefield) if _MODIFIERS.get(each) == added]
    return [f"+{added} for {listed(worst)}"] if worst else []


def formula(options: BcrOptions) -> str:
    return f"1d{TARGET_DIE}+{modifier(options)}".removesuffix("+0")


def possible_targets(options: BcrOptions) -> range:
    """All equally likely."""
    lowest = 1 + modifier(options)
    return range(lowest, lowest + TARGET_DIE)


def target_for(total: int, *, holding: bool) -> int:
    return min(total, HOLD_TARGET) if holding else total


def loss_chance(target: int) -> float:
    """Of one unit die."""
    return (target - 1) / UNIT_DIE
