"""The order of play: ambushes, tactics, the Ranged phases and the Melee phases."""

from collections.abc import Iterator, Mapping

from warcouncil_rules import Verdict
from warcouncil_rules.wording import counted

from . import attacks, casualties, morale, orders
from .names import REMINDERS, STANDARD, WITHDRAW
from .state import Army, Battle, Choice

Choices = Mapping[int, Choice]
"""By the army's key."""

_NOTHING = Choice()


def step(battle: Battle, choices: Choices) -> None:
    if battle.phase == "ambush":
        attacks.ambushes(battle)
        battle.phase, battle.round = "tactics", 1
        battle.log.say("story", "The armies drew up. The Tactics phase is next.")
        _remind(battle, "attacks")
        battle.set_scene()
        return
    if battle.phase == "tactics":
        for army in battle.present:
            army.tactic = choices.get(army.key, _NOTHING).tactic or STANDARD
    else:
        _fight(battle, choices)
    judge(battle)
    if not battle.verdict:
        _next_phase(battle)


def judge(battle: Battle) -> None:
    setup, sides = battle.start.setup, {army.side for army in battle.present}
    if len(sides) == 1:
        (winner,) = sides
        battle.verdict = Verdict(winner, f"{setup.name(winner)} held the field.")
    elif not sides:
        battle.verdict = Verdict(None, "No army was left on the field.")
    elif battle.stalled >= battle.options.stalemate_phases:
        phases = counted(battle.stalled, "phase")
        battle.verdict = Verdict(None, f"A stalemate: no real harm lasted for {phases}.")
    if battle.verdict:
        _remind(battle, "aftermath")


def halt(battle: Battle) -> None:
    """A last stand ends with the battle."""
    for army in battle.present:
        if army.doom:
            casualties.leave(battle, army, army.doom)
    _remind(battle, "aftermath")


def phase_name(battle: Battle) -> str:
    done = {"ranged": battle.ranged_done, "melee": battle.melee_done}.get(battle.phase)
    return "Tactics phase" if done is None else f"{battle.phase.title()} phase {done + 1}"


def reminders(battle: Battle, army: Army, moment: str) -> Iterator[str]:
    walls = moment == "attacks" and any(foe.walls for foe in battle.foes(army))
    for name, reminder in REMINDERS.items():
        due = reminder.moment == moment or (reminder.moment == "walls" and walls)
        if due and name in army.traits:
            yield f"as to {name}, {reminder.text}"


def _fight(battle: Battle, choices: Choices) -> None:
    fighting = battle.present
    for army in fighting:
        target = choices[army.key].target if army.key in choices else None
        army.target = battle.usual_target(army).key if target is None else target
    casualties.linger(battle)
    casualties.defeats(battle)
    resumed, leaving = _manoeuvre(battle, choices) if battle.options.tactics else ({}, [])
    attacked = attacks.exchange(battle, leaving)
    healed = casualties.recover(battle, fighting)
    for army in leaving:
        if army.hp:
            casualties.leave(battle, army, "withdrawn")
    battle.ranged_done += battle.phase == "ranged"
    battle.melee_done += battle.phase == "melee"
    casualties.defeats(battle)
    morale.fear_and_routs(battle)
    for army in battle.present:
        if army.doom and battle.melee_done >= army.doomed_after:
            casualties.leave(battle, army, army.doom)
    if routed := [army for army in fighting if army.fate == "routed"]:
        attacks.parting_shots(battle, routed)
    battle.stalled += healed or battle.standoff or not attacked
    for army in fighting:
        _tidy(battle, army, resumed.get(army.key, army.tactic))


def _manoeuvre(battle: Battle, choices: Choices) -> tuple[dict[int, str], list[Army]]:
    """Returns the tactics that withdrawing armies had, and those that leave after the attacks."""
    chosen = [(army, choices.get(army.key, _NOTHING)) for army in battle.present]
    for army, choice in chosen:
        if choice.order:
            orders.carry_out(battle, army, choice.order)
    for army, choice in chosen:
        if choice.tactic and choice.tactic not in (army.tactic, WITHDRAW):
            morale.change_tactic(battle, army, choice.tactic)
    for army, choice in chosen:
        if choice.strategy:
            morale.change_strategy(battle, army, choice.strategy)
    wishing = [army for army, choice in chosen if choice.tactic == WITHDRAW]
    for army, choice in chosen:
        if army.tactic == "taunt" and choice.tactic != WITHDRAW:
            morale.taunt(battle, army)
    return {army.key: army.tactic for army in wishing}, morale.withdraw(battle, wishing)


def _tidy(battle: Battle, army: Army, tactic: str) -> None:
    """End what lasts for a phase."""
    scratches = len(army.struck_by) * battle.standoff
    army.passing, used = (), army.tactic
    closing = battle.phase == "ranged" and "ranged" not in army.traits  # its charge is yet to land
    army.tactic, army.sway, army.idle = tactic, army.sway * closing, None
    army.hurt = army.breaking = False
    army.healing = army.struck_by = army.frightened_by = ()
    if used == "false retreat":
        army.passing = (("after a false retreat", army.target),)
    if used == "false retreat" or (used == "dirty fighters" and battle.phase == "melee"):
        army.spent, army.tactic = (*army.spent, used), STANDARD
    if army.hp + scratches < army.lowest_hp:
        battle.stalled = 0
    if army.hp < army.lowest_hp:
        army.lowest_hp = army.hp


def _next_phase(battle: Battle) -> None:
    battle.round, before = battle.round + 1, battle.phase
    if before != "melee":
        shooting = any("ranged" in army.traits for army in battle.present)
        at_range = shooting and battle.ranged_done < battle.options.ranged_phases
        battle.phase = "ranged" if at_range else "melee"
    if battle.melee_done < 2:
        battle.set_scene()
    if battle.told:
        battle.log.say("story", f"{phase_name(battle)} is next.")
    if before != battle.phase == "melee":
        _remind(battle, "melee")


def _remind(battle: Battle, moment: str) -> None:
    for army in battle.armies.values() if battle.told else ():
        for text in reminders(battle, army, moment) if army.hp else ():
            battle.remind(army, text)
