"""All that a skirmish remembers.

Of an army's mustered size, every soldier is in just one of `size`, `dead`, `fled` and `abandoned`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, ValidationInfo
from pydantic.json_schema import SkipJsonSchema

from warcouncil_rules import Secret, Setup, Side, State, Wording, enemy

from .arithmetic import portion
from .effects import Effect
from .models.forces import Commander, SkirmishForce, SkirmishOptions, StatBlock
from .profile import Profile, baseline_of, profile_of
from .statistics import Nerve, Statistics, statistics_of
from .tables import BOOK, STANDARD, SkirmishTables

Forces = Setup[SkirmishForce, SkirmishOptions]
Moment = tuple[Literal["before", "during"], int]
"""A round, or the GM's turn before it."""
Fall = Literal["struck down", "killed"]


class _Copyable:
    def but(self, **changes: Any) -> Self:
        """As `dataclasses.replace`, at a tenth of the cost. Forecasts do little else."""
        changed = _new(type(self))
        _set(changed, "__dict__", self.__dict__ | changes)
        return changed


_new, _set = object.__new__, object.__setattr__


@dataclass(frozen=True)
class Troops(_Copyable):
    """The part of an army that seldom changes, so its profile is carried from round to round."""

    block: StatBlock
    effects: tuple[Effect, ...] = ()
    tables: Annotated[SkipJsonSchema[SkirmishTables], Field(exclude=True)] = BOOK
    """Those of the battle's options. They are not stored here, but put back on loading."""
    fall: Fall | None = None
    """What has befallen its commander."""

    @cached_property
    def profile(self) -> Profile:
        block = self.block.model_copy(update={"commander": None}) if self.fall else self.block
        return profile_of(baseline_of(block, self.tables), self.effects)

    def __getstate__(self) -> dict[str, object]:
        """A profile is full of this process's caches, so another process makes its own."""
        return {name: value for name, value in vars(self).items() if name != "profile"}

    def under(self, effects: tuple[Effect, ...]) -> "Troops":
        """With these in place of its own, and without looking up its stat block again."""
        return self.but(effects=effects, profile=profile_of(self.profile.baseline, effects))


@dataclass(frozen=True, kw_only=True)
class FieldedArmy(_Copyable):
    id: str
    label: str
    """Its name, with something added if another army in the battle has the same."""
    side: Side
    troops: Troops
    reinforcement: bool = False
    is_one_person: bool = False

    size: int
    hp: int
    dead: int = 0
    fled: int = 0
    abandoned: int = 0
    bloodied: bool = False
    """It has been below half its HP in this battle. The penalty is for the next."""
    was_defeated: bool = False
    destroyed: bool = False
    disbanded: bool = False

    routing: bool = False
    cornered: bool = False
    exit_round: int | None = None
    """The first round at whose end it can be gone, once it routs or withdraws."""
    left: bool = False
    morale_checked_at: Moment | None = None

    order: str = ""
    ordered_by: Side | None = None
    strategy: str = STANDARD
    tactic: str = STANDARD
    uses_spent: Mapping[str, int] = field(default_factory=dict)

    def with_troops(self, **changes: Any) -> Self:
        return self.but(troops=replace(self.troops, **changes))

    @property
    def tables(self) -> SkirmishTables:
        return self.troops.tables

    @property
    def block(self) -> StatBlock:
        """The stat block, as mustered."""
        return self.troops.block

    @property
    def profile(self) -> Profile:
        return self.troops.profile

    @property
    def leader(self) -> Commander | None:
        """Its commander, unless they have fallen."""
        return None if self.troops.fall else self.block.commander

    @property
    def own_fall(self) -> Fall | None:
        """What has befallen an army of one."""
        if self.hp or not self.is_one_person:
            return None
        return "killed" if self.destroyed else "struck down"

    @property
    def statistics(self) -> Statistics:
        nerve = self.nerve if self.routing else "steady"
        return statistics_of(self.troops.profile, self.strategy, self.tactic, nerve)

    @property
    def starting_hp(self) -> int:
        return self.troops.block.size * self.troops.block.hp

    @property
    def full_hp(self) -> int:
        """The most that healing can bring it to."""
        return self.size * self.block.hp - portion(self.size, self.profile.hp_drained)

    @property
    def standing(self) -> int:
        with_hp = -(-self.hp // self.troops.block.hp)
        return with_hp if with_hp < self.size else self.size

    @property
    def actions(self) -> int:
        return self.troops.profile.actions(self.standing)

    @property
    def on_field(self) -> bool:
        return not (self.left or self.destroyed)

    @property
    def defeated(self) -> bool:
        return not self.hp and not self.destroyed

    @property
    def fighting(self) -> bool:
        return self.hp > 0 and not self.left

    @property
    def can_leave(self) -> bool:
        return not self.cornered and self.profile.speed.value > 0

    @property
    def nerve(self) -> Nerve:
        if not self.routing:
            return "steady"
        return "in flight" if self.can_leave else "at bay"

    @property
    def master(self) -> Side:
        """The side that gives it orders."""
        return enemy(self.side) if self.troops.profile.controlled else self.side

    def known_to(self, side: Side) -> bool:
        return side == self.side or not self.troops.block.hidden


def _with_tables(armies: Iterable[FieldedArmy], loaded: ValidationInfo) -> tuple[FieldedArmy, ...]:
    return tuple(army.with_troops(tables=loaded.data["setup"].options.tables) for army in armies)


@dataclass(frozen=True, kw_only=True)
class Battlefield(State, _Copyable):
    """`round` is the one whose orders are awaited or, after the verdict, the last."""

    setup: Forces
    armies: Annotated[tuple[FieldedArmy, ...], AfterValidator(_with_tables)]
    """In order of arrival. None is ever taken out."""
    quiet_rounds: int = 0
    knows_people: bool = False
    """Whether an army of one is a person. Under 0.1.0 it was not, and its battles replay so."""

    def having(self, army: FieldedArmy) -> Self:
        return replace(self, armies=tuple(army if x.id == army.id else x for x in self.armies))

    def of(self, side: Side) -> list[FieldedArmy]:
        return [army for army in self.armies if army.side == side]

    def first_enemy(self, army: FieldedArmy) -> FieldedArmy | None:
        """The one against which an army's success percentage is shown."""
        fighting = [each for each in self.armies if each.fighting and each is not army]
        hostile = (each for each in fighting if each.master != army.master)
        enemies = (each for each in fighting if each.side != army.side)
        return next(hostile, None) or next(enemies, None)


def owners(*armies: FieldedArmy) -> tuple[Side, ...]:
    """Whose secret a figure is: the side of every hidden army that its arithmetic uses."""
    return tuple(sorted({army.side for army in armies if army.block.hidden}))


def veil(texts: Iterable[str], *armies: FieldedArmy) -> list[Wording]:
    sides = owners(*armies)
    return [Secret(sides, text) if sides else text for text in texts]
