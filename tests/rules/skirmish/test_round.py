import pytest

from tests.rules.skirmish.armies import FAIL, PASS, ROUND_DOWN, Skirmish, army, blue, on, red

FEAR = {"name": "Howl", "save": "will", "dc": 11, "condition": "shaken", "rounds": 2}


def caster(*conditions, **ability):
    return red(*conditions, size=20, abilities=[FEAR | ability])


def cast(fight, *numbers):
    return fight.round(*numbers, red="use:howl:blue").army("blue")


def test_the_first_step_only_opens_round_one():
    fight = Skirmish()
    assert (fight.state.round, fight.army().hp) == (1, 1000)
    assert [(q.id, q.group, q.default) for q in fight.questions("a")] == [
        ("order:red", "Red", "attack:blue"),
        ("strategy:red", "Red", "standard"),
        ("tactic:red", "Red", "standard"),
    ]


def test_damage_is_hits_times_the_average_rounded_half_up():
    assert Skirmish(red(damage="1d4")).round().army("blue").hp == 1000 - 138


@pytest.mark.parametrize(("roll", "hits"), [(1, 47), (75, 47), (76, 46), (100, 46)])
def test_one_d100_settles_the_fraction(roll, hits):
    assert Skirmish(red(on(30, "blinded"))).round(roll).army("blue").hp == 1000 - hits


def test_each_action_makes_all_its_attacks():
    assert Skirmish(red(attacks=2)).round().army("blue").hp == 890


def test_damage_lowers_those_standing_rounded_up_but_not_the_size():
    shown = Skirmish().round().figures()
    assert (shown["hp"], shown["standing"], shown["size"]) == (945, 95, 100)


def test_all_armies_act_at_once():
    fight = Skirmish(red(damage="19"), blue(damage="19")).round()
    assert [each.defeated for each in fight.state.armies] == [True, True]
    assert fight.winner is None


def test_total_defence_is_four_ac_for_an_army_that_can_act():
    assert Skirmish().round(blue="defend").army("blue").hp == 1000 - 35
    assert Skirmish(b=blue(on(100, "dazed"))).round(blue="defend").army("blue").hp == 1000 - 55


def test_last_rounds_answers_are_the_defaults():
    answers = {"order": "attack:green", "strategy": "cautious", "tactic": "defensive-wall"}
    fight = Skirmish(b=[blue(), army("Green")]).round(red=answers)
    assert [question.default for question in fight.questions("a")] == list(answers.values())


def test_the_default_moves_on_from_a_defeated_target():
    fight = Skirmish(b=[blue(), army("Green")]).round().gm("damage", army="Blue", amount=999)
    assert "attack:blue" in fight.options()
    assert fight.question().default == "attack:green"


@pytest.mark.parametrize(
    ("topic", "answer", "attack", "ac", "morale"),
    [
        ("strategy", "defensive", -4, 4, 0),
        ("strategy", "cautious", -2, 2, 0),
        ("strategy", "aggressive", 2, -2, 0),
        ("strategy", "reckless", 4, -4, 0),
        ("tactic", "cautious-combat", -2, 0, 2),
        ("tactic", "defensive-wall", -2, 2, 0),
        ("tactic", "expert-flankers", 2, -2, 0),
        ("tactic", "full-defence", -4, 4, 0),
        ("tactic", "relentless-brutality", 4, -4, 0),
    ],
)
def test_the_first_choice_is_free_and_counts_at_once(topic, answer, attack, ac, morale):
    fight = Skirmish().round(red={topic: answer})
    assert fight.army("blue").hp == 1000 - 55 - 5 * attack
    assert fight.army("red").hp == 1000 - 55 + 5 * ac
    assert fight.figures()["morale"] == morale


@pytest.mark.parametrize(
    ("topic", "answer", "dice", "changes"),
    [
        ("strategy", "aggressive", [], True),
        ("strategy", "reckless", [20], True),
        ("strategy", "reckless", [19], False),
        ("tactic", "full-defence", [15], True),
        ("tactic", "full-defence", [14], False),
    ],
)
def test_later_changes_can_take_a_morale_check(topic, answer, dice, changes):
    fight = Skirmish().lull().round(*dice, red={"order": "defend", topic: answer})
    assert fight.question(topic).default == (answer if changes else "standard")


def test_an_ability_succeeds_where_the_save_fails():
    assert cast(Skirmish(caster(), blue(saves={"will": 2}))).profile.shares["shaken"] * 100 == 8


def test_an_ability_without_a_save_reaches_all_its_targets_up_to_the_whole_army():
    assert cast(Skirmish(caster(save=None, dc=None, targets=9))).profile.shares == {"shaken": 1}


def test_a_condition_lasts_for_its_rounds_after_the_one_in_which_it_was_cast():
    fight = Skirmish(caster(), blue(damage="0"))
    cast(fight)
    assert "shaken on 10%, 2 rounds left" in fight.unit("blue").tags
    assert fight.lull().army("blue").profile.shares
    assert not fight.lull().army("blue").profile.shares


