"""Morale checks, flight and rout."""

from warcouncil_protocol.rulesets.shadowdark import ShadowdarkForce, ShadowdarkUnit
from warcouncil_protocol.seats import Side
from warcouncil_server.rules.dice import Dice
from warcouncil_server.rules.log import Log
from warcouncil_server.rules.shadowdark.checks import losses
from warcouncil_server.rules.shadowdark.state import Flight, War
from warcouncil_server.rules.wording import counted, listed

BREAKING_LOSSES = 30
ROUTS_UP_TO = 3


def check_morale(war: War, side: Side, dice: Dice, log: Log) -> tuple[Flight, ...]:
    causes = []
    if not war.picks_won(side):
        causes.append("it won no picks")
    if losses(war, side) >= BREAKING_LOSSES:
        causes.append(f"it lost {losses(war, side)}%")
    if not causes:
        return ()
    force = war.setup.forces[side]
    if war.setup.options.siege == side:
        log.say("story", f"{force.name} is behind walls, and does not check morale.", side)
        return ()
    log.say("story", f"{force.name} must check morale: {listed(causes)}.", side)
    return tuple(_check_units(war, side, unit, dice, log) for unit in force.units if unit.remaining)


def morale_modifier(force: ShadowdarkForce, unit: ShadowdarkUnit) -> tuple[int, str]:
    """The modifier, and where it comes from."""
    if unit.morale is not None:
        return unit.morale, "morale"
    if force.commander:
        return force.commander.cha, f"Charisma of {force.commander.name}"
    return 0, "no commander"


def _check_units(war: War, side: Side, unit: ShadowdarkUnit, dice: Dice, log: Log) -> Flight:
    modifier, source = morale_modifier(war.setup.forces[side], unit)
    dc = war.setup.options.morale_dc
    held, fled, weeks_home = 0, 0, []
    reasons = [f"d20 {modifier:+} ({source}) against DC {dc}"]
    for index in range(1, unit.count + 1):
        who = f"{unit.name} {index}" if unit.count > 1 else unit.name
        total = dice.roll(20, f"morale of {who}") + modifier
        if total >= dc:
            held += 1
            fate = "holds"
        elif dice.roll(6, f"whether {who} routs (1 to {ROUTS_UP_TO})") <= ROUTS_UP_TO:
            weeks_home.append(dice.roll(10, f"weeks until {who} is home"))
            fate = f"routs, home in {counted(weeks_home[-1], 'week')}"
        else:
            fled += 1
            fate = "flees until regrouped"
        reasons.append(f"{who} makes {total} and {fate}")
    flight = Flight(unit.name, held, fled, tuple(weeks_home))
    text = f"{unit.name}: {listed(fates(flight))}."
    log.say("roll", text, side, reasons, folded=unit.count > 6)
    return flight


def fates(flight: Flight) -> list[str]:
    tally = {"held": flight.held, "fled": flight.fled, "routed": len(flight.weeks_home)}
    return [f"{count} {fate}" for fate, count in tally.items() if count]
