import pytest

from tests.rules.skirmish.armies import FAIL, PASS, Skirmish, army, figures, led, on, red


def routed(*conditions, **fields):
    """Red fails its check in round 1, and the battle awaits round 2."""
    fight = Skirmish(red(*conditions, **fields)).gm("damage", army="Red", amount=500)
    answers = {"order": "defend", "strategy": "reckless", "tactic": "cautious-combat"}
    fight.round(FAIL, red=answers, blue="attack:red")
    assert fight.army().routing
    return fight


def test_an_army_checks_when_it_first_falls_below_half():
    fight = Skirmish().gm("damage", army="Red", amount=500)
    assert not fight.army().bloodied
    assert fight.gm("damage", PASS, army="Red", amount=1).army().bloodied
    fight.lull().gm("heal", army="Red", amount=400).gm("damage", army="Red", amount=500)
    assert not fight.army().routing


@pytest.mark.parametrize(("roll", "routs"), [(10, True), (11, False)])
def test_the_check_adds_morale_leadership_and_conditions_against_fifteen(roll, routs):
    fight = Skirmish(red(on(10, "shaken"), morale=2, commander=led(3)))
    assert fight.gm("damage", roll, army="Red", amount=501).army().routing is routs


def test_below_a_fifth_it_checks_once_in_each_round_that_it_takes_damage():
    fight = Skirmish().gm("damage", PASS, army="Red", amount=600).lull()
    fight.gm("damage", army="Red", amount=200).gm("damage", PASS, army="Red", amount=1)
    fight.gm("damage", army="Red", amount=1).lull().lull()
    assert fight.round(FAIL, blue="attack:red").army().routing


def test_a_check_after_the_gms_damage_does_not_spare_it_the_next_rounds():
    fight = Skirmish().gm("damage", PASS, army="Red", amount=801)
    assert fight.round(FAIL, blue="attack:red").army().routing


@pytest.mark.parametrize(("immune", "routs"), [(99, True), (100, False)])
def test_immunity_to_fear_prevents_a_rout_only_if_all_have_it(immune, routs):
    fight = Skirmish(red(fear_immune=immune)).gm("damage", FAIL, army="Red", amount=501)
    assert fight.army().routing is routs


def test_a_routing_army_loses_four_ac_its_strategy_its_tactic_and_its_attacks():
    fight = routed()
    assert [fight.figures()[key] for key in ("ac", "attack", "morale")] == [11, 5, 0]
    assert fight.options() == ["withdraw"]
    assert fight.unit().tags == ["routing", "bloodied for its next battle"]


def test_the_log_gives_the_wound_before_the_check_that_it_calls_for():
    story = routed().story()
    assert story.index("Red: 445 of 1000 HP") < story.index("Morale of Red")


def test_it_leaves_at_the_end_of_the_next_round():
    fight = routed().lull(PASS)
    assert fight.army().left
    assert fight.winner == "b"


def test_one_routed_between_rounds_leaves_at_the_end_of_the_coming_one():
    fight = Skirmish([red(), army("Pink")]).gm("damage", FAIL, army="Red", amount=501)
    assert fight.lull().army().left


@pytest.mark.parametrize(("roll", "stays"), [(12, True), (11, False)])
def test_a_commander_rallies_it_at_fifteen(roll, stays):
    fight = routed(commander=led(3))
    assert fight.question().default == "rally"
    fight.lull(roll, *[PASS] * (not stays))
    assert (fight.army().routing, fight.army().left) == (not stays, not stays)


def test_a_cornered_routing_army_acts_at_minus_five_with_its_full_ac():
    fight = routed().gm("corner", army="Red")
    shown = [fight.figures()[key] for key in ("ac", "attack", "will", "morale")]
    assert shown == [15 - 4, 5 + 4 - 2 - 5, -5, 2 - 5]  # still reckless, in cautious combat
    assert "attack:blue" in fight.options()
    assert not fight.lull().army().left
    assert fight.gm("corner", army="Red", cornered=False).lull(PASS).army().left


def test_so_does_one_that_cannot_move():
    fight = routed(on(1, "dazed"))
    assert fight.figures()["will"] == -5
    assert not fight.lull().army().left


def test_being_cornered_costs_a_steady_army_nothing():
    assert Skirmish().gm("corner", army="Red").figures() == figures()


@pytest.mark.parametrize(("roll", "disbands"), [(14, True), (15, False)])
def test_an_army_still_routing_at_the_end_checks_or_disbands(roll, disbands):
    assert routed().lull(roll).army().disbanded is disbands
    assert routed().halt(roll).army().disbanded is disbands
