"""Deeds: before the engagement roll, and while the victor picks."""

from random import Random

import pytest

from tests.rules.tiny_d10.forces import (
    CLEAR,
    DIES,
    NAMED,
    STALEMATE,
    STAYS,
    SURVIVES,
    UNNAMED,
    band,
    clash,
    fates,
    force,
    stats,
)
from warcouncil_rules import Doer
from warcouncil_rules.internal.playout import sample

ADA, BO = Doer("a", "Mira", "Ada"), Doer("a", "Bo")


def test_ft_from_deeds_stops_at_the_cap():
    fight = clash()
    fts = [
        fight.deed(BO, "flank", x).summary("a").strength.value for x in (True, True, True, False)
    ]
    assert fts == [3, 4, 4, 2]


def test_one_who_is_hit_before_the_roll_is_a_casualty_after_it():
    fight = clash(band(Ada=1)).deed(ADA, "shield", False, at_risk=True)
    assert (fight.summary("a").units[0].tags, stats(fight, "a")["contest"]) == (["hit"], "+1")
    fight.step(*STALEMATE, 1, 1, UNNAMED, 2, SURVIVES, SURVIVES)  # a Recruit dies above 2
    assert (fates(fight), fight.losses["a"]) == ({"Ada": "killed"}, 2)
    assert [line.fell for line in fight.rules.campaign_rules.records(fight.state, "a")] == [True]


def test_a_duel_hits_the_highest_rank():
    fight = clash(b=band(Cy=1, Di=2)).deed(BO, "duel", True)
    assert [unit.tags for unit in fight.summary("b").units] == [[], ["hit"]]


@pytest.mark.parametrize("saves", ["saves", "tiers"])
def test_the_odds_follow(saves):
    fight = clash(band(Ada=1, Bo=2, Cy=2), casualty_save=saves)
    fight.deed(ADA, "shield", False, at_risk=True).deed(BO, "shield", False).deed(BO, "tide", True)
    odds, endings = (
        fight.rules.odds(fight.state),
        [*sample(fight.rules, fight.state, Random(1), 3000)],
    )
    for place, name in enumerate(["Ada", "Bo"]):
        dead = sum(x.results["a"].soldiers[place].fate == "killed" for x in endings)
        assert odds.death_risk[name] == pytest.approx(dead / len(endings), abs=0.035)
    lost = sum(x.results["a"].casualties for x in endings)
    assert odds.mean_losses["a"] == pytest.approx(lost / len(endings), abs=0.3)


def won_at_a_price():
    """Red's only casualty is Ada, who is killed. Blue has two dead."""
    red = band(Ada=1, Bo=1, Cy=1)
    return clash(red).step(*CLEAR, 1, 1, 1, NAMED, 1, 9, 9, DIES, STAYS, STAYS, DIES, DIES)


def test_after_the_roll_the_dead_do_nothing_and_can_be_saved():
    fight = won_at_a_price()
    assert (fight.stakes(ADA), [*fight.stakes(BO)]) == ({}, ["save:Ada", "harry"])
    assert fates(fight.deed(BO, "save:Ada", True, STAYS))["Ada"] == "wounded"


def test_after_the_roll_the_unnamed_are_saved_or_wounded():
    fight = won_at_a_price().deed(Doer("b", "Cy"), "rescue", True).deed(BO, "harry", True)
    result = fight.state.results["b"]
    assert (result.unnamed_killed, result.unnamed_wounded) == (0, 4)


def test_after_the_roll_a_failure_is_a_complication_and_the_risk_is_rolled_at_once():
    fight = won_at_a_price().deed(BO, "harry", False, 3, DIES, at_risk=True)
    assert (stats(fight, "a")["complications"], fates(fight)["Bo"]) == (1, "killed")


def test_before_the_roll_the_gm_can_edit_and_end():
    fight = clash().deed(BO, "shield", True).revise(a=force(30))
    assert (stats(fight, "a")["contest"], fight.rules.offers(fight.state)) == ("-1", [])
    assert fight.halt().losses == {"a": 0, "b": 0}
