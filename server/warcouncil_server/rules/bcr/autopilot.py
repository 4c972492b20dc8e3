"""Moves for a side that nobody plays: it looks one round ahead, at the ratio of the two pools."""

from typing import cast

from warcouncil_protocol.rulesets.bcr import BcrOptions
from warcouncil_protocol.seats import Side, enemy
from warcouncil_server.rules.bcr.panels import WIDTH
from warcouncil_server.rules.bcr.rolls import skirmishers
from warcouncil_server.rules.bcr.state import Move
from warcouncil_server.rules.bcr.target import UNIT_DIE, loss_chance, possible_targets, target_for
from warcouncil_server.rules.ruleset import Outlook

# Escape and declining never help to win.
_CANDIDATES = (Move.RALLY, Move.CAPTURE, Move.HOLD, Move.SKIRMISH)
# A move that promises 2% less than the best is made half as often, so close calls cannot be read.
_SHARPNESS = 35


def weigh_moves(outlook: Outlook) -> dict[Move, float]:
    """How often to make each move, relative to the others."""
    side, options = cast(Side, outlook.picker), cast(BcrOptions, outlook.options)
    summary = outlook.summary(side)
    own, foe = int(summary.standing.value), int(outlook.summary(enemy(side)).standing.value)
    if foe == 1:
        return {Move.CAPTURE: 1}
    [width] = (int(stat.value) for stat in summary.stats if stat.id == WIDTH)
    offered = {option.id for question in outlook.questions for option in question.options}
    promise = {
        move: _ratio_after(move, own, foe, width, options)
        for move in _CANDIDATES
        if move in offered
    }
    best = max(promise.values())
    return {move: (ratio / best) ** _SHARPNESS for move, ratio in promise.items()}


def _ratio_after(move: Move, own: int, foe: int, width: int, options: BcrOptions) -> float:
    own += move is Move.RALLY
    foe -= move is Move.CAPTURE
    if options.width == "current pools":
        width = min(own, foe)
    return _worth(own, width, options, move) / _worth(foe, width, options, Move.DECLINE)


def _worth(size: int, width: int, options: BcrOptions, move: Move) -> float:
    """The dice expected to be left after the next roll, counting a move earned as one more."""
    rolled = min(width, size - skirmishers(size) if move is Move.SKIRMISH else size)
    targets = [target_for(each, holding=move is Move.HOLD) for each in possible_targets(options)]
    lost = rolled * sum(map(loss_chance, targets)) / len(targets)
    no_tie = (1 - 1 / UNIT_DIE) ** rolled
    return size - lost + 1 - no_tie
