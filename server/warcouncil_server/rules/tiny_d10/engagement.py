"""The engagement roll, and what follows from its outcome."""

from dataclasses import replace

from warcouncil_protocol.seats import SIDES, Side, enemy
from warcouncil_server.rules.dice import Dice
from warcouncil_server.rules.log import Log
from warcouncil_server.rules.ruleset import Verdict
from warcouncil_server.rules.tiny_d10.complications import check_for_complication
from warcouncil_server.rules.tiny_d10.death_contest import hold_contest
from warcouncil_server.rules.tiny_d10.outcomes import Outcome
from warcouncil_server.rules.tiny_d10.state import Aftermath, Engagement, Fate, Forces
from warcouncil_server.rules.tiny_d10.toughness import ROUT_PENALTY, toughness_of
from warcouncil_server.rules.wording import counted, listed

_VICTORIES = {
    Outcome.MARGINAL_VICTORY: "A marginal victory for {victor}, {score}, drives back {loser}.",
    Outcome.CLEAR_VICTORY: "A clear victory for {victor}, {score}, breaks and scatters {loser}.",
    Outcome.ROUT: "A rout by {victor}, {score}, sweeps {loser} from the field.",
}


def fight(forces: Forces, dice: Dice, log: Log) -> Engagement:
    """Roll everything that waits for nobody's pick."""
    state = _engage(forces, dice, log)
    casualties = {side: _roll_casualties(state, side, dice, log) for side in SIDES}
    aftermath = {
        side: hold_contest(forces, side, state.aftermath[side], casualties[side], dice, log)
        for side in SIDES
    }
    state = check_for_complication(replace(state, aftermath=aftermath), dice, log)
    for side in SIDES:
        state = _lasting_effects(state, side, dice, log)
    return state


def verdict(state: Engagement) -> Verdict:
    """The battle in brief, with each side's casualties and the names of the dead."""
    victor, name = state.victor, state.setup.name
    sentences = [
        f"A {state.aftermath[victor].outcome.label} won by {name(victor)}"
        if victor
        else "A stalemate"
    ]
    for side, aftermath in state.aftermath.items():
        toll = f"{_casualties(aftermath.casualties)} for {name(side)}"
        dead = [soldier.name for soldier in aftermath.soldiers if soldier.fate is Fate.KILLED]
        sentences.append(f"{toll}, with {listed(dead)} killed" if dead else toll)
    return Verdict(victor, ". ".join(sentences) + ".")


def _casualties(count: int) -> str:
    return counted(count, "casualty", "casualties")


def _headline(state: Engagement) -> str:
    side = state.victor or "a"
    ours, theirs = state.aftermath[side], state.aftermath[enemy(side)]
    score = f"{ours.total} to {theirs.total}"
    if state.victor is None:
        return f"A stalemate, {score}: both sides draw off, shaken."
    victor, loser = state.setup.name(side), state.setup.name(enemy(side))
    return _VICTORIES[ours.outcome].format(victor=victor, loser=loser, score=score)


def _engage(forces: Forces, dice: Dice, log: Log) -> Engagement:
    toughness = {}
    for side in SIDES:
        measured = toughness_of(forces, side)
        toughness[side] = measured.value
        text = f"{forces.name(side)}: {forces.forces[side].size} strong, at FT {measured.value}."
        log.say("story", text, side, measured.reasons)
    rolls = {side: dice.roll(10, f"engagement roll of {forces.name(side)}") for side in SIDES}
    lead = rolls["a"] + toughness["a"] - rolls["b"] - toughness["b"]
    aftermath = {
        side: Aftermath(toughness[side], rolls[side], Outcome.of(lead if side == "a" else -lead))
        for side in SIDES
    }
    state = Engagement(setup=forces, round=1, aftermath=aftermath)
    sums = [f"{forces.name(side)}: {rolls[side]} rolled, {toughness[side]:+} FT" for side in SIDES]
    log.say("roll", _headline(state), state.victor, [*sums, f"a difference of {abs(lead)}"])
    return state


def _roll_casualties(state: Engagement, side: Side, dice: Dice, log: Log) -> int:
    force, outcome = state.setup.forces[side], state.aftermath[side].outcome
    count, sides = outcome.casualty_dice
    rolled = sum(dice.roll(sides, f"casualties of {force.name}") for _ in range(count))
    casualties = min(rolled, force.size)
    reasons = [f"{rolled} on {count}d{sides} ({outcome.label})"]
    if rolled > casualties:
        reasons.append(f"capped at the force's size of {force.size}")
    log.say("loss", f"The fight costs {force.name} {_casualties(casualties)}.", side, reasons)
    return casualties


def _lasting_effects(state: Engagement, side: Side, dice: Dice, log: Log) -> Engagement:
    force, aftermath = state.setup.forces[side], state.aftermath[side]
    if aftermath.outcome is Outcome.ROUTED:
        days = dice.roll(10, f"days that the rout weighs on {force.name}")
        penalty = f"{ROUT_PENALTY} FT for {counted(days, 'day')}"
        log.say("loss", f"Should {force.name} re-form, it will be at {penalty}.", side)
        aftermath = replace(aftermath, rout_days=days)
    if force.mission == "sortie" and not aftermath.outcome.won_clearly:
        reason = "a sortie that falls short of a clear victory is talked about"
        log.say("story", f"Rumours spread of the sortie by {force.name}.", side, [reason])
        aftermath = replace(aftermath, rumours=True)
    return state.with_aftermath(side, aftermath)
