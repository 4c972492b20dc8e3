"""The Death Contest: who is hit, who dies of it, and who ranks up."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from warcouncil_rules import MOMENTOUS, NEWS, Dice, Log, Side
from warcouncil_rules.wording import counted, listed

from .models import Fate, NamedSoldier
from .state import Engagement, SideResult, Soldier
from .tables import Rank


class DeathContest:
    """One side's, after the engagement roll."""

    def __init__(self, state: Engagement, side: Side, dice: Dice, log: Log) -> None:
        self.side, self.dice, self.say = side, dice, partial(log.say, side=side)
        self.force, self.name = state.setup.forces[side], state.setup.name(side)
        self.options, self.table = state.setup.options, state.tables.contest
        self.result, self.sway = state.results[side], state.sway[side]
        self.cost = state.cost(side, self.result.outcome)
        deeds = f", and {self.sway.contest:+} from deeds" if self.sway.contest else ""
        self.modifier_reason = f"{self.cost.modifier:+} ({self.result.outcome.label}{deeds})"

    def hold(self, casualties: int) -> SideResult:
        """Stops short of the named soldiers' fates if the GM has to pick within a tier."""
        named = self._count_named(casualties) if self.force.named else 0
        if named in (0, len(self.force.named)):
            result = self._meet_fates([soldier.name for soldier in self.force.named[:named]])
        elif self.options.casualty_save == "saves":
            result = self._meet_fates(self.fall_by_saves(named))
        else:
            hit = self.roll_tiers(named)
            if self.options.within_tier == "gm" and self.force.open_tiers(hit):
                result = replace(self.result, tiers_hit=tuple(hit))
            else:
                result = self._meet_fates(self.fall_within_tiers(hit, ()))
        unnamed = casualties - named
        killed = self._unnamed_killed(unnamed) if unnamed else 0
        return replace(result, unnamed_killed=killed, unnamed_wounded=unnamed - killed)

    def finish(self, picked: Sequence[str]) -> SideResult:
        return self._meet_fates(self.fall_within_tiers(self.result.tiers_hit, picked))

    def strike(self, name: str) -> SideResult:
        """A fatality roll once the contest is over. A soldier who is captured stays so, or dies."""
        soldier = self._soldier(name)
        fate, reason = self._fatality(name, soldier.rank)
        if fate is Fate.WOUNDED and soldier.fate is not Fate.UNHURT:
            fate = soldier.fate
        self._tell_of_hit(name, fate, f"{name} is {fate}.", [reason])
        return self._with(replace(soldier, fate=fate))

    def spare(self, name: str) -> SideResult:
        reasons: list[str] = []
        soldier = self.check_rank(replace(self._soldier(name), fate=Fate.WOUNDED), reasons)
        self.say(
            "story",
            f"{name} is wounded, not killed.",
            reasons=reasons,
            weight=MOMENTOUS,
            gist=f"{name} lived after all.",
        )
        return self._with(soldier)

    def _soldier(self, name: str) -> Soldier:
        return next(each for each in self.result.soldiers if each.name == name)

    def _with(self, soldier: Soldier) -> SideResult:
        soldiers = (soldier if x.name == soldier.name else x for x in self.result.soldiers)
        return replace(self.result, soldiers=tuple(soldiers))

    def _roll(self, purpose: str, key: str, sides: int | None = None) -> int:
        """A `key` is one word but for a soldier's name, so that renaming changes no other part."""
        return self.dice.roll(sides or self.table.die, purpose, key=f"{self.side}_{key}")

    def _roll_for(self, soldier: str, what: str, hint: str = "") -> int:
        return self._roll(f"{what} of {soldier}{hint}", f"{re.sub('[ -]', '_', what)} {soldier}")

    def _count_named(self, casualties: int) -> int:
        """Step 1: how many of the casualties are named soldiers."""
        die, everyone = self.table.die, len(self.force.named)
        limit = self.table.named_up_to(everyone, self.cost.modifier)
        purpose = f"whether a casualty of {self.name} is named ({limit} or less)"
        reasons = [f"{limit} in {die} for each casualty: {everyone} named, {self.modifier_reason}"]
        named = 0
        for taken in range(casualties):
            if named == everyone:
                reasons.append("with every named soldier down, the rest are unnamed")
                break
            if taken - named == self.force.unnamed:
                reasons.append("with no unnamed soldier standing, the rest are named")
                named += casualties - taken
                break
            named += limit == die or (limit > 0 and self._roll(purpose, "named") <= limit)
        who = f"{counted(named, 'named soldier')} of {self.name} {'is' if named == 1 else 'are'}"
        text = f"{who} hit." if named else f"No named soldier of {self.name} is hit."
        self.say("roll", text, reasons=reasons, folded=True)
        return named

    def fall_by_saves(self, count: int) -> list[str]:
        """Step 2: soldiers fall in order of total, then of rank, then of a roll-off."""
        scores, reasons = {}, []
        for soldier in self.force.named:
            roll, rank = self._roll_for(soldier.name, "casualty save"), soldier.rank
            bonus = self.table.save.of(rank)
            scores[soldier.name] = (roll + bonus, rank)
            added = f"rank {rank}" if bonus == rank else f"{bonus} for rank {rank}"
            reasons.append(f"{soldier.name}: {roll} + {added} = {roll + bonus}")
        fallen = self._lowest(scores, count, reasons)
        verb = "makes the lowest save" if count == 1 else "make the lowest saves"
        self.say("roll", f"{listed(fallen)} {verb}.", reasons=reasons, folded=len(scores) > 6)
        return fallen

    def _lowest(
        self, scores: Mapping[str, tuple[int, ...]], count: int, reasons: list[str]
    ) -> list[str]:
        cut = sorted(scores.values())[count - 1]
        below = [name for name, score in scores.items() if score < cut]
        tied = [name for name, score in scores.items() if score == cut]
        if len(below) + len(tied) == count:
            return below + tied
        rolls = {name: (self._roll_for(name, "roll-off", " (low falls)"),) for name in tied}
        reasons.append("roll-off: " + ", ".join(f"{name} {roll}" for name, [roll] in rolls.items()))
        return below + self._lowest(rolls, count - len(below), reasons)

    def roll_tiers(self, count: int) -> list[Rank]:
        """Step 2 by the other method: the rank of each named casualty, lowest first."""
        standing = Counter(soldier.rank for soldier in self.force.named)
        hit, reasons = [], []
        for _ in range(count):
            ranks = sorted(+standing)
            if (left := len(ranks)) == 1:
                rank = ranks[0]
                reasons.append(f"only {rank.title}s are standing")
            else:
                faces = self.table.tiers.faces(left)
                purpose = f"rank tier of a named casualty of {self.name}"
                roll = self._roll(purpose, "tier", len(faces))
                rank = ranks[faces[roll - 1]]
                reasons.append(f"{roll} rolled, with {left} ranks standing, is a {rank.title}")
            standing[rank] -= 1
            hit.append(rank)
        hit.sort()
        tally = listed([counted(times, rank.title) for rank, times in Counter(hit).items()])
        self.say("roll", f"By rank, that is {tally}.", reasons=reasons, folded=count > 6)
        return hit

    def fall_within_tiers(self, hit: Sequence[Rank], picked: Sequence[str]) -> list[str]:
        """Those whom the GM `picked` fall, and lots are drawn for the rest."""
        fallen = []
        for rank, count in Counter(hit).items():
            names = self.force.of_rank(rank)
            chosen = [name for name in names if name in picked or count == len(names)]
            standing = [name for name in names if name not in chosen]
            purpose = f"which {rank.title} of {self.name} falls (count down those standing)"
            drawn = [
                standing.pop(self._roll(purpose, f"lot_{rank}", len(standing)) - 1)
                for _ in range(count - len(chosen))
            ]
            if drawn:
                self.say("roll", f"Among the {rank.title}s, the lot falls on {listed(drawn)}.")
            fallen += chosen + drawn
        return fallen

    def _meet_fates(self, fallen: Sequence[str]) -> SideResult:
        """Steps 3 and 4, for each named soldier. The casualties are told first."""
        fallen = [*fallen, *self.sway.hit]
        order = sorted(self.force.named, key=lambda each: each.name not in fallen)
        met = {each.name: self._meet_fate(each, each.name in fallen) for each in order}
        soldiers = tuple(met[each.name] for each in self.force.named)
        return replace(self.result, soldiers=soldiers, tiers_hit=())

    def _meet_fate(self, named: NamedSoldier, hit: bool) -> Soldier:
        fate, reasons = Fate.UNHURT, []
        if hit:
            fate, reason = self._fatality(named.name, named.rank)
            reasons.append(reason)
        soldier = self.check_rank(Soldier(named.name, named.rank, fate), reasons)
        news = f"is {fate}" if hit else "comes through unhurt"
        if soldier.promoted:
            news += f", and rises from {soldier.rank.title} to {soldier.new_rank.title}"
        if hit:
            self._tell_of_hit(soldier.name, fate, f"{soldier.name} {news}.", reasons)
        else:
            self.say("story", f"{soldier.name} {news}.", reasons=reasons)
        return soldier

    def _tell_of_hit(self, name: str, fate: Fate, text: str, reasons: list[str]) -> None:
        weight = MOMENTOUS if fate is Fate.KILLED else NEWS + 0.5
        self.say("loss", text, reasons=reasons, weight=weight, gist=f"{name} was {fate}.")

    def _fatality(self, name: str, rank: Rank) -> tuple[Fate, str]:
        roll = self._roll_for(name, "fatality")
        killed = self.table.kills(roll, rank, self.cost.modifier)
        return Fate.KILLED if killed else Fate.WOUNDED, self._fatality_reason(roll, rank)

    def _fatality_reason(self, roll: int, rank: Rank) -> str:
        if self.table.is_natural(roll):
            return f"a natural {roll} {'never' if roll == 1 else 'always'} kills"
        total = f"{roll} rolled, {self.modifier_reason}, is {roll + self.cost.modifier}"
        return f"{total}; a {rank.title} dies above {self.table.dies_above.of(rank)}"

    def check_rank(self, soldier: Soldier, reasons: list[str]) -> Soldier:
        """Roll the rank-up check if it is due, and add it to `reasons`."""
        rolled = soldier.passed_rank_check is not None
        if rolled or soldier.fate is Fate.KILLED or soldier.rank is Rank.WARMASTER:
            return soldier
        roll, target = self._roll_for(soldier.name, "rank-up check"), self.cost.rank_up
        reasons.append(f"{roll} rolled for rank, needing {target} ({self.result.outcome.label})")
        return replace(soldier, passed_rank_check=roll >= target)

    def _unnamed_killed(self, count: int) -> int:
        rank, purpose = self.force.unnamed_rank, f"fatality of an unnamed soldier of {self.name}"
        rolls = [self._roll(purpose, "unnamed_fatality") for _ in range(count)]
        killed = sum(self.table.kills(roll, rank, self.cost.modifier) for roll in rolls)
        tally = {Fate.KILLED: killed, Fate.WOUNDED: count - killed}
        fates = listed([f"{amount} {fate}" for fate, amount in tally.items() if amount])
        reasons = [
            f"each rolls a d{self.table.die}, {self.modifier_reason}",
            f"a {rank.title} dies above {self.table.dies_above.of(rank)}",
        ]
        if self.table.naturals:
            reasons.append(f"a natural {self.table.die} always kills, and a natural 1 never")
        self.say("loss", f"Unnamed soldiers of {self.name}: {fates}.", reasons=reasons, folded=True)
        return killed
