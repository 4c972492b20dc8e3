"""Each army's picks, in words."""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache

from warcouncil_rules import Option, Pick, Picks, Question, Side
from warcouncil_rules.wording import counted, number

from . import morale, orders
from .menus import Menu, choice, menus_of, tactic_named
from .names import STANDARD, WITHDRAW
from .orders import NO_ORDER, Order
from .profile import Profile
from .state import Army, Battle, Choice
from .tables import Edge, Stance

_REMARKS = {
    "cavalry experts": "Against an army on foot",
    "dirty fighters": "For one Melee phase of the battle",
    "false retreat": "Once: it does not strike, and then has {} against the target",
    "siegebreaker": "After dealing damage, a second check destroys a siege engine",
    "sniper support": "In Melee",
    "spellbreaker": "Against spellcasters",
    "taunt": "The target passes a Morale check, or has {} against this army",
    WITHDRAW: "Leave the field, by beating the Morale check of each enemy that targets it",
}
_EFFECTS = {"false retreat": "after a false retreat", "taunt": "taunted"}
_REMEMBERED = 512


def ask(battle: Battle, side: Side, given: Pick) -> list[Question]:
    return [
        Question(
            id=f"{topic}:{army.id}",
            label=topic.title(),
            options=_worded(battle, army, topic, menu, given),
            default=menu.default,
            group=army.label,
            unit=None if army.label == army.block.name else army.block.name,
        )
        for army in battle.present
        if army.side == side
        for topic, menu in menus_of(battle, army).items()
    ]


def choices(battle: Battle, picks: Picks) -> dict[int, Choice]:
    return {army.key: _choice(battle, army, picks.get(army.side, {})) for army in battle.present}


def edge_words(row: Edge | None) -> str:
    changes = {"attack": row.om, "defence": row.dv, "damage": row.damage} if row else {}
    changes["Morale checks"] = row.morale if isinstance(row, Stance) else 0
    return ", ".join(f"{value:+} {what}" for what, value in changes.items() if value)


def _choice(battle: Battle, army: Army, pick: Pick) -> Choice:
    return choice(battle, army, {x: pick.get(f"{x}:{army.id}") for x in Choice._fields})


def _worded(battle: Battle, army: Army, topic: str, menu: Menu, given: Pick) -> list[Option]:
    match topic:
        case "strategy":
            return [_strategy(army.profile, x, morale.is_free(army, x)) for x in menu.options]
        case "tactic":
            free = menu.options if battle.phase == "tactics" else (menu.default, WITHDRAW)
            return [_tactic(army.profile, each, each in free) for each in menu.options]
        case "target":
            posed, chosen = copy(army), _choice(battle, army, given)
            posed.tactic = chosen.tactic or army.tactic
            posed.strategy = chosen.strategy or army.strategy
            return [_target(battle, posed, foe) for foe in battle.foes(army)]
    nothing = Option(id=NO_ORDER, label="No order", help="Nothing is spent.")
    return [nothing, *(_order(army, *each) for each in orders.open_to(battle, army))]


def _label(name: str, topic: str) -> str:
    return f"Standard {topic}" if name == STANDARD else name.capitalize()


def _help(parts: Sequence[str]) -> str:
    return ". ".join(filter(None, parts)) + "." if any(parts) else "No modifiers."


@lru_cache(_REMEMBERED)
def _tactic(profile: Profile, option_id: str, is_free: bool) -> Option:
    name, rows = tactic_named(option_id), profile.rows
    remark = _REMARKS.get(name, "")
    if effect := _EFFECTS.get(name):
        remark = remark.format(edge_words(rows[effect]))
    parts = [edge_words(rows.get(name)), remark]
    if not is_free:
        parts.append(f"Takes a DC {profile.tables.checks.change_tactic} Morale check")
    return Option(id=option_id, label=_label(name, "tactic"), help=_help(parts))


@lru_cache(_REMEMBERED)
def _strategy(profile: Profile, name: str, is_free: bool) -> Option:
    parts = [edge_words(profile.rows[f"{name} strategy"])]
    if not is_free:
        parts.append(f"Takes a DC {profile.tables.checks.change_strategy} Morale check")
    return Option(id=name, label=_label(name, "strategy"), help=_help(parts))


def _target(battle: Battle, army: Army, foe: Army) -> Option:
    parts = [f"{counted(foe.hp, 'hit point')} left"]
    if battle.phase == "melee" or "ranged" in army.traits:
        strike = battle.strike(army, foe)
        extra = sum((sides + 1) // (4 if halved else 2) for sides, _, halved in strike.dice)
        damage = [strike.damage(face, extra) for face in range(1, 21)]
        chance = (
            f"{5 * sum(map(bool, damage))}% to harm it, for {number(sum(damage) / 20)} on average"
        )
        check = f"attack (OM) {strike.om:+} against defence (DV) {strike.dv}"
        parts.append(f"As it stands, {check}: {chance}")
    return Option(id=foe.id, label=foe.label, help=_help(parts))


def _order(army: Army, option_id: str, order: Order) -> Option:
    change = edge_words(army.profile.rows.get(order.effect))
    parts = [
        f"Heals {orders.heals(army, order)} hp" * bool(order.heals),
        "No attack" * bool(order.idle),
        change and f"{change} for {'the battle' if order.lasting else 'this phase'}",
        order.remark,
        f"{counted(orders.uses_left(army, order), 'use')} left" * order.once,
    ]
    return Option(id=option_id, label=order.label, help=_help(parts))
