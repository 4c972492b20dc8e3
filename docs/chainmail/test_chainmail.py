import pytest

from chainmail import Chainmail
from warcouncil_rules.testing import Fight

FIGHT = {"a": ["fight"], "b": ["fight"]}


def melee(a=None, b=None):
    """Unless told otherwise, 20 heavy foot a side."""
    unit = {"type": "heavy foot", "figures": 20}
    return Fight(Chainmail, {"name": "Red"} | unit | (a or {}), {"name": "Blue"} | unit | (b or {}))


def blows(count, kills=0):
    return [6] * kills + [1] * (count - kills)


def test_a_side_that_yields_loses_unharmed_and_if_both_do_nobody_wins():
    fight = melee().step(a=["yield"], b=["fight"])
    assert (fight.winner, fight.losses) == ("b", {"a": 0, "b": 0})
    assert melee().step(a=["yield"], b=["yield"]).winner is None


def test_the_number_of_dice_rounds_up():
    assert melee({"figures": 21}, {"type": "heavy horse"}).state.blows("a") == (6, 6)


def test_both_strike_at_once_and_kills_stop_at_the_enemys_figures():
    fight = melee({"figures": 3}, {"figures": 2}).step(*blows(3, 3), *blows(2, 2), **FIGHT)
    assert (fight.winner, fight.losses) == ("a", {"a": 2, "b": 2})


def test_if_neither_has_a_figure_left_nobody_wins():
    assert melee({"figures": 1}, {"figures": 1}).step(6, 6, **FIGHT).winner is None


def test_from_the_flank_a_unit_uses_the_next_row_down():
    assert melee({"attacking": "flank"}).state.blows("a") == (20, 5)


def test_from_the_flank_armored_foot_and_heavy_horse_kill_on_one_less():
    assert melee({"type": "armored foot", "attacking": "flank"}).state.blows("a") == (20, 4)
    assert melee({"type": "heavy horse", "attacking": "rear"}).state.blows("a") == (60, 4)


def test_a_unit_struck_in_the_rear_does_not_strike_back():
    assert melee({"attacking": "rear"}).state.blows("b")[0] == 0


def test_only_one_side_may_attack_a_flank_or_the_rear():
    with pytest.raises(Exception, match="only one side"):
        melee({"attacking": "flank"}, {"attacking": "rear"})


def test_a_charge_adds_a_die_for_each_figure_except_of_light_foot():
    assert melee({"charging": True}).state.blows("a") == (40, 6)
    assert melee({"charging": True, "type": "light foot"}).state.blows("a") == (10, 6)


def test_charge_flank_and_rear_count_in_the_first_round_only():
    state = melee({"charging": True, "attacking": "rear"}).step(*blows(40), **FIGHT).state
    assert state.blows("a") == state.blows("b") == (20, 6)


@pytest.mark.parametrize(("morale", "gap"), [(None, 36), (9, 52)])
def test_morale_counts_survivors_and_losses_and_doubles_for_a_small_unit(morale, gap):
    fight = melee({"type": "heavy horse", "figures": 10, "morale": morale})
    fight.step(*blows(30, 8), *blows(5, 2), 3, **FIGHT)
    assert (fight.winner, f"The gap in morale is {gap}." in fight.story()) == ("a", True)


def test_each_twenty_of_the_gap_brings_a_worse_reaction():
    endings = [melee({"morale": 5 + n}).step(*blows(40), **FIGHT).state.verdict for n in range(7)]
    assert [each and each.summary.removeprefix("Red won: Blue ") for each in endings] == [
        *(None, "fell back two moves.", "fell back one move.", "retreated."),
        *("routed.", "surrendered.", "surrendered."),
    ]


@pytest.mark.parametrize(("morale", "bearing"), [(6, "wavering"), (9, "fleeing"), (10, "gone")])
def test_the_loser_is_drawn_as_it_reacted(morale, bearing):
    fight = melee({"morale": morale}).step(*blows(40), **FIGHT)
    assert [fight.summary(side).line[0].bearing for side in "ab"] == ["steady", bearing]
