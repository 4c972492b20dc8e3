import hashlib
import hmac
from collections import Counter

import pytest

from tests.support.rules import dice
from warcouncil_protocol.errors import DiceNeeded, Refusal
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.log import Log, lines_of


def words(seed, count):
    digests = (hmac.new(seed, b"%d" % n, hashlib.sha256).hexdigest() for n in range(count))
    return [int(digest[:8], 16) for digest in digests]


def test_seeded_dice_follow_the_published_recipe():
    seeded = SeededDice("abc")
    assert [seeded.roll(20, "") for _ in range(50)] == [w % 20 + 1 for w in words(b"abc", 50)]


def test_a_word_that_would_bias_the_die_is_skipped():
    sides = 2**31 + 1
    fair = [word + 1 for word in words(b"abc", 50) if word < sides]
    seeded = SeededDice("abc")
    assert len(fair) < 40
    assert [seeded.roll(sides, "") for _ in fair] == fair


def test_seeded_dice_are_even():
    seeded = SeededDice("even")
    faces = Counter(seeded.roll(6, "") for _ in range(6000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 20.5  # χ² at 0.1%


def test_table_dice_name_the_next_die_when_they_run_out():
    with pytest.raises(DiceNeeded, match="Roll a d6 for: rout"):
        dice().roll(6, "rout")


@pytest.mark.parametrize("number", [0, 7])
def test_table_dice_refuse_a_face_that_the_die_lacks(number):
    with pytest.raises(Refusal, match=f"is a d6 .rout., which cannot show {number}"):
        dice(number).roll(6, "rout")


def test_a_die_that_the_rules_do_not_log_is_a_bug():
    table = dice(3)
    table.roll(6, "forgotten")
    with pytest.raises(RuntimeError):
        lines_of(Log(table, 1))
