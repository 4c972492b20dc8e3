"""What each army may pick, and what its answers mean. A topic with one answer is left out."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from . import orders
from .names import STANDARD, STRATEGIES, WITHDRAW
from .orders import BARRED_BY_RAGE, NO_ORDER
from .state import Army, Battle, Choice


class Menu(NamedTuple):
    options: list[str]
    default: str


Menus = Mapping[str, Menu]
"""By topic. The one that matters most comes first, since pages fold the rest away."""


def menus_of(battle: Battle, army: Army) -> Menus:
    return {topic: menu for topic, menu in _topics(battle, army) if len(menu.options) > 1}


def choice(battle: Battle, army: Army, answers: Mapping[str, str | None]) -> Choice:
    tactic, strategy, target, order = map(answers.get, Choice._fields)
    return Choice(
        tactic and tactic_named(tactic),
        strategy,
        next((foe.key for foe in battle.foes(army) if foe.id == target), None),
        None if order == NO_ORDER else order,
    )


def tactic_named(option: str) -> str:
    return option.replace("-", " ")


def _slug(tactic: str) -> str:
    return tactic.replace(" ", "-")


def _topics(battle: Battle, army: Army) -> Iterator[tuple[str, Menu]]:
    if battle.phase == "ambush" or (battle.phase == "tactics" and army.ambushed):
        return
    fighting = battle.phase != "tactics"
    thinks = battle.options.tactics and "mindless" not in army.traits
    barred = {*army.spent, *(BARRED_BY_RAGE if orders.is_raging(army) else ())}
    barred |= {WITHDRAW} if army.doom else set()
    if thinks and battle.phase == "melee":
        strategies = [each for each in STRATEGIES if each not in barred]
        yield "strategy", Menu(strategies, army.strategy or STANDARD)
    if fighting and len(foes := battle.foes(army)) > 1:
        yield "target", Menu([foe.id for foe in foes], battle.usual_target(army).id)
    if thinks:
        known = (*army.profile.tactics, *[WITHDRAW] * fighting)
        yield "tactic", Menu([_slug(x) for x in known if x not in barred], _slug(army.tactic))
    if fighting and battle.options.tactics:
        yield "order", Menu([NO_ORDER, *dict(orders.open_to(battle, army))], NO_ORDER)
