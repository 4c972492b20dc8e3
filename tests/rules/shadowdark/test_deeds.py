"""Deeds: strength, a shift of the checks, losses, plunder and capture."""

import pytest

from tests.rules.shadowdark.armies import HOLDS, army, war
from tests.support.rules import every_path
from warcouncil_rules import Doer, Log

ADA, CY = Doer("a", "Mira", "Ada"), Doer("b", "Cy")


@pytest.mark.parametrize(("succeeded", "strength"), [(True, 12), (False, 8)])
def test_a_charge_is_a_modifier(succeeded, strength):
    assert war().deed(ADA, "tide", succeeded).summary("a").strength.value == strength


def test_only_what_can_still_count_is_offered():
    assert war(army(10, 4)).stakes(ADA)["tide"].success == "+1 army strength"
    assert [*war(army(10, 5)).stakes(ADA)] == ["line", "slay", "prize"]
    assert [*war(picks="after each roll").step(15).stakes(ADA)] == ["line", "slay", "prize"]
    assert [*war().step(15, 15, 2).stakes(ADA)] == ["slay", "prize"]


def test_the_line_shifts_the_checks_up_to_the_cap_and_the_odds_follow():
    fight = war(tables={"checks": {"count": 1}})
    for _ in range(5):
        fight.deed(CY, "line", True)
    paths = every_path(lambda dice: fight.rules.step(fight.state, {}, dice, Log(dice, 0)))
    won = sum(chance for chance, state in paths if state.victor == "a")
    assert fight.rules.odds(fight.state).victory["a"] == float(won) == 0.4
    assert "fails, 11 against DC 12" in fight.step(12).story()


def test_losses_to_deeds_count_toward_morale():
    fight = war().deed(ADA, "slay", True).step(15, 15, 2).deed(CY, "slay", False)
    fight.step(HOLDS, a=["decimate", "decimate"], b=["protect"])
    assert fight.losses == {"a": 0, "b": 30}


def test_a_captive_is_off_the_menu_until_they_escape():
    fight = war().step(15, 15, 2)
    menu = fight.questions("b")
    assert "capture:ada" in str(menu)
    assert "capture:ada" not in str(fight.deed(ADA, "prize", False, at_risk=True).questions("b"))
    assert fight.deed(ADA, "escape", True).questions("b") == menu


def test_a_held_pick_does_not_show_and_takes_no_captive_twice():
    fight = war(picks="after each roll").step(2).step(2, b=["capture:ada"])
    assert "capture:ada" in str(fight.questions("b"))
    fight.deed(ADA, "prize", False, at_risk=True)
    fight.step(15, b=["defend"]).step(a=["defend"])
    toll = fight.state.tolls["a"]
    assert (toll.captured, toll.plundered) == (("Ada",), (None,))
    record = {x.soldier: x.text for x in fight.rules.campaign_rules.records(fight.state, "a")}
    assert record["Ada"] == "Took the field, and was captured."


def test_a_captive_can_only_try_to_escape():
    fight = war().deed(ADA, "line", False, at_risk=True)
    assert [*fight.stakes(ADA)] == ["escape"]
    assert fight.deed(ADA, "escape", False).losses["a"] == 5
    assert fight.deed(ADA, "escape", True).state.tolls["a"].captured == ()
