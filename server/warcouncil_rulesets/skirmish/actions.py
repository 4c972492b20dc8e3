"""What the GM brings over from the table between rounds."""

from dataclasses import replace
from fractions import Fraction

from warcouncil_rules import SIDES, Dice, Log, Offer, Side, chosen, invalid, offer
from warcouncil_rules.models import Action, spelling
from warcouncil_rules.wording import counted, listed

from . import casualties, commanders, deployment, narration
from .combat import conclude, victory
from .effects import Effect, last_round
from .models import gm
from .models.fields import SAVE_NAMES
from .models.forces import MAX_ARMIES
from .state import Battlefield, Fall, FieldedArmy, veil
from .strikes import successes, susceptible, to_get_through

MAX_SUSTAINED = 12
_Application = gm.ApplyCondition | gm.ApplyEffect


def offers(state: Battlefield) -> list[Offer]:
    if state.verdict:
        return []
    armies = [army for army in state.armies if army.on_field]
    labels = [army.label for army in armies]
    offered = [
        offer(gm.DealDamage, army=labels),
        offer(gm.Heal, army=[army.label for army in armies if army.hp < army.full_hp]),
        offer(gm.ApplyCondition, army=labels),
        offer(gm.ApplyEffect, army=labels),
        offer(
            gm.EndEffect,
            army=[army.label for army in armies if army.troops.effects],
            name=sorted(each.name for army in armies for each in army.troops.effects),
        ),
        offer(gm.Corner, army=labels),
        offer(gm.FellCommander, army=[army.label for army in armies if army.leader]),
        offer(gm.Reinforce, side=[side for side in SIDES if len(state.of(side)) < MAX_ARMIES]),
    ]
    return [each for each in offered if all(each.choices.values())]


def act(state: Battlefield, action: Action, dice: Dice, log: Log) -> Battlefield:
    if isinstance(action, gm.Reinforce):
        return _reinforce(state, action, log)
    assert isinstance(action, gm.ArmyAction)
    before = _find(state, action.army)
    if isinstance(action, gm.FellCommander):
        if not before.leader:
            raise invalid("action.army", f"{before.label} has no commander")
        verb = "strikes down" if action.survives else "kills"
        log.say("gm", f"{log.actor} {verb} the commander of {before.label}.", before.side)
        fall: Fall = "struck down" if action.survives else "killed"
        return fell(state, before.side, before.leader.name, fall, dice, log)
    return _changed(state, before, _carry_out(before, action, state.round, dice, log), dice, log)


def fell(
    state: Battlefield, side: Side, name: str, fall: Fall, dice: Dice, log: Log
) -> Battlefield:
    state = commanders.set_fall(state, side, name, fall, log)
    if person := commanders.in_person(state, side, name):
        hurt = casualties.hurt(person, person.hp, killed=int(fall == "killed"))
        return _changed(state, person, hurt, dice, log)
    return state


def _changed(
    state: Battlefield, before: FieldedArmy, army: FieldedArmy, dice: Dice, log: Log
) -> Battlefield:
    """Settle all that follows from a change to one army between rounds."""
    narration.hit_points(log, before, army)
    army = casualties.take_stock(before, army, ("before", state.round), dice, log)
    if army.routing and not army.exit_round:
        army = army.but(exit_round=state.round)
    narration.control(log, before, army)
    state = commanders.follow(state, replace(state.having(army), quiet_rounds=0), log)
    verdict = victory(state)
    return conclude(state, verdict, dice, log) if verdict else state


def _find(state: Battlefield, label: str) -> FieldedArmy:
    armies = {army.label: army for army in state.armies}
    army = armies[chosen(label, armies, "army")]
    if not army.on_field:
        raise invalid("action.army", f"{army.label} is no longer on the field")
    return army


def _carry_out(
    army: FieldedArmy, action: Action, round_number: int, dice: Dice, log: Log
) -> FieldedArmy:
    match action:
        case gm.DealDamage():
            return _damage(army, action, log)
        case gm.Heal():
            return _heal(army, action, log)
        case gm.ApplyCondition() | gm.ApplyEffect():
            return _apply(army, action, round_number, dice, log)
        case gm.EndEffect():
            return _end_effect(army, action, log)
    assert isinstance(action, gm.Corner)
    verb = "corners" if action.cornered else "opens a way out for"
    log.say("gm", f"{log.actor} {verb} {army.label}.", army.side)
    return army.but(cornered=action.cornered)


