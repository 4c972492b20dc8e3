"""What each army can be told to do, as option ids.

An order is `attack:ARMY`, `use:ABILITY:ARMY`, `defend`, `rally`, `withdraw` or `abandon`.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from warcouncil_rules import Side

from .casualties import stranded
from .morale import can_change_stance
from .state import Battlefield, FieldedArmy
from .tables import STRATEGIES, TACTICS

_ALL_STRATEGIES, _ALL_TACTICS = tuple(STRATEGIES), tuple(TACTICS)


class Answers(NamedTuple):
    """To one army's three questions."""

    order: str
    strategy: str
    tactic: str


class Menu(Struct, frozen=True, gc=False):
    verbs: Sequence[str]
    """`attack`, then each `use:ABILITY` that is left. An army in flight has none."""
    targets: Sequence[str]
    can_rally: bool
    can_abandon: bool
    strategies: tuple[str, ...]
    tactics: tuple[str, ...]
    strategy: str
    tactic: str
    """With `strategy`, what is in force."""

    @property
    def orders(self) -> list[str]:
        return [
            *["rally"] * self.can_rally,
            *(f"{verb}:{target}" for verb in self.verbs for target in self.targets),
            *["defend"] * bool(self.verbs),
            "withdraw",
            *["abandon"] * self.can_abandon,
        ]


def question_id(topic: str, army_id: str) -> str:
    """`topic` is a field of `Answers`."""
    return f"{topic}:{army_id}"


def menus(state: Battlefield, side: Side) -> dict[str, Menu]:
    """For each army that takes its orders from `side`, by id."""
    commanded, targets = [], []
    for army in state.armies:
        obeys = army.master == side
        if obeys and army.fighting:
            commanded.append(army)
        if not (obeys and army.side == side) and army.on_field:
            targets.append(army.id)
    return {army.id: _menu(army, side, targets) for army in commanded}


def _menu(army: FieldedArmy, side: Side, targets: list[str]) -> Menu:
    profile, loyal = army.troops.profile, army.side == side
    verbs = []
    if army.nerve != "in flight":
        verbs.append("attack")
        if profile.abilities:
            verbs += [f"use:{each}" for each in profile.abilities if uses_left(army, each) != 0]
    # Whoever controls a hidden army must not learn its conditions from what is on offer.
    free = can_change_stance(army) or not army.known_to(side)
    return Menu(
        verbs,
        targets if loyal else [target for target in targets if target != army.id],
        loyal and army.routing and army.leader is not None,
        loyal and bool(profile.immobile) and stranded(army) < army.size,
        _ALL_STRATEGIES if free else (army.strategy,),
        _ALL_TACTICS if free else (army.tactic,),
        army.strategy,
        army.tactic,
    )


def uses_left(army: FieldedArmy, ability_id: str) -> int | None:
    uses = army.troops.profile.abilities[ability_id].uses
    return uses and max(0, uses - army.uses_spent.get(ability_id, 0))


def default_order(state: Battlefield, army: FieldedArmy, orders: Sequence[str]) -> str:
    """Last round's, unless its target has since fallen or come over. Else rally, or attack."""
    foes = [each.id for each in state.armies if each.fighting and each.master != army.master]
    _, *details = army.order.split(":")
    stands = army.ordered_by == army.master and (not details or details[-1] in foes)
    target = state.first_enemy(army)
    attack = target and f"attack:{target.id}"
    wishes = [army.order if stands else None, "rally", attack, "defend", "withdraw"]
    return next(wish for wish in wishes if wish and wish in orders)
