"""A Tiny d10 force between engagements: rest, healing and replacements."""

from collections.abc import Iterable, Iterator, Mapping

from warcouncil_rules import Figure, Json, Offer, Row, captivity, chosen, offer
from warcouncil_rules.campaign import (
    ArmyExtras,
    CampaignRules,
    as_force,
    members,
    recognise,
    without,
)
from warcouncil_rules.models import Action
from warcouncil_rules.wording import counted, listed

from . import settlement
from .campaign_models import Absentee, Army, Recall, Recovery, Reform, Replace
from .models import Fate, NamedSoldier, TinyForce
from .panels import soldier_row
from .settlement import UNNAMED, TinyBooks
from .state import Engagement
from .tables import MAX_SIZE


class BetweenBattles(CampaignRules[Army, Recovery, Engagement]):
    army_model = Army
    options_model = Recovery
    action_models = (Replace, Reform, Recall, *captivity.ACTIONS)
    offscreen = True

    settle = staticmethod(settlement.settle)
    records = staticmethod(settlement.records)

    def fielded(self, army: Army) -> Json | None:
        return as_force(army, TinyForce) if army.size else None

    def named_soldiers(self, army: Army) -> list[str]:
        return [soldier.name for soldier in (*army.named, *army.absent)]

    def absences(self, army: Army) -> dict[str, str]:
        return {each.name: Fate(each.fate).as_state for each in army.absent}

    def amended(self, before: Army, proposed: Army, given: Json, *at: str) -> Army:
        recount = given.get("size") == proposed.size
        # Until it is recounted, the size may be too small for those who were put back.
        army = super().amended(
            before, proposed, given | {"size": MAX_SIZE} if recount else given, *at
        )
        known = {each.id for each in members((before, proposed))}
        size, dead = army.size, army.dead
        if recount:
            size = max(proposed.unnamed + sum(x.id in known for x in army.named), len(army.named))
        if dead == proposed.dead:
            living = sum(each.id in known for each in members(army))
            dead = max(dead + len(self.named_soldiers(proposed)) - living, 0)
        return army.model_copy(update={"size": size, "dead": dead})

    def at_full_strength(self, army: Army) -> Army:
        size = army.size + len(army.absent) + _unnamed_away(army)
        named = (*army.named, *map(_fit, army.absent))
        return army.model_copy(update={"size": size, "named": named})

    def less_absentees(self, whole: Army) -> Army:
        listed_as = recognise(whole.absent, whole.named)
        named = without(whole.named, listed_as)
        absent = tuple(
            away.model_copy(update=vars(row)) if row else away
            for away, row in zip(whole.absent, listed_as, strict=True)
        )
        size = len(named) + max(whole.unnamed - _unnamed_away(whole), 0)
        return whole.model_copy(update={"size": size, "named": named, "absent": absent})

    def extras(self, books: TinyBooks, army: str, names: Mapping[str, str]) -> ArmyExtras:
        force = books.armies[army]
        figures = [*_figures(force), *captivity.figures(force, names)]
        return ArmyExtras(figures, [_absent_row(each) for each in force.absent])

    def pass_day(self, books: TinyBooks, army: str) -> None:
        _heal(books, army)
        _rest(books, army)
        if days := books.armies[army].rout_days:
            books.change(army, rout_days=days - 1)
            if days == 1:
                books.say(army, "Has got over the rout.")

    def offers(self, books: TinyBooks, army: str) -> Iterator[Offer]:
        force = books.armies[army]
        yield offer(Replace)
        if force.dispersed:
            yield offer(Reform)
        if names := _recallable(force):
            yield offer(Recall, who=names)
        yield from captivity.offers(force)

    def act(self, books: TinyBooks, army: str, action: Action) -> None:
        force = books.armies[army]
        match action:
            case Replace():
                size = force.size + action.count
                books.change(army, size=size, depleted=False, times_depleted=1)
                books.say(army, f"Takes in {counted(action.count, 'replacement')}.")
            case Reform():
                books.change(army, size=force.size + force.dispersed, dispersed=0)
                books.say(army, f"Re-forms, with {force.dispersed} back in the ranks.")
            case Recall():
                name = chosen(action.who, _recallable(force), "who")
                _return_to_the_ranks(books, army, [name])
                books.say(army, f"{name} is back in the ranks.")
            case _ if isinstance(action, captivity.ACTIONS):
                for home, freed in captivity.free(books, army, action):
                    if freed.name == UNNAMED:
                        books.change(home, size=books.armies[home].size + freed.count)
                    else:
                        _return_to_the_ranks(books, home, [freed.name])


