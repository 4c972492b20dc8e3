"""The odds and the autopilot."""

import re
from random import Random

import pytest

from tests.rules.ultimate_campaign.armies import (
    MISS,
    Clash,
    Opening,
    army,
    blue,
    melee,
    raised,
    red,
)
from tests.support.rules import Fight
from tests.support.scenarios import example
from warcouncil_rules.internal.playout import at_random, autopilot_view, play_out
from warcouncil_rules.odds import SampleDice, SilentLog
from warcouncil_rulesets.ultimate_campaign import autopilot, duel, odds
from warcouncil_rulesets.ultimate_campaign.names import ABILITIES

SIMULATED_AT_HARROW_BRIDGE = 74
"""Side A's wins in percent, by `warcouncil simulate -n 3000 --seed 1`."""


def forecast(fight):
    return fight.rules.odds(fight.state)


@pytest.mark.parametrize(("cr", "a", "b"), [(3, 0.47338, 0.47338), (5, 0.96372, 0.03040)])
def test_the_odds_of_two_medium_armies_are_exact_and_say_what_they_assume(cr, a, b):
    found = forecast(Opening(raised(cr=cr), raised("Blue", cr=3)))
    assert (found.victory["a"], found.victory["b"]) == pytest.approx((a, b), abs=1e-5)
    assert (found.exact, "give no orders" in found.note) == (True, True)
    assert found.advantage["b"].victory["b"] > found.victory["b"]


def test_exact_odds_agree_with_play_from_the_middle_of_a_battle():
    own = red(hp=14, cornered=True, boons=["hold the line"], bravery=2)
    fight = melee(
        [own, army("Pink", hp=2)], blue(hp=16, wounds=2, boons=["merciless"]), tactics=False
    )
    exact = forecast(fight.phase(1, 12, 18, blue={"target": "pink"}))
    sampled = odds._sampled(odds._without_tactics(fight.state))
    assert exact.exact
    assert exact.victory == pytest.approx(sampled["victory"], abs=2 * sampled["margin"])
    assert exact.mean_losses == pytest.approx(sampled["mean_losses"], abs=0.3)


@pytest.mark.parametrize(
    "block", [red("poison"), red(ranged=True), red(ambush=True), red(fast_healing=2), red(hp=61)]
)
def test_anything_else_is_sampled(block):
    assert not duel.applies(Opening(block).state.seen)


def test_sampled_odds_are_within_two_points_and_never_change():
    fight = Opening([red(hp=6), army("Pink", hp=6)], blue(hp=16))
    assert forecast(fight) == (found := forecast(fight))
    assert 0 < found.margin <= 0.02


def test_a_note_says_how_the_autopilot_fares_with_tactics():
    fight = Fight(**example("stand-at-harrow-bridge"))
    found = forecast(fight)
    won, points = re.search(r"Harrow militia won (\d+)%.* (\d+) points", found.note).groups()
    assert found.victory["a"] == pytest.approx(0.297, abs=0.001)
    assert int(won) == pytest.approx(SIMULATED_AT_HARROW_BRIDGE, abs=int(points))
    assert "autopilot" not in forecast(fight.revise({"tactics": False})).note


def test_a_battle_too_long_to_pilot_gets_no_such_figure():
    assert odds._under_autopilot(Opening(red(hp=1000), blue(hp=1000)).state) is None


def picks(fight, side="a"):
    view = autopilot_view(fight.rules, fight.state, side, fight.questions(side))
    return fight.rules.autopilot(view, Random(0))


def test_the_autopilot_finishes_off_the_weak_but_does_not_waste_every_attack_on_them():
    fight = melee([red(), army("Pink"), army("Rose")], [blue(), army("Grey", hp=1)])
    assert [picks(fight)[f"target:{each}"] for each in ("red", "rose")] == ["grey", "blue"]


def test_the_autopilot_takes_the_tactic_that_tells_against_this_enemy():
    block = red(tactics=["cavalry experts", "spellbreaker"], resources=["mounts"])
    assert picks(Opening(block).step()) == {"tactic:red": "cavalry-experts"}
    assert picks(Opening(block, blue("mount", spell_level=2)).step()) == {
        "tactic:red": "spellbreaker"
    }


def test_the_autopilot_keeps_its_tactic_through_the_ranged_phase():
    fight = Clash(red(), blue(ranged=True), "relentless brutality")
    assert picks(fight)["tactic:red"] == "relentless-brutality"


def test_the_autopilot_drinks_when_it_has_no_attack_to_lose():
    fight = melee(red(resources=["healing potions"], wounds=10))
    assert picks(fight)["order:red"] == "none"
    assert picks(fight.phase(1, MISS))["order:red"] == "potions"


def test_the_autopilot_withdraws_a_broken_army_from_a_lost_battle():
    assert picks(melee(red(wounds=37)))["tactic:red"] == "withdraw"


def of_any_abilities(random):
    tactics = ["false retreat", "taunt", "siegebreaker", "dirty fighters"]

    def side(*names):
        numbers = ("regeneration", "siege_engines", "spell_level", "fortification")
        return [
            army(name, *random.sample(ABILITIES, 20), hp=15, tactics=tactics)
            | {each: random.choice([0, 0, 4]) for each in numbers}
            for name in names
        ]

    return Opening(side("Red", "Pink"), side("Blue", "Grey"))


@pytest.mark.parametrize("seed", range(12))
def test_the_odds_pilot_a_battle_just_as_the_autopilot_does(seed):
    fight, dice = of_any_abilities(Random(seed)), SampleDice(Random(seed))
    start = fight.state.seen.played_with(dice, SilentLog(dice, 0))
    quick, _ = odds._played(start, 10_000, autopilot.choices)
    assert quick.stored() == play_out(fight.rules, fight.state, Random(seed))


@pytest.mark.parametrize("seed", range(12))
def test_battles_of_any_abilities_end_whoever_picks(seed):
    random = Random(seed)
    fight = of_any_abilities(random)
    ending = play_out(fight.rules, fight.state, random, {"a": at_random})
    assert all(0 <= each.hp <= 15 for each in ending.armies)
    assert {x.side for x in ending.armies if not x.fate} in (
        {ending.verdict.winner},
        set(),
        {"a", "b"},
    )
