"""The kit from which a ruleset is made. The manual's "Writing a ruleset" builds one.

This module has what every ruleset needs. Beside it are `models`, `meanings`, `wording`, `odds`,
`recruiting`, `campaign`, `captivity` and `testing`. Every name in their `__all__` is kept working
for good, and is explained in the manual's "The rules kit".
"""

from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import invalid
from warcouncil_protocol.seats import SIDES, Picker, Side, enemy
from warcouncil_protocol.staging import Bearing
from warcouncil_protocol.view import Number, Offer, Option, Pick, Question
from warcouncil_protocol.view import Unit as ShownRow
from warcouncil_rules.internal.actions import chosen, offer
from warcouncil_rules.internal.deeds import Deed, Doer, Stakes, with_modifier
from warcouncil_rules.internal.dice import Dice
from warcouncil_rules.internal.display import Block, Figure, Panel, Row, Secret, Wording
from warcouncil_rules.internal.log import MOMENTOUS, NEWS, Log
from warcouncil_rules.internal.ruleset import Ruleset
from warcouncil_rules.internal.state import AutopilotView, Picks, Setup, State, Verdict

__all__ = [
    "MOMENTOUS",
    "NEWS",
    "SIDES",
    "AutopilotView",
    "Bearing",
    "Block",
    "Deed",
    "Dice",
    "Doer",
    "Figure",
    "Json",
    "Log",
    "Number",
    "Offer",
    "Option",
    "Panel",
    "Pick",
    "Picker",
    "Picks",
    "Question",
    "Row",
    "Ruleset",
    "Secret",
    "Setup",
    "ShownRow",
    "Side",
    "Stakes",
    "State",
    "Verdict",
    "Wording",
    "chosen",
    "enemy",
    "invalid",
    "offer",
    "with_modifier",
]
