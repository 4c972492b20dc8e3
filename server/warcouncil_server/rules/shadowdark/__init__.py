"""Shadowdark War Machine: three checks, secret picks, then morale."""

from warcouncil_server.rules.shadowdark.ruleset import Shadowdark

__all__ = ["Shadowdark"]
