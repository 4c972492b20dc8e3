"""Moves for a side that nobody plays: it looks one round ahead, at the ratio of the two pools."""

from random import Random
from statistics import fmean
from typing import cast

from warcouncil_rules import AutopilotView, Pick, Side, enemy

from . import rules
from .models import BcrOptions
from .panels import WIDTH
from .play import QUESTION
from .positions import ASSUMED
from .rules import Fate, Manoeuvre

# Escape and declining never help to win.
_CANDIDATES = (Manoeuvre.RALLY, Manoeuvre.CAPTURE, Manoeuvre.HOLD, Manoeuvre.SKIRMISH)
# A move that promises 2% less than the best is made half as often, so close calls cannot be read.
_SHARPNESS = 35
_DOOMED = 0.001  # the worth of a pool that is sure to be lost, since a ratio cannot take 0


def assumed_move(view: AutopilotView, random: Random) -> Pick:
    return {QUESTION: ASSUMED.value}


def weighed_move(view: AutopilotView, random: Random) -> Pick:
    side, options = cast(Side, view.picker), cast(BcrOptions, view.options)
    summary = view.summary(side)
    own, foe = int(summary.standing.value), int(view.summary(enemy(side)).standing.value)
    fixed = rules.fixed_width(options, *(int(x.value) for x in summary.stats if x.id == WIDTH))
    offered = {option.id for question in view.questions for option in question.options}
    candidates = [Manoeuvre.CAPTURE] if foe == 1 else [x for x in _CANDIDATES if x in offered]
    promise = {move: _ratio_after(move, own, foe, fixed, options) for move in candidates}
    best = max(promise.values())
    [move] = random.choices([*promise], [(x / best) ** _SHARPNESS for x in promise.values()])
    return {QUESTION: move.value}


def _ratio_after(
    move: Manoeuvre, own: int, foe: int, fixed: int | None, options: BcrOptions
) -> float:
    own_gain, foe_gain = rules.net_shifts({"a": move})
    own, foe = own + own_gain, foe + foe_gain
    width = rules.width(fixed, own, foe)
    return _worth(own, width, move, options) / _worth(foe, width, None, options)


def _worth(size: int, width: int, move: Manoeuvre | None, options: BcrOptions) -> float:
    """The dice expected to be left after the next roll, counting a move earned as one more."""
    tables = options.tables
    rolled = rules.dice_rolled(size, width, rules.set_aside(size, move, tables))
    targets = (rules.target_for(total, move, tables) for total in rules.targets(options))
    chances = [rules.chances(tables.unit_die, target) for target in targets]
    gains = [1 - (1 - each[Fate.TIE]) ** rolled - rolled * each[Fate.LOST] for each in chances]
    return max(size + fmean(gains), _DOOMED)
