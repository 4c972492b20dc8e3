"""What a battle leaves on a War Machine army's books."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from warcouncil_rules import SIDES, Dice, Side, captivity, enemy
from warcouncil_rules.campaign import Books, Present, RecordLine, recognise, renames
from warcouncil_rules.wording import counted, listed

from .checks import losses
from .models import Army, RoutedUnit, Unit, WarCampaignOptions
from .state import Morale, War

WEEK = 7

WarBooks = Books[Army, WarCampaignOptions]


def settle(books: WarBooks, ending: War, present: Present, place: str | None, dice: Dice) -> None:
    for side in SIDES:
        if army := present.get(side):
            _settle_units(books, army, ending, side)
        _hand_over(books, ending, present, side)
    _settle_siege(books, ending, present)


def records(ending: War, side: Side) -> Iterator[RecordLine]:
    force = ending.setup.forces[side]
    roles = dict.fromkeys(
        filter(None, force.characters + ending.tolls[side].captured), "Took the field"
    )
    if force.commander:
        roles[force.commander.name] = "Commanded"
    for name, role in roles.items():
        fate = ", and was captured" if name in ending.tolls[side].captured else ""
        yield RecordLine(soldier=name, text=f"{role}{fate}.")


def _settle_units(books: WarBooks, army_id: str, ending: War, side: Side) -> None:
    lost, checked = losses(ending, side), ending.tolls[side].morale
    sent, own = ending.setup.forces[side].units, books.armies[army_id].units
    if lost:
        books.say(army_id, f"Every unit that fought loses {lost}% of what it had.")
    draws, at_home = drawn(sent, own)
    held: dict[int, list[Unit]] = defaultdict(list)
    for place, draw in enumerate(draws):
        morale = checked[place] if checked else Morale()
        for line, count in draw.items():
            remaining = round(own[line].remaining * (100 - lost) / 100, 2)
            hit = own[line].model_copy(update={"remaining": remaining, "count": count})
            stayed, morale = _take_flight(books, army_id, hit, morale)
            held[line].append(stayed)
    parts = (unit for line, rest in enumerate(at_home) for unit in (*held[line], rest))
    books.change(army_id, units=merged(*parts))
    books.pass_over(army_id, (x.name for x, draw in zip(sent, draws, strict=True) if not draw))


def drawn(parts: Sequence[Unit], lines: Sequence[Unit]) -> tuple[list[Counter[int]], list[Unit]]:
    """How many each of `parts` takes from which of `lines`, by its place, and what they leave.

    A part takes from its own line first, and what that lacks from others of the name and level.
    """
    left = [line.count for line in lines]
    draws = [Counter[int]() for _ in parts]

    def take(part: int, line: int) -> None:
        if count := min(parts[part].count - draws[part].total(), left[line]):
            draws[part][line] += count
            left[line] -= count

    for part, own in enumerate(recognise(parts, lines)):
        if own:
            take(part, next(line for line, each in enumerate(lines) if each is own))
    for (part, unit), (line, other) in product(enumerate(parts), enumerate(lines)):
        if (unit.name, unit.level) == (other.name, other.level):
            take(part, line)
    return draws, [x.model_copy(update={"count": n}) for x, n in zip(lines, left, strict=True)]


def _take_flight(books: WarBooks, army_id: str, unit: Unit, morale: Morale) -> tuple[Unit, Morale]:
    """Returns those of the line who held, and what of `morale` is left to fall on another."""
    army = books.armies[army_id]
    weeks_home = morale.weeks_home[: unit.count]
    fled = min(morale.fled, unit.count - len(weeks_home))
    by_weeks = sorted(Counter(weeks_home).items())
    routed = (RoutedUnit(**vars(unit) | {"count": n}, days=WEEK * weeks) for weeks, n in by_weeks)
    fleeing = unit.model_copy(update={"count": fled})
    books.change(army_id, fled=merged(*army.fled, fleeing), routed=(*army.routed, *routed))
    if fled:
        books.say(army_id, f"{unit.name}: {fled} fled, until regrouped.")
    for weeks, count in by_weeks:
        books.say(army_id, f"{unit.name}: {count} routed, home in {counted(weeks, 'week')}.")
    held = unit.model_copy(update={"count": unit.count - fled - len(weeks_home)})
    return held, Morale(fled=morale.fled - fled, weeks_home=morale.weeks_home[unit.count :])


def merged(*units: Unit) -> tuple[Unit, ...]:
    """One line for units that are alike, and none for a count of 0."""
    counts = Counter[Unit]()
    for unit in units:
        counts[unit.model_copy(update={"count": 1})] += unit.count
    return tuple(unit.model_copy(update={"count": count}) for unit, count in (+counts).items())


def _hand_over(books: WarBooks, ending: War, present: Present, side: Side) -> None:
    toll, loser, taker = ending.tolls[side], present.get(side), present.get(enemy(side))
    commander = ending.setup.forces[side].commander
    now_called = renames(commander, books.armies[loser].commander) if loser else {}
    own = books.armies[loser].characters if loser else ()
    characters = [x if x in own else now_called.get(x, x) for x in toll.captured if x]
    held = {each.name for each in books.armies[loser].captured} if loser else set()
    characters = [name for name in characters if name in own or name not in held]
    items = [name for name in toll.plundered if name]
    captivity.capture(books, present, side, Counter(characters))
    unnamed = {"captive": toll.captured.count(None), "item": toll.plundered.count(None)}
    to_name = listed([counted(count, what) for what, count in unnamed.items() if count])
    if loser:
        kept = without(books.armies[loser].items, items)
        books.change(loser, characters=without(own, characters), items=kept)
    if taker:
        books.change(taker, items=(*books.armies[taker].items, *items))
    for army_id, verb in ((loser, "Loses"), (taker, "Carries off")):
        if army_id and items:
            books.say(army_id, f"{verb} {listed(items)}.")
        if army_id and to_name:
            books.say(army_id, f"{verb} {to_name}, for the GM to name.")


def without(names: tuple[str, ...], taken: Iterable[str]) -> tuple[str, ...]:
    """A name that is listed twice and taken once stays once."""
    return tuple((Counter(names) - Counter(taken)).elements())


def _settle_siege(books: WarBooks, ending: War, present: Present) -> None:
    options = ending.setup.options
    if not (options.siege and (besieger := present.get(enemy(options.siege)))):
        return
    defender = present.get(options.siege)
    laid = defender and books.armies[besieger].besieging == defender
    if ending.walls == "held" and defender:
        if not laid:
            books.change(besieger, besieging=defender, siege_days=WEEK * options.weeks_besieged)
        books.say(besieger, "The walls hold, and the siege goes on.")
    elif ending.walls and laid:
        books.change(besieger, besieging=None, siege_days=0)
        end = "The walls have fallen" if ending.walls == "fallen" else "The assault has failed"
        books.say(besieger, f"{end}, and the siege is over.")
