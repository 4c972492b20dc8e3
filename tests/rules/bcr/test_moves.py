import pytest

from tests.rules.bcr.forces import (
    LOST,
    SAFE,
    TARGET,
    TIE,
    clash,
    offered,
    quiet_round,
    remaining,
    sizes,
    stat,
    with_moves,
)

MIXED = {"Pikes": 1, "Bows": 1, "Knights": 1}


def test_every_move_is_offered_but_skirmish_needs_two_dice():
    fight = with_moves(clash(2, 1), "ab")
    assert offered(fight, "a") == ["rally", "capture", "hold", "escape", "skirmish", "decline"]
    assert offered(fight, "b") == ["rally", "capture", "hold", "escape", "decline"]


def test_a_declined_move_is_not_saved():
    fight = with_moves(clash()).step(*quiet_round(3, 3), a=["decline"])
    assert (sizes(fight), offered(fight, "a")) == ((3, 3), [])


def test_rally_brings_back_the_unit_lost_last_in_its_listed_place():
    fight = clash(MIXED).step(TARGET, *(SAFE, LOST, SAFE), *[SAFE] * 3)
    fight.step(TARGET, *(LOST, TIE), *[SAFE] * 3)
    fight.step(TARGET, *(TIE, SAFE), *[SAFE] * 3, a=["rally"])
    assert remaining(fight, "a") == {"Pikes": 1, "Bows": 0, "Knights": 1}
    assert fight.lines[-2].dice[0].purpose.startswith("Pikes")
    assert remaining(fight.step(*quiet_round(3, 3), a=["rally"]), "a") == MIXED
    assert fight.losses["a"] == 2


def test_rally_without_losses_adds_reinforcements_and_leaves_the_width():
    fight = with_moves(clash(1, 5)).step(TARGET, TIE, SAFE, a=["rally"])
    fight.step(*quiet_round(1, 1), a=["rally"])
    assert remaining(fight, "a") == {"Spears": 1, "Reinforcements": 2}
    assert fight.summary("a").standing.max == 3


def test_rally_frees_no_prisoner_and_recalls_no_one_who_escaped():
    fight = with_moves(clash(MIXED), "ab")
    fight.step(TARGET, TIE, *[SAFE] * 3, a=["escape"], b=["capture"])
    fight.step(*quiet_round(2, 3), a=["rally"])
    assert remaining(fight, "a") == {"Pikes": 1, "Bows": 0, "Knights": 0, "Reinforcements": 1}


def test_capture_takes_the_last_listed_die_and_gives_the_captor_none():
    fight = with_moves(clash(3, MIXED)).step(*quiet_round(3, 2), a=["capture"])
    assert sizes(fight) == (3, 2)
    assert stat(fight, "a", "prisoners").reasons == ["Knights ×1"]
    assert [stat(fight, "b", each).value for each in ("captured", "lost", "prisoners")] == [1, 0, 0]
    assert fight.losses == {"a": 0, "b": 1}


def test_capturing_the_last_die_wins_without_another_roll():
    fight = with_moves(clash(1, 1)).step(a=["capture"])
    assert (fight.winner, fight.state.round) == ("a", 1)


@pytest.mark.parametrize("move", ["capture", "escape"])
def test_nobody_wins_if_the_moves_empty_both_pools(move):
    assert with_moves(clash(1, 1), "ab").step(a=[move], b=[move]).winner is None


@pytest.mark.parametrize(("rallier", "captor"), ["ab", "ba"])
def test_rally_comes_before_capture(rallier, captor):
    picks = {rallier: ["rally"], captor: ["capture"]}
    fight = with_moves(clash(1, 1), "ab").step(*quiet_round(1, 1), **picks)
    assert remaining(fight, rallier) == {"Spears": 1, "Reinforcements": 0}


