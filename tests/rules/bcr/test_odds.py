from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from tests.rules.bcr.forces import LOST, SAFE, TARGET, TIE, clash, force, with_moves
from tests.support.rules import every_path
from warcouncil_rules.internal.log import SilentLog
from warcouncil_rules.internal.playout import margin, play_out, tally
from warcouncil_rulesets.bcr.exact_odds import is_quick, solve
from warcouncil_rulesets.bcr.positions import Position
from warcouncil_rulesets.bcr.sampled_odds import BATTLES, sample

CAPTURE = {"move": "capture"}
WIDTHS = ["starting pools", "current pools"]


def odds(fight):
    return fight.rules.odds(fight.state)


def walked(fight):
    """The chance of each winner over every path of the dice, with every move a Capture."""

    @cache
    def chances(a, b, movers):
        state = replace(fight.state, pools={"a": a, "b": b}, movers=movers)
        picks = dict.fromkeys(movers, CAPTURE)
        found = Counter()
        for chance, after in every_path(
            lambda dice: fight.rules.step(state, picks, dice, SilentLog(dice, 0))
        ):
            if after.verdict:
                found[after.verdict.winner or "none"] += float(chance)
            elif movers or after.movers or after.pools != state.pools:
                onward = chances(*after.pools.values(), after.movers)
                found.update({winner: chance * share for winner, share in onward.items()})
        # What is missing is the round that changed nothing, and is simply rolled again.
        return {winner: found[winner] / found.total() for winner in ("a", "b", "none")}

    return chances(*fight.state.pools.values(), fight.state.movers)


@pytest.mark.parametrize(
    "fight",
    [
        clash(1, 1),
        clash(3, 1, battlefield=["swamp"]),
        clash(1, 2, battlefield=["hills"], width="current pools"),
        with_moves(clash(2, 2), "b"),
        with_moves(clash(2, 2, width="current pools"), "a"),
        with_moves(clash(1, 1), "ab"),
    ],
)
def test_the_odds_equal_every_path_of_the_dice(fight):
    assert odds(fight).victory == pytest.approx(walked(fight), abs=1e-9)


@pytest.mark.parametrize("width", WIDTHS)
def test_the_odds_mid_battle_agree_with_seeded_play(width):
    fight = clash(6, 8, battlefield=["hills"], width=width)
    fight.step(1, *(LOST, LOST, TIE, SAFE, SAFE, SAFE), *[SAFE] * 6)
    random, captors = Random(1), dict.fromkeys("ab", fight.rules.assumed_by_odds)
    played = tally(
        fight.rules, (play_out(fight.rules, fight.state, random, captors) for _ in range(1500))
    )
    forecast = odds(fight)
    assert forecast.exact
    assert "Capture" in forecast.note
    assert forecast.strength == {"a": 4, "b": 8}
    assert forecast.victory == pytest.approx(played.victory, abs=margin(1500))
    assert forecast.mean_losses == pytest.approx(played.mean_losses, abs=0.15)


@pytest.mark.parametrize("width", WIDTHS)
@pytest.mark.parametrize(("side", "count"), [("a", 4), ("b", 3)])
def test_the_advantage_is_what_adding_a_unit_would_give(side, count, width):
    fight = clash(3, 2, width=width).step(TARGET, LOST, SAFE, TIE, SAFE)
    promised = odds(fight).advantage[side].victory
    assert promised == pytest.approx(odds(fight.revise(**{side: force("More", count)})).victory)


@pytest.mark.parametrize("width", [12, None])
def test_sampling_agrees_with_the_exact_odds(width):
    positions, targets = [Position(12, 14, width), Position(15, 12, width)], range(2, 6)
    for sampled, exact in zip(
        sample(positions, 6, targets), solve(positions, 6, targets), strict=True
    ):
        assert sampled[:2] == pytest.approx(exact[:2], abs=1.5 * margin(BATTLES))  # about 3 sigma
        assert sampled[2:] == pytest.approx(exact[2:], abs=0.15)


def test_fifty_dice_a_side_are_the_most_that_are_exact():
    assert is_quick([Position(51, 50, 50)], range(4))  # with the die of the advantage
    forecast = odds(clash(51, 51))
    assert (forecast.exact, forecast.margin) == (False, margin(BATTLES))
    assert sum(forecast.victory.values()) == pytest.approx(1)
    for side in "ab":
        assert forecast.advantage[side].victory[side] > forecast.victory[side]
