"""What a battle leaves on a War Machine force's books."""

from collections.abc import Iterable, Iterator
from math import ceil
from typing import TypeVar

from warcouncil_rules import SIDES, Dice, Side, enemy
from warcouncil_rules.campaign import Books, Present, RecordLine, recognise
from warcouncil_rules.wording import counted

from .campaign_models import (
    Absence,
    Honour,
    MachineCampaignOptions,
    Meeting,
    StandingArmy,
    StandingForce,
)
from .models import HEAD_COUNTS, Army
from .play import Play
from .state import Battle

WEEK = 7

MachineBooks = Books[StandingForce, MachineCampaignOptions]
ArmyT = TypeVar("ArmyT", bound=Army)


def resized(army: ArmyT, troops: int) -> ArmyT:
    """All its head counts change alike."""
    counts = {field: getattr(army, field) for field in HEAD_COUNTS}
    scaled = {field: ceil(x * troops / army.troops) for field, x in counts.items() if x}
    return army.model_copy(update={**scaled, "troops": troops})


def at_hand(army: StandingArmy) -> int:
    return max(army.troops - sum(each.troops for each in army.away), 0)


def bury(books: MachineBooks, force: str, survivors: Iterable[StandingArmy]) -> None:
    before, armies = books.armies[force], tuple(army for army in survivors if army.troops)
    dead = sum(x.troops for x in before.armies) - sum(x.troops for x in armies)
    books.change(force, armies=armies, dead=before.dead + dead)


def settle(
    books: MachineBooks, ending: Battle, present: Present, place: str | None, dice: Dice
) -> None:
    play = Play(ending)
    for side, force in present.items():
        _Settlement(books, play, side, force, dice).settle()
    for side in SIDES:
        if (force := present.get(side, "")) and (foe := present.get(enemy(side))):
            _remember(books, play, side, force, foe)


def records(ending: Battle, side: Side) -> Iterator[RecordLine]:
    play = Play(ending)
    for place, army in enumerate(play.sheet.armies[side]):
        if army.leader:
            earned = experience(play, side, place)
            text = f"Led {army.name}" + f", and earned {earned:,} XP" * bool(earned)
            yield RecordLine(soldier=army.leader.name, text=f"{text}.")


def experience(play: Play, side: Side, place: int) -> int:
    leader, table = play.sheet.armies[side][place].leader, play.tables.aftermath
    if not (leader and leader.pc):
        return 0
    earned = play.hosts[side].armies[place].faced * table.experience
    return ceil(earned / table.defeat_divisor) if _won(play, enemy(side)) else earned


def _won(play: Play, side: Side) -> bool:
    return play.verdict is not None and play.verdict.winner == side


class _Settlement:
    """Of one force."""

    def __init__(self, books: MachineBooks, play: Play, side: Side, force: str, dice: Dice) -> None:
        self.books, self.play, self.side, self.force, self.dice = books, play, side, force, dice
        self.table = play.tables.aftermath

    def settle(self) -> None:
        books, host = self.books, self.play.hosts[self.side]
        force, sent = books.armies[self.force], self.play.sheet.armies[self.side]
        known = recognise(sent, force.armies)
        books.pass_over(self.force, (x.name for x, own in zip(sent, known, strict=True) if not own))
        after = (self._army(x, known.index(x)) if x in known else x for x in force.armies)
        bury(books, self.force, after)
        books.change(
            self.force,
            rations=force.rations and max(force.rations - host.eaten, 0),
            ammunition=force.ammunition and max(force.ammunition - host.fired, 0),
        )

    def _say(self, army: Army, text: str) -> None:
        self.books.say(self.force, f"{army.name}: {text}.")

    def _roll(self, die: int, what: str, army: Army) -> int:
        return self.dice.roll(die, f"{what} of {army.name}", key=f"{what} {self.side} {army.name}")

    def _army(self, army: StandingArmy, place: int) -> StandingArmy:
        army = self._casualties(army, place)
        if not army.troops:
            self._say(army, "nobody is left")
            return army
        army = self._honours(self._fatigue(army, place), place)
        if army.leader and (earned := experience(self.play, self.side, place)):
            self._say(army, f"{army.leader.name} earns {earned:,} XP")
            return army.model_copy(update={"experience": army.experience + earned})
        return army

    def _casualties(self, army: StandingArmy, place: int) -> StandingArmy:
        condition, away = self.play.hosts[self.side].armies[place], list(army.away)
        lost = min(condition.lost, at_hand(army))
        held = any(body.place == place for body in self.play.in_the_field(self.side))
        tended = lost if held else min(condition.spared, lost)
        wounded = tended - tended * self.table.dead // 100
        if lost > wounded:
            self._say(
                army, f"{lost - wounded:,} dead" + ", with the wounded left behind" * (not tended)
            )
        if wounded:
            months = self._roll(self.table.wounded_die, "months for the wounded", army)
            days = months * self.books.options.month_days
            away.append(Absence(why="wounded", troops=wounded, days=days))
            self._say(army, f"{wounded:,} wounded, back in {counted(months, 'month')}")
        if routed := min(condition.routed, at_hand(army) - lost):
            weeks = self._roll(self.table.routed_die, "weeks for the routed", army)
            away.append(Absence(why="routed", troops=routed, days=weeks * WEEK))
            self._say(army, f"{routed:,} routed, home in {counted(weeks, 'week')}")
        return resized(army, army.troops - lost + wounded).model_copy(update={"away": tuple(away)})

    def _fatigue(self, army: StandingArmy, place: int) -> StandingArmy:
        fatigue = self.play.fatigue(self.side, place)
        if fatigue == "none":
            return army.model_copy(update={"fatigue": None, "rest": ()})
        levels = ("serious", "moderate") if fatigue == "serious" else ("moderate",)
        die = self.table.fatigue_die
        rest = tuple(self._roll(die, f"days for the {level} fatigue", army) for level in levels)
        self._say(army, f"{fatigue} fatigue, gone in {counted(sum(rest), 'day')}")
        return army.model_copy(update={"fatigue": fatigue, "rest": rest})

    def _honours(self, army: StandingArmy, place: int) -> StandingArmy:
        condition = self.play.hosts[self.side].armies[place]
        if not (condition.broke or (condition.faced and _won(self.play, self.side))):
            return army
        days = self.table.record_years * self.books.options.year_days
        honour = Honour(counts_in="routs" if condition.broke else "victories", days=days)
        tally = min(getattr(army, honour.counts_in) + 1, 1000)
        return army.model_copy(update={honour.counts_in: tally, "honours": (*army.honours, honour)})


def _remember(books: MachineBooks, play: Play, side: Side, force: str, foe: str) -> None:
    table, year = play.tables.aftermath, books.options.year_days
    meetings = {(each.foe, each.outcome): each for each in books.armies[force].meetings}
    for happened, meeting in (
        (
            _won(play, side),
            Meeting(foe=foe, outcome="beat this foe", days=table.record_years * year),
        ),
        (
            play.hosts[side].had_mercy,
            Meeting(foe=foe, outcome="spared by this foe", days=table.mercy_years * year),
        ),
    ):
        if happened:
            meetings[foe, meeting.outcome] = meeting
    books.change(force, meetings=tuple(meetings.values()))
    is_decided = _won(play, side) or (play.options.weekly and _won(play, enemy(side)))
    if play.options.siege == side and books.armies[force].besieged_by == foe and is_decided:
        end_siege(books, force)


def end_siege(books: MachineBooks, defender: str) -> None:
    books.change(defender, besieged_by=None, siege_days=0)
    books.say(defender, "The siege is over.")
