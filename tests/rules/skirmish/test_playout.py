"""Whole battles: what always holds, the autopilot, and the odds that are sampled from it."""

import pickle
from random import Random
from typing import get_args

import pytest
from pydantic import TypeAdapter

from tests.rules.skirmish.armies import Skirmish, army, blue, led, on, red
from tests.support.rules import Fight
from tests.support.scenarios import example
from warcouncil_rules.internal.dice import SampleDice, SeededDice
from warcouncil_rules.internal.log import Log, lines_of
from warcouncil_rules.internal.playout import at_random, autopilot_view, play_out, tally
from warcouncil_rulesets.skirmish import odds
from warcouncil_rulesets.skirmish.models.fields import ConditionName
from warcouncil_rulesets.skirmish.state import Battlefield

STORAGE = TypeAdapter(Battlefield)


def any_condition(random):
    name = random.choice(get_args(ConditionName))
    details = {"rounds": random.choice([1, 3, None])}
    if name in ("bleed", "energy drained", "ability damage"):
        details["amount"] = random.randint(1, 4)
    if name == "ability damage":
        details["ability"] = random.choice(["str", "dex", "con"])
    return name, details


def any_army(name, random):
    size = random.choice([1, 7, 40, 150])
    drawn = [any_condition(random) for _ in range(random.randint(0, 3))]
    condition, details = any_condition(random)
    effect = random.choice([{"death": True}, {"damage": "2d6"}, {"condition": "dominated"}, {}])
    if not effect:
        effect = {"condition": condition, **details}
    return army(
        name,
        *(on(random.randint(1, size), each, **more) for each, more in drawn),
        size=size,
        hp=random.randint(1, 20),
        attack=random.randint(0, 10),
        damage=random.choice(["1d4", "2d6+3", "25"]),
        commander=random.choice([None, led()]),
        hidden=random.random() < 0.3,
        abilities=[{"name": "Spell", "save": "will", "dc": 14, "uses": 2} | effect],
    )


def any_battle(seed):
    random = Random(seed)
    sides = ([any_army(f"Army {n}", random) for n in range(random.randint(1, 3))] for _ in "ab")
    fight = Skirmish(*sides, max_rounds=12)
    blur = {"name": "Blur", "attack": random.randint(-2, 2), "miss_chance": 20}
    return fight.gm("apply_effect", army=fight.state.armies[0].label, effect=blur, rounds=3)


def play_round(fight, pilot, random):
    rules, state = fight.rules, fight.state
    picks = {}
    for side in "ab":
        if questions := fight.questions(side):
            picks[side] = pilot(autopilot_view(rules, state, side, questions), random)
            for question in questions:
                ids = [option.id for option in question.options]
                assert {question.default, picks[side][question.id]} <= set(ids)
    dice = SeededDice(str(random.random()))
    log = Log(dice, state.round)
    fight.state = rules.step(state, picks, dice, log)
    lines_of(log)


@pytest.mark.parametrize("seed", range(40))
def test_soldiers_add_up_and_the_state_survives_storage_in_every_round(seed):
    fight, random = any_battle(seed), Random(seed)
    while not fight.state.verdict:
        play_round(fight, random.choice([at_random, fight.rules.autopilot]), random)
        for each in fight.state.armies:
            counts = (each.size, each.dead, each.fled, each.abandoned)
            assert min(counts) >= 0
            assert sum(counts) == each.block.size
            assert 0 <= each.hp <= each.full_hp
            assert 0 <= each.actions <= each.standing <= each.size
        shown = [fight.summary(side) for side in "ab"]
        stored = STORAGE.validate_json(STORAGE.dump_json(fight.state))
        assert stored == fight.state
        fight.state = stored
        assert [fight.summary(side) for side in "ab"] == shown


@pytest.mark.parametrize("condition", ["dazzled", "fatigued"])
def test_state_and_panels_stop_growing_under_a_condition_cast_every_round(condition):
    caster = red(size=1, abilities=[{"name": "Hex", "condition": condition}])
    fight, sizes = Skirmish(caster, blue(size=97, damage="0"), stalemate_rounds=99), []
    for _ in range(60):
        fight.round(red="use:hex:blue", blue="defend")
        sizes.append(
            len(STORAGE.dump_json(fight.state)) + len(fight.summary("b").model_dump_json())
        )
    assert max(sizes[30:]) - sizes[29] < 50
    assert float(sum(fight.army("blue").profile.shares.values())) == pytest.approx(
        1 - (96 / 97) ** 60
    )


