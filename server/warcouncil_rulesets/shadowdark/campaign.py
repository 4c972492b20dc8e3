"""A War Machine army between battles: upkeep, sieges, regrouping and replenishing."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import islice

from warcouncil_rules import Json, Offer, captivity, chosen, enemy, offer
from warcouncil_rules.campaign import CampaignRules, Present, as_force, renames
from warcouncil_rules.models import Action
from warcouncil_rules.wording import counted, listed

from . import models, panels, settlement
from .models import MAX_NAMES, MAX_SIEGE_WEEKS, Army, RoutedUnit, Unit, WarCampaignOptions, WarForce
from .settlement import WEEK, WarBooks, merged
from .state import War


class BetweenBattles(CampaignRules[Army, WarCampaignOptions, War]):
    army_model = Army
    options_model = WarCampaignOptions
    action_models = (*models.CAMPAIGN_ACTIONS, *captivity.ACTIONS)
    offscreen = True

    extras = staticmethod(panels.extras)
    settle = staticmethod(settlement.settle)
    records = staticmethod(settlement.records)

    def fielded(self, army: Army) -> Json | None:
        force = as_force(army, WarForce)
        if army.commander and army.commander.name in [each.name for each in army.captured]:
            force["commander"] = None
        return force if army.units else None

    def named_soldiers(self, army: Army) -> list[str]:
        commander = [army.commander.name] if army.commander else []
        return [*commander, *army.characters, *(each.name for each in army.captured)]

    def absences(self, army: Army) -> dict[str, str]:
        return {each.name: "a captive" for each in army.captured}

    def renames(self, before: Army, after: Army) -> Mapping[str, str]:
        """A character is only a name, so one typed over is renamed, unless either name is taken."""
        people = {
            **renames(before.commander, after.commander),
            **_typed_over(before.characters, after.characters),
            **_typed_over(_held(before), _held(after)),
        }
        was, now = self.named_soldiers(before), self.named_soldiers(after)
        renamed = {old: new for old, new in people.items() if old not in now and new not in was}
        return renames(before.units, after.units) | renamed

    def at_full_strength(self, army: Army) -> Army:
        units, characters = merged(*army.units, *_away(army)), (*army.characters, *_held(army))
        return army.model_copy(update={"units": units, "characters": characters})

    def less_absentees(self, whole: Army) -> Army:
        _, left = settlement.drawn(_away(whole), whole.units)
        characters = settlement.without(whole.characters, _held(whole))
        return whole.model_copy(update={"units": merged(*left), "characters": characters})

    def depart(self, books: WarBooks, army: str) -> None:
        for key, force in books.armies.items():
            if force.besieging and army in (key, force.besieging):
                _lift_siege(books, key)

    def battle_options(self, books: WarBooks, present: Present) -> Json:
        for side, army_id in present.items():
            army = books.armies[army_id]
            if army.besieging and army.besieging == present.get(enemy(side)):
                weeks = min(army.siege_days // WEEK, MAX_SIEGE_WEEKS)
                return {"siege": enemy(side), "weeks_besieged": weeks}
        return {}

    def pass_day(self, books: WarBooks, army: str) -> None:
        _march_home(books, army)
        force = books.armies[army]
        if force.besieging:
            books.change(army, siege_days=force.siege_days + 1)
            weeks, days = divmod(force.siege_days + 1, WEEK)
            if not days:
                books.say(army, f"The siege has lasted {counted(weeks, 'week')}.")
        month_ends = books.day % books.options.month_days == 0
        if month_ends and (due := panels.army_upkeep(books, army)).value:
            books.change(army, treasury=force.treasury - int(due.value))
            books.say(army, f"Pays {due.value} gp of upkeep.")

    def offers(self, books: WarBooks, army: str) -> Iterator[Offer]:
        force = books.armies[army]
        if worn := _worn(force):
            yield offer(models.Replenish, unit=worn)
        if force.fled:
            yield offer(models.Regroup, unit=(unit.name for unit in force.fled))
        if force.besieging:
            yield offer(models.LiftSiege)
        elif targets := _targets(books, army):
            yield offer(models.Besiege, target=targets)
        yield from captivity.offers(force)

    def act(self, books: WarBooks, army: str, action: Action) -> None:
        force = books.armies[army]
        match action:
            case models.Replenish():
                names = _one_or_all(action.unit, _worn(force))
                fresh = {"remaining": 100}
                units = (x.model_copy(update=fresh) if x.name in names else x for x in force.units)
                books.change(army, units=merged(*units), treasury=force.treasury - action.cost)
                books.say(army, f"Replenished: {listed(names)}.")
            case models.Regroup():
                names = _one_or_all(action.unit, [unit.name for unit in force.fled])
                back = [unit for unit in force.fled if unit.name in names]
                fled = tuple(unit for unit in force.fled if unit not in back)
                books.change(army, units=merged(*force.units, *back), fled=fled)
                books.say(army, f"Regrouped: {listed(names)}.")
            case models.Besiege():
                targets = _targets(books, army)
                target = targets[chosen(action.target, targets, "target")]
                books.change(army, besieging=target, siege_days=0)
                books.say(army, "Lays siege.")
            case models.LiftSiege():
                _lift_siege(books, army)
            case _ if isinstance(action, captivity.ACTIONS):
                for home, freed in captivity.free(books, army, action):
                    characters = books.armies[home].characters + (freed.name,) * freed.count
                    books.change(home, characters=characters)


def _held(army: Army) -> list[str]:
    names = (each.name for each in army.captured for _ in range(each.count))
    return list(islice(names, MAX_NAMES))


def _away(army: Army) -> list[Unit]:
    return [*army.fled, *map(_home, army.routed)]


def _home(unit: RoutedUnit) -> Unit:
    return Unit.parse(unit.model_dump(exclude={"days"}))


def _typed_over(before: Sequence[str], after: Sequence[str]) -> dict[str, str]:
    edits = SequenceMatcher(None, before, after).get_opcodes()
    return {
        old: new
        for change, start, end, new_start, new_end in edits
        if change == "replace" and end - start == new_end - new_start
        for old, new in zip(before[start:end], after[new_start:new_end], strict=True)
    }


def _targets(books: WarBooks, army_id: str) -> dict[str, str]:
    """The id of each army that it could besiege, by name."""
    return {
        other.name: other_id
        for other_id, other in books.armies.items()
        if books.sides[other_id] != books.sides[army_id] and other.besieging != army_id
    }


def _lift_siege(books: WarBooks, army_id: str) -> None:
    books.change(army_id, besieging=None, siege_days=0)
    books.say(army_id, "Lifts the siege.")


def _one_or_all(unit: str | None, names: list[str]) -> list[str]:
    return [chosen(unit, names, "unit")] if unit else list(dict.fromkeys(names))


def _worn(army: Army) -> list[str]:
    return [unit.name for unit in army.units if unit.remaining < 100]


def _march_home(books: WarBooks, army_id: str) -> None:
    army = books.armies[army_id]
    away = (x.model_copy(update={"days": x.days - 1}) for x in army.routed if x.days > 1)
    books.change(army_id, routed=tuple(away))
    for unit in army.routed:
        if unit.days == 1:
            books.change(army_id, units=merged(*books.armies[army_id].units, _home(unit)))
            books.say(army_id, f"{unit.name}: {unit.count} home from the rout.")
