import pytest

from tests.rules.skirmish.armies import FAIL, Skirmish, army, figures, led, on, red


def turned(soldiers=80, name="dominated", **fields):
    return Skirmish([red(on(soldiers, name, **fields), commander=led()), army("Pink")])


@pytest.mark.parametrize("name", ["charmed", "dominated"])
@pytest.mark.parametrize(
    ("soldiers", "master", "actions", "success"),
    [
        (20, "a", 100, 15),
        (25, "a", 100, 5),
        (26, "a", 0, 55),
        (74, "a", 0, 55),
        (75, "b", 100, 30),
        (80, "b", 100, 35),
        (100, "b", 100, 55),
    ],
)
def test_the_three_bands(name, soldiers, master, actions, success):
    fight = turned(soldiers, name)
    assert fight.army().master == master
    assert (fight.figures()["actions"], fight.figures()["success"]) == (actions, success)


def test_the_points_can_take_success_to_nought():
    assert figures(on(25, "charmed"), attack=0)["success"] == 0


def test_they_come_off_saves_too():
    fight = turned(10).gm("apply_condition", army="Red", condition="dazzled", save="will", dc=11)
    assert fight.army().profile.shares["dazzled"] * 100 == 70


def test_in_between_the_whole_army_is_grappled():
    shown = figures(on(50, "charmed"))
    assert (shown["ac"], shown["ref"], shown["speed"]) == (13, -2, 0)


def test_it_is_grappled_only_while_the_share_stays_in_between():
    fight = Skirmish(red(on(20, "charmed"), on(20, "charmed", rounds=1)))
    assert (fight.figures()["actions"], fight.lull().figures()["actions"]) == (0, 100)


def test_charm_and_domination_count_together():
    assert Skirmish(red(on(50, "charmed"), on(50, "dominated"))).army().master == "b"


def test_the_enemy_gives_a_controlled_army_its_orders_against_its_own_side():
    fight = turned()
    assert {question.group for question in fight.questions("a")} == {"Pink"}
    assert fight.options() == ["attack:pink", "defend", "withdraw"]
    assert fight.round(blue="defend").army("pink").hp == 1000 - 35


def test_its_own_side_gets_it_back_without_the_enemys_order():
    fight = turned(rounds=1).round(red="withdraw")
    assert "takes its orders from its own side" in fight.story()
    assert (fight.army().master, fight.question().default) == ("a", "attack:blue")


@pytest.mark.parametrize(
    ("name", "soldiers", "routs"),
    [("dominated", 75, False), ("dominated", 74, True), ("charmed", 100, True)],
)
def test_only_a_dominated_army_cannot_rout(name, soldiers, routs):
    assert turned(soldiers, name).gm("damage", FAIL, army="Red", amount=501).army().routing is routs


def test_a_side_loses_its_last_army_only_to_control_that_never_ends():
    assert not Skirmish(red(on(100, "dominated", rounds=2))).lull().state.verdict
    assert Skirmish(red(on(100, "dominated"))).lull().winner == "b"
