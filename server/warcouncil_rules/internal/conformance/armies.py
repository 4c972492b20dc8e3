"""What must hold before a battle and after it: raising a force, and keeping it in a campaign."""

from random import Random
from typing import Any

from warcouncil_protocol.base import Input, Json
from warcouncil_protocol.creatures import Creature
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.seats import SIDES
from warcouncil_rules.internal.campaign_rules import Books
from warcouncil_rules.internal.conformance.faults import Fault
from warcouncil_rules.internal.conformance.playing import SEEDS, AnySetup
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.identity import identified
from warcouncil_rules.internal.playout import play_out
from warcouncil_rules.internal.recruiting import Recruiting
from warcouncil_rules.internal.ruleset import AnyRuleset

_CREATURES = (
    {"name": "Orc", "level": 2, "hp": 9, "ac": 13, "attacks": [{"name": "axe", "damage": "1d8"}]},
    {"name": "Shade"},
)
"""A stat block may lack any figure."""


def forces_are_raised(rules: AnyRuleset, setup: AnySetup) -> None:
    recruiting = rules.recruiting
    if unknown := [each for each in recruiting.figures if each not in Creature.model_fields]:
        raise Fault(f'`figures` has "{unknown[0]}", which is no field of a Creature')
    try:
        for force in setup.forces.values():
            recruiting.cost(force, setup.options)
            same = recruiting.with_counts(force, recruiting.counts(force))
            _require_valid(rules.force_model, same.model_dump(mode="json"), "a force, once scaled")
        for creature in _CREATURES:
            made = recruiting.recruit(Creature.parse(creature), recruiting.usual_count)
            if unknown := [*made.fields.keys() - rules.force_model.model_fields.keys()]:
                raise Fault(f'a recruit adds "{unknown[0]}", which is no field of the force')
    except Refusal:
        if type(recruiting) is not Recruiting:  # the default may have no size to go by
            raise


def armies_carry_over(rules: AnyRuleset, setup: AnySetup) -> None:
    campaign = rules.campaign_rules
    mustered = {
        side: identified(campaign.army_model.parse(force.model_dump(mode="json"), side))
        for side, force in setup.forces.items()
    }
    for seed in SEEDS:
        ending = play_out(rules, rules.opening(setup), Random(seed))
        books = Books[Any, Any](
            {side: mustered[side] for side in SIDES},
            {side: side for side in SIDES},
            campaign.options_model(),
            setup.options,
            day=1,
        )
        campaign.settle(books, ending, {side: side for side in SIDES}, None, SeededDice(str(seed)))
        for side in SIDES:
            list(campaign.records(ending, side))
            _require_sound(rules, books, side, "after `settle`")
            campaign.pass_day(books, side)
            _require_sound(rules, books, side, "after `pass_day`")


def _require_sound(rules: AnyRuleset, books: Books[Any, Any], key: str, when: str) -> None:
    campaign, army = rules.campaign_rules, books.armies[key]
    _require_valid(campaign.army_model, army.model_dump(mode="json"), f"an army {when}")
    if (force := campaign.fielded(army)) is not None:
        if not isinstance(force, dict):
            raise Fault("`fielded` must return a dict, such as `as_force` gives, or None")
        _require_valid(rules.force_model, force, f"the force that is fielded {when}")
    campaign.extras(books, key, {})
    campaign.named_soldiers(army)
    campaign.absences(army)
    list(campaign.offers(books, key))


def _require_valid(model: type[Input], given: Json, what: str) -> None:
    try:
        model.parse(given)
    except Refusal as refusal:
        raise Fault(f"{what} is refused by {model.__name__}: {refusal}") from None
