"""Affected percentages: how much of an army has each condition, once applications overlap."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from .arithmetic import Exact, overlap, ratio
from .models.fields import ConditionName, ScoreName, SustainedEffect

_FEAR_LADDER: tuple[ConditionName, ...] = ("shaken", "frightened", "panicked")
_LADDERS: tuple[Sequence[ConditionName], ...] = (_FEAR_LADDER, ("fatigued", "exhausted"))
_LADDER_OF = {name: ladder for ladder in _LADDERS for name in ladder}
FEAR = (*_FEAR_LADDER, "cowering")
MAX_APPLICATIONS = 12
_FINEST_SHARE = 10**12

EffectKind = ConditionName | SustainedEffect
Shares = dict[ConditionName, Exact]


@dataclass(frozen=True)
class Effect:
    """One application of a condition or a sustained effect. Its share stays as the army shrinks."""

    kind: EffectKind
    share: Fraction
    last_round: int | None = None
    amount: int = 1
    ability: ScoreName | None = None

    def __hash__(self) -> int:
        return hash((self.kind, self.share.as_integer_ratio(), self.last_round))

    @property
    def name(self) -> str:
        return self.kind if isinstance(self.kind, str) else self.kind.name


def last_round(first_round: int, rounds: int | None) -> int | None:
    return rounds and first_round + rounds - 1


def by_kind(effects: Iterable[Effect]) -> dict[EffectKind, list[Effect]]:
    kinds: dict[EffectKind, list[Effect]] = {}
    for effect in effects:
        kinds.setdefault(effect.kind, []).append(effect)
    return kinds


def share_with(effects: Sequence[Effect]) -> Exact:
    """Those who have any of them."""
    return effects[0].share if len(effects) == 1 else overlap([each.share for each in effects])


def affected(kinds: Mapping[EffectKind, list[Effect]]) -> Shares:
    """The share with each condition that anyone has."""
    shares = {name: share_with(each) for name, each in kinds.items() if isinstance(name, str)}
    for ladder in _LADDERS:
        if len(climbs := [effect for name in ladder for effect in kinds.get(name, ())]) > 1:
            shares |= _escalated(climbs, ladder)
    return {name: share for name, share in shares.items() if share}


def _escalated(effects: Iterable[Effect], ladder: Sequence[ConditionName]) -> Shares:
    """Rungs add up where applications overlap, so each soldier is on one rung alone."""
    top = len(ladder)
    on_rung = [1, *[0] * top]
    for effect in effects:
        rise = ladder.index(effect.kind) + 1
        part, whole = effect.share.as_integer_ratio()
        before, on_rung = on_rung, [soldiers * (whole - part) for soldiers in on_rung]
        for rung, soldiers in enumerate(before):
            on_rung[min(rung + rise, top)] += soldiers * part
    return {name: ratio(on_rung[rung], sum(on_rung)) for rung, name in enumerate(ladder, 1)}


def with_any(names: Sequence[ConditionName], shares: Shares) -> Exact:
    """Nobody is on two rungs of a ladder, so those shares add where others overlap."""
    if not names:
        return 0
    groups: dict[object, Exact] = {}
    for name in names:
        group = _LADDER_OF.get(name, name)
        groups[group] = groups[group] + shares[name] if group in groups else shares[name]
    return overlap(groups.values())


def mind_controlled(effects: Iterable[Effect]) -> Exact:
    return overlap([effect.share for effect in effects if effect.kind in ("charmed", "dominated")])


def added(effects: tuple[Effect, ...], new: Effect) -> tuple[Effect, ...]:
    """Past `MAX_APPLICATIONS` of a kind, the latest two become one, so the list has a limit."""
    alike = [
        index
        for index, old in enumerate(effects)
        if old.kind == new.kind and (old.amount, old.ability) == (new.amount, new.ability)
    ]
    if len(alike) < MAX_APPLICATIONS:
        return (*effects, new)
    index = alike[-1]
    old = effects[index]
    share = Fraction(overlap([old.share, new.share])).limit_denominator(_FINEST_SHARE)
    later = old.last_round and new.last_round and max(old.last_round, new.last_round)
    joined = replace(new, share=share, last_round=later)
    return (*effects[:index], *effects[index + 1 :], joined)
