"""An army's battle rating against one foe."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from math import ceil
from typing import Literal

from msgspec import Struct

from warcouncil_rules import SIDES, Side, Wording, enemy
from warcouncil_rules.models import Modifier
from warcouncil_rules.wording import counted, modifier_reasons

from .engines import fortification
from .models import Army
from .ratings import rate, share
from .results import outcomes
from .state import Feat, MachineSetup
from .tables import Circumstances
from .terms import DEFENCE, ONLY_THE_HIGHEST, WALLS, Circumstance, Fatigue, percent_of

Ground = Literal["field", "short siege", "walls", "sally"]
Term = tuple[int, str, bool]
"""A value, its reason, and whether that is hidden."""


class Standing(Struct, frozen=True, cache_hash=True, gc=False):
    """All that an army's rating depends on, but for the numbers on either side."""

    side: Side
    place: int
    fatigue: Fatigue
    feats: tuple[Feat, ...]
    ally_routed: bool
    starved: bool


class Body(Struct, frozen=True, cache_hash=True, gc=False):
    """An army as it goes into a fight, or one part of it."""

    side: Side
    place: int
    troops: int
    standing: Standing
    part: int = 0


class RatingSheet:
    """The ratings of one setup. It remembers them, since the odds ask for the same ones often."""

    def __init__(self, setup: MachineSetup) -> None:
        self.setup, self.options, self.tables = setup, setup.options, setup.options.tables
        self.armies = {side: setup.forces[side].armies for side in SIDES}
        self.ratings = {side: [rate(x, self.tables) for x in self.armies[side]] for side in SIDES}
        self.one_a_side = all(len(armies) == 1 for armies in self.armies.values())
        siege: Ground = "walls" if self.options.weekly else "short siege"
        self.ground: Ground = siege if self.options.siege else "field"
        self._bands = [(band.up_to, band.bonus) for band in self.tables.numbers.bands]
        self._before_numbers = cache(self._all_but_numbers)
        self.modified = lru_cache(maxsize=4096)(self._modified)
        self.army_name = cache(self._army_name)
        self.outcomes = cache(partial(outcomes, table=self.tables.combat))

    def _army_name(self, side: Side, place: int) -> str:
        name = self.armies[side][place].name
        has_namesake = any(each.name == name for each in self.armies[enemy(side)])
        return f"{name} ({side.upper()})" if has_namesake else name

    def name(self, body: Body) -> str:
        name = self.army_name(body.side, body.place)
        return f"{name}, part {body.part}" if body.part else name

    def br(self, army: Standing) -> int:
        """Unmodified, but for starvation."""
        br = self.ratings[army.side][army.place].br
        return percent_of(br, self.tables.siege.starved_br) if army.starved else br

    def _modified(self, body: Body, foe: Body, ground: Ground) -> int:
        rating = self._before_numbers(body.standing, foe.place, ground)
        return rating + self._numbers(*self._counts(body, foe, ground))

    def lead(self, body: Body, foe: Body, ground: Ground) -> int:
        return self.modified(body, foe, ground) - self.modified(foe, body, ground)

    def reasons(
        self, body: Body, foe: Body, ground: Ground, more: Iterable[tuple[int, str]] = ()
    ) -> list[Wording]:
        ours, theirs = self._counts(body, foe, ground)
        fourfold = f", a defender counting as {self.tables.siege.count}"
        numbers = f"numbers, {ours:,} to {theirs:,}{fourfold * (ground in _BEHIND_WALLS)}"
        terms = [
            (self._numbers(ours, theirs), numbers, False),
            *self._terms(body.standing, foe.place, ground),
            *((value, reason, False) for value, reason in more),
        ]
        shown = [Modifier.model_construct(value=x, reason=y, hidden=z) for x, y, z in terms if x]
        starved = ", cut by hunger" * body.standing.starved
        return [f"{self.br(body.standing)} BR{starved}", *modifier_reasons(body.side, shown)]

    def _counts(self, body: Body, foe: Body, ground: Ground) -> tuple[int, int]:
        if ground not in _BEHIND_WALLS:
            return body.troops, foe.troops
        if body.side == self.options.siege:
            return body.troops * self.tables.siege.count, foe.troops
        return body.troops, foe.troops * self.tables.siege.count

    def _numbers(self, ours: int, theirs: int) -> int:
        if ours <= theirs or not theirs:
            return 0
        ratio = ours / theirs
        for up_to, bonus in self._bands:
            if ratio <= up_to:
                return bonus
        table = self.tables.numbers
        return bonus + table.further_bonus * ceil((ratio - up_to) / table.further_ratio)

    def _all_but_numbers(self, standing: Standing, foe: int, ground: Ground) -> int:
        return self.br(standing) + sum(value for value, _, _ in self._terms(standing, foe, ground))

    def _terms(self, standing: Standing, foe: int, ground: Ground) -> Iterator[Term]:
        side, table, options = standing.side, self.tables.modifiers, self.options
        ours = self.ratings[side][standing.place].troop_class
        theirs = self.ratings[enemy(side)][foe].troop_class
        if ours is not None and theirs is not None and ours - theirs >= table.class_gap:
            yield table.class_bonus, "troop class", False
        if standing.fatigue != "none":
            tired = f"{standing.fatigue} fatigue"
            yield getattr(table, tired.replace(" ", "_")), tired, False
        yield from self._circumstances(standing, foe, ground)
        if ground == "short siege" and side != options.siege:
            weeks = options.weeks_besieged
            yield (
                self.tables.siege.weekly_gain * weeks,
                f"a siege of {counted(weeks, 'week')}",
                False,
            )
        force = self.setup.forces[side]
        if ground == "walls" and side == options.siege:
            yield fortification(force, self.tables.works), "fortification", False
        yield from ((each.value, each.reason, each.hidden) for each in force.modifiers)

    def ticked(self, side: Side, place: int, ground: Ground) -> set[Circumstance]:
        """Those that the GM gave it, as a siege changes them."""
        past = getattr(self.options.past, side)
        ticked = {*self.armies[side][place].circumstances, *map(Circumstance, past)}
        defends = side == self.options.siege
        if ground == "short siege":
            return ticked | {Circumstance.STRONGHOLD} if defends else ticked - DEFENCE
        return ticked - WALLS if defends else ticked

    def _circumstances(self, standing: Standing, foe: int, ground: Ground) -> Iterator[Term]:
        side, table = standing.side, self.tables.circumstances
        known = self.ticked(side, standing.place, ground)
        known |= {each.circumstance for each in standing.feats if not each.secret}
        if standing.ally_routed:
            known.add(Circumstance.ALLY_ROUTED)
        counting = that_count(known | {each.circumstance for each in standing.feats}, table)
        yield from ((table.worth(x), x.value, x not in known) for x in counting if x not in DEFENCE)
        defences = [each for each in counting if each in DEFENCE]
        yield from ((table.worth(each), each.value, False) for each in defences)
        both_defend = bool(self.ticked(enemy(side), foe, ground) & DEFENCE)
        defence = sum(map(table.worth, defences))
        yield self._defence_lost(defence, self.armies[enemy(side)][foe], both_defend)

    def _defence_lost(self, defence: int, foe: Army, both_defend: bool) -> Term:
        flying, table = share(foe, foe.flying), self.tables.modifiers
        if both_defend:
            return -defence, "no Defence, since both defend", False
        if flying >= table.flying_voids:
            return -defence, "no Defence against a foe that flies", False
        halved = percent_of(defence, 50) if flying >= table.flying_halves else defence
        return halved - defence, "Defence halved by the foe's fliers", False


@dataclass(frozen=True, eq=False)
class _ThisVery:
    """A key for one setup, which would be slow to hash by its contents."""

    setup: MachineSetup

    def __hash__(self) -> int:
        return id(self.setup)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _ThisVery) and other.setup is self.setup


_sheets = lru_cache(maxsize=4)(lambda key: RatingSheet(key.setup))


def sheet_of(setup: MachineSetup) -> RatingSheet:
    return _sheets(_ThisVery(setup))


_BEHIND_WALLS = frozenset({"short siege", "walls"})


def that_count(circumstances: set[Circumstance], table: Circumstances) -> list[Circumstance]:
    counting = [each for each in Circumstance if each in circumstances]
    for group in ONLY_THE_HIGHEST:
        best = max((each for each in counting if each in group), key=table.worth, default=None)
        counting = [each for each in counting if each is best or each not in group]
    return counting
