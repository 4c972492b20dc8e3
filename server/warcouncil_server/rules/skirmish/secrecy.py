"""Whose secret a figure is. A hidden army shows only its name, HP, numbers and what it does."""

from collections.abc import Iterable

from warcouncil_protocol.seats import Side
from warcouncil_server.rules.display import Secret, Wording
from warcouncil_server.rules.skirmish.state import Army


def owners(*armies: Army) -> tuple[Side, ...]:
    """Arithmetic that mixes armies belongs to the side of every hidden one."""
    return tuple(sorted({army.side for army in armies if army.block.hidden}))


def veil(texts: Iterable[str], *armies: Army) -> list[Wording]:
    sides = owners(*armies)
    return [Secret(sides, text) if sides else text for text in texts]
