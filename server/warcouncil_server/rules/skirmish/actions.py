"""What the GM brings over from the table between rounds."""

from dataclasses import replace
from fractions import Fraction

from warcouncil_protocol.base import choose, spelling
from warcouncil_protocol.errors import invalid
from warcouncil_protocol.rulesets.skirmish import (
    MAX_ARMIES,
    SkirmishAfflict,
    SkirmishArmyAction,
    SkirmishCorner,
    SkirmishCure,
    SkirmishDamage,
    SkirmishHeal,
    SkirmishReinforce,
)
from warcouncil_protocol.scenario import Action
from warcouncil_protocol.seats import SIDES
from warcouncil_protocol.view import Offer
from warcouncil_server.rules.dice import Dice
from warcouncil_server.rules.log import Log
from warcouncil_server.rules.skirmish import casualties, narration, roster
from warcouncil_server.rules.skirmish.ending import conclude, victory
from warcouncil_server.rules.skirmish.secrecy import veil
from warcouncil_server.rules.skirmish.state import Army, Field
from warcouncil_server.rules.skirmish.strikes import effect, susceptible
from warcouncil_server.rules.skirmish.success import SAVE_NAMES, successes, to_get_through
from warcouncil_server.rules.wording import counted, listed

ACTIONS = (
    SkirmishDamage,
    SkirmishHeal,
    SkirmishAfflict,
    SkirmishCure,
    SkirmishCorner,
    SkirmishReinforce,
)


def offers(field: Field) -> list[Offer]:
    if field.verdict:
        return []
    armies = [army for army in field.armies if army.on_field]
    anyone = {"army": [army.label for army in armies]}
    choices: dict[type[Action], dict[str, list[str]]] = {
        SkirmishDamage: anyone,
        SkirmishHeal: {"army": [army.label for army in armies if army.hp < army.full_hp]},
        SkirmishAfflict: anyone,
        SkirmishCure: {
            "army": [army.label for army in armies if army.troops.effects],
            "condition": sorted({each.name for army in armies for each in army.troops.effects}),
        },
        SkirmishCorner: anyone,
        SkirmishReinforce: {"side": [side for side in SIDES if len(field.of(side)) < MAX_ARMIES]},
    }
    return [
        Offer(
            kind=model.model_fields["kind"].default, label=model.model_config["title"], choices=each
        )
        for model, each in choices.items()
        if all(each.values())
    ]


def act(field: Field, action: Action, dice: Dice, log: Log) -> Field:
    if isinstance(action, SkirmishReinforce):
        return _reinforce(field, action, log)
    assert isinstance(action, SkirmishArmyAction)
    before = _find(field, action.army)
    army = _befall(before, action, field.round, dice, log)
    army = casualties.take_stock(before, army, ("before", field.round), dice, log)
    if army.routing and not army.leaves_in:
        army = army.but(leaves_in=field.round)
    narration.toll(log, before, army)
    armies = tuple(army if each is before else each for each in field.armies)
    field = replace(field, armies=armies, quiet_rounds=0)
    verdict = victory(field)
    return conclude(field, verdict, dice, log) if verdict else field


def _find(field: Field, label: str) -> Army:
    armies = {army.label: army for army in field.armies}
    try:
        army = armies[choose(label, armies, "army")]
    except ValueError as error:
        raise invalid("action.army", str(error)) from None
    if not army.on_field:
        raise invalid("action.army", f"{army.label} is no longer on the field")
    return army


def _befall(army: Army, action: Action, round_number: int, dice: Dice, log: Log) -> Army:
    match action:
        case SkirmishDamage():
            return _damage(army, action, log)
        case SkirmishHeal():
            return _heal(army, action, log)
        case SkirmishAfflict():
            return _afflict(army, action, round_number, dice, log)
        case SkirmishCure():
            return _cure(army, action, log)
    assert isinstance(action, SkirmishCorner)
    deed = "corners" if action.cornered else "opens a way out for"
    log.say("gm", f"The GM {deed} {army.label}.", army.side)
    return army.but(cornered=action.cornered)


def _check_count(soldiers: int, army: Army, name: str) -> None:
    if soldiers > army.size:
        raise invalid(f"action.{name}", f"should be at most the army's size, {army.size}")


def _damage(army: Army, action: SkirmishDamage, log: Log) -> Army:
    _check_count(action.killed, army, "killed")
    if army.defeated and not action.killed:
        raise invalid("action.killed", "is required: every hit on a defeated army kills a soldier")
    harm = {"damage": action.amount, "killed outright": action.killed}
    text = listed([f"{amount} {kind}" for kind, amount in harm.items() if amount])
    log.say("gm", f"From the table, for {army.label}: {text}.", army.side)
    return casualties.hurt(army, action.amount + action.killed * army.block.hp, action.killed)


def _heal(army: Army, action: SkirmishHeal, log: Log) -> Army:
    if army.hp == army.full_hp:
        raise invalid("action.army", f"{army.label} has no wounds to heal")
    log.say("gm", f"From the table, for {army.label}: {action.amount} healing.", army.side)
    return casualties.heal(army, action.amount)


def _afflict(army: Army, action: SkirmishAfflict, round_number: int, dice: Dice, log: Log) -> Army:
    soldiers = action.soldiers or army.size
    _check_count(soldiers, army, "soldiers")
    reasons, saved = [], ""
    if action.save:
        chance = to_get_through(army.statistics, action.save, action.dc, action.condition)
        purpose = f"one more failed save in {army.label}"
        failures = successes(soldiers, chance, dice, purpose, army.block.hidden)
        saved = f" of the {soldiers} who faced {SAVE_NAMES[action.save]} DC {action.dc}"
        soldiers = susceptible(int(failures.value), action.condition, army)
        reasons = failures.reasons()
    laid = effect(action.condition, action, Fraction(soldiers, army.size), round_number)
    lasting = f", for {counted(action.rounds, 'round')}" if action.rounds else ""
    text = f"{narration.condition_words(laid)} on {counted(soldiers, 'soldier')}{saved}{lasting}"
    log.say("gm", f"From the table, for {army.label}: {text}.", army.side, veil(reasons, army))
    return casualties.afflict(army, laid) if soldiers else army


def _cure(army: Army, action: SkirmishCure, log: Log) -> Army:
    effects = army.troops.effects
    names = sorted({each.name for each in effects})
    if action.condition not in names:
        problem = f"is not among those applied to {army.label}: {listed(names) or 'there are none'}"
        raise invalid("action.condition", problem)
    reasons = veil([f"{action.condition} is removed"], army)
    log.say("gm", f"The GM lifts a condition from {army.label}.", army.side, reasons)
    return casualties.with_effects(army, (e for e in effects if e.name != action.condition))


def _reinforce(field: Field, action: SkirmishReinforce, log: Log) -> Field:
    force = field.setup.forces[action.side]
    if len(force.armies) == MAX_ARMIES:
        raise invalid("action.side", f"{force.name} already has {MAX_ARMIES} armies")
    if spelling(action.army.name) in [spelling(block.name) for block in force.armies]:
        raise invalid("action.army.name", f"is already the name of an army of {force.name}")
    larger = force.model_copy(update={"armies": (*force.armies, action.army)})
    setup = replace(field.setup, forces={**field.setup.forces, action.side: larger})
    return roster.revise(field, setup, log)
