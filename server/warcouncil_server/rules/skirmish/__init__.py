"""Pathfinder skirmishes: several armies a side, secret orders, and conditions by the share."""

from warcouncil_server.rules.skirmish.ruleset import Skirmish

__all__ = ["Skirmish"]
