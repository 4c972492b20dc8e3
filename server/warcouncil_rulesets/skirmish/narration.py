"""The log of a round. A line's text gives outcomes and totals; its reasons give the arithmetic.

Armies' names can be singular or plural, so no verb depends on one.
"""

from collections.abc import Sequence

from warcouncil_rules import MOMENTOUS, NEWS, Log
from warcouncil_rules.odds import SilentLog
from warcouncil_rules.wording import counted, listed, number

from .arithmetic import Term, in_words, percent, portion
from .effects import Effect
from .state import FieldedArmy, owners, veil
from .strikes import Strike

_HEAVY_BLOW = 50
_KILL_AS_DAMAGE = 10
_TURNS_OF_MORALE = {
    "the army routs": "broke and ran",
    "the army stands again": "rallied",
    "the army disbands": "scattered for good",
}


def is_read(log: Log) -> bool:
    """Wording a round costs more than playing it, and nobody reads a forecast's log."""
    return not isinstance(log, SilentLog)


def effect_words(effect: Effect) -> str:
    """`shaken`, `bleed 2`, `Str damage 4`, `Bless`."""
    if effect.ability:
        return f"{effect.ability.title()} damage {effect.amount}"
    measured = effect.kind in ("bleed", "energy drained")
    return f"{effect.name} {effect.amount}" if measured else effect.name


def event(log: Log, army: FieldedArmy, text: str) -> None:
    log.say("story", f"{army.label}: {text}.", army.side)


def news(log: Log, army: FieldedArmy, text: str, gist: str, weight: float = NEWS) -> None:
    log.say("story", f"{army.label}: {text}.", army.side, weight=weight, gist=gist)


def strike(log: Log, army: FieldedArmy, ability: str, target: FieldedArmy, blow: Strike) -> None:
    results = []
    if blow.damage:
        results.append(f"{blow.damage} damage")
        if not (ability or owners(army, target)):
            results[0] += f" from {counted(blow.hits.count, 'hit')}"
    if blow.killed:
        results.append(f"{blow.killed} killed outright")
    if blow.effect:
        soldiers = counted(portion(target.size, blow.effect.share), "soldier")
        results.append(f"{blow.effect.name} on {soldiers}")
    deed = army.profile.abilities[ability].name if ability else "Attack"
    text = f"{deed} by {army.label} on {target.label}: {listed(results) or 'no effect'}."
    means = f" with {deed}" if ability else ""
    if blow.killed:
        gist = f"{army.label} slew {blow.killed} of {target.label}{means}."
    elif blow.damage:
        gist = f"{army.label} hit {target.label}{means} for {blow.damage} damage."
    elif blow.effect:
        gist = f"{army.label} used {deed if ability else blow.effect.name} on {target.label}."
    else:
        gist = f"{army.label} failed to harm {target.label}."
    # Not as a share of the target's hit points, which may be secret.
    harm = blow.damage + _KILL_AS_DAMAGE * blow.killed
    weight = NEWS + 0.9 * harm / (harm + _HEAVY_BLOW) if results else 0
    unit = army.block.name if harm else None
    reasons = veil(_strike_reasons(blow, target), army, target)
    log.say("roll", text, army.master, reasons, folded=True, weight=weight, gist=gist, unit=unit)


def _strike_reasons(blow: Strike, target: FieldedArmy) -> list[str]:
    reasons = blow.hits.working().reasons()
    if blow.each:
        reasons.append(f"{blow.hits.count} × {blow.each} = {blow.damage} damage")
    if blow.each and blow.killed:
        lethal = f"a hit of {target.profile.lethal_hit} (HP and Constitution) kills outright"
        reasons.append("any hit on a defeated army kills" if target.defeated else lethal)
    return reasons


def morale(
    log: Log, army: FieldedArmy, occasion: str, outcome: str, roll: int, dc: int, sure: str | None
) -> None:
    bonus = army.statistics.morale
    reasons = [f"{roll} rolled + morale {bonus} = {number(roll + bonus.value)} against DC {dc}"]
    reasons += [sure] if sure else []
    text, turn = f"Morale of {army.label}, {occasion}: {outcome}.", _TURNS_OF_MORALE.get(outcome)
    weight, gist = (MOMENTOUS, f"{army.label} {turn}.") if turn else (0, None)
    log.say("roll", text, army.side, veil(reasons, army), weight=weight, gist=gist)


def defeated(log: Log, army: FieldedArmy, before: FieldedArmy) -> None:
    if not is_read(log):
        return
    part = in_words(army.tables.losses.defeated_dead)
    reason = f"{part} of the {army.block.size} mustered die of their wounds"
    if before.was_defeated:
        reason = f"the {part.removeprefix('a ')} who die of their wounds are counted already"
    text = f"{army.label}: defeated, with {army.dead} dead and {army.size} dying or unconscious."
    gist = (
        f"{army.label} fell." if army.is_one_person else f"{army.label} fell to the last soldier."
    )
    log.say("loss", text, army.side, ["no HP are left", reason], weight=MOMENTOUS + 0.3, gist=gist)


def destroyed(log: Log, army: FieldedArmy) -> None:
    if army.is_one_person:
        gist = f"{army.label} died on the field."
        log.say("loss", f"{army.label}: killed.", army.side, weight=MOMENTOUS + 0.4, gist=gist)
        return
    text = (
        f"{army.label}: destroyed. When the count is made, {army.dead} are dead, "
        f"{army.fled} have fled and {army.size} remain."
    )
    table = army.tables.losses
    dead, fled = (f"1d{sides} × {table.per_pip}%" for sides in (table.dead_die, table.fled_die))
    reason = f"of the {army.block.size} mustered, {dead} are dead and {fled} have fled"
    gist = f"{army.label} ceased to be an army."
    log.say("loss", text, army.side, [reason], weight=MOMENTOUS + 0.4, gist=gist)


def hit_points(
    log: Log, before: FieldedArmy, army: FieldedArmy, attrition: Sequence[Term] = ()
) -> None:
    """An army with none left has a line of its own."""
    if is_read(log) and army.hp and (change := army.hp - before.hp):
        text = f"{army.label}: {army.hp} of {army.starting_hp} HP ({change:+}), "
        text += f"{army.standing} standing."
        reasons = veil(map(str, attrition), army)
        log.say("loss" if change < 0 else "story", text, army.side, reasons)


def worn_off(log: Log, army: FieldedArmy, ended: Sequence[Effect]) -> None:
    if is_read(log) and army.fighting and not army.block.hidden:
        for effect in ended:
            event(log, army, f"{effect_words(effect)} on {percent(effect.share)} wears off")


def control(log: Log, before: FieldedArmy, army: FieldedArmy) -> None:
    if is_read(log) and army.fighting and army.master != before.master:
        whose = "its own side" if army.master == army.side else "the enemy"
        gist = f"{army.label} {'came back' if army.master == army.side else 'changed sides'}."
        news(log, army, f"the army now takes its orders from {whose}", gist, MOMENTOUS)
