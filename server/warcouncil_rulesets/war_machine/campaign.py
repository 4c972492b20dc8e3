"""A War Machine force between battles: rest, homecomings, fading honours and sieges."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from warcouncil_rules import SIDES, Figure, Json, Offer, Row, chosen, enemy, offer
from warcouncil_rules.campaign import ArmyExtras, CampaignRules, Present, as_force
from warcouncil_rules.models import Action
from warcouncil_rules.wording import counted

from . import settlement
from .campaign_models import (
    Absence,
    Honour,
    LaySiege,
    MachineCampaignOptions,
    Meeting,
    RaiseSiege,
    StandingArmy,
    StandingForce,
)
from .models import MAX_WEEKS, Army, MachineForce
from .settlement import WEEK, MachineBooks, at_hand, bury, end_siege, resized
from .siege import rations_needed
from .state import Battle
from .terms import percent_of

Timed = TypeVar("Timed", Absence, Honour, Meeting)


class BetweenBattles(CampaignRules[StandingForce, MachineCampaignOptions, Battle]):
    army_model = StandingForce
    options_model = MachineCampaignOptions
    action_models = (LaySiege, RaiseSiege)
    offscreen = True

    settle = staticmethod(settlement.settle)
    records = staticmethod(settlement.records)

    def fielded(self, army: StandingForce) -> Json | None:
        present = (resized(each, at_hand(each)) for each in army.armies if at_hand(each))
        armies = [x.model_dump(mode="json", include=set(Army.model_fields)) for x in present]
        return as_force(army, MachineForce) | {"armies": armies} if armies else None

    def named_soldiers(self, army: StandingForce) -> list[str]:
        return [each.leader.name for each in army.armies if each.leader]

    def extras(self, books: MachineBooks, army: str, names: Mapping[str, str]) -> ArmyExtras:
        force = books.armies[army]
        ready, living = sum(map(at_hand, force.armies)), sum(x.troops for x in force.armies)
        figures = [Figure("standing", "Troops at hand", ready, max=living)]
        if force.dead:
            figures.append(Figure("dead", "Dead", force.dead))
        if force.besieged_by:
            reasons = [f"by {names.get(force.besieged_by, 'an enemy')}"]
            figures.append(Figure("siege", "Weeks under siege", force.siege_days // WEEK, reasons))
        for place, each in enumerate(force.armies):
            if each.leader and each.experience:
                label = f"Experience of {each.leader.name}"
                figures.append(Figure(f"experience-{place}", label, each.experience, unit=" XP"))
        rows = [
            Row(
                each.name,
                [Figure("troops", "Troops", absence.troops)],
                [f"{absence.why}, back in {counted(absence.days, 'day')}"],
                out=True,
            )
            for each in force.armies
            for absence in each.away
        ]
        return ArmyExtras(figures, rows)

    def battle_options(self, books: MachineBooks, present: Present) -> Json:
        options: Json = {}
        for side in SIDES if len(present) == len(SIDES) else ():
            force, foe = books.armies[present[side]], present[enemy(side)]
            if outcomes := sorted({each.outcome for each in force.meetings if each.foe == foe}):
                options.setdefault("past", {})[side] = outcomes
            if force.besieged_by == foe:
                weeks = min(force.siege_days // WEEK, MAX_WEEKS)
                options |= {"siege": side, "weeks_besieged": weeks}
        return options

    def pass_day(self, books: MachineBooks, army: str) -> None:
        force = books.armies[army]
        armies = tuple(_a_day_older(books, army, each) for each in force.armies)
        books.change(army, armies=armies, meetings=_ticked(force.meetings))
        if force.besieged_by:
            books.change(army, siege_days=force.siege_days + 1)
            if (force.siege_days + 1) % WEEK == 0:
                _eat_under_siege(books, army)

    def offers(self, books: MachineBooks, army: str) -> Iterator[Offer]:
        if _besieged(books, army):
            yield offer(RaiseSiege)
        elif targets := _targets(books, army):
            yield offer(LaySiege, target=targets)

    def act(self, books: MachineBooks, army: str, action: Action) -> None:
        if isinstance(action, LaySiege):
            targets = _targets(books, army)
            target = targets[chosen(action.target, targets, "target")]
            books.change(target, besieged_by=army, siege_days=0)
            books.say(army, "Lays siege.")
        else:
            for target in _besieged(books, army):
                end_siege(books, target)

    def depart(self, books: MachineBooks, army: str) -> None:
        for key, force in books.armies.items():
            if force.besieged_by and army in (key, force.besieged_by):
                end_siege(books, key)


def _besieged(books: MachineBooks, besieger: str) -> list[str]:
    return [key for key, force in books.armies.items() if force.besieged_by == besieger]


def _targets(books: MachineBooks, besieger: str) -> dict[str, str]:
    """The id of each force that it could besiege, by name."""
    return {
        force.name: key
        for key, force in books.armies.items()
        if books.sides[key] != books.sides[besieger]
        and not force.besieged_by
        and books.armies[besieger].besieged_by != key
    }


def _ticked(timed: tuple[Timed, ...]) -> tuple[Timed, ...]:
    return tuple(each.model_copy(update={"days": each.days - 1}) for each in timed if each.days > 1)


def _a_day_older(books: MachineBooks, force: str, army: StandingArmy) -> StandingArmy:
    changes: Json = {"away": _ticked(army.away), "honours": _ticked(army.honours)}
    for absence in army.away:
        if absence.days == 1:
            books.say(force, f"{army.name}: {absence.troops:,} {absence.why} are back.")
    for tally in (each.counts_in for each in army.honours if each.days == 1):
        changes[tally] = max(changes.get(tally, getattr(army, tally)) - 1, 0)
    if army.fatigue:
        # No die is rolled on the calendar, so fatigue that the GM typed takes half of one.
        days, *later = army.rest or [books.battle_options.tables.aftermath.fatigue_die // 2]
        changes["rest"] = (days - 1, *later) if days > 1 else tuple(later)
        if days == 1:
            changes["fatigue"] = "moderate" if army.fatigue == "serious" else None
            eased = "fatigue eases to moderate" if changes["fatigue"] else "rested"
            books.say(force, f"{army.name}: {eased}.")
    return army.model_copy(update=changes)


def _eat_under_siege(books: MachineBooks, key: str) -> None:
    force, table = books.armies[key], books.battle_options.tables.siege
    if force.rations is None or not force.armies:
        return
    needed = rations_needed(force, sum(map(at_hand, force.armies)), table.mount_rations)
    if force.rations or not needed:
        books.change(key, rations=max(force.rations - needed, 0))
        return
    tolls = [percent_of(at_hand(army), table.starvation) for army in force.armies]
    bury(books, key, (resized(x, x.troops - n) for x, n in zip(force.armies, tolls, strict=True)))
    books.say(key, f"Out of rations: {sum(tolls):,} starve.")
