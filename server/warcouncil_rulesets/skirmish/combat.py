"""A round, in which every army acts before any takes its losses, and the battle's end."""

from collections.abc import Mapping, Sequence

from warcouncil_rules import MOMENTOUS, Dice, Log, Verdict, enemy
from warcouncil_rules.wording import counted

from . import casualties, commanders, morale, narration, strikes
from .arithmetic import Term, portion
from .orders import Answers
from .state import Battlefield, FieldedArmy
from .strikes import Strike


def fight_round(
    state: Battlefield, answers: Mapping[str, Answers], dice: Dice, log: Log
) -> Battlefield:
    """`answers` has one for every army that is still fighting, by its id."""
    start = {army.id: _obey(army, answers.get(army.id), dice, log) for army in state.armies}
    received: dict[str, list[Strike]] = {name: [] for name in start}
    eventful, is_read = False, narration.is_read(log)
    for army in start.values():
        verb, _, target_id = army.order.rpartition(":")
        if not verb:
            continue
        if not (actions := army.actions):
            narration.event(log, army, "no soldier is able to act")
            continue
        target, ability = start[target_id], verb.partition(":")[2]
        if ability:
            strike = strikes.use(army, ability, target, state.round, dice)
        else:
            strike = strikes.attack(army, actions, target, dice)
        if is_read:
            narration.strike(log, army, ability, target, strike)
        received[target_id].append(strike)
        eventful |= strike.dangerous
    armies = tuple(
        [
            _end_round(army, received[name], state.round, dice, log) if army.on_field else army
            for name, army in start.items()
        ]
    )
    eventful = eventful or any(army.hp < start[army.id].hp for army in armies)
    after = state.but(armies=armies, quiet_rounds=0 if eventful else state.quiet_rounds + 1)
    state = commanders.follow(state, after, log)
    if verdict := victory(state) or _stalemate(state):
        return conclude(state, verdict, dice, log)
    return state.but(round=state.round + 1)


def _obey(army: FieldedArmy, given: Answers | None, dice: Dice, log: Log) -> FieldedArmy:
    if given is None:
        return army.but(order="") if army.order else army
    order, strategy, tactic = given
    if strategy != army.strategy or tactic != army.tactic:
        strategy, tactic = morale.change_stance(army, strategy, tactic, dice, log)
    master = army.master
    if (order, strategy, tactic, master) == (
        army.order,
        army.strategy,
        army.tactic,
        army.ordered_by,
    ):
        return army
    return army.but(order=order, strategy=strategy, tactic=tactic, ordered_by=master)


def _end_round(
    start: FieldedArmy, received: Sequence[Strike], round_number: int, dice: Dice, log: Log
) -> FieldedArmy:
    army = _follow_order(start, dice, log)
    attrition = _attrition(start) if start.troops.profile.wastes_away else []
    damage = killed = 0
    for term in attrition:
        damage -= int(term.value)
    for strike in received:
        damage += strike.damage
        killed += strike.killed
    if damage:
        army = casualties.hurt(army, damage, killed)
    for strike in received:
        if strike.effect:
            army = casualties.apply_effect(army, strike.effect)
    if army is not start:
        narration.hit_points(log, start, army, attrition)
        army = casualties.take_stock(start, army, ("during", round_number), dice, log)
    if army.routing or army.exit_round or army.order == "withdraw":
        army = _head_off(army, round_number, log)
    if round_number in army.troops.profile.last_rounds:
        army = _wear_off(army, round_number, log)
    if army.troops is not start.troops:
        narration.control(log, start, army)
    return army


def _follow_order(army: FieldedArmy, dice: Dice, log: Log) -> FieldedArmy:
    """The part of an order that bears on the army itself."""
    if army.order == "rally":
        return morale.rally(army, dice, log)
    if army.order == "abandon":
        narration.event(log, army, f"{casualties.stranded(army)} who cannot move are left behind")
        return casualties.abandon(army)
    if army.order.startswith("use:") and army.actions:
        ability = army.order.split(":")[1]
        spent = army.uses_spent.get(ability, 0) + 1
        return army.but(uses_spent={**army.uses_spent, ability: spent})
    return army


def _attrition(army: FieldedArmy) -> list[Term]:
    """The HP that its own conditions cost an army this round."""
    attrition = []
    if army.hp and army.profile.bleeding:
        attrition.append(Term(-portion(army.size, army.profile.bleeding), "HP to bleed"))
    if (disabled := army.profile.share("disabled")) and ":" in army.order and army.actions:
        lost = army.tables.other_effects.disabled_hp * portion(army.actions, disabled)
        attrition.append(Term(-lost, "HP for acting while disabled"))
    return attrition


def _head_off(army: FieldedArmy, round_number: int, log: Log) -> FieldedArmy:
    """An army that routs or withdraws leaves at the end of the next round, if it can move."""
    if not (army.fighting and (army.routing or army.order == "withdraw")):
        return army.but(exit_round=None) if army.exit_round else army
    if army.exit_round is None:
        if not army.routing:
            narration.news(log, army, "the army begins to withdraw", f"{army.label} fell back.")
        return army.but(exit_round=round_number + 1)
    if army.exit_round > round_number:
        return army
    outcome = "leaves" if army.can_leave else "cannot leave"
    gist = f"{army.label} {'left' if army.can_leave else 'could not leave'} the field."
    narration.news(log, army, f"the army {outcome} the field", gist, MOMENTOUS)
    return army.but(left=army.can_leave)


def _wear_off(army: FieldedArmy, round_number: int, log: Log) -> FieldedArmy:
    effects = army.troops.effects
    ended = [effect for effect in effects if effect.last_round == round_number]
    freed = casualties.with_effects(army, [e for e in effects if e.last_round != round_number])
    narration.worn_off(log, army, ended)
    narration.hit_points(log, army, freed)
    return freed


def victory(state: Battlefield) -> Verdict | None:
    """An army counts for its own side unless it is under mind control that will never end."""
    holding = {
        enemy(army.side) if army.troops.profile.controlled_for_good else army.side
        for army in state.armies
        if army.fighting
    }
    if len(holding) == 2:
        return None
    if not holding:
        summary = f"A draw in round {state.round}: no army is left to hold the field."
        return Verdict(None, summary, "No army was left to hold the field.")
    [winner] = holding
    victor, loser = state.setup.name(winner), state.setup.name(enemy(winner))
    return Verdict(
        winner,
        f"{victor} holds the field in round {state.round}. {loser} has no army left to fight.",
        f"{loser} had no army left to fight, and {victor} held the field.",
    )


def _stalemate(state: Battlefield) -> Verdict | None:
    options = state.setup.options
    if state.quiet_rounds >= options.stalemate_rounds:
        quiet = counted(state.quiet_rounds, "round")
        gist = "The fighting died away, with both sides still on the field."
        return Verdict(None, f"A draw: nobody has been in danger for {quiet}.", gist)
    if state.round >= options.max_rounds:
        summary = f"A draw: both sides still stand after round {state.round}, the last."
        return Verdict(None, summary, "Time ran out, with both sides still on the field.")
    return None


def conclude(state: Battlefield, verdict: Verdict | None, dice: Dice, log: Log) -> Battlefield:
    armies = tuple(morale.check_for_disbanding(army, dice, log) for army in state.armies)
    return state.but(armies=armies, verdict=verdict)
