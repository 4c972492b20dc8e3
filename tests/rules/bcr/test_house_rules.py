from random import Random

import pytest

from tests.rules.bcr.forces import (
    LOST,
    SAFE,
    TARGET,
    clash,
    force,
    offered,
    quiet_round,
    sizes,
    stat,
    with_moves,
)
from tests.rules.bcr.test_odds import odds, walked
from warcouncil_protocol.errors import Refusal
from warcouncil_rules.internal.playout import margin, play_out
from warcouncil_rules.testing import check
from warcouncil_rulesets.bcr import BattleCoreRules
from warcouncil_rulesets.bcr.exact_odds import is_quick, solve
from warcouncil_rulesets.bcr.positions import Position
from warcouncil_rulesets.bcr.sampled_odds import sample


def test_it_keeps_the_kits_promises():
    check(BattleCoreRules)


def test_the_dice_and_the_conditions_follow_the_tables():
    tables = {"unit_die": 10, "target_die": 6, "conditions": {"low_visibility": 3}}
    fight = clash(2, 2, battlefield=["swamp", "low visibility"], tables=tables)
    target = stat(fight, "a", "target")
    assert (target.value, target.reasons) == ("1d6+3", ["+3 for low visibility"])
    assert fight.summary("a").strength.reasons == ["one d10 for each unit remaining"]
    assert (sizes(fight.step(6, *(8, 10), *(9, 10))), fight.state.movers) == ((1, 2), ("b",))


def test_hold_follows_the_table():
    fight = with_moves(clash(2, 2, tables={"hold": 2}))
    assert "your target is at most 2" in str(fight.questions("a"))
    assert sizes(fight.step(4, *(2, 3), *(3, SAFE), a=["hold"])) == (2, 1)


def test_skirmish_follows_the_table():
    tables = {"skirmish": {"percent": 70, "least": 4}}
    assert "skirmish" not in offered(with_moves(clash(3, 3, tables=tables)), "a")
    fight = with_moves(clash(4, 4, tables=tables), "ab")
    assert "70% of your dice (3 of 4)" in str(fight.questions("a"))
    fight.step(*quiet_round(1, 4), a=["skirmish"], b=["decline"])
    with_moves(fight, "ab").step(*quiet_round(3, 4), a=["skirmish"], b=["capture"])
    assert "With 3 dice left, the Skirmish of Red lapses." in fight.story()


@pytest.mark.parametrize("key", ["hold", "target_die", "unit_die"])
def test_a_table_under_which_no_die_need_be_lost_is_refused(key):
    with pytest.raises(Refusal, match=rf"options\.tables\.{key}: should be at least 2"):
        clash(tables={key: 1})


def test_new_tables_count_from_the_next_roll_and_change_the_moves_on_offer():
    fight = with_moves(clash(2, 2)).revise({"tables": {"target_die": 8, "skirmish": {"least": 3}}})
    assert fight.lines[-1].text == "The target die is now 1d8."
    assert "skirmish" not in offered(fight, "a")
    assert fight.step(7, *[SAFE] * 4, a=["decline"]).winner is None


def test_two_forces_of_one_name_are_told_apart():
    fight = clash(1, 1).revise(b=force("Red", 1)).step(TARGET, SAFE, LOST)
    assert fight.lines[-1].dice[0].purpose == "Spears (Red (B), 1 of 1)"
    assert fight.state.verdict.summary.startswith("Red (A) won")


def random_clash(random, largest_pool, largest_die):
    def within(low, high):
        return random.choice([low, high, random.randint(low, high)])

    tables = {
        "unit_die": within(2, largest_die),
        "target_die": within(2, largest_die),
        "hold": within(2, 20),
        "skirmish": {"percent": within(1, 100), "least": within(1, 4)},
        "conditions": {"hills": random.choice([0, 1, within(0, 20)])},
    }
    pools = (within(1, largest_pool) for _ in "ab")
    width = random.choice(["starting pools", "current pools"])
    return clash(*pools, battlefield=["hills"], width=width, tables=tables)


def test_under_any_tables_the_autopilot_ends_a_battle():
    random = Random(1)
    for _ in range(100):
        fight = random_clash(random, 6, 20)
        chances = odds(fight).victory
        assert all(0 <= chance <= 1 for chance in chances.values())
        assert play_out(fight.rules, fight.state, random).verdict


@pytest.mark.parametrize("seed", range(12))
def test_under_any_tables_the_odds_equal_every_path_of_the_dice(seed):
    fight = random_clash(Random(seed), 2, 3)
    assert odds(fight).victory == pytest.approx(walked(fight), abs=1e-9)


def test_sampling_agrees_with_the_exact_odds_on_other_dice():
    battle = [Position(5, 6, 5)], 7, range(3, 10)
    assert sample(*battle)[0][:2] == pytest.approx(solve(*battle)[0][:2], abs=1.5 * margin(4000))


def test_tables_that_make_more_work_get_rougher_odds_and_say_so():
    assert not is_quick([Position(40, 40, 40)], range(20))
    forecast = odds(clash(70, 70, tables={"unit_die": 20, "target_die": 2}))
    assert (forecast.margin, "400 battles" in forecast.note) == (margin(400), True)
