"""Hit points and size, and the chapter's conditions of a whole army: bloodied to destroyed."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from warcouncil_rules import Dice, Log

from . import narration
from .arithmetic import in_words, portion
from .effects import Effect, added
from .morale import check_for_rout
from .state import FieldedArmy, Moment
from .tables import STANDARD


def hurt(army: FieldedArmy, damage: int, killed: int = 0) -> FieldedArmy:
    if killed and (killed := min(killed, army.size)):
        army = army.but(size=army.size - killed, dead=army.dead + killed)
        return army.but(hp=max(0, min(army.hp - damage, army.full_hp)))
    return army.but(hp=max(0, army.hp - damage))


def apply_effect(army: FieldedArmy, effect: Effect) -> FieldedArmy:
    return with_effects(army, added(army.troops.effects, effect))


def with_effects(army: FieldedArmy, effects: Iterable[Effect]) -> FieldedArmy:
    """Drained HP go and come back with their condition, though not to a defeated army."""
    changed = army.but(troops=army.troops.under(tuple(effects)))
    if army.hp and (regained := changed.full_hp - army.full_hp):
        return changed.but(hp=max(0, army.hp + regained))
    return changed


def stranded(army: FieldedArmy) -> int:
    """How many would have to be left behind for the rest to move."""
    immobile = army.profile.immobile
    return max(1, portion(army.size, immobile)) if immobile else 0


def abandon(army: FieldedArmy) -> FieldedArmy:
    """They take with them their share of the HP, and the conditions that held them."""
    size = army.size - stranded(army)
    held_by = army.profile.having("speed", "none")
    freed = army.with_troops(effects=tuple(e for e in army.troops.effects if e.kind not in held_by))
    smaller = freed.but(size=size, abandoned=army.abandoned + army.size - size)
    return smaller.but(hp=min(-(-army.hp * size // army.size), smaller.full_hp))


def take_stock(
    before: FieldedArmy, army: FieldedArmy, moment: Moment, dice: Dice, log: Log
) -> FieldedArmy:
    """Settle what follows from the army's losses since it was `before`."""
    if not army.size:
        army = _destroy(army, dice)
        narration.destroyed(log, army)
        return army
    if army.hp >= before.hp:
        return army
    army = mark_bloodied_or_defeated(army)
    low = army.troops.tables.morale.checks_below
    if not army.hp:
        narration.defeated(log, army, before)
    elif army.bloodied and not before.bloodied:
        army = check_for_rout(army, _below(army.tables.losses.bloodied_below), moment, dice, log)
    elif 100 * army.hp < low * army.starting_hp and army.morale_checked_at != moment:
        army = check_for_rout(army, f"hurt {_below(low)}", moment, dice, log)
    return army


@cache
def _below(percentage: int) -> str:
    return f"below {in_words(percentage)} of its HP".replace("half of", "half")


def mark_bloodied_or_defeated(army: FieldedArmy) -> FieldedArmy:
    table = army.troops.tables.losses
    if not army.bloodied and 100 * army.hp < table.bloodied_below * army.starting_hp:
        army = army.but(bloodied=True)
    if army.hp:
        return army
    dying = portion(army.block.size, Fraction(table.defeated_dead, 100))
    dead = 0 if army.was_defeated else min(dying, army.size - 1)
    return army.but(
        size=army.size - dead,
        dead=army.dead + dead,
        was_defeated=True,
        strategy=STANDARD,
        tactic=STANDARD,
        routing=False,
        exit_round=None,
    )


def _destroy(army: FieldedArmy, dice: Dice) -> FieldedArmy:
    table, present = army.tables.losses, army.block.size - army.abandoned
    parts = "tenths" if table.per_pip == 10 else f"{table.per_pip}% parts"

    def rolled(sides: int, fate: str) -> int:
        pips = dice.roll(sides, f"{parts} of {army.label} who {fate}", key=f"{army.id} {fate}")
        return portion(army.block.size, Fraction(pips * table.per_pip, 100))

    dead, fled = present, 0
    if not army.is_one_person:
        dead = min(rolled(table.dead_die, "are dead"), present)
        fled = min(rolled(table.fled_die, "have fled"), present - dead)
    return army.but(
        size=present - dead - fled,
        dead=dead,
        fled=fled,
        destroyed=True,
        bloodied=True,
        routing=False,
        exit_round=None,
    )
