"""Who can be at a battle."""

from typing import Literal

__all__ = ["Picker", "Seat", "Side"]

Side = Literal["a", "b"]
Picker = Literal["a", "b", "gm"]
"""Whoever the rules can put a question to."""
Seat = Literal["gm", "a", "b", "watch"]

SIDES: tuple[Side, ...] = ("a", "b")
PICKERS: tuple[Picker, ...] = ("a", "b", "gm")
SEATS: tuple[Seat, ...] = ("gm", "a", "b", "watch")


def enemy(side: Side) -> Side:
    return "b" if side == "a" else "a"
