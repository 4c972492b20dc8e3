"""Morale checks: against a rout, to rally, to change strategy or tactic, and against disbanding."""

from warcouncil_rules import Dice, Log

from . import narration
from .state import FieldedArmy, Moment
from .tables import STRATEGIES, TACTICS


def _check(
    army: FieldedArmy,
    occasion: str,
    dc: int,
    outcomes: tuple[str, str],
    dice: Dice,
    log: Log,
    sure: str | None = None,
    key: str | None = None,
) -> bool:
    """`sure` says why it cannot fail. It is rolled even so, lest a hidden army give that away."""
    roll = dice.roll(20, f"morale of {army.label}, {occasion}", key=key)
    passed = bool(sure) or army.statistics.morale.floor >= dc - roll
    if narration.is_read(log):
        narration.morale(log, army, occasion, outcomes[not passed], roll, dc, sure)
    return passed


def check_for_rout(
    army: FieldedArmy, cause: str, moment: Moment, dice: Dice, log: Log
) -> FieldedArmy:
    if army.routing:
        return army
    sure = None
    if army.block.fear_immune == army.block.size:
        sure = "the whole army is immune to fear"
    elif 100 * army.profile.share("dominated") >= army.tables.mind_control.controlled_from:
        sure = "a dominated army cannot fail"
    army = army.but(morale_checked_at=moment)
    outcomes, key = ("the army holds", "the army routs"), f"rout of {army.id}"
    holds = _check(army, cause, army.tables.morale.rout_dc, outcomes, dice, log, sure, key)
    return army if holds else army.but(routing=True)


def rally(army: FieldedArmy, dice: Dice, log: Log) -> FieldedArmy:
    outcomes = ("the army stands again", "the rout goes on")
    rallied = _check(army, "to rally", army.tables.morale.rally_dc, outcomes, dice, log)
    return army.but(routing=False, exit_round=None) if rallied else army


def check_for_disbanding(army: FieldedArmy, dice: Dice, log: Log) -> FieldedArmy:
    if not army.routing:
        return army
    outcomes = ("the army stays together", "the army disbands")
    dc = army.tables.morale.disband_dc
    return army.but(disbanded=not _check(army, "still routing at the end", dc, outcomes, dice, log))


def can_change_stance(army: FieldedArmy) -> bool:
    return army.nerve != "in flight" and not army.troops.profile.tactics_fixed_by


def change_stance(
    army: FieldedArmy, strategy: str, tactic: str, dice: Dice, log: Log
) -> tuple[str, str]:
    """Those that it ends with. A first choice needs no check, and a failed one changes nothing."""
    if not can_change_stance(army):
        narration.event(log, army, "the army cannot change its strategy or tactic")
        return army.strategy, army.tactic
    if army.ordered_by:
        tables = army.troops.tables
        if strategy != army.strategy and tables.takes_a_check(army.strategy, strategy):
            names = STRATEGIES[army.strategy], STRATEGIES[strategy]
            if not _manages(army, *names, tables.morale.strategy_dc, dice, log):
                strategy = army.strategy
        if tactic != army.tactic:
            names = TACTICS[army.tactic], TACTICS[tactic]
            if not _manages(army, *names, tables.morale.tactic_dc, dice, log):
                tactic = army.tactic
    return strategy, tactic


def _manages(army: FieldedArmy, old: str, new: str, dc: int, dice: Dice, log: Log) -> bool:
    outcomes = ("the change is made", f"the army keeps to {old}")
    return _check(army, f"to change to {new}", dc, outcomes, dice, log)
