"""Orders for a side that nobody plays, from the figures on its own screen."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple

from msgspec import Struct

from warcouncil_rules import SIDES, AutopilotView, Pick, ShownRow

from .deployment import army_id
from .models.forces import SkirmishOptions
from .orders import Answers, Menu, question_id
from .tables import SkirmishTables, Success

_TYPICAL_ATTACK, _TYPICAL_AC = 5, 15
_TYPICAL_FAILED_SAVES = 0.55
_CONDITION_WORTH = 0.5  # of a soldier's HP
_RESTRAINT = 0.25  # how often an ability that deals no damage is passed over
_SHARPNESS = 3  # an order twice as good is given eight times as often
_IMPATIENCE = 15  # points added to the enemy's chance, lest both sides cower at 5%


class Sighting(Struct, frozen=True, gc=False):
    """An army that is still fighting, as far as one side can tell."""

    hp: float
    standing: float
    actions: float
    attacks: float
    attack: float
    damage: float
    ac: float
    abilities: Mapping[str, tuple[str, float]]
    """By id, the most that each can do: so much `damage`, or so many `targets`."""

    @classmethod
    def of_hidden(cls, hp: float, standing: float) -> "Sighting":
        damage = hp / standing / 2
        return cls(hp, standing, standing, standing, _TYPICAL_ATTACK, damage, _TYPICAL_AC, {})


class _Foe(Struct, gc=False):
    id: str
    seen: Sighting
    threat: float
    unclaimed: float
    """The HP that the orders given so far are not expected to take."""


def pick(view: AutopilotView, random: Random) -> Pick:
    assert isinstance(view.options, SkirmishOptions)
    units = (unit for side in SIDES for unit in view.summary(side).units if not unit.out)
    seen = {army_id(unit.name): _read(unit) for unit in units}
    offered = {each.id: tuple(option.id for option in each.options) for each in view.questions}
    defaults = {each.id: each.default or "" for each in view.questions}
    menus = {}
    for army in dict.fromkeys(each.id.partition(":")[2] for each in view.questions):
        order, strategy, tactic = (question_id(topic, army) for topic in Answers._fields)
        aimed = [each.rpartition(":") for each in offered[order] if ":" in each]
        menus[army] = Menu(
            verbs=list(dict.fromkeys(verb for verb, _, _ in aimed)),
            targets=[target for verb, _, target in aimed if verb == "attack"],
            can_rally="rally" in offered[order],
            can_abandon="abandon" in offered[order],
            strategies=offered[strategy],
            tactics=offered[tactic],
            strategy=defaults[strategy],
            tactic=defaults[tactic],
        )
    return {
        question_id(topic, army): answer
        for army, given in plan(menus, seen, view.options.tables, random).items()
        for topic, answer in given._asdict().items()
    }


def _read(unit: ShownRow) -> Sighting:
    figures = {stat.id: float(stat.value) for stat in unit.stats}
    if "ac" not in figures:
        return Sighting.of_hidden(figures["hp"], figures["standing"])
    parts = ((*figure_id.partition(":"), value) for figure_id, value in figures.items())
    abilities = {ability: (measure, value) for measure, _, ability, value in parts if ability}
    hp, standing, actions, attacks, attack, damage, ac = (
        figures[name] for name in Sighting.__struct_fields__[:-1]
    )
    return Sighting(hp, standing, actions, attacks, attack, damage, ac, abilities)


def plan(
    menus: Mapping[str, Menu], seen: Mapping[str, Sighting], tables: SkirmishTables, random: Random
) -> dict[str, Answers]:
    """Rally if routing. Else favour the enemy that deals the most damage for the HP it has left.

    Targets are drawn by weight, since an enemy who could foresee them would defend with those
    armies and be reckless with the rest.
    """
    foes, worst = [], None
    for name in sorted(seen.keys() - menus.keys()):
        army = seen[name]
        foe = _Foe(name, army, (army.attacks + army.standing / 4) * army.damage + 1, army.hp)
        foes.append(foe)
        if not worst or foe.threat > worst.threat:
            worst = foe
    answers = {}
    for name, menu in menus.items():
        if menu.can_rally or not (menu.verbs and worst):
            answers[name] = Answers(_without_a_fight(menu, seen), menu.strategy, menu.tactic)
            continue
        army = seen[name]
        verbs = _verbs(army, menu, random) if len(menu.verbs) > 1 else menu.verbs
        verb, foe, harm = _draw_order(army, verbs, foes, tables.success, random)
        foe.unclaimed -= harm
        margin = round(army.attack - foe.seen.ac) if verb == "attack" and army.attacks else None
        enemy_margin = round(worst.seen.attack - army.ac)
        strategy, tactic = _stance(
            margin, enemy_margin, tables, menu.strategies, menu.tactics, menu.strategy, menu.tactic
        )
        answers[name] = Answers(f"{verb}:{foe.id}", strategy, tactic)
    return answers


def _verbs(army: Sighting, menu: Menu, random: Random) -> list[str]:
    """The attack, and one ability to weigh against it. Conditions alone would win no battle."""
    verb = random.choice(menu.verbs[1:])
    held_back = army.damage and _reach(army, verb)[0] != "damage" and random.random() < _RESTRAINT
    return ["attack"] if held_back else ["attack", verb]


def _without_a_fight(menu: Menu, seen: Mapping[str, Sighting]) -> str:
    """With no foe left but armies under its own control, a side turns on those."""
    if menu.can_rally:
        return "rally"
    targets = [name for name in menu.targets if name in seen] if menu.verbs else []
    return f"attack:{min(targets)}" if targets else "withdraw"


def _draw_order(
    army: Sighting, verbs: Sequence[str], foes: list[_Foe], limits: Success, random: Random
) -> tuple[str, _Foe, float]:
    """With what it is worth, in the foe's HP."""
    orders, bounds, total = [], [], 0.0
    blows, lowest, highest = army.attacks * army.damage, limits.lowest, limits.highest
    for verb in verbs:
        reach = None if verb == "attack" else _reach(army, verb)
        for foe in foes:
            seen = foe.seen
            if reach:
                harm = _ability_harm(reach, seen)
            else:
                harm = blows * _chance(army.attack - seen.ac, lowest, highest) / 100
            if harm > foe.unclaimed:
                harm = foe.unclaimed
            total += ((harm + 0.01) * foe.threat / seen.hp) ** _SHARPNESS
            orders.append((verb, foe, harm))
            bounds.append(total)
    return orders[bisect(bounds, random.random() * total, 0, len(bounds) - 1)]


