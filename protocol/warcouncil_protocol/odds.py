"""Forecasts of a battle. Every chance runs from 0 to 1."""

from typing import Literal

from pydantic import Field

from warcouncil_protocol.base import Output
from warcouncil_protocol.seats import Side
from warcouncil_protocol.view import Number

__all__ = ["Advantage", "Odds"]

Victory = dict[Literal["a", "b", "none"], float]


class Advantage(Output):
    """How the battle would stand if one side had one more point in its favour."""

    label: str
    victory: Victory


class Odds(Output):
    exact: bool
    margin: float = Field(0, description="Half the 95% interval of a sampled chance.")
    note: str = Field("", description="What the figures assume.")
    strength: dict[Side, Number]
    victory: Victory
    advantage: dict[Side, Advantage] = {}
    mean_losses: dict[Side, float] = {}
    death_risk: dict[str, float] = Field({}, description="By the name of a soldier.")
    armies: dict[str, dict[str, Number]] = Field({}, description="Key figures, by army.")


class Simulation(Output):
    battles: int
    victory: Victory
    mean_losses: dict[Side, float]
    mean_rounds: float
    losses: dict[Side, list[tuple[Number, int]]] = Field(
        description="Each amount that a side lost, rising, with the number of battles it did so in."
    )
