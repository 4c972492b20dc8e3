"""What an engagement leaves on an army's books."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from warcouncil_rules import Dice, Side, captivity
from warcouncil_rules.campaign import Books, Present, RecordLine, recognise
from warcouncil_rules.wording import counted, listed

from .campaign_models import Absentee, Army, Gain, Recovery, Wounded
from .models import Fate, NamedSoldier
from .picks import SORTIE_GAINS, SPOILS
from .state import Engagement, Soldier
from .tables import Rank

UNNAMED = "Unnamed soldiers"

TinyBooks = Books[Army, Recovery]


def settle(
    books: TinyBooks, ending: Engagement, present: Present, place: str | None, dice: Dice
) -> None:
    for side, result in ending.results.items():
        left = ending.unnamed_unhurt(side)
        soldiers: Sequence[Soldier] = result.soldiers
        if army := present.get(side):
            settlement = _Settlement(books, army, ending, side, dice)
            soldiers = settlement.named()
            settlement.unnamed()
            left = settlement.remainder(left)
            settlement.attrition()
            settlement.records(place)
        taken = {each.name: 1 for each in soldiers if each.fate is Fate.CAPTURED}
        if result.remainder == "captured" and left:
            taken[UNNAMED] = left
        captivity.capture(books, present, side, taken)


def records(ending: Engagement, side: Side) -> Iterator[RecordLine]:
    for soldier in ending.results[side].soldiers if ending.results else ():
        rank = f", and rose to {soldier.new_rank.title}" if soldier.promoted else ""
        text = f"{soldier.fate.capitalize()} as a {soldier.rank.title}{rank}."
        yield RecordLine(soldier=soldier.name, text=text, fell=soldier.fate is Fate.KILLED)


class _Settlement:
    """One side's result, entered on the books of its army."""

    def __init__(
        self, books: TinyBooks, army: str, ending: Engagement, side: Side, dice: Dice
    ) -> None:
        self.books, self.army_id, self.ending, self.side = books, army, ending, side
        self.result = ending.results[side]
        self.change, self.say = partial(books.change, army), partial(books.say, army)
        self.days_to_heal = partial(dice.roll, books.options.healing_die, "days to heal")

    @property
    def army(self) -> Army:
        return self.books.armies[self.army_id]

    def named(self) -> list[Soldier]:
        """Returns their fates, under the names that the army's books have."""
        known = recognise(self.ending.setup.forces[self.side].named, self.army.named)
        pairs = list(zip(self.result.soldiers, known, strict=False))
        for soldier, own in pairs:
            if own:
                self._soldier(own, soldier)
        self.books.pass_over(self.army_id, (soldier.name for soldier, own in pairs if not own))
        return [replace(soldier, name=(own or soldier).name) for soldier, own in pairs]

    def _soldier(self, before: NamedSoldier, soldier: Soldier) -> None:
        army, rank = self.army, Rank(min(before.rank + soldier.promoted, Rank.WARMASTER))
        after = before.model_copy(update={"rank": rank, "rides": min(before.rides + 1, 10_000)})
        if rank != before.rank:
            self.say(f"{after.name} rises to {rank.title}.")
        if soldier.fate is Fate.UNHURT:
            self.change(named=tuple(after if x is before else x for x in army.named))
            return
        self.change(named=tuple(x for x in army.named if x is not before), size=army.size - 1)
        if soldier.fate is Fate.KILLED:
            self.change(dead=army.dead + 1)
            self.say(f"{after.name} is dead.")
            return
        days = self.days_to_heal() if soldier.fate is Fate.WOUNDED else 1
        absentee = Absentee.parse({**vars(after), "fate": soldier.fate.value, "days": days})
        self.change(absent=(*army.absent, absentee))
        if soldier.fate is Fate.WOUNDED:
            self.say(f"{after.name} is wounded, and heals in {counted(days, 'day')}.")
        elif soldier.fate is Fate.MISSING:
            self.say(f"{after.name} is missing.")

    def unnamed(self) -> None:
        army = self.army
        dead = min(self.result.unnamed_killed, army.unnamed)
        hurt = min(self.result.unnamed_wounded, army.unnamed - dead)
        by_days = sorted(Counter(self.days_to_heal() for _ in range(hurt)).items())
        wounded = (*army.wounded, *(Wounded(count=count, days=days) for days, count in by_days))
        self.change(size=army.size - dead - hurt, dead=army.dead + dead, wounded=wounded)
        if dead:
            self.say(f"{UNNAMED}: {dead} dead.")
        if hurt:
            out = listed([f"{count} wounded for {counted(days, 'day')}" for days, count in by_days])
            self.say(f"{UNNAMED}: {out}.")

    def remainder(self, unhurt: int) -> int:
        """Returns how many the victor's choice befell."""
        army, remainder = self.army, self.result.remainder
        count = min(unhurt, army.unnamed) if remainder else 0
        self.change(size=army.size - count)
        if count and remainder == "destroyed":
            self.change(dead=army.dead + count)
            self.say(f"{UNNAMED}: {count} more cut down in the rout.")
        elif count and remainder == "dispersed":
            self.change(dispersed=army.dispersed + count)
            self.say(f"{UNNAMED}: {count} dispersed, until the force re-forms.")
        return count

    def attrition(self) -> None:
        army = self.army
        effects = self.ending.lasting_effects(self.side, army.rout_days)
        days = max(army.rout_days, self.result.rout_days)
        self.change(days_rested=0, shaken=army.shaken or "shaken" in effects, rout_days=days)
        if "depleted" in effects:
            self.change(depleted=True, times_depleted=min(army.times_depleted + army.depleted, 100))
        for name, effect in effects.items():
            self.say(f"{name.capitalize()}: {effect}.")

    def records(self, place: str | None) -> None:
        result, complications = self.result, self.ending.complications(self.side)
        day, where = self.books.day, f" at {place}" if place else ""
        gains = [f"Spoils: {SPOILS[result.spoils]}"] if result.spoils else []
        if result.sortie_gain:
            gains.append(f"The sortie {SORTIE_GAINS[result.sortie_gain]}")
        for gain in gains:
            self.change(gains=(*self.army.gains, Gain(day=day, gain=gain, place=place)))
            self.say(f"{gain} ({place})." if place else f"{gain}.")
        rumours = [f"Word spreads of the sortie{where}"] if result.rumours else []
        if any(each.effect == "rumour" for each in complications):
            rumours.append(f"A false tale is told of the fight{where}")
        for rumour in rumours:
            self.change(rumours=(*self.army.rumours, f"Day {day}: {rumour}"))
            self.say(f"{rumour}.")
        for complication in complications:
            self.say(f"A complication: {self.ending.tables.describe(complication)}.")