def _recallable(army: Army) -> list[str]:
    held = [each.name for each in army.captured]
    return [each.name for each in army.absent if each.name not in held]


def _unnamed_away(army: Army) -> int:
    held = sum(each.count for each in army.captured if each.name == UNNAMED)
    return sum(each.count for each in army.wounded) + army.dispersed + held


def _fit(soldier: Absentee) -> NamedSoldier:
    return NamedSoldier.parse(soldier.model_dump(exclude={"fate", "days"}))


def _return_to_the_ranks(books: TinyBooks, army_id: str, names: Iterable[str]) -> None:
    army = books.armies[army_id]
    back = [each for each in army.absent if each.name in names]
    books.change(
        army_id,
        size=army.size + len(back),
        named=(*army.named, *map(_fit, back)),
        absent=tuple(each for each in army.absent if each not in back),
    )


def _heal(books: TinyBooks, army_id: str) -> None:
    army = books.armies[army_id]
    healed = [each.name for each in army.absent if each.fate == "wounded" and each.days == 1]
    unnamed = sum(each.count for each in army.wounded if each.days == 1)
    wounded = tuple(x.model_copy(update={"days": x.days - 1}) for x in army.wounded if x.days > 1)
    absent = tuple(
        x.model_copy(update={"days": x.days - (x.fate == "wounded")}) for x in army.absent
    )
    books.change(army_id, size=army.size + unnamed, wounded=wounded, absent=absent)
    _return_to_the_ranks(books, army_id, healed)
    if unnamed:
        healed.append(counted(unnamed, "unnamed soldier"))
    if healed:
        books.say(army_id, f"Healed: {listed(healed)}.")


def _rest(books: TinyBooks, army_id: str) -> None:
    army = books.armies[army_id]
    if not (troubles := _troubles(army)):
        return
    if army.days_rested + 1 < books.options.rest_days:
        books.change(army_id, days_rested=army.days_rested + 1)
        return
    books.change(army_id, shaken=False, depleted=False, times_depleted=1, days_rested=0)
    books.say(army_id, f"Rested: no longer {listed(troubles)}.")


def _troubles(army: Army) -> list[str]:
    return [word for word, holds in (("shaken", army.shaken), ("depleted", army.depleted)) if holds]


def _figures(army: Army) -> Iterator[Figure]:
    named = [each for each in army.absent if each.fate == "wounded"]
    wounded = len(named) + sum(each.count for each in army.wounded)
    yield Figure("standing", "Fit to fight", army.size, max=army.size + wounded + army.dispersed)
    if troubles := _troubles(army):
        yield Figure("attrition", "Until rested", listed(troubles).capitalize())
    if army.rout_days:
        yield Figure("rout", "Days of rout left", army.rout_days)
    if wounded:
        reasons = [
            *(f"{each.name} for {counted(each.days, 'day')}" for each in named),
            *(f"{each.count} for {counted(each.days, 'day')}" for each in army.wounded),
        ]
        yield Figure("wounded", "Wounded", wounded, reasons)
    if army.dispersed:
        yield Figure("dispersed", "Dispersed", army.dispersed)
    if army.dead:
        yield Figure("dead", "Dead", army.dead)
    if army.gains:
        gains = [f"Day {x.day}{f', {x.place}' if x.place else ''}: {x.gain}" for x in army.gains]
        yield Figure("gains", "Gains", len(gains), gains)
    if army.rumours:
        yield Figure("rumours", "Rumours", len(army.rumours), army.rumours)


def _absent_row(soldier: Absentee) -> Row:
    row = soldier_row(soldier)
    fate = f"heals in {counted(soldier.days, 'day')}" if soldier.fate == "wounded" else soldier.fate
    return Row(row.name, row.figures, [*row.tags, fate], out=True)
