import pytest

from tests.rules.ultimate_campaign.armies import FAIL, MISS, PASS, army, blue, force, raised, red
from tests.support.campaigns import Camp
from warcouncil_protocol.errors import Refusal
from warcouncil_rules import Doer

ADA = {"name": "Ada", "soldier": 5}


def camp(a=None, b=None, **options):
    return Camp(
        "ultimate-campaign", force("North", a or red()), force("South", b or blue()), **options
    )


def after(settled, *dice, fates=(), **picks):
    """One Melee phase, and then its aftermath."""
    return settled.settle(settled.fight().step().step().step(*dice, **picks).state, *fates)


def first(force):
    return force.armies[0]


def test_routed_and_victorious_armies_are_raised_to_their_acr():
    settled = after(camp(red(wounds=33), blue(wounds=35)), 12, 15, PASS, FAIL, 11)
    assert (first(settled.a).wounds, first(settled.b).wounds) == (36, 36)


def test_a_rout_costs_a_point_of_morale_until_a_loyalty_check_returns_the_army():
    settled = after(camp(b=blue(wounds=35)), 12, MISS, FAIL, MISS)
    assert (first(settled.b).morale, first(settled.b).routed) == (-1, True)
    assert not first(settled.order("b", "return", army="Blue").b).routed


def test_withdrawal_costs_no_morale_and_heals_nothing():
    left = first(after(camp(red(wounds=38)), PASS, FAIL, a={"tactic:red": "withdraw"}).a)
    assert (left.morale, left.wounds, left.routed) == (0, 38, False)


def test_a_victory_allows_one_tactic_with_morale_and_one_boon():
    settled = after(camp(red(commander=ADA), blue(hp=5)), 18, MISS)
    settled.order("a", "tactic", army="Red", tactic="taunt").order(
        "a", "boon", army="Red", boon="triage"
    )
    victor = first(settled.a)
    assert (victor.tactics, victor.morale, victor.commander.boons) == (("taunt",), 1, ("triage",))
    assert list(settled.offers("a")) == ["arrears"]


def test_morale_rises_no_higher_than_four():
    settled = after(camp(red(morale=4), blue(hp=5)), 18, MISS)
    assert first(settled.order("a", "tactic", army="Red").a).morale == 4


@pytest.mark.parametrize(
    ("fields", "wounds"), [({}, 35), ({"acr": "1/3"}, 38), ({"fast_healing": 1}, 11)]
)
def test_a_day_of_rest_heals_the_acr_and_at_least_one(fields, wounds):
    assert first(camp(red(wounds=39, **fields)).days(1).a).wounds == wounds


def test_thirty_days_heal_everything():
    resting = camp(red(acr=1, wounds=39, commander=ADA))
    assert [first(resting.days(each).a).wounds for each in (29, 1)] == [10, 0]


def test_a_loyalty_check_heals_as_much_again_once_a_day():
    tended = camp(red(wounds=39)).order("a", "heal", army="Red")
    assert (first(tended.a).wounds, "heal" in tended.offers("a")) == (35, False)
    assert "heal" in tended.days(1).offers("a")


def test_a_defeated_army_is_removed_and_its_kingdoms_penalties_are_shown():
    settled = after(camp(b=blue(hp=5, size="huge")), 18, MISS)
    assert settled.campaign_rules.fielded(settled.b) is None
    assert "-4 Economy, -2 Loyalty, -2 Stability" in settled.news("b")


@pytest.mark.parametrize(
    ("roll", "enemy", "lives", "held"),
    [(20, (), 0, 0), (21, (), 1, 1), (70, (), 1, 1), (71, (), 1, 0), (50, ["mindless"], 0, 0)],
)
def test_a_defeated_armys_commander_is_killed_captured_or_escapes(roll, enemy, lives, held):
    settled = after(camp(red(*enemy), blue(hp=5, commander=ADA)), 18, MISS, fates=[roll])
    assert [len(each) for each in (settled.b.staff, settled.b.captured)] == [lives, held]
    assert len(settled.a.prisoners) == held


def test_no_fate_is_rolled_for_a_player_character():
    settled = after(camp(b=blue(hp=5, commander=ADA | {"pc": True})), 18, MISS)
    assert "as the GM decides" in settled.news("b")
    assert settled.campaign_rules.named_soldiers(settled.b) == ["Ada"]


def test_a_commander_of_two_armies_stays_with_the_one_that_is_left():
    south = [blue(hp=5, commander=ADA), army("Grey", commander=ADA)]
    assert [each.name for each in after(camp(b=south), 18, MISS, MISS).b.commanders] == ["Ada"]


