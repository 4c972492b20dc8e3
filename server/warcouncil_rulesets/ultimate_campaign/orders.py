"""Potions, triage and the abilities that an army uses at will: one order a phase."""

from collections.abc import Iterator
from typing import NamedTuple

from .arithmetic import Phase
from .names import STANDARD, STRATEGIES, WITHDRAW
from .state import Army, Battle

NO_ORDER = "none"
BARRED_BY_RAGE = frozenset(
    ["cautious combat", "defensive wall", "expert flankers", "sniper support", WITHDRAW]
) | frozenset(STRATEGIES[:2])


class Order(NamedTuple):
    label: str
    needs: str
    """The trait that allows it. Orders that need the same one share its uses."""
    effect: str = ""
    """The mark that it leaves."""
    lasting: bool = False
    once: bool = True
    heals: str = ""
    """Its row in the table of healing."""
    idle: str | None = None
    """What the army does in place of attacking."""
    phase: Phase | None = None
    remark: str = ""


def _judgment(kind: str, effect: str = "", heals: str = "", remark: str = "") -> Order:
    return Order(f"Judgment of {kind}", "judgment", effect, once=False, heals=heals, remark=remark)


_SHAPES = ("amphibious", "aquatic", "climb", "darkvision", "flight", "low-light vision", "scent")
_FIGHTING: tuple[Phase, ...] = ("ranged", "melee")

ORDERS = {
    "potions": Order("Drink potions", "healing potions", heals="potions", idle="drinking potions"),
    "alchemy": Order("Drink extracts", "alchemy", heals="potions", idle="drinking extracts"),
    "triage": Order("Triage", "triage", "tending wounds", heals="triage"),
    "channel": Order(
        "Channel healing",
        "channels healing",
        "channelling",
        once=False,
        heals="channel",
        remark="Its attack falls by half its ACR",
    ),
    "hex": Order("Healing hex", "hex", heals="hex"),
    "rage": Order("Rage", "rage", "raging", lasting=True, remark="No caution and no withdrawal"),
    "challenge": Order(
        "Challenge the target", "challenge", "challenging", lasting=True, remark="Open to the rest"
    ),
    "smite": Order("Smite evil", "smite evil", "smiting", phase="melee", remark="Only on the evil"),
    **{
        f"{phase}-{kind}": Order(needs.capitalize(), needs, f"{phase} {kind}", True, phase=phase)
        for phase in _FIGHTING
        for kind, needs in (("style", "combat style"), ("specialization", "weapon specialization"))
    },
    "bond": Order("Hunter's bond", "hunter's bond", "bonded", lasting=True),
    "inspire": Order("Inspire", "inspire courage", "inspire courage", once=False),
    "judgment-wrath": _judgment("wrath", "judgment of wrath"),
    "judgment-warding": _judgment("warding", "judgment of warding"),
    "judgment-healing": _judgment("healing", heals="judgment"),
    "judgment-magic": _judgment("magic", "magic attacks", remark="Its weapons count as magic"),
    "burrow": Order(
        "Burrow",
        "burrow",
        "burrowing",
        once=False,
        remark="A phase underground, and then the target's fortification does not count",
    ),
    "aloft": Order(
        "Stay aloft",
        "flight",
        once=False,
        idle="staying aloft",
        phase="melee",
        remark="Only fliers and shooters can reach it",
    ),
    "sandstorm": Order("Raise a sandstorm", "create sandstorm", remark="For the whole battle"),
    **{
        f"shape:{shape.replace(' ', '-')}": Order(
            f"Wild shape: {shape}", "wild shape", remark="It casts no spells meanwhile"
        )
        for shape in _SHAPES
    },
    "own-shape": Order("Leave wild shape", "wild shape", once=False, remark="For good"),
}
_FOR_AN_ALLY = ("bond", "inspire")


def open_to(battle: Battle, army: Army) -> Iterator[tuple[str, Order]]:
    """By the id of the option. That of an order for an ally ends in the ally's id."""
    for name, order in ORDERS.items():
        if order.needs not in army.traits or not _is_open(battle, army, name, order):
            continue
        if name not in _FOR_AN_ALLY:
            yield name, order
        for ally in battle.allies(army) if name in _FOR_AN_ALLY else ():
            if not (name == "inspire" and ally is army):
                yield f"{name}:{ally.id}", order._replace(label=f"{order.label}: {ally.label}")


def uses_left(army: Army, order: Order) -> int:
    most = army.profile.tables.powers.potions_a_battle if order.needs == "healing potions" else 1
    return most - army.spent.count(order.needs)


def heals(army: Army, order: Order) -> int:
    table = army.profile.tables.healing
    with_triage = order.heals == "potions" and "triage" in army.traits
    rows = [order.heals] * bool(order.heals) + ["triage"] * with_triage
    return sum(army.profile.share(table.row(each)) for each in rows)


def carry_out(battle: Battle, army: Army, given: str) -> None:
    name, _, rest = given.partition(":")
    order = ORDERS.get(given) or ORDERS[name]
    ally = next((each for each in battle.armies.values() if each.id == rest), army)
    subject = ally if name in _FOR_AN_ALLY else army
    for_whom = "" if subject is army else f", for {subject.label}"
    battle.log.say("story", f"{army.label}: {order.label.lower()}{for_whom}.", army.side)
    army.spent += (order.needs,) * order.once
    army.idle = order.idle
    if order.heals:
        army.healing += ((heals(army, order), order.label.lower()),)
    if order.lasting:
        subject.mark(order.effect, army.target if name == "challenge" else None)
    elif order.effect:
        subject.passing += ((order.effect, None),)
    _follow_through(battle, army, name, order)


def is_raging(army: Army) -> bool:
    return ("raging", None) in army.marks


def _is_open(battle: Battle, army: Army, name: str, order: Order) -> bool:
    if order.phase not in (None, battle.phase) or (order.once and uses_left(army, order) <= 0):
        return False
    match name:
        case "own-shape":
            return army.shape is not None
        case "burrow":
            dug = any(mark == "burrowed" for mark, _ in army.marks)
            return not dug and any(foe.walls for foe in battle.foes(army))
    return order.needs != "judgment" or army.afraid_in != battle.round


def _follow_through(battle: Battle, army: Army, name: str, order: Order) -> None:
    match name:
        case "rage":
            army.tactic = STANDARD if army.tactic in BARRED_BY_RAGE else army.tactic
            army.strategy = STANDARD if army.strategy in BARRED_BY_RAGE else army.strategy
        case "challenge" if "order" in army.traits:
            army.mark("sworn to an order", army.target)
        case "smite":
            army.passing += (("smiting the undead", None),)
        case "inspire":
            army.passing += (("inspiring another", None),)
        case "burrow":
            army.mark("burrowed", army.target)
        case "sandstorm":
            battle.sandstorm = True
            battle.set_scene()
        case "shape" | "own-shape":
            army.take_shape(order.label.partition(": ")[2] or None)
