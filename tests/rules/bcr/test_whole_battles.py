from collections import Counter
from random import Random

import pytest
from pydantic import TypeAdapter

from tests.rules.bcr.forces import LOST, SAFE, TARGET, TIE, clash, stat, with_moves
from tests.support.rules import Fight
from tests.support.scenarios import example
from warcouncil_protocol.seats import enemy
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.log import Log, lines_of
from warcouncil_rules.internal.playout import at_random, autopilot_view, play_out, tally
from warcouncil_rulesets.bcr.state import Clash

STORED = TypeAdapter(Clash)


def random_steps(seed):
    """Yield a battle of random forces and moves after each of its steps."""
    random = Random(seed)
    a, b = ({f"Band {n}": random.randint(1, 3) for n in range(random.randint(1, 4))} for _ in "ab")
    battlefield = random.sample(["open terrain", "hills", "swamp"], 1)
    width = random.choice(["starting pools", "current pools"])
    fight = clash(a, b, battlefield=battlefield, width=width)
    while not fight.state.verdict:
        picks = {
            side: at_random(autopilot_view(fight.rules, fight.state, side, questions), random)
            for side in "ab"
            if (questions := fight.questions(side))
        }
        dice = SeededDice(f"{seed}/{fight.state.round}")
        log = Log(dice, fight.state.round)
        fight.state = fight.rules.step(fight.state, picks, dice, log)
        fight.lines += lines_of(log)
        yield fight


@pytest.mark.parametrize("side", "ab")
def test_the_dice_always_add_up(side):
    for seed in range(60):
        for fight in random_steps(seed):
            start = sum(unit.count for unit in fight.state.setup.forces[side].units)
            summary = fight.summary(side)
            count = {each.id: each.value for each in summary.stats}
            gone = count["lost"] + count["escaped"] + count["captured"]
            assert start + count["rallied"] == summary.standing.value + gone
            assert count["captured"] == stat(fight, enemy(side), "prisoners").value
            assert all(unit.stats[0].value >= 0 for unit in summary.units)
            logged = (each for line in fight.lines if line.side == side for each in line.reasons)
            assert count["lost"] == "".join(logged).count("(lost)")


def test_every_state_survives_json():
    for seed in range(20):
        for fight in random_steps(seed):
            assert STORED.validate_json(STORED.dump_json(fight.state)) == fight.state


def test_state_and_summary_do_not_grow_with_the_rounds():
    fight = with_moves(clash(2, 2))

    def size_after(rounds):
        for _ in range(rounds):
            fight.step(TARGET, LOST, TIE, SAFE, SAFE, a=["rally"])
        return len(STORED.dump_json(fight.state)), len(fight.summary("a").model_dump_json())

    assert size_after(12) == size_after(80)


def test_the_muster_shows_the_dice_and_the_target():
    fight = Fight(**example("fog-on-the-hills"))
    panel = fight.rules.muster(fight.state.setup.forces["a"], "a", fight.state.setup.options)
    assert (panel.strength.value, [each.value for each in panel.figures]) == (5, ["1d4+1"])


def autopilot_moves(fight):
    view, random = autopilot_view(fight.rules, fight.state, "a", fight.questions("a")), Random(1)
    return Counter(fight.rules.autopilot(view, random)["move"] for _ in range(100))


def test_the_autopilot_always_captures_a_last_die():
    assert autopilot_moves(with_moves(clash(3, 1))) == {"capture": 100}


def test_the_autopilot_mixes_in_a_close_call():
    moves = autopilot_moves(with_moves(clash(4, 4), "ab"))
    assert max(moves.values()) < 90
    assert not moves["escape"] + moves["decline"]


@pytest.mark.parametrize(("size", "move"), [(20, "skirmish"), (60, "hold")])
def test_in_a_swamp_the_autopilot_skirmishes_unless_reserves_would_step_up(size, move):
    fight = with_moves(clash(size, 20)).revise({"battlefield": ["swamp"]})
    assert autopilot_moves(fight).most_common(1)[0][0] == move


@pytest.mark.parametrize("side", "ab")
def test_the_autopilot_clearly_beats_random_play(side):
    fight, random, pilots = clash(5, 5), Random(1), {enemy(side): at_random}
    endings = (play_out(fight.rules, fight.state, random, pilots) for _ in range(300))
    victory = tally(fight.rules, endings).victory
    assert victory[side] > 2 * victory[enemy(side)]