def _ability_harm(reach: tuple[str, float], foe: Sighting) -> float:
    measure, most = reach
    if measure == "damage":
        return most * _TYPICAL_FAILED_SAVES
    affected = min(most * _TYPICAL_FAILED_SAVES / foe.standing, 1)
    return affected * foe.actions / foe.standing * foe.hp * _CONDITION_WORTH


def _reach(army: Sighting, verb: str) -> tuple[str, float]:
    return army.abilities.get(verb.removeprefix("use:"), ("targets", army.actions))


def _chance(margin: float, lowest: int, highest: int) -> float:
    chance = 5 * (21 + margin)
    return lowest if chance < lowest else highest if chance > highest else chance


@lru_cache(maxsize=4096)
def _stance(
    margin: int | None,
    enemy_margin: int,
    tables: SkirmishTables,
    strategies: tuple[str, ...],
    tactics: tuple[str, ...],
    strategy: str,
    tactic: str,
) -> tuple[str, str]:
    """The best trade of hits given for hits taken, among the strategies that take no check.

    A margin is an attack bonus less the AC it faces, under the strategy and tactic in force.
    """
    limits = tables.success.lowest, tables.success.highest

    def merit(change: _Change) -> tuple[float, bool]:
        given = 1 if margin is None else _chance(margin + change.attack, *limits)
        taken = _chance(enemy_margin - change.ac, *limits)
        return given / (taken + _IMPATIENCE), change.tactic == tactic

    best = max(_free_changes(tables, strategies, tactics, strategy, tactic), key=merit)
    return best.strategy, best.tactic


class _Change(NamedTuple):
    strategy: str
    tactic: str
    attack: int
    ac: int


@lru_cache(maxsize=256)
def _free_changes(
    tables: SkirmishTables,
    strategies: tuple[str, ...],
    tactics: tuple[str, ...],
    strategy: str,
    tactic: str,
) -> list[_Change]:
    def modifiers(*pair: str) -> tuple[int, int]:
        first, second = tables.strategy(pair[0]), tables.tactic(pair[1])
        return first.attack + second.attack, first.ac + second.ac

    attack_now, ac_now = modifiers(strategy, tactic)
    free = [each for each in strategies if not tables.takes_a_check(strategy, each)]
    offered = {pair: modifiers(*pair) for pair in product(free, tactics)}
    return [
        _Change(*pair, attack - attack_now, ac - ac_now) for pair, (attack, ac) in offered.items()
    ]
