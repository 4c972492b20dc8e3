"""BattleCoreRules: two pools of unit dice against one target, round after round."""

from warcouncil_server.rules.bcr.ruleset import BattleCoreRules

__all__ = ["BattleCoreRules"]
