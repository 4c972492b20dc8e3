"""For a ruleset's own tests."""

from warcouncil_rules.internal.conformance.promises import check
from warcouncil_rules.internal.fight import Fight

__all__ = ["Fight", "check"]
