"""Tiny d10 mass combat: one engagement roll, then the Death Contest."""

from warcouncil_server.rules.tiny_d10.ruleset import TinyD10

__all__ = ["TinyD10"]