def test_escape_comes_before_capture():
    fight = with_moves(clash(1, 1), "ab").step(a=["capture"], b=["escape"])
    assert (fight.winner, fight.losses) == ("a", {"a": 0, "b": 0})
    assert "Red found nobody left to capture." in fight.story()


def test_escape_takes_the_last_listed_die_away_alive():
    fight = with_moves(clash(MIXED)).step(*quiet_round(2, 3), a=["escape"])
    assert stat(fight, "a", "escaped").reasons == ["Knights ×1"]
    assert fight.losses["a"] == 0


def test_a_side_whose_last_die_escapes_has_withdrawn_and_loses():
    fight = with_moves(clash(1, 2)).step(a=["escape"])
    assert fight.winner == "b"
    assert fight.state.verdict.summary.endswith("Red withdrew.")


def test_a_side_whose_last_die_is_captured_after_an_escape_has_not_withdrawn():
    fight = with_moves(clash(2, 2), "ab").step(a=["escape"], b=["capture"])
    assert fight.state.verdict.summary.endswith("Red ran out of units.")


def test_hold_caps_only_its_own_target_at_three_and_ties_are_judged_against_that():
    fight = with_moves(clash()).step(4, *(2, 3, 4), *(2, 3, 5), a=["hold"])
    assert (sizes(fight), fight.state.movers) == ((2, 1), ("a",))
    assert not offered(with_moves(clash(1, 1)).step(4, 4, SAFE, a=["hold"]), "a")


def test_hold_never_raises_a_target():
    assert sizes(with_moves(clash(1, 1)).step(1, 1, SAFE, a=["hold"])) == (1, 1)


def test_hold_lasts_one_round():
    fight = with_moves(clash(1, 1)).step(*quiet_round(1, 1), a=["hold"])
    assert fight.step(4, 3, SAFE).winner == "b"


@pytest.mark.parametrize(("size", "rolls"), [(2, 1), (3, 1), (4, 2), (5, 2)])
def test_skirmish_sets_aside_half_rounded_up_for_one_round(size, rolls):
    fight = with_moves(clash(size, size)).step(*quiet_round(rolls, size), a=["skirmish"])
    assert sizes(fight.step(*quiet_round(size, size))) == (size, size)


def test_skirmishers_come_from_the_end_and_count_as_remaining():
    fight = with_moves(clash(MIXED)).step(TARGET, LOST, *[SAFE] * 3, a=["skirmish"])
    assert remaining(fight, "a") == {"Pikes": 0, "Bows": 1, "Knights": 1}
    assert fight.state.verdict is None
    assert "set aside to skirmish: Bows and Knights" in fight.story()


def test_skirmishers_are_back_before_the_next_moves():
    fight = with_moves(clash(3, MIXED), "b").step(TARGET, TIE, *[SAFE] * 3, b=["skirmish"])
    assert remaining(fight.step(*quiet_round(3, 2), a=["capture"]), "b")["Knights"] == 0


def test_skirmish_sets_reserves_aside_first():
    fight = with_moves(clash(6, 2)).step(TARGET, LOST, LOST, SAFE, SAFE, a=["skirmish"])
    assert sizes(fight) == (4, 2)


def test_skirmishers_count_toward_a_width_from_the_current_pools():
    fight = with_moves(clash(4, 4, width="current pools"))
    assert sizes(fight.step(TARGET, SAFE, SAFE, *[SAFE] * 3, LOST, a=["skirmish"])) == (4, 3)


def test_skirmish_halves_what_capture_has_left():
    fight = with_moves(clash(4, 4), "ab").step(*quiet_round(1, 4), a=["skirmish"], b=["capture"])
    assert "set aside to skirmish: Spears ×2" in fight.story()


def test_skirmish_lapses_if_capture_leaves_one_die():
    fight = with_moves(clash(2, 2), "ab").step(*quiet_round(1, 2), a=["skirmish"], b=["capture"])
    assert "the Skirmish of Red lapses" in fight.story()
