"""An army's bonuses in the fight: its profile, with strategy, tactic, routing and bloodied."""

from functools import lru_cache
from typing import Literal

from warcouncil_rules.models import average
from warcouncil_rules.wording import number

from .arithmetic import Sum, Term
from .caching import lazy
from .models.fields import SaveName
from .profile import Profile
from .tables import STRATEGIES, TACTICS

Nerve = Literal["steady", "in flight", "at bay"]
"""A routing army is in flight if it can leave the field, and at bay if it cannot."""


class Statistics:
    def __init__(self, profile: Profile, strategy: str, tactic: str, nerve: Nerve) -> None:
        self.profile, self.army, tables = profile, profile.army, profile.tables
        self._stances = {}
        if nerve != "in flight":
            self._stances[STRATEGIES[strategy]] = tables.strategy(strategy)
            self._stances[TACTICS[tactic]] = tables.tactic(tactic)
        self._bloodied = Term(tables.losses.bloodied * self.army.bloodied, "bloodied")
        self._in_flight = Term(tables.morale.routing_ac * (nerve == "in flight"), "routing")
        self._at_bay = Term(tables.morale.cornered * (nerve == "at bay"), "routing with no way out")

    @lazy
    def attack(self) -> Sum:
        kind = ("attack", "ranged" if self.army.ranged else "melee")
        stances = (Term(stance.attack, name) for name, stance in self._stances.items())
        bonus = Sum.of(self.army.attack).plus(*self.profile.modifiers(*kind))
        return bonus.plus(*stances, self._bloodied, self._at_bay)

    @lazy
    def damage(self) -> Sum:
        kind = ("damage",) if self.army.ranged else ("damage", "melee_damage")
        return hit_damage(self.army.damage, *self.profile.modifiers(*kind))

    @lazy
    def melee_ac(self) -> Sum:
        return self._ac("melee_ac")

    @lazy
    def ranged_ac(self) -> Sum:
        return self._ac("ranged_ac")

    def _ac(self, against: str) -> Sum:
        stances = (Term(stance.ac, name) for name, stance in self._stances.items())
        return self.profile.armour("ac", against).plus(*stances, self._bloodied, self._in_flight)

    def save(self, name: SaveName) -> Sum:
        bonus = Sum.of(getattr(self.army.saves, name)).plus(*self.profile.modifiers("saves", name))
        return bonus.plus(self._bloodied, self._at_bay)

    @lazy
    def leadership(self) -> Sum:
        if (commander := self.army.commander) is None:
            return Sum.of(0, "without a commander")
        bonus = Sum.of(commander.leadership, f"from {commander.name}")
        cause = self.profile.leadership_lost_to
        return bonus.moved_to(0, f"as {cause}") if cause else bonus

    @lazy
    def morale(self) -> Sum:
        led = Sum.of(self.army.morale).plus(Term(self.leadership.value, "leadership"))
        stances = (Term(stance.morale, name) for name, stance in self._stances.items())
        return led.plus(*self.profile.modifiers("morale"), *stances, self._at_bay)

    @lazy
    def as_shown(self) -> tuple[float, float, float]:
        """Attack, damage and AC, rounded as on a panel."""
        return number(self.attack.value), number(self.damage.value), number(self.melee_ac.value)


statistics_of = lru_cache(maxsize=4096)(Statistics)


def hit_damage(expression: str, *modifiers: Term) -> Sum:
    """Any weapon deals at least 1. Only `"0"`, which is no weapon, deals nothing."""
    if expression == "0":
        return Sum.of(0, "unarmed")
    damage = _average(expression).plus(*modifiers)
    return damage if damage.value >= 1 else damage.moved_to(1, "to the minimum of 1")


@lru_cache(maxsize=512)
def _average(expression: str) -> Sum:
    return Sum.of(average(expression), f"average of {expression}")
