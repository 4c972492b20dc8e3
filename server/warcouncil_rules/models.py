"""For the pydantic models of forces, options and actions, which also become forms and rosters."""

from warcouncil_protocol.base import (
    AS_PRINTED,
    AnySpelling,
    Between,
    Input,
    Name,
    Sentence,
    about,
    choose,
    problem,
    spelling,
)
from warcouncil_protocol.dice import DiceText, average
from warcouncil_protocol.rosters import QUANTITY, UNIT_NAME, AlsoCalled, Headcount
from warcouncil_protocol.scenario import Action, Force, Modifier, Modifiers, Options, SideChoice
from warcouncil_rules.internal.tables import Table, Tables

__all__ = [
    "AS_PRINTED",
    "QUANTITY",
    "UNIT_NAME",
    "Action",
    "AlsoCalled",
    "AnySpelling",
    "Between",
    "DiceText",
    "Force",
    "Headcount",
    "Input",
    "Modifier",
    "Modifiers",
    "Name",
    "Options",
    "Sentence",
    "SideChoice",
    "Table",
    "Tables",
    "about",
    "average",
    "choose",
    "problem",
    "spelling",
]
