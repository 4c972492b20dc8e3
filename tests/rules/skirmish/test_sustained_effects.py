import pytest

from tests.rules.skirmish.armies import Skirmish, figures
from warcouncil_protocol.errors import Refusal

BLESS = {"name": "Bless", "attack": 1}


def under(effect, **fields):
    return Skirmish().gm("apply_effect", army="Red", effect=effect, **fields)


@pytest.mark.parametrize(
    ("field", "changed"),
    [
        ("attack", {"attack": 7, "success": 65}),
        ("damage", {"damage": 3}),
        ("ac", {"ac": 17}),
        ("saves", {"fort": 2, "ref": 2, "will": 2}),
        ("morale", {"morale": 2}),
    ],
)
def test_an_effect_on_every_soldier_counts_in_full(field, changed):
    assert under({"name": "Prayer", field: 2}).figures() == figures() | changed


def test_on_part_of_an_army_a_die_roll_takes_its_share_and_a_statistic_rounds_it():
    shown = under({"name": "Haste", "attack": 1, "ac": 4}, soldiers=40).figures()
    assert (shown["success"], shown["ac"]) == (57, 17)


def test_a_miss_chance_counts_by_the_affected_percentage():
    blurred = under({"name": "Blur", "miss_chance": 20}, soldiers=50)
    assert blurred.figures("blue")["success"] == 55 * 0.9


def test_with_a_save_it_falls_on_those_who_fail():
    assert under({"name": "Bane", "attack": -1}, save="will", dc=11).figures()["attack"] == 4.5


def test_one_effect_does_not_stack_with_itself_but_two_add_up():
    fight = under(BLESS).gm("apply_effect", army="Red", effect=BLESS)
    assert fight.figures()["attack"] == 6
    assert (
        fight.gm("apply_effect", army="Red", effect=BLESS | {"name": "Aid"}).figures()["attack"]
        == 7
    )


def test_it_ends_after_its_rounds_or_when_the_gm_ends_it():
    fight = under(BLESS, rounds=1)
    assert fight.unit().tags == ["Bless on 100%, 1 round left"]
    assert fight.lull().figures() == figures()
    assert "Red: Bless on 100% wears off." in fight.story()
    assert under(BLESS).gm("end_effect", army="Red", name="bless").figures() == figures()


def test_it_cannot_pass_for_a_standard_condition():
    with pytest.raises(Refusal, match="name: is a standard condition"):
        under({"name": "Flat footed"})


def test_an_army_can_have_twelve():
    fight = Skirmish()
    for n in range(12):
        fight.gm("apply_effect", army="Red", effect={"name": f"Spell {n}"})
    with pytest.raises(Refusal, match="12 sustained effects"):
        fight.gm("apply_effect", army="Red", effect=BLESS)
