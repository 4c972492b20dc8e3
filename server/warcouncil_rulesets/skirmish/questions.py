"""Each army's three questions, in words. Help gives no figure that the reader may not know."""

from warcouncil_rules import Option, Pick, Question, Side
from warcouncil_rules.wording import counted

from .casualties import stranded
from .orders import Answers, Menu, default_order, menus, question_id
from .panels import ability_words
from .state import Battlefield, FieldedArmy
from .strikes import to_affect, to_hit
from .tables import STANDARD, STRATEGIES, TACTICS, Stance


def ask(state: Battlefield, side: Side, given: Pick) -> list[Question]:
    armies = {army.id: army for army in state.armies}
    asked = []
    for army_id, menu in menus(state, side).items():
        army = armies[army_id]
        posed = _in_the_stance_chosen(army, given) if given else army
        orders = menu.orders
        options = ([_order(order, posed, armies) for order in orders], *_stances(army, menu))
        defaults = Answers(default_order(state, army, orders), menu.strategy, menu.tactic)
        asked += [
            Question(
                id=question_id(topic, army_id),
                label=topic.title(),
                options=offered,
                default=default,
                group=army.label,
                unit=army.block.name
                if army.side == side and army.label != army.block.name
                else None,
            )
            for topic, offered, default in zip(Answers._fields, options, defaults, strict=True)
        ]
    return asked


def answers_for(army: FieldedArmy, pick: Pick) -> Answers:
    return Answers(*(pick[question_id(topic, army.id)] for topic in Answers._fields))


def _in_the_stance_chosen(army: FieldedArmy, given: Pick) -> FieldedArmy:
    return army.but(
        strategy=given.get(question_id("strategy", army.id), army.strategy),
        tactic=given.get(question_id("tactic", army.id), army.tactic),
    )


def _order(order: str, army: FieldedArmy, armies: dict[str, FieldedArmy]) -> Option:
    match order.split(":"):
        case ["attack", target]:
            label, group = f"Attack {armies[target].label}", "Attack"
            text = _attack_help(army, armies[target])
        case ["use", ability, target]:
            group = army.profile.abilities[ability].name
            label = f"Use {group} on {armies[target].label}"
            text = _ability_help(army, ability, armies[target])
        case _:
            label, text = _manoeuvre(order, army)
            group = "Other"
    return Option(id=order, label=label, help=text, group=group)


def _attack_help(army: FieldedArmy, target: FieldedArmy) -> str:
    if target.defeated:
        return "That army is defeated, so every hit kills."
    if not (army.known_to(army.master) and target.known_to(army.master)):
        return "The chance to hit is hidden."
    chance = to_hit(army.statistics, target.statistics).value
    damage = round(army.profile.attacks(army.actions) * chance * army.profile.damage.value / 100)
    stance = f"{STRATEGIES[army.strategy]} and {TACTICS[army.tactic]}"
    if army.tactic == STANDARD:
        stance = STRATEGIES[army.strategy]
    return f"{round(chance)}% to hit, for about {damage} damage, with {stance}."


def _ability_help(army: FieldedArmy, ability: str, target: FieldedArmy) -> str:
    if not army.known_to(army.master):
        return "What it does is hidden."
    words = ability_words(army, ability)
    if not target.known_to(army.master):
        return f"{words}."
    chance = to_affect(army.statistics, ability, target.statistics).value
    return f"{words}. It succeeds {round(chance)}% of the time."


def _manoeuvre(order: str, army: FieldedArmy) -> tuple[str, str]:
    if order == "defend":
        return "Total defence", f"{army.tables.total_defence:+} AC this round, and no attack."
    if order == "rally":
        return "Rally", f"End the rout with a DC {army.tables.morale.rally_dc} morale check."
    if order == "abandon":
        left = counted(stranded(army), "soldier")
        return "Abandon those who cannot move", f"Leave {left} behind, so that the rest can move."
    when = "this round" if army.exit_round else "next round, if this order stands"
    text = f"Leave the field at the end of {when}."
    if army.known_to(army.master) and not army.can_leave:
        obstacle = "the army is cornered" if army.cornered else "some soldiers cannot move"
        text = f"No way off the field while {obstacle}."
    return "Flee" if army.routing else "Withdraw", text


def _stances(army: FieldedArmy, menu: Menu) -> tuple[list[Option], list[Option]]:
    def option(option_id: str, name: str, stance: Stance, dc: int) -> Option:
        changes = {"attack": stance.attack, "AC": stance.ac, "morale": stance.morale}
        text = ", ".join(f"{n:+} {what}" for what, n in changes.items() if n) or "No modifiers"
        if len(menu.tactics) == 1 and army.nerve == "in flight":
            text = "No effect while the army routs"
        elif len(menu.tactics) == 1:
            text += f". Fixed while {army.profile.tactics_fixed_by}"
        elif dc and army.ordered_by:
            text += f". Takes a DC {dc} morale check"
        return Option(id=option_id, label=name.capitalize(), help=f"{text}.")

    tables, strategies, tactics = army.tables, [], []
    for each in menu.strategies:
        dc = tables.morale.strategy_dc * tables.takes_a_check(menu.strategy, each)
        strategies.append(option(each, STRATEGIES[each], tables.strategy(each), dc))
    for each in menu.tactics:
        dc = tables.morale.tactic_dc * (each != menu.tactic)
        tactics.append(option(each, TACTICS[each], tables.tactic(each), dc))
    return strategies, tactics
