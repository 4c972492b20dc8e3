import pytest

from tests.rules.skirmish.armies import Skirmish, army, blue, force, on, red
from warcouncil_protocol.errors import Refusal


def offers(fight):
    return {offer.kind: offer.choices for offer in fight.rules.offers(fight.state)}


def test_the_offers_list_what_can_be_chosen_now():
    always = {"damage", "apply_condition", "apply_effect", "corner", "reinforce"}
    assert set(offers(Skirmish())) == always
    offered = offers(Skirmish(red(on(5, "prone"))).gm("damage", army="Blue", amount=1))
    assert offered["damage"] == {"army": ["Red", "Blue"]}
    assert offered["heal"] == {"army": ["Blue"]}
    assert offered["end_effect"] == {"army": ["Red"], "name": ["prone"]}
    assert not offers(Skirmish(max_rounds=1).round())


def test_a_condition_holds_from_the_coming_round():
    fight = (
        Skirmish()
        .lull()
        .gm("apply_condition", army="Red", condition="dazed", soldiers=20, rounds=1)
    )
    assert fight.figures()["actions"] == 80
    assert fight.lull().figures()["actions"] == 100


@pytest.mark.parametrize(("roll", "actions"), [(50, 83), (51, 84)])
def test_with_a_save_it_falls_on_those_who_fail(roll, actions):
    spell = {"condition": "dazed", "soldiers": 30, "save": "Fortitude", "dc": 14}
    fight = Skirmish(red(saves={"fort": 2})).gm("apply_condition", roll, army="Red", **spell)
    assert fight.figures()["actions"] == actions


def test_ending_a_condition_ends_every_application_of_it():
    fight = Skirmish(red(on(50, "dazed"), on(50, "dazed"), on(10, "stunned")))
    assert fight.gm("end_effect", army="Red", name="dazed").figures()["actions"] == 90


def test_reinforcements_join_the_force_and_choose_their_first_tactic_freely():
    fresh = army("Green", on(50, "dazed", rounds=1))
    fight = Skirmish().lull().gm("reinforce", side="b", army=fresh)
    assert [block.name for block in fight.state.setup.forces["b"].armies] == ["Blue", "Green"]
    assert fight.figures("green")["actions"] == 50
    fight.round(green={"order": "defend", "tactic": "full-defence"})
    assert (fight.army("green").tactic, fight.figures("green")["actions"]) == ("full-defence", 100)


@pytest.mark.parametrize(
    ("kind", "fields", "path"),
    [
        ("damage", {"army": "Rad", "amount": 1}, "action.army"),
        ("damage", {"army": "Gone", "amount": 1}, "action.army"),
        ("damage", {"army": "Red"}, "action.amount"),
        ("damage", {"army": "Red", "killed": 101}, "action.killed"),
        ("damage", {"army": "Down", "amount": 5}, "action.killed"),
        ("heal", {"army": "Red", "amount": 5}, "action.army"),
        (
            "apply_condition",
            {"army": "Red", "condition": "prone", "soldiers": 101},
            "action.soldiers",
        ),
        ("apply_condition", {"army": "Red", "condition": "dying"}, "action.condition"),
        ("apply_condition", {"army": "Red", "condition": "prone", "save": "ref"}, "action.dc"),
        ("end_effect", {"army": "Blue", "name": "prone"}, "action.name"),
        ("reinforce", {"side": "a", "army": army("RED")}, "action.army.name"),
        ("reinforce", {"side": "b", "army": army("More")}, "action.side"),
    ],
)
def test_a_refusal_names_the_field(kind, fields, path):
    dozen = [blue(), *(army(f"Company {n}") for n in range(11))]
    fight = Skirmish([red(on(1, "prone")), army("Gone"), army("Down")], dozen)
    fight.gm("damage", 1, 1, army="Gone", killed=100).gm("damage", army="Down", amount=1000)
    with pytest.raises(Refusal) as refusal:
        fight.gm(kind, **fields)
    assert refusal.value.path == path


def test_an_edit_keeps_each_armys_wounds_and_conditions_by_name():
    fight = Skirmish().gm("damage", army="Red", amount=100, killed=10)
    fight.gm("apply_condition", army="Red", condition="dazzled")
    fight.revise(a=force("North", [army("Pink"), red(attack=9, hp=20, hidden=True)]))
    assert [fight.figures()[key] for key in ("size", "hp", "attack")] == [90, 1600, 8]
    assert "hidden" in fight.unit().tags
    assert "Reinforcements for North: Pink" in fight.story()


@pytest.mark.parametrize(
    ("edited", "path"),
    [
        (army("Crimson"), "force.armies"),
        (red(size=10), "force.armies[0].size"),
        (red(on(5, "prone")), "force.armies[0].conditions"),
    ],
)
def test_an_edit_that_would_lose_the_battles_record_is_refused(edited, path):
    with pytest.raises(Refusal) as refusal:
        Skirmish().gm("damage", army="Red", killed=10).revise(a=force("North", edited))
    assert refusal.value.path == path
