import pytest

from tests.rules.skirmish.armies import PASS, Skirmish, army, blue, figures, on, red


def with_a_reserve(attacker=None, **fields):
    """Green keeps the battle going when Blue falls, and hurts nobody."""
    return Skirmish(attacker, [blue(**fields), army("Green", damage="0")])


def counts(fight):
    target = fight.army("blue")
    return target.size, target.dead, target.fled


@pytest.mark.parametrize(("damage", "size"), [("19", 100), ("20", 89)])
def test_a_hit_of_hp_plus_constitution_kills_outright(damage, size):
    target = Skirmish(red(size=20, damage=damage)).round().army("blue")
    assert (target.size, target.dead, target.hp) == (size, 100 - size, 1000 - 11 * int(damage))


def test_constitution_damage_lowers_that_mark():
    frail = blue(on(100, "ability damage", amount=1, ability="con"))
    assert Skirmish(red(size=20, damage="19"), frail).round().army("blue").size == 89


def test_an_army_stays_bloodied_though_healed_but_pays_only_in_the_next_battle():
    fight = Skirmish().gm("damage", PASS, army="Red", amount=501).gm("heal", army="Red", amount=999)
    assert fight.army().bloodied
    assert fight.figures() == figures()


def test_a_bloodied_army_is_at_minus_one_once():
    fight = Skirmish(red(bloodied=True)).gm("damage", PASS, army="Red", amount=501)
    keys = ("attack", "ac", "fort", "ref", "will", "morale")
    assert [fight.figures()[key] for key in keys] == [4, 14, -1, -1, -1, 0]


def test_a_defeated_army_has_a_tenth_dead_and_takes_no_orders():
    fight = with_a_reserve().gm("damage", army="Blue", amount=5000)
    assert counts(fight) == (90, 10, 0)
    assert {question.group for question in fight.questions("b")} == {"Green"}
    assert fight.unit("blue").out


def test_a_defeated_army_cannot_finish_its_withdrawal():
    fight = with_a_reserve().round(red="defend", blue="withdraw", green="defend")
    assert fight.gm("damage", army="Blue", amount=1000).lull().army("blue").on_field


def test_healed_it_fights_again_and_the_tenth_is_counted_once():
    fight = (
        with_a_reserve().gm("damage", army="Blue", amount=5000).gm("heal", army="Blue", amount=1)
    )
    assert (fight.army("blue").defeated, fight.figures("blue")["actions"]) == (False, 1)
    assert fight.gm("heal", army="Blue", amount=5000).army("blue").hp == 900
    assert counts(fight.gm("damage", army="Blue", amount=5000)) == (90, 10, 0)


def test_a_defeated_army_has_no_strategy_or_tactic():
    fight = with_a_reserve().round(blue={"strategy": "defensive", "tactic": "full-defence"})
    assert fight.gm("damage", army="Blue", amount=1000).army("blue").statistics.melee_ac.value == 15


def test_any_hit_on_a_defeated_army_kills():
    fight = with_a_reserve().gm("damage", army="Blue", amount=1000).round(red="attack:blue")
    assert counts(fight) == (35, 65, 0)


@pytest.mark.parametrize(
    ("d6", "d4", "expected"), [(1, 1, (80, 10, 10)), (3, 2, (50, 30, 20)), (6, 4, (0, 60, 40))]
)
def test_at_size_nought_it_is_destroyed_and_the_dice_replace_the_count(d6, d4, expected):
    fight = with_a_reserve().gm("damage", army="Blue", amount=1000)
    fight.gm("damage", d6, d4, army="Blue", killed=90)
    assert counts(fight) == expected
    assert fight.losses["b"] == expected[1]
    assert "attack:blue" not in fight.options()


def test_rounding_never_makes_more_dead_and_fled_than_there_were():
    assert counts(with_a_reserve(size=15).gm("damage", 5, 4, army="Blue", killed=15)) == (1, 8, 6)
    assert counts(with_a_reserve(size=5).gm("damage", 6, 4, army="Blue", killed=5)) == (0, 3, 2)
    assert counts(with_a_reserve(size=1).gm("damage", army="Blue", amount=10)) == (1, 0, 0)


def test_a_drain_can_defeat_an_army_which_stays_down_when_it_ends():
    fight = with_a_reserve().gm(
        "apply_condition", army="Blue", condition="energy drained", amount=2, rounds=1
    )
    assert fight.lull().army("blue").defeated
