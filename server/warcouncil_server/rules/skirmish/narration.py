"""The log of a round. A line's text gives outcomes and totals; its reasons give the arithmetic.

Armies' names can be singular or plural, so no verb depends on one.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Concatenate, ParamSpec

from warcouncil_server.rules.log import Log, SilentLog
from warcouncil_server.rules.skirmish.arithmetic import Term, portion
from warcouncil_server.rules.skirmish.secrecy import owners, veil
from warcouncil_server.rules.skirmish.shares import Effect
from warcouncil_server.rules.skirmish.state import Army
from warcouncil_server.rules.skirmish.strikes import Strike
from warcouncil_server.rules.wording import counted, listed, number

_P = ParamSpec("_P")
_Teller = Callable[Concatenate[Log, _P], None]


def _unless_silent(tell: _Teller[_P]) -> _Teller[_P]:
    """Wording a round costs more than playing it, and nobody reads a forecast's log."""

    @wraps(tell)
    def maybe(log: Log, /, *args: _P.args, **kwargs: _P.kwargs) -> None:
        if not isinstance(log, SilentLog):
            tell(log, *args, **kwargs)

    return maybe


def condition_words(effect: Effect) -> str:
    """`shaken`, `bleed 2`, `Str damage 4`."""
    if effect.ability:
        return f"{effect.ability.title()} damage {effect.amount}"
    measured = effect.name in ("bleed", "energy drained")
    return f"{effect.name} {effect.amount}" if measured else effect.name


def event(log: Log, army: Army, text: str) -> None:
    log.say("story", f"{army.label}: {text}.", army.side)


@_unless_silent
def strike(log: Log, army: Army, ability: str | None, target: Army, blow: Strike) -> None:
    results = []
    if blow.damage:
        hits = (
            ""
            if ability or owners(army, target)
            else f" from {counted(int(blow.hits.value), 'hit')}"
        )
        results.append(f"{blow.damage} damage{hits}")
    if blow.killed:
        results.append(f"{blow.killed} killed outright")
    if blow.effect:
        soldiers = counted(portion(target.size, blow.effect.share), "soldier")
        results.append(f"the {blow.effect.name} condition on {soldiers}")
    deed = army.profile.abilities[ability].name if ability else "Attack"
    text = f"{deed} by {army.label} on {target.label}: {listed(results) or 'no effect'}."
    log.say("roll", text, army.master, veil(blow.hits.reasons(), army, target), folded=True)


@_unless_silent
def morale(log: Log, army: Army, outcome: str, roll: int, dc: int, sure: str | None) -> None:
    bonus = army.statistics.morale
    reasons = [f"{roll} rolled + morale {bonus} = {number(roll + bonus.value)} against DC {dc}"]
    reasons += [sure] if sure else []
    log.say("roll", f"Morale of {army.label}, {outcome}.", army.side, veil(reasons, army))


@_unless_silent
def defeated(log: Log, army: Army, before: Army) -> None:
    reason = "its tenth of dead is counted already" if before.was_defeated else "a tenth are dead"
    text = f"{army.label}: defeated, with {army.dead} dead and {army.size} down."
    log.say("loss", text, army.side, ["no HP are left", reason])


@_unless_silent
def destroyed(log: Log, army: Army) -> None:
    text = (
        f"{army.label}: destroyed. When the count is made, {army.dead} are dead, "
        f"{army.fled} have fled and {army.size} remain."
    )
    log.say("loss", text, army.side, [f"1d6 and 1d4 tenths of the {army.block.size} mustered"])


@_unless_silent
def toll(
    log: Log, before: Army, army: Army, wear: Sequence[Term] = (), ended: Sequence[Effect] = ()
) -> None:
    """How the army stands now, if that has changed."""
    if not army.fighting:
        return
    notes = [*map(str, wear)]
    notes += [f"{words} wears off" for words in dict.fromkeys(map(condition_words, ended))]
    if army.hp != before.hp or (notes and not army.block.hidden):
        change = f" ({army.hp - before.hp:+})" if army.hp != before.hp else ""
        text = (
            f"{army.label}: {army.hp} of {army.starting_hp} HP{change}, {army.standing} standing."
        )
        log.say("loss" if army.hp < before.hp else "story", text, army.side, veil(notes, army))
    if army.master != before.master:
        whose = "its own side" if army.master == army.side else "the enemy"
        event(log, army, f"the army now takes its orders from {whose}")
