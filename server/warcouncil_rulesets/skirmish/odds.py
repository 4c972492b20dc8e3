"""Sampled odds: the autopilot plays both sides, from a fixed seed, within a fixed budget."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import ceil
from random import Random
from statistics import fmean
from typing import Any, Self

from warcouncil_rules import SIDES, Dice, Number, Ruleset, Side
from warcouncil_rules.odds import Advantage, Estimate, Odds, SilentLog
from warcouncil_rules.wording import counted, number

from .autopilot import Sighting, plan
from .combat import fight_round
from .orders import Answers, menus
from .panels import reach, strength
from .profile import Baseline
from .sampling import BLOCK, BlockSample
from .state import Battlefield, FieldedArmy
from .strikes import to_hit

# The sample depends on the work done, never on the clock. See `_effort` for the unit.
_WORK = 66_000
_WORK_PER_ARMY = 1600
_MARGIN = 0.02
_ADVANTAGE_MARGIN, _ADVANTAGE_BUDGET = 0.06, 1 / 8
_WIDEST_WITH_ADVANTAGE = 0.05
"""Past this margin, a side's advantage would rest on too few battles to mean anything."""


class _Sampler:
    def __init__(self, state: Battlefield, seed: int = 0) -> None:
        self.state, self.sample = state, BlockSample(seed)
        self.budget = _WORK + _WORK_PER_ARMY * len(state.armies)
        self.work = 0
        self.endings: list[Battlefield] = []

    def play(self) -> Battlefield:
        """One more battle. It is stopped, with no verdict, if it takes half the budget."""
        state, limit = self.state, self.work + self.budget // 2
        for after in rehearse(state, self.sample.random, self.sample.dice):
            self.work += _effort(state, after)
            state = after
            if self.work >= limit:
                break
        self.sample.record(state.verdict.winner if state.verdict else None)
        return state

    def until(self, margin: float, share_of_budget: float = 1) -> Self:
        """Plays as many as reach the margin, or as there is work for, and keeps their endings."""
        self.endings = [self.play()]
        while self.work * (1 + 1 / len(self.endings)) <= self.budget * share_of_budget:
            if len(self.endings) % BLOCK == 0 and self.sample.margin <= margin:
                break
            self.endings.append(self.play())
        return self


def forecast(rules: Ruleset[Any, Any, Battlefield], state: Battlefield) -> Odds:
    even = _Sampler(state).until(_MARGIN)
    note = f"From {counted(len(even.endings), 'battle')} with the autopilot on both sides."
    favoured: dict[Side, _Sampler] = {}
    if even.sample.margin <= _WIDEST_WITH_ADVANTAGE:
        for side in SIDES:
            sampler = _Sampler(_with_advantage(state, side))
            favoured[side] = sampler.until(_ADVANTAGE_MARGIN, _ADVANTAGE_BUDGET)
        rough = ceil(100 * max(each.sample.margin for each in favoured.values()))
        note += f" With +1 attack, the chances are within {counted(rough, 'point')}."
    if any(x.verdict is None for each in (even, *favoured.values()) for x in each.endings):
        note += " Battles too long to play to the end count as won by nobody."
    return Odds(
        exact=False,
        margin=even.sample.margin,
        note=note,
        strength={side: strength(state.of(side)) for side in SIDES},
        victory=even.sample.victory,
        advantage={
            side: Advantage(label="+1 attack for every army", victory=each.sample.victory)
            for side, each in favoured.items()
        },
        mean_losses={side: fmean(rules.losses(x, side) for x in even.endings) for side in SIDES},
        armies={army.label: _key_figures(state, army) for army in state.armies if army.on_field},
    )


def estimates(state: Battlefield, seed: int = 0) -> Iterator[Estimate]:
    sampler = _Sampler(state, seed)
    while True:
        sampler.play()
        yield Estimate(sampler.sample.victory, sampler.sample.margin)


def _effort(before: Battlefield, after: Battlefield) -> int:
    """What a round cost: 1 for each army, and more for one whose conditions must be redone."""
    effort = len(after.armies)
    for old, new in zip(before.armies, after.armies, strict=True):
        if new.troops is not old.troops:
            effort += 4 + len(new.troops.effects) // 2
    return effort


def rehearse(state: Battlefield, random: Random, dice: Dice) -> Iterator[Battlefield]:
    """Each round of the very battle that `play_out` plays, in a small part of the time.

    It hands the autopilot its figures directly, where `play_out` words every question and panel.
    """
    log = SilentLog(dice, state.round)
    tables = state.setup.options.tables
    hidden = {side: [x.id for x in state.armies if not x.known_to(side)] for side in SIDES}
    while state.verdict is None:
        plain = {army.id: _sighting(army) for army in state.armies if army.fighting}
        answers: dict[str, Answers] = {}
        for side in SIDES:
            seen = plain
            for name in hidden[side]:
                if name in plain:
                    seen = seen | {name: Sighting.of_hidden(plain[name].hp, plain[name].standing)}
            answers |= plan(menus(state, side), seen, tables, random)
        state = fight_round(state, answers, dice, log)
        yield state


def _sighting(army: FieldedArmy) -> Sighting:
    statistics, standing = army.statistics, army.standing
    profile = statistics.profile
    actions = profile.actions(standing)
    attack, damage, ac = statistics.as_shown
    abilities = _reaches(profile.baseline, actions) if profile.abilities else {}
    attacks = profile.attacks(actions)
    return Sighting(army.hp, standing, actions, attacks, attack, damage, ac, abilities)


@lru_cache(maxsize=4096)
def _reaches(baseline: Baseline, actions: int) -> dict[str, tuple[str, int]]:
    return {name: reach(ability, actions) for name, ability in baseline.abilities.items()}


def _with_advantage(state: Battlefield, side: Side) -> Battlefield:
    def keener(army: FieldedArmy) -> FieldedArmy:
        return army.with_troops(
            block=army.block.model_copy(update={"attack": army.block.attack + 1})
        )

    return replace(state, armies=tuple(keener(a) if a.side == side else a for a in state.armies))


def _key_figures(state: Battlefield, army: FieldedArmy) -> dict[str, Number]:
    statistics, target = army.statistics, state.first_enemy(army)
    return {
        "actions": army.actions,
        "success": number(to_hit(statistics, target.statistics).value) if target else 0,
        "ac": number(statistics.melee_ac.value),
        "speed": number(army.profile.speed.value) if army.hp else 0,
        "leadership": number(statistics.leadership.value),
    }
