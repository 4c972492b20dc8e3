from dataclasses import replace

import pytest

from tests.support.campaigns import Camp, Council
from warcouncil_rules import Doer
from warcouncil_rules.internal.identity import identified
from warcouncil_rulesets.shadowdark.state import Morale, Toll

KEEP = {
    "name": "Keep",
    "commander": {"name": "Maud", "cha": 2},
    "units": [
        {"name": "Archers", "level": 3, "count": 4},
        {"name": "Giant", "level": 8, "individual": True},
    ],
    "characters": ["Maud", "The seer"],
    "items": ["Banner"],
    "treasury": 200,
}
HORDE = {"name": "Horde", "units": [{"name": "Orcs", "level": 4, "count": 5}]}
ARCHERS_BREAK = (Morale(1, 1, (2, 1)), Morale(1, 0, ()))


def camp(**options):
    return Camp("shadowdark", KEEP, HORDE, **options)


def after(camp, sent=None, walls=None, options=None, **toll):
    state = camp.fight(sent, **options or {}).state
    return camp.settle(replace(state, tolls={"a": Toll(**toll), "b": Toll()}, walls=walls))


def strength(camp, side="a"):
    return camp.fight().summary(side).strength.value


def test_a_loss_scales_every_unit_alike_and_the_next_takes_from_what_is_left():
    worn = after(camp(), decimations=2)
    assert ([unit.remaining for unit in worn.a.units], strength(worn)) == ([80, 80], 16)
    assert [unit.remaining for unit in after(worn, decimations=1).a.units] == [72, 72]


def test_units_that_stayed_behind_lose_nothing():
    sent = {"units": [{"name": "Archers", "level": 3, "count": 1}]}
    units = after(camp(), sent, decimations=1).a.units
    assert {(x.name, x.count, x.remaining) for x in units} == {
        ("Archers", 1, 90),
        ("Archers", 3, 100),
        ("Giant", 1, 100),
    }


def test_time_alone_replaces_nobody_and_replenishing_does():
    worn = after(camp(), decimations=2).days(20)
    assert strength(worn.order("a", "replenish", unit="giant", cost=50)) == 18
    assert (strength(worn.order("a", "replenish")), worn.a.treasury) == (20, 150)


def test_a_unit_that_fled_is_out_until_regrouped():
    broken = after(camp(), morale=ARCHERS_BREAK).days(20)
    assert broken.a.units[0].count == 3
    assert (broken.order("a", "regroup").a.units[0].count, broken.a.fled) == (4, ())


def test_each_routed_unit_is_home_in_its_own_weeks():
    broken = after(camp(), morale=ARCHERS_BREAK)
    assert [broken.days(days).a.units[0].count for days in (6, 1, 6, 1)] == [1, 2, 2, 3]


def test_a_captured_character_is_the_enemys_prisoner_until_released():
    taken = after(camp(), captured=("The seer",))
    assert (taken.a.characters, taken.b.prisoners[0].name) == (("Maud",), "The seer")
    assert taken.order("b", "release", who="The seer").a.characters == ("Maud", "The seer")


def test_a_captured_commander_does_not_command_until_rescued():
    taken = after(camp(), captured=("Maud",))
    assert taken.campaign_rules.fielded(taken.a)["commander"] is None
    taken.order("a", "rescue", who="Maud")
    assert taken.campaign_rules.fielded(taken.a)["commander"]["cha"] == 2


def test_a_plundered_item_changes_hands():
    robbed = after(camp(), plundered=("Banner", None))
    assert (robbed.a.items, robbed.b.items) == ((), ("Banner",))
    assert "1 item, for the GM to name" in robbed.news("b")


def test_upkeep_is_ten_gold_a_warband_level_as_each_month_ends():
    paying = camp()
    assert [paying.days(days).a.treasury for days in (29, 1, 29, 1)] == [200, 80, 80, -40]


async def test_a_campaign_shows_and_pays_the_upkeep_in_its_battles_tables(server):
    rate = {"tables": {"warbands": {"upkeep": 3}}}
    council = await Council.found(server, "shadowdark", KEEP, None, battle_options=rate)
    await council.gm.now("advance", days=30)
    [keep] = (await council.gm.synced())["armies"]
    shown = {stat["id"]: stat["value"] for stat in keep["summary"]["stats"]}
    assert (shown["upkeep"], shown["treasury"]) == (36, 164)


def test_the_length_of_a_month_is_a_house_rule():
    assert camp(month_days=7).days(14).a.treasury == -40


def test_upkeep_is_paid_for_units_that_fled_but_not_for_those_that_routed():
    assert after(camp(month_days=1), morale=ARCHERS_BREAK).days(1).a.treasury == 140


