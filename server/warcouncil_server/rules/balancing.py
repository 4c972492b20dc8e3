"""Scaling one side until it has the chance of victory that the GM wants."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from sys import maxsize
from time import monotonic

from warcouncil_protocol.balance import DIFFICULTIES, Balanced, Difficulty
from warcouncil_protocol.errors import Refusal, invalid
from warcouncil_protocol.scenario import Force
from warcouncil_protocol.seats import Side, enemy
from warcouncil_rules.internal.playout import Estimate, estimates_from, sample
from warcouncil_rules.internal.ruleset import AnyRuleset, Ruleset
from warcouncil_rules.internal.state import State
from warcouncil_rules.wording import counted
from warcouncil_server.rules.size_search import TOLERANCE, SizeSearch, Trial

SECONDS = 3
_SECONDS_TO_CHECK = 0.5
_ROUGH = 0.07
_CLEAR = 1.3  # margins: about 99 times in 100
_NO_DRAWS = 0.98  # or too few to show in whole points


@dataclass(frozen=True)
class Goal:
    side: Side
    chance: float
    of_decided: bool
    """Battles that nobody wins are left out of the chance."""

    @classmethod
    def of(cls, side: Side, chance: float | None, difficulty: Difficulty | None) -> "Goal":
        if chance is not None and difficulty is None:
            return cls(side, chance, of_decided=False)
        if chance is not None or difficulty is None:
            raise invalid("chance", "give either this or a difficulty")
        return cls(side, 1 - DIFFICULTIES[difficulty], of_decided=True)

    def excess(self, estimate: Estimate) -> float:
        """How much too strong the side is."""
        wins, losses = estimate.victory[self.side], estimate.victory[enemy(self.side)]
        if not self.of_decided:
            return wins - self.chance
        return (wins / (wins + losses) if wins + losses else 0) - self.chance


def balance(rules: AnyRuleset, opening: State, goal: Goal) -> Balanced:
    deadline = monotonic() + SECONDS
    scaling = _Scaling(rules, opening, goal)
    search = SizeSearch(sum(scaling.counts), scaling.trial)
    while (in_time := monotonic() < deadline) and search.advance():
        pass
    force, best = scaling.nearest()
    reached = abs(best.excess) <= TOLERANCE
    note = _note(scaling, force, best)
    if not reached and in_time:
        note += f" That is the nearest to {goal.chance:.0%} that its numbers can bring it."
    elif not reached:
        note += f" There was no time to get nearer to {goal.chance:.0%}."
    played = _under_autopilot(rules, scaling.opening(force), deadline + _SECONDS_TO_CHECK)
    if played and _contradicts(played, best, goal.side):
        note += (
            " But the odds leave out the sides' picks, which matter here: with the autopilot "
            f"playing both, it wins {played.victory[goal.side]:.0%}{_give_or_take(played.margin)}."
        )
    return Balanced(
        force=force.model_dump(mode="json", exclude_defaults=True),
        victory=best.victory,
        margin=best.margin,
        reached=reached,
        note=note,
    )


def apportion(counts: Sequence[int], total: int) -> list[int]:
    """In proportion, by largest remainders. None is left with less than 1."""
    shares = [each * total / sum(counts) for each in counts]
    whole = [int(each) for each in shares]
    by_remainder = sorted(range(len(counts)), key=lambda index: whole[index] - shares[index])
    for index in by_remainder[: total - sum(whole)]:
        whole[index] += 1
    return [max(each, 1) for each in whole]


class _Scaling:
    """The sizes of one side's force that have been tried."""

    def __init__(self, rules: AnyRuleset, opening: State, goal: Goal) -> None:
        self.rules, self.setup, self.goal = rules, opening.setup, goal
        self.force = opening.setup.forces[goal.side]
        self.counts = rules.recruiting.counts(self.force)
        self._tried: dict[str, tuple[Force, Trial]] = {}
        """By the force, since several totals may give the same one."""

    def trial(self, total: int) -> Trial | None:
        try:
            scaled = self.rules.recruiting.with_counts(self.force, apportion(self.counts, total))
            force = self.rules.force_model.parse(scaled.model_dump(mode="json", warnings=False))
            if (key := force.model_dump_json()) not in self._tried:
                estimates = self.rules.estimates(self.opening(force))
                self._tried[key] = force, Trial(estimates, self.goal.excess)
        except Refusal:
            if not self._tried:
                raise
            return None
        return self._tried[key][1]

    def opening(self, force: Force) -> State:
        forces = {**self.setup.forces, self.goal.side: force}
        opening: State = self.rules.opening(replace(self.setup, forces=forces))
        return opening

    def nearest(self) -> tuple[Force, Trial]:
        """Of two that are as near, the one that changes the force less."""

        def distance(force: Force, trial: Trial) -> tuple[float, float]:
            growth = sum(self.rules.recruiting.counts(force)) / sum(self.counts)
            return round(trial.error, 3), max(growth, 1 / growth)

        return min(self._tried.values(), key=lambda tried: distance(*tried))


def _under_autopilot(rules: AnyRuleset, opening: State, deadline: float) -> Estimate | None:
    """How whole battles go, unless that is what the odds say already."""
    if type(rules).assumed_by_odds is Ruleset.assumed_by_odds:
        return None
    played = estimates_from(each.verdict for each in sample(rules, opening, Random(0), maxsize))
    return next(each for each in played if each.margin <= _ROUGH or monotonic() >= deadline)


def _contradicts(played: Estimate, trial: Trial, side: Side) -> bool:
    return abs(played.victory[side] - trial.victory[side]) > _CLEAR * (played.margin + trial.margin)


def _give_or_take(margin: float) -> str:
    return f", give or take {counted(max(round(margin * 100), 1), 'point')}" if margin else ""


def _note(scaling: _Scaling, force: Force, trial: Trial) -> str:
    recruiting, setup, side = scaling.rules.recruiting, scaling.setup, scaling.goal.side
    before, after = (recruiting.cost(each, setup.options) for each in (scaling.force, force))
    change = (
        f"stays at {after:,}" if force == scaling.force else f"goes from {before:,} to {after:,}"
    )
    victory = trial.victory
    note = (
        f"{setup.name(side)} {change} {recruiting.measure}. It wins {victory[side]:.0%}, "
        f"and {setup.name(enemy(side))} {victory[enemy(side)]:.0%}{_give_or_take(trial.margin)}."
    )
    decided = victory["a"] + victory["b"]
    if scaling.goal.of_decided and 0 < decided < _NO_DRAWS:
        note += f" That makes {victory[side] / decided:.0%} of the battles that have a winner."
    return note