def test_a_captive_can_be_appointed_only_once_freed():
    south = [blue(hp=5, commander=ADA), army("Grey")]
    settled = after(camp(b=south), 18, MISS, MISS, fates=[50])
    assert "appoint" not in settled.offers("b")
    assert settled.campaign_rules.absences(settled.b) == {"Ada": "a captive"}
    settled.order("a", "release", who="Ada").order("b", "appoint", army="Grey", commander="Ada")
    assert (first(settled.b).commander.name, settled.b.staff) == ("Ada", ())


def test_a_commander_slain_in_a_duel_is_gone():
    settled = camp(b=blue(commander=ADA))
    ending = settled.fight().deed(Doer("a", "Bo"), "duel:blue", True).state
    assert first(settled.settle(ending).b).commander is None
    assert [each.fell for each in settled.campaign_rules.records(ending, "b")] == [True]


def test_disease_grows_by_the_day_until_cured_and_then_lessens():
    sick = after(camp(b=blue("disease")), MISS, 11).days(3)
    assert sick.fight().summary("a").units[0].stats[2].value == 1
    assert first(sick.order("a", "cure", army="Red").days(2).a).disease == 1


def test_mercy_cures_one_allied_army_as_the_battle_ends():
    settled = camp([red("mercy"), army("Pink")], [blue("disease"), army("Grey", "disease")])
    assert [x.sickening for x in after(settled, MISS, MISS, 11, 11).a.armies] == [False, True]


def test_an_army_with_no_commander_loses_morale_by_the_week_and_deserts_at_minus_five():
    unled = camp([red(morale=-3), army("Pink", double_pay=True), army("Rose", reserve=True)])
    assert [each.morale for each in unled.days(13).a.armies] == [-4, 0, 0]
    assert [(each.name, each.morale) for each in unled.days(17).a.armies] == [
        ("Pink", 0),
        ("Rose", -1),
    ]


def test_the_gm_marks_arrears_and_consumption_is_only_shown():
    unpaid = camp().order("a", "arrears", army="Red")
    assert unpaid.fight().summary("a").units[0].stats[4].value == -2
    shown = unpaid.campaign_rules.extras(unpaid.books, "a", {}).figures
    assert {each.id: each.value for each in shown}["consumption"] == 2


def test_combined_armies_keep_what_both_had_and_the_mean_of_their_morale_and_health():
    one = raised(morale=3, wounds=11, tactics=["taunt", "full defense"], resources=["mounts"])
    other = raised("Pink", tactics=["taunt"], commander=ADA, disease=2)
    joined = camp([one, other]).order("a", "combine", army="Red", other="Pink").a
    [block] = joined.armies
    assert (block.size, block.morale, block.tactics, block.resources) == (
        "large",
        1,
        ("taunt",),
        (),
    )
    assert (block.wounds, block.disease, joined.staff[0].name) == (33 - 24, 2, "Ada")


def test_only_armies_of_a_kind_combine():
    with pytest.raises(Refusal, match="same kind and size"):
        camp([raised(), raised("Pink", cr=3)]).order("a", "combine", army="Red", other="Pink")


def test_a_split_makes_two_smaller_armies_as_hurt_and_less_cheerful():
    halves = camp(raised(size="large", wounds=11, commander=ADA)).order("a", "split", army="Red").a
    assert [(x.name, x.size, x.wounds, x.morale, bool(x.commander)) for x in halves.armies] == [
        ("Red", "medium", 8, -1, True),
        ("Red 2", "medium", 8, -1, False),
    ]


def test_a_printed_army_at_half_hp_reforms_as_a_healthy_smaller_one():
    assert "reform" not in camp(red(size="large", wounds=19)).offers("a")
    block = first(camp(red(size="large", wounds=20)).order("a", "reform", army="Red").a)
    assert (block.size, block.acr, block.hp, block.dv, block.om) == ("medium", "2", 20, 12, 2)
    assert (block.wounds, block.morale) == (0, -1)


@pytest.mark.parametrize("block", [red(wounds=30), raised(cr="1/6")])
def test_reorganising_needs_a_size_and_an_acr_of_an_eighth(block):
    assert not {"split", "reform"} & camp(block).offers("a").keys()


def test_a_resource_goes_to_an_army_no_larger_and_costs_the_giver_morale():
    armies = [red(size="large", resources=["mounts"]), raised("Pink"), raised("Rose", size="huge")]
    with pytest.raises(Refusal, match="is larger than Red"):
        camp(armies).order("a", "transfer", army="Red", resource="mounts", to="Rose")
    giver, taker, _ = (
        camp(armies).order("a", "transfer", army="Red", resource="mounts", to="Pink").a.armies
    )
    assert (giver.om, giver.morale, giver.resources, taker.resources) == (2, -1, (), ("mounts",))


def test_house_rules_change_the_time_between_battles():
    assert first(camp(red(wounds=39), tables={"rest_percent": 200}).days(1).a).wounds == 31