def test_each_whole_week_of_siege_adds_half_to_the_besieger():
    siege = camp().days(3).order("b", "besiege", target="Keep")
    assert [strength(siege.days(days), "b") for days in (6, 1, 14)] == [20, 30, 50]
    assert strength(siege, "a") == 40


def test_the_siege_goes_on_while_the_walls_hold():
    siege = after(camp().order("b", "besiege", target="Keep").days(7), walls="held")
    assert strength(siege.days(7), "b") == 40


def test_the_siege_ends_when_the_besieger_is_beaten_or_the_walls_fall_or_it_is_lifted():
    def besieged():
        return camp().order("b", "besiege", target="Keep").days(7)

    ended = [after(besieged(), walls=walls) for walls in ("relieved", "fallen")]
    assert [strength(each, "b") for each in (*ended, besieged().order("b", "lift_siege"))] == [
        20
    ] * 3


def test_an_assault_that_the_walls_withstand_begins_a_siege():
    siege = after(camp(), walls="held", options={"siege": "a", "weeks_besieged": 2})
    assert strength(siege.days(7), "b") == 50


def test_an_ally_is_named_as_not_carried_over():
    war = camp()
    ending = war.fight(a={"units": [{"name": "Old name", "level": 3}]})
    assert "not carried over: Old name." in war.settle(ending.state).news("a")


def test_namesakes_are_captured_and_released_by_their_number():
    guards = Camp("shadowdark", KEEP | {"characters": ["Guard"] * 3}, HORDE)
    taken = after(guards, captured=("Guard", "Guard"))
    assert (taken.a.characters, taken.b.prisoners[0].count) == (("Guard",), 2)
    assert taken.order("b", "release", who="Guard").a.characters == ("Guard",) * 3


def test_the_armys_sheet_shows_who_is_away_and_what_it_costs():
    broken = after(camp(), morale=ARCHERS_BREAK)
    sheet = broken.campaign_rules.extras(broken.books, "a", {})
    shown = {figure.id: figure.value for figure in sheet.figures}
    assert shown == {"standing": 11, "upkeep": 60, "treasury": 200}
    away = ["fled", "routed, home in 7 days", "routed, home in 14 days"]
    assert [tag for row in sheet.rows for tag in row.tags] == away


def test_each_characters_part_goes_on_their_record():
    war = camp()
    ending = replace(war.fight().state, tolls={"a": Toll(captured=("Maud",)), "b": Toll()})
    assert {deed.soldier: deed.text for deed in war.campaign_rules.records(ending, "a")} == {
        "Maud": "Commanded, and was captured.",
        "The seer": "Took the field.",
    }


def orcs(*lines):
    units = [{"name": "Orcs", "level": 4, "count": n, "remaining": left} for n, left in lines]
    return {"name": "Horde", "units": units}


def worn(camp):
    return [(unit.count, unit.remaining) for unit in camp.a.units]


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_second_detachments_loss_falls_on_it_and_not_on_those_at_home(with_ids):
    war = after(Camp("shadowdark", orcs((6, 90)), KEEP), orcs((4, 90)), decimations=1)
    assert worn(war) == [(4, 81), (2, 90)]
    if with_ids:
        war.books.armies["a"] = identified(war.a)
    sent = {"units": war.campaign_rules.fielded(war.a)["units"][1:]}
    assert worn(after(war, sent, decimations=1)) == [(6, 81)]


def test_without_ids_a_detachment_is_from_the_line_that_is_as_worn():
    war = Camp("shadowdark", orcs((2, 81), (4, 90)), KEEP)
    assert worn(after(war, orcs((2, 90)), decimations=1)) == [(4, 81), (2, 90)]


def test_two_lines_sent_as_one_and_one_sent_as_two_all_take_the_loss():
    joined = Camp("shadowdark", orcs((2, 50), (4, 100)), KEEP)
    after(joined, orcs((6, 100)), decimations=1, morale=(Morale(1, 5),))
    assert (worn(joined), sum(unit.count for unit in joined.a.fled)) == ([(1, 45)], 5)
    split = after(Camp("shadowdark", orcs((6, 100)), KEEP), orcs((2, 100), (3, 100)), decimations=1)
    assert worn(split) == [(5, 90), (1, 100)]


def test_one_who_is_captured_in_a_deed_is_held_though_no_check_was_rolled():
    keep = camp()
    fight = keep.fight().deed(Doer("a", "Mira", "Maud"), "slay", False, at_risk=True).halt()
    army = keep.settle(fight.state).a
    assert ([each.name for each in army.captured], army.units[0].remaining) == (["Maud"], 95)
