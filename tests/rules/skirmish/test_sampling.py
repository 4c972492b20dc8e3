"""Battles in blocks: each has fair dice, and the margin that they state is honest."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from tests.rules.skirmish.armies import Skirmish, blue, red
from warcouncil_rules.odds import SampleDice, margin
from warcouncil_rulesets.skirmish import odds
from warcouncil_rulesets.skirmish.sampling import BLOCK, BlockSample


def rolled(sample, battles, *purposes, sides=20):
    rolls = []
    for _ in range(battles):
        rolls.append(tuple(sample.dice.roll(sides, each) for each in purposes))
        sample.record(None)
    return rolls


def test_each_roll_shows_every_face_once_in_a_block():
    sample = BlockSample()
    for _ in range(2):
        for faces in zip(*rolled(sample, BLOCK, "rout", "rout", "rally"), strict=True):
            assert sorted(faces) == list(range(1, 21))


def test_the_rolls_of_one_battle_are_fair_and_independent():
    pairs = Counter(rolled(BlockSample(), 9000, "rout", "rout", sides=3))
    assert list(pairs.values()) == pytest.approx([1000] * 9, rel=0.1)


@pytest.mark.parametrize("needed", [2, 11, 20])
def test_the_margin_covers_a_known_chance_though_sampling_stops_when_it_is_narrow(needed):
    """The better of two d20s. Blocks gain much on it, so a margin too hopeful would show."""
    chance, covered = 1 - ((needed - 1) / 20) ** 2, 0
    for seed in range(100):
        sample = BlockSample(seed)
        while not sample.battles or sample.battles % BLOCK or sample.margin > 0.06:
            best = max(sample.dice.roll(20, "check") for _ in range(2))
            sample.record("a" if best >= needed else "b")
        covered += abs(sample.victory["a"] - chance) <= sample.margin
    assert covered >= 92


def test_where_blocks_gain_nothing_the_margin_covers_and_is_hardly_wider_than_a_plain_one():
    """Whether two dice sum to an even number, of which neither alone says anything."""
    covered = 0
    for seed in range(200):
        sample = BlockSample(seed)
        for _ in range(100):
            sample.record("ab"[(sample.dice.roll(20, "one") + sample.dice.roll(20, "two")) % 2])
        covered += abs(sample.victory["a"] - 0.5) <= sample.margin
        assert sample.margin < 1.05 * margin(100)
    assert covered >= 184


def test_the_margin_covers_a_long_run_with_plain_dice_and_is_narrower_than_theirs():
    state = Skirmish(red(size=3, damage="6"), blue(size=3, damage="6", attack=4)).state
    random = Random(1)
    dice = SampleDice(random)
    endings = ([*odds.rehearse(state, random, dice)][-1] for _ in range(3000))
    chance = sum(each.verdict.winner == "a" for each in endings) / 3000
    found = [next(islice(odds.estimates(state, seed), 99, None)) for seed in range(30)]
    assert 0.2 < chance < 0.8
    assert sum(abs(each.victory["a"] - chance) <= each.margin for each in found) >= 27
    assert sum(each.victory["a"] for each in found) / 30 == pytest.approx(chance, abs=0.03)
    assert sum(each.margin for each in found) / 30 < margin(100)