@pytest.mark.parametrize(
    "fields",
    [
        {"damage": "0"},
        {"conditions": [on(100, "paralyzed")]},
        {"conditions": [on(25, "charmed")], "attack": -20},
        {"conditions": [on(100, "dominated")], "damage": "0"},
        {"hp": 10_000, "size": 1},
    ],
)
def test_a_battle_that_nobody_can_win_ends_in_a_draw(fields):
    fight = Skirmish(red(**fields), blue(**fields))
    assert play_out(fight.rules, fight.state, Random(1)).verdict.winner is None


def test_the_autopilot_clearly_beats_random_play_between_equal_forces():
    twins = [army("Van", damage="1d8", commander=led()), army("Rear", damage="1d6")]
    fight, random = Skirmish(twins, twins), Random(1)
    endings = (play_out(fight.rules, fight.state, random, {"b": at_random}) for _ in range(30))
    assert tally(fight.rules, endings).victory["a"] > 0.8


def test_the_autopilot_does_not_cast_its_way_into_a_stalemate():
    hexes = [{"name": name, "condition": name, "rounds": 1} for name in ("dazzled", "prone")]
    fight, random = (
        Skirmish(*(each(damage="2d6", abilities=hexes) for each in (red, blue))),
        Random(1),
    )
    endings = [play_out(fight.rules, fight.state, random) for _ in range(10)]
    assert all(any(each.bloodied for each in ending.armies) for ending in endings)


def test_the_autopilot_mixes_its_targets_and_favours_the_dangerous():
    fight, random = Skirmish(b=[blue(damage="4"), army("Green", damage="6")]), Random(1)
    seen = autopilot_view(fight.rules, fight.state, "a", fight.questions("a"))
    orders = [fight.rules.autopilot(seen, random)["order:red"] for _ in range(100)]
    assert 0 < orders.count("attack:blue") < orders.count("attack:green")


@pytest.mark.parametrize("seed", range(40))
def test_a_forecast_plays_the_very_battles_that_the_autopilot_would(seed):
    fight = any_battle(seed)
    random = Random(seed)
    *_, ending = odds.rehearse(fight.state, random, SampleDice(random))
    assert ending == play_out(fight.rules, fight.state, Random(seed))


@pytest.mark.parametrize("seed", range(5))
def test_a_battle_in_play_can_be_sent_to_the_process_that_works_out_odds(seed):
    fight = any_battle(seed)
    play_round(fight, at_random, Random(seed))
    sent = pickle.loads(pickle.dumps(fight.state))
    endings = [play_out(fight.rules, each, Random(seed)) for each in (sent, fight.state)]
    assert endings[0] == endings[1]


def test_the_odds_stop_a_battle_that_outlasts_their_budget_and_say_so(monkeypatch):
    monkeypatch.setattr(odds, "_WORK", 40)  # one battle may take half: ten rounds of two armies
    monkeypatch.setattr(odds, "_WORK_PER_ARMY", 0)
    fight = Skirmish(red(hp=900, damage="1"), blue(hp=900, damage="1"))
    rounds, fight_round = [], odds.fight_round
    monkeypatch.setattr(odds, "fight_round", lambda *given: rounds.append(1) or fight_round(*given))
    forecast = fight.rules.odds(fight.state)
    assert len(rounds) == 2 * 10
    assert forecast.victory["none"] == 1
    assert "too long to play to the end" in forecast.note
    assert forecast.margin > 0.5
    assert not forecast.advantage


def test_the_odds_are_marked_as_sampled_and_show_what_one_more_point_of_attack_does(monkeypatch):
    monkeypatch.setattr(odds, "_MARGIN", 0.05)
    fight = Skirmish(red(damage="3d6", size=30, ac=22), blue(damage="3d6", size=30, ac=22))
    forecast = fight.rules.odds(fight.state)
    assert not forecast.exact
    assert abs(forecast.victory["a"] - forecast.victory["b"]) < 2 * forecast.margin < 0.12
    assert forecast.advantage["a"].victory["a"] > forecast.victory["a"]
    assert forecast.advantage["b"].victory["b"] > forecast.victory["b"]


def test_the_odds_are_the_same_each_time(monkeypatch):
    monkeypatch.setattr(odds, "_MARGIN", 0.3)
    fight = Fight(**example("song-in-the-marsh"))
    assert fight.rules.odds(fight.state) == fight.rules.odds(fight.state)
