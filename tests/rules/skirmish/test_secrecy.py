"""Two battles that differ only in a hidden army's statistics must look the same to outsiders."""

import pytest

from tests.rules.skirmish.armies import Skirmish, army, blue, force, led, on, red
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.log import Log, lines_of

SONG = {"name": "Song", "save": "will", "condition": "dazzled", "rounds": 1}
OUTSIDERS = [("a",), ()]

# The differences all lie past the limits of 5% and 95%, so the outcomes are the same.
ONE = blue(
    on(10, "dazzled", rounds=1),
    ac=40,
    attack=40,
    damage="1d4+1",
    morale=30,
    saves={"will": 40},
    abilities=[SONG | {"dc": 40, "uses": 5}],
    hidden=True,
)
OTHER = blue(
    on(60, "deafened", rounds=2),
    on(30, "flat-footed"),
    ac=50,
    dex=4,
    con=18,
    hit_dice=3,
    attack=50,
    damage="1d6",
    ranged=True,
    speed=50,
    commander=led(5),
    telepathic=40,
    fear_immune=100,
    bloodied=True,
    saves={"fort": 3, "will": 50},
    abilities=[SONG | {"dc": 50}],
    hidden=True,
)


class Watched(Skirmish):
    """Rolls from a seed, since the test must not assume that both battles use the same dice."""

    def _play(self, numbers, move):
        dice = SeededDice(f"seed {len(self.lines)}")
        log = Log(dice, self.state.round)
        self.state = move(dice, log)
        self.lines += lines_of(log)
        return self


def disclosed(fight, known):
    return (
        [fight.summary(side, known) for side in "ab"],
        [fight.questions(side) for side in known],
        fight.story(known),
        [(line.kind, line.side, line.dice, line.folded) for line in fight.lines],
    )


def whole_battle(hidden, known):
    fight = Watched(red(hp=30, abilities=[SONG | {"dc": 12}]), [hidden, army("Green")])
    moves = [
        lambda: fight.gm("apply_condition", army="Blue", condition="dominated", rounds=1),
        lambda: fight.round(blue="use:song:green", green="defend"),
        lambda: fight.round(red="use:song:blue", blue="attack:red"),
        lambda: fight.gm("apply_condition", army="Blue", condition="prone", save="will", dc=10),
        lambda: fight.gm("end_effect", army="Blue", name="prone"),
        lambda: fight.gm("apply_effect", army="Blue", effect={"name": "Ward", "ac": hidden["ac"]}),
        lambda: fight.gm("damage", army="Blue", amount=600),
        lambda: fight.round(red="attack:blue", blue="use:song:red"),
        lambda: fight.gm("damage", army="Blue", amount=600),
    ]
    return [disclosed(fight, known), *(disclosed(move(), known) for move in moves)]


@pytest.mark.parametrize("known", OUTSIDERS)
def test_outsiders_cannot_tell_them_apart(known):
    assert whole_battle(ONE, known) == whole_battle(OTHER, known)


def test_the_owner_can_and_so_can_everyone_once_the_army_is_not_hidden():
    assert whole_battle(ONE, ("b",)) != whole_battle(OTHER, ("b",))
    assert whole_battle(ONE | {"hidden": False}, ()) != whole_battle(OTHER | {"hidden": False}, ())


@pytest.mark.parametrize("known", OUTSIDERS)
@pytest.mark.parametrize(
    "change",
    [{"ac": 12}, {"attack": 0}, {"saves": {"will": 9}}, {"conditions": [on(20, "charmed")]}],
)
def test_statistics_that_would_change_the_outcome_do_not_show_beforehand(known, change):
    def before_the_first_round(**fields):
        fight = Skirmish(red(abilities=[SONG | {"dc": 12}]), blue(hidden=True, **fields))
        return disclosed(fight, known)

    assert before_the_first_round() == before_the_first_round(**change)


def test_they_see_its_name_hit_points_and_numbers():
    [unit] = Skirmish(b=OTHER).summary("b", ()).units
    assert (unit.name, unit.tags) == ("Blue", [])
    assert [(stat.id, stat.value) for stat in unit.stats] == [
        ("hp", 1000),
        ("standing", 100),
        ("size", 100),
    ]


def test_arithmetic_between_two_hidden_armies_is_for_the_gm_alone():
    fight = Watched(red(hidden=True), blue(hidden=True)).round()
    assert ["AC 15" in fight.story(known) for known in ("a", "b", "ab")] == [False, False, True]


def test_the_gm_can_reveal_an_army_in_mid_battle():
    fight = Skirmish(b=blue(hidden=True)).revise(b=force("South", blue()))
    assert fight.summary("b", ()) == fight.summary("b")


def test_a_controlled_hidden_army_ignores_a_change_of_tactic_that_it_cannot_make():
    deaf = blue(on(100, "dominated", rounds=2), on(60, "deafened"), hidden=True)
    fight = Skirmish(b=deaf).round(red="defend", blue={"tactic": "full-defence"})
    assert fight.army("blue").tactic == "standard"
