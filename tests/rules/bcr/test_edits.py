import pytest

from tests.rules.bcr.forces import (
    LOST,
    SAFE,
    TARGET,
    TIE,
    clash,
    force,
    offered,
    quiet_round,
    remaining,
    sizes,
    with_moves,
)
from tests.support.rules import Fight
from warcouncil_protocol.errors import Refusal


def bloodied():
    """Red has lost two of its three Pikes, and has a move."""
    fight = clash({"Pikes": 3, "Bows": 1}, 5)
    return fight.step(TARGET, *(LOST, LOST, TIE, SAFE), *[SAFE] * 4)


@pytest.mark.parametrize(
    ("units", "options", "path"),
    [
        ({}, {}, "a.units"),
        (0, {}, "a.units[0].count"),
        (1001, {}, "a.units[0].count"),
        ({"Pikes": 1000, "Bows": 1000, "Knights": 1}, {}, "a.units"),
        (1, {"battlefield": ["hills", "lava"]}, "options.battlefield[1]"),
        (1, {"width": 3}, "options.width"),
    ],
)
def test_an_impossible_scenario_is_refused_with_the_fields_name(units, options, path):
    with pytest.raises(Refusal) as refusal:
        clash(units, **options)
    assert refusal.value.path == path


def test_a_new_battlefield_counts_from_the_next_round():
    fight = clash(1, 1).step(*quiet_round(1, 1)).revise({"battlefield": ["swamp"]})
    assert fight.lines[-1].text == "The target die is now 1d4+2."
    assert fight.step(1, 2, SAFE).winner == "b"


def test_an_edit_that_changes_no_number_logs_nothing():
    fight = bloodied()
    pools, story = fight.state.pools, fight.story()
    fight.revise({"battlefield": ["clear weather"]}, b=force("Azure", 5))
    assert (fight.state.pools, fight.story()) == (pools, story)


def test_added_units_join_the_starting_pool_and_so_the_width():
    fight = bloodied().revise(a=force("Red", {"Pikes": 4, "Bows": 1, "Knights": 2}))
    assert remaining(fight, "a") == {"Pikes": 2, "Bows": 1, "Knights": 2}
    assert fight.summary("a").standing.reasons == ["7 at the start", "-2 lost"]
    assert [line.text for line in fight.lines[-2:]] == [
        "Red: now 5 dice.",
        "The width is now 5.",
    ]


@pytest.mark.parametrize(
    ("units", "after_rally"),
    [
        ({"Bows": 1, "Pikes": 3}, {"Bows": 1, "Pikes": 2}),
        ({"Halberds": 3, "Bows": 1}, {"Halberds": 2, "Bows": 1}),
        ({"Knights": 1, "Pikes": 3}, {"Knights": 1, "Pikes": 2}),
    ],
)
def test_a_line_that_is_moved_or_renamed_keeps_its_history(units, after_rally):
    fight = bloodied().revise(a=force("Red", units)).step(*quiet_round(3, 4), a=["rally"])
    assert remaining(fight, "a") == after_rally


def test_lines_with_one_name_keep_their_own_histories():
    red = {"name": "Red", "units": [{"name": "Pikes"}, {"name": "Pikes"}]}
    fight = Fight("bcr", red, force("Blue", 2)).step(TARGET, SAFE, LOST, SAFE, SAFE)
    assert [unit.out for unit in fight.revise(a=red).summary("a").units] == [False, True]


def test_reinforcements_stay_at_the_end():
    fight = with_moves(clash(1, 1)).step(*quiet_round(1, 1), a=["rally"])
    fight.revise(a=force("Red", {"Spears": 1, "Bows": 1}))
    assert list(remaining(fight, "a").items()) == [
        ("Spears", 1),
        ("Bows", 1),
        ("Reinforcements", 1),
    ]


def test_an_untouched_line_can_be_removed_and_the_moves_follow():
    fight = bloodied().revise(a=force("Red", {"Pikes": 3}))
    assert sizes(fight) == (1, 5)
    assert "skirmish" not in offered(fight, "a")


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ({"Bows": 1, "Pikes": 1}, r"a.units\[1\].count: should be at least 2"),
        ({"Bows": 1}, 'a.units: should still list "Pikes"'),
        ({"Pikes": 2}, "a.units: should leave a die in play"),
    ],
)
def test_an_edit_that_the_dice_could_not_add_up_to_is_refused(units, message):
    with pytest.raises(Refusal, match=message):
        bloodied().revise(a=force("Red", units))