def _check_count(soldiers: int, army: FieldedArmy, name: str) -> None:
    if soldiers > army.size:
        raise invalid(f"action.{name}", f"should be at most the army's size, {army.size}")


def _damage(army: FieldedArmy, action: gm.DealDamage, log: Log) -> FieldedArmy:
    _check_count(action.killed, army, "killed")
    if army.defeated and not action.killed:
        raise invalid("action.killed", "should be at least 1: any hit on a defeated army kills")
    harm = {"damage": action.amount, "killed outright": action.killed}
    text = listed([f"{amount} {kind}" for kind, amount in harm.items() if amount])
    log.say("gm", f"{log.actor} strikes {army.label}: {text}.", army.side)
    return casualties.hurt(army, action.amount + action.killed * army.block.hp, action.killed)


def _heal(army: FieldedArmy, action: gm.Heal, log: Log) -> FieldedArmy:
    if army.hp == army.full_hp:
        raise invalid("action.army", f"{army.label} has no wounds to heal")
    log.say("gm", f"{log.actor} heals {army.label} by {action.amount} HP.", army.side)
    return army.but(hp=min(army.hp + action.amount, army.full_hp))


def _apply(
    army: FieldedArmy, action: _Application, round_number: int, dice: Dice, log: Log
) -> FieldedArmy:
    soldiers = action.soldiers or army.size
    _check_count(soldiers, army, "soldiers")
    effect = _effect(army, action, round_number)
    reasons, saved = [], ""
    if action.save:
        chance = to_get_through(army.statistics, action.save, action.dc, effect.kind)
        purpose = f"one more failed save in {army.label}"
        failures = successes(soldiers, chance, dice, purpose, army.block.hidden)
        saved = f" of the {soldiers} who faced {SAVE_NAMES[action.save]} DC {action.dc}"
        soldiers = susceptible(failures.count, effect.kind, army)
        reasons = failures.working().reasons()
    lasting = f", for {counted(action.rounds, 'round')}" if action.rounds else ""
    text = f"{log.actor} applies {narration.effect_words(effect)} to {army.label}: "
    text += f"{counted(soldiers, 'soldier')}{saved}{lasting}."
    log.say("gm", text, army.side, veil(reasons, army))
    if not soldiers:
        return army
    return casualties.apply_effect(army, replace(effect, share=Fraction(soldiers, army.size)))


def _effect(army: FieldedArmy, action: _Application, round_number: int) -> Effect:
    """As it would be on the whole army."""
    last = last_round(round_number, action.rounds)
    if isinstance(action, gm.ApplyCondition):
        return Effect(action.condition, Fraction(1), last, action.amount or 1, action.ability)
    if len({*army.profile.sustained, action.effect}) > MAX_SUSTAINED:
        raise invalid("action.army", f"{army.label} has {MAX_SUSTAINED} sustained effects already")
    return Effect(action.effect, Fraction(1), last)


def _end_effect(army: FieldedArmy, action: gm.EndEffect, log: Log) -> FieldedArmy:
    effects = army.troops.effects
    kept = [each for each in effects if spelling(each.name) != spelling(action.name)]
    if len(kept) == len(effects):
        names = listed(sorted({each.name for each in effects})) or "there are none"
        raise invalid("action.name", f"is not among those applied to {army.label}: {names}")
    name, secret = ("an effect", [action.name]) if army.block.hidden else (action.name, [])
    log.say("gm", f"{log.actor} ends {name} on {army.label}.", army.side, veil(secret, army))
    return casualties.with_effects(army, kept)


def _reinforce(state: Battlefield, action: gm.Reinforce, log: Log) -> Battlefield:
    force = state.setup.forces[action.side]
    if len(force.armies) == MAX_ARMIES:
        raise invalid("action.side", f"{force.name} already has {MAX_ARMIES} armies")
    if spelling(action.army.name) in [spelling(block.name) for block in force.armies]:
        raise invalid("action.army.name", f"is already the name of an army of {force.name}")
    larger = force.model_copy(update={"armies": (*force.armies, action.army)})
    setup = replace(state.setup, forces={**state.setup.forces, action.side: larger})
    return deployment.revise(state, setup, log)
