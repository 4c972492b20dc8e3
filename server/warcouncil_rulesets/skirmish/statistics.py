"""An army's bonuses in the fight: its profile, with strategy, tactic, routing and bloodied."""

from functools import lru_cache
from typing import Literal

from warcouncil_rules.wording import number

from .arithmetic import Sum, Term
from .caching import lazy
from .models.fields import SaveName
from .profile import Profile
from .tables import STRATEGIES, TACTICS, SkirmishTables

Nerve = Literal["steady", "in flight", "at bay"]
"""A routing army is in flight if it can leave the field, and at bay if it cannot."""


class _Posture:
    """What strategy, tactic, nerve and being bloodied add to each statistic."""

    def __init__(
        self, tables: SkirmishTables, strategy: str, tactic: str, nerve: Nerve, was_bloodied: bool
    ) -> None:
        stances = {}
        if nerve != "in flight":
            stances[STRATEGIES[strategy]] = tables.strategy(strategy)
            stances[TACTICS[tactic]] = tables.tactic(tactic)
        bloodied = Term(tables.losses.bloodied * was_bloodied, "bloodied")
        in_flight = Term(tables.morale.routing_ac * (nerve == "in flight"), "routing")
        at_bay = Term(tables.morale.cornered * (nerve == "at bay"), "routing with no way out")
        self.attack = (*(Term(x.attack, name) for name, x in stances.items()), bloodied, at_bay)
        self.ac = (*(Term(x.ac, name) for name, x in stances.items()), bloodied, in_flight)
        self.morale = (*(Term(x.morale, name) for name, x in stances.items()), at_bay)
        self.saves = (bloodied, at_bay)


_posture_of = lru_cache(maxsize=512)(_Posture)


class Statistics:
    def __init__(self, profile: Profile, strategy: str, tactic: str, nerve: Nerve) -> None:
        self.profile, self.army = profile, profile.army
        self._posture = _posture_of(profile.tables, strategy, tactic, nerve, self.army.bloodied)

    @lazy
    def attack(self) -> Sum:
        return self.profile.attack.plus(*self._posture.attack)

    @lazy
    def melee_ac(self) -> Sum:
        return self.profile.melee_ac.plus(*self._posture.ac)

    @lazy
    def ranged_ac(self) -> Sum:
        return self.profile.ranged_ac.plus(*self._posture.ac)

    def save(self, name: SaveName) -> Sum:
        modifiers = self.profile.modifiers("saves", name)
        return Sum.of(getattr(self.army.saves, name)).plus(*modifiers, *self._posture.saves)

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
        return led.plus(*self.profile.modifiers("morale"), *self._posture.morale)

    @lazy
    def as_shown(self) -> tuple[float, float, float]:
        """Attack, damage and AC, rounded as on a panel."""
        attack, damage, ac = self.attack.value, self.profile.damage.value, self.melee_ac.value
        return number(attack), number(damage), number(ac)


statistics_of = lru_cache(maxsize=4096)(Statistics)