def test_an_ability_can_be_used_up():
    fight = Skirmish(caster(uses=1))
    cast(fight)
    assert "use:howl:blue" not in fight.options()
    assert fight.question().default == "attack:blue"


def test_no_use_is_spent_when_nobody_can_act():
    fight = Skirmish(caster(on(20, "dazed"), uses=1))
    assert not cast(fight).profile.shares
    assert "use:howl:blue" in fight.options()


@pytest.mark.parametrize(("spoken", "soldiers"), [(True, 8), (False, 10)])
def test_the_deafened_fail_a_fifth_of_spoken_abilities(spoken, soldiers):
    target = cast(Skirmish(caster(on(20, "deafened"), spoken=spoken)))
    assert target.profile.shares["shaken"] * 100 == soldiers


def test_mind_control_costs_an_ability_its_points_too():
    assert cast(Skirmish(caster(on(2, "charmed")))).profile.shares["shaken"] * 100 == 6


def test_fear_passes_by_those_immune_to_it():
    assert cast(Skirmish(caster(), blue(fear_immune=40))).profile.shares["shaken"] * 100 == 6
    assert (
        cast(Skirmish(caster(targets=50), blue(fear_immune=40))).profile.shares["shaken"] * 5 == 3
    )


def test_an_ability_deals_its_damage_to_those_who_fail():
    assert cast(Skirmish(caster(condition=None, rounds=None, damage="2d6"))).hp == 1000 - 10 * 7


def test_a_death_effect_lowers_the_size():
    target = cast(Skirmish(caster(condition=None, rounds=None, death=True)))
    assert (target.size, target.hp, target.dead) == (90, 900, 10)


def test_a_withdrawing_army_leaves_at_the_end_of_the_next_round():
    fight = Skirmish().round(red="withdraw")
    assert "withdrawing" in fight.unit().tags
    assert fight.army("blue").hp == 1000
    assert fight.round().army().left
    assert fight.winner == "b"


def test_another_order_calls_a_withdrawal_off():
    fight = Skirmish().round(red="withdraw").lull().round(red="withdraw")
    assert not fight.army().left


def test_the_order_to_withdraw_says_what_is_in_the_way():
    def withdrawal(fight):
        return next(each.help for each in fight.question().options if each.id == "withdraw")

    assert "end of next round" in withdrawal(Skirmish())
    assert "cannot move" in withdrawal(Skirmish(red(on(1, "dazed"))))
    assert "cornered" in withdrawal(Skirmish().gm("corner", army="Red"))


def test_an_army_must_abandon_those_who_cannot_move_before_it_can_leave():
    fight = Skirmish(red(on(20, "paralyzed"), on(50, "dazzled"))).lull()
    assert not fight.round(red="withdraw").round().army().left
    smaller = fight.round(red="abandon").army()
    assert (smaller.size, smaller.hp, smaller.abandoned, smaller.dead) == (80, 800, 20, 0)
    assert smaller.profile.shares == {"dazzled": 0.5}
    assert fight.round(red="withdraw").round().army().left


@pytest.mark.parametrize("conditions", [[], [on(20, "blinded")], [on(100, "paralyzed")]])
def test_abandoning_is_offered_only_if_some_can_move_and_some_cannot(conditions):
    assert "abandon" not in Skirmish(red(*conditions)).options()


def test_the_battle_goes_on_while_any_army_of_a_side_can_fight():
    fight = Skirmish(b=[blue(), army("Green")]).gm("damage", army="Blue", amount=1000)
    assert not fight.state.verdict
    assert fight.gm("damage", army="Green", amount=1000).winner == "a"
    assert fight.losses == {"a": 0, "b": 20}


def test_rounds_in_which_nobody_is_in_danger_make_a_draw():
    fight = Skirmish(stalemate_rounds=2).lull().round(red="attack:blue").lull()
    assert not fight.state.verdict
    assert fight.lull().winner is None


def test_attacks_that_all_miss_are_no_stalemate():
    fight = Skirmish(red(size=1), blue(size=1), stalemate_rounds=1).round(ROUND_DOWN, ROUND_DOWN)
    assert not fight.state.verdict


def test_the_last_round_ends_in_a_draw():
    fight = Skirmish(max_rounds=1).round()
    assert (fight.winner, fight.state.round) == (None, 1)


def test_armies_of_one_name_are_told_apart():
    fight = Skirmish(army("Guards"), [army("Guards"), army("Guards!")])
    assert fight.options(army_id="guards-a")[:2] == ["attack:guards-b", "attack:guards-b-2"]
    fight.gm("damage", PASS, army="Guards (B)", amount=600).gm(
        "damage", FAIL, army="guards (a)", amount=700
    )
    assert [each.hp for each in fight.state.armies] == [300, 400, 1000]
