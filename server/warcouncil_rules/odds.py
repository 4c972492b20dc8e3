"""For a ruleset that works out its own odds, in place of the sampled ones."""

from warcouncil_protocol.odds import Advantage, Odds, Victory
from warcouncil_rules.internal.dice import SampleDice
from warcouncil_rules.internal.log import SilentLog
from warcouncil_rules.internal.paired_sample import PairedSample
from warcouncil_rules.internal.playout import Estimate, estimates_from, margin

__all__ = [
    "Advantage",
    "Estimate",
    "Odds",
    "PairedSample",
    "SampleDice",
    "SilentLog",
    "Victory",
    "estimates_from",
    "margin",
]
