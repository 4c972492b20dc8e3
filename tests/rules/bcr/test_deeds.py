"""Deeds: momentum, and dice gained, taken and lost."""

from tests.rules.bcr.forces import clash, remaining, sizes, stat, with_moves
from warcouncil_rules import Doer

MIRA = Doer("a", "Mira", troops=("Knights",))


def test_two_momentum_make_a_die_either_way():
    fight = clash().deed(MIRA, "tide", True)
    assert (sizes(fight), stat(fight, "a", "momentum").value) == ((3, 3), "+1")
    assert sizes(fight.deed(MIRA, "tide", True)) == (4, 3)
    assert sizes(fight.deed(MIRA, "tide", False)) == (4, 3)
    assert sizes(fight.deed(MIRA, "capture", False)) == (3, 3)


def test_a_hard_deed_is_a_move_and_leaves_the_sides_own():
    fight = with_moves(clash()).deed(MIRA, "capture", True).deed(MIRA, "rally", True)
    assert (sizes(fight), fight.state.movers) == ((4, 2), ("a",))
    assert stat(fight, "a", "prisoners").value == 1


def test_the_odds_follow():
    fight, smaller = clash(3, 4).deed(MIRA, "capture", True), clash(3, 3)
    assert fight.rules.odds(fight.state).victory == smaller.rules.odds(smaller.state).victory


def test_a_character_at_risk_goes_down_with_their_unit():
    fight = clash({"Knights": 1, "Spears": 2}).deed(MIRA, "tide", False, at_risk=True)
    assert remaining(fight, "a") == {"Knights": 0, "Spears": 2}
    assert "lost Knights, and Mira with them" in fight.story()


def test_one_who_has_fallen_stays_down_and_is_on_the_record():
    fight = clash({"Knights": 2, "Spears": 2}).deed(MIRA, "tide", False, at_risk=True)
    rules, state = fight.rules, fight.deed(Doer("a", "Tam"), "rally", True).state
    assert (fight.stakes(MIRA), rules.risk(state, MIRA)) == ({}, None)
    assert (rules.fate(state, MIRA), rules.fate(state, Doer("b", "Mira"))) == (
        "Mira has fallen",
        None,
    )
    assert [(x.soldier, x.fell) for x in rules.campaign_rules.records(state, "a")] == [
        ("Mira", True)
    ]


def test_no_deed_takes_a_last_die():
    fight = clash({"Knights": 1}, 1)
    for _ in range(2):
        fight.deed(MIRA, "tide", False, at_risk=True)
    assert (sizes(fight), [*fight.stakes(MIRA)]) == ((1, 1), ["tide", "rally"])
