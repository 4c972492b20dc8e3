"""A BattleCoreRules army between battles: the lost, the escaped and the prisoners."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from warcouncil_rules import SIDES, Dice, Figure, Json, Offer, Side, captivity, chosen, offer
from warcouncil_rules.campaign import (
    ArmyExtras,
    Books,
    CampaignOptions,
    CampaignRules,
    Present,
    RecordLine,
    as_force,
    recognise,
    renames,
)
from warcouncil_rules.models import Action
from warcouncil_rules.wording import listed

from .models import MAX_COUNT, MAX_DICE, Army, BcrForce, Replace, Unit
from .state import Clash, Pool

BcrBooks = Books[Army, CampaignOptions]


class BetweenBattles(CampaignRules[Army, CampaignOptions, Clash]):
    army_model = Army
    action_models = (Replace, *captivity.ACTIONS)

    def fielded(self, army: Army) -> Json | None:
        return as_force(army, BcrForce) if army.units else None

    def extras(self, books: BcrBooks, army: str, names: Mapping[str, str]) -> ArmyExtras:
        force = books.armies[army]
        away = {"escaped": _tally(force.escaped), "lost": _tally(force.lost)}
        size = _tally(force.units).total()
        whole = size + sum(x.total() for x in away.values()) + sum(x.count for x in force.captured)
        figures = [Figure("standing", "Units in the ranks", size, max=whole)]
        figures += [Figure(k, f"Units {k}", x.total(), _words(x)) for k, x in away.items() if x]
        return ArmyExtras([*figures, *captivity.figures(force, names)])

    def records(self, ending: Clash, side: Side) -> Iterator[RecordLine]:
        for name in ending.down[side]:
            yield RecordLine(soldier=name, text="Fell with their unit.", fell=True)

    def renames(self, before: Army, after: Army) -> Mapping[str, str]:
        return renames(before.units, after.units)

    def at_full_strength(self, army: Army) -> Army:
        return army.model_copy(update={"units": _adjusted(army.units, _away(army))})

    def less_absentees(self, whole: Army) -> Army:
        return whole.model_copy(update={"units": _adjusted(whole.units, minus=_away(whole))})

    def settle(
        self, books: BcrBooks, ending: Clash, present: Present, place: str | None, dice: Dice
    ) -> None:
        for side in SIDES:
            pool = ending.pools[side]
            if army := present.get(side):
                sent = ending.setup.forces[side].units
                pool = _under_own_names(pool, sent, books.armies[army].units)
            taken = _by_name((troop.name, troop.captured) for troop in pool.troops)
            own = _settle(books, army, pool, taken) if army else Counter[str]()
            captivity.capture(books, present, side, own)
            captor = {each: present[each] for each in present if each != side}
            captivity.capture(books, captor, side, taken - own)

    def pass_day(self, books: BcrBooks, army: str) -> None:
        if escaped := _tally(books.armies[army].escaped):
            books.change(army, units=_adjusted(books.armies[army].units, escaped), escaped=())
            books.say(army, f"Back in the ranks: {listed(_words(escaped))}.")

    def offers(self, books: BcrBooks, army: str) -> Iterator[Offer]:
        if lost := _tally(books.armies[army].lost):
            yield offer(Replace, unit=lost)
        yield from captivity.offers(books.armies[army])

    def act(self, books: BcrBooks, army: str, action: Action) -> None:
        if isinstance(action, Replace):
            force = books.armies[army]
            names = [each.name for each in force.lost]
            names = [chosen(action.unit, names, "unit")] if action.unit else names
            fresh = _tally(unit for unit in force.lost if unit.name in names)
            lost = tuple(unit for unit in force.lost if unit.name not in names)
            books.change(army, units=_adjusted(force.units, fresh), lost=lost)
            books.say(army, f"Replaced: {listed(_words(fresh))}.")
        elif isinstance(action, captivity.ACTIONS):
            for home, freed in captivity.free(books, army, action):
                units = _adjusted(books.armies[home].units, Counter({freed.name: freed.count}))
                books.change(home, units=units)


def _away(army: Army) -> Counter[str]:
    return _tally(army.escaped) + _by_name((x.name, min(x.count, MAX_DICE)) for x in army.captured)


def _under_own_names(pool: Pool, sent: Sequence[Unit], own: Sequence[Unit]) -> Pool:
    """Units of one name are all alike, so from here on the books can go by names."""
    troops = (
        replace(troop, name=unit.name) if unit else troop
        for troop, unit in zip_longest(pool.troops, recognise(sent, own))
    )
    return replace(pool, troops=tuple(troops))


def _settle(books: BcrBooks, army_id: str, pool: Pool, taken: Counter[str]) -> Counter[str]:
    """Returns the prisoners who are the army's own. It cannot lose more than it has."""
    army = books.armies[army_id]
    lost = Counter(pool.troops[line].name for line in pool.fallen)
    escaped = _by_name((troop.name, troop.escaped) for troop in pool.troops)
    gone = lost + escaped + taken
    # Rally can add dice that never were on the books.
    joined = _by_name((x.name, x.remaining + gone[x.name]) for x in pool.troops if not x.start)
    ranks = _tally(army.units) + joined
    lost &= ranks
    own = taken & (ranks - lost)
    escaped &= ranks - lost - own
    books.change(
        army_id,
        units=_adjusted(_adjusted(army.units, joined), minus=gone),
        lost=_adjusted(army.lost, lost),
        escaped=_adjusted(army.escaped, escaped),
    )
    for words, units in {"Rallied to it": joined, "Lost": lost, "Escaped": escaped}.items():
        if units:
            books.say(army_id, f"{words}: {listed(_words(units))}.")
    books.pass_over(army_id, (x.name for x in pool.troops if x.start and x.name not in ranks))
    return own


def _adjusted(
    units: Sequence[Unit], plus: Counter[str] | None = None, minus: Counter[str] | None = None
) -> tuple[Unit, ...]:
    """The order of the lines matters in battle, so it is kept. A new name goes last."""
    plus, minus = Counter(plus), Counter(minus)
    lines = []
    for unit in units:
        count = unit.count + plus.pop(unit.name, 0)
        taken = min(count, minus[unit.name])
        minus[unit.name] -= taken
        lines.append((unit, count - taken))
    lines += [(Unit(name=name), count) for name, count in plus.items()]
    return tuple(
        unit.model_copy(update={"count": min(left, MAX_COUNT)})
        for unit, count in lines
        for left in range(count, 0, -MAX_COUNT)
    )


def _by_name(counts: Iterable[tuple[str, int]]) -> Counter[str]:
    tally = Counter[str]()
    for name, count in counts:
        tally[name] += count
    return +tally


def _tally(units: Iterable[Unit]) -> Counter[str]:
    return _by_name((unit.name, unit.count) for unit in units)


def _words(units: Counter[str]) -> list[str]:
    return [f"{name} ×{count}" for name, count in units.items()]
