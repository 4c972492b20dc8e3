"""Sampled odds: the autopilot plays both sides, from fixed seeds, for a fixed amount of work."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from warcouncil_protocol.odds import Advantage, Odds, Simulation
from warcouncil_protocol.seats import SIDES, Side
from warcouncil_protocol.view import Number
from warcouncil_server.rules.dice import SampleDice
from warcouncil_server.rules.log import SilentLog
from warcouncil_server.rules.playout import margin, tally
from warcouncil_server.rules.ruleset import AnyRuleset
from warcouncil_server.rules.skirmish.autopilot import Sighting, plan
from warcouncil_server.rules.skirmish.combat import fight_round
from warcouncil_server.rules.skirmish.orders import Command, menus
from warcouncil_server.rules.skirmish.panels import reach, strength
from warcouncil_server.rules.skirmish.state import Army, Field, Troops
from warcouncil_server.rules.skirmish.success import to_hit
from warcouncil_server.rules.wording import counted, number

# Work is counted in rounds played by one army, so the sample never depends on the clock.
_WORK = 3000
_WORK_PER_ARMY = 400
_MAX_BATTLES = 1000


def forecast(rules: AnyRuleset, field: Field) -> Odds:
    def sample(start: Field) -> Simulation:
        return tally(rules, _endings(replace(start, round=max(start.round, 1))))

    even = sample(field)
    favoured = {side: sample(_with_advantage(field, side)) for side in SIDES}
    return Odds(
        exact=False,
        margin=margin(even.battles),
        note=f"From {counted(even.battles, 'battle')} with the autopilot on both sides.",
        strength={side: strength(field.of(side)) for side in SIDES},
        victory=even.victory,
        advantage={
            side: Advantage(label="+1 attack for every army", victory=each.victory)
            for side, each in favoured.items()
        },
        mean_losses=even.mean_losses,
        armies={army.label: _key_figures(field, army) for army in field.armies if army.on_field},
    )


def _endings(field: Field) -> Iterator[Field]:
    """Battle `n` always has seed `n`, so two samples differ by their armies and not by luck."""
    work = _WORK + _WORK_PER_ARMY * len(field.armies)
    for seed in range(_MAX_BATTLES):
        ending = rehearse(field, Random(seed))
        yield ending
        work -= (ending.round - field.round + 1) * len(field.armies)
        if work <= 0:
            return


def rehearse(field: Field, random: Random) -> Field:
    """The very battle that `play_out` would play, without wording questions and panels for it."""
    dice = SampleDice(random)
    log = SilentLog(dice, field.round)
    while field.verdict is None:
        fighting = [army for army in field.armies if army.fighting]
        plain = {army.id: _sighting(army) for army in fighting}
        commands: dict[str, Command] = {}
        for side in SIDES:
            guessed = {
                army.id: Sighting.of_hidden(army.hp, army.standing)
                for army in fighting
                if not army.known_to(side)
            }
            commands |= plan(menus(field, side), plain | guessed, random)
        field = fight_round(field, commands, dice, log)
    return field


def _sighting(army: Army) -> Sighting:
    statistics, actions = army.statistics, army.actions
    return Sighting(
        hp=army.hp,
        standing=army.standing,
        actions=actions,
        attacks=army.profile.attacks(actions),
        attack=number(statistics.attack.value),
        damage=number(statistics.damage.value),
        ac=number(statistics.melee_ac.value),
        abilities={ability: reach(army, ability) for ability in army.profile.abilities},
    )


def _with_advantage(field: Field, side: Side) -> Field:
    def keener(army: Army) -> Army:
        block = army.block.model_copy(update={"attack": army.block.attack + 1})
        return army.but(troops=Troops(block, army.troops.effects))

    return replace(field, armies=tuple(keener(a) if a.side == side else a for a in field.armies))


def _key_figures(field: Field, army: Army) -> dict[str, Number]:
    statistics, target = army.statistics, field.first_enemy(army)
    return {
        "actions": army.actions,
        "success": number(to_hit(statistics, target.statistics).value) if target else 0,
        "ac": number(statistics.melee_ac.value),
        "speed": number(army.profile.speed.value) if army.hp else 0,
        "leadership": number(statistics.leadership.value),
    }
