"""The comparison that the other tests here rest on."""

import pytest

from tests.released.samples import RELEASES, losses

OLD = {"label": "Dice", "log": [{"number": 1}, {"number": 2}], "result": None}


def test_there_is_a_release_to_hold():
    assert RELEASES


def test_additions_and_new_wording_lose_nothing():
    log = [{"number": 1, "mood": "grim"}, {"number": 9}, {"number": 2}]
    assert list(losses(OLD, {"label": "Unit dice", "log": log, "result": None, "new": 1})) == []


@pytest.mark.parametrize(
    ("change", "loss"),
    [
        ({"label": None}, "/label was 'Dice', and is None"),
        ({"result": 0}, "/result was None, and is 0"),
        ({"log": [{"number": 1}]}, "/log/1 is gone or changed"),
        ({"log": [{"number": 2}, {"number": 1}]}, "/log/1 is gone or changed"),
        ({"log": [{"number": 1}, {"n": 2}]}, "/log/1/number is gone"),
    ],
)
def test_what_is_removed_changed_or_reordered_is_lost(change, loss):
    assert loss in losses(OLD, OLD | change)
