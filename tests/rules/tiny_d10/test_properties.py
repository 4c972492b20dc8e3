from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from tests.rules.tiny_d10.forces import clash, force
from warcouncil_protocol.seats import PICKERS, SIDES
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.log import Log, lines_of
from warcouncil_rules.internal.playout import at_random, autopilot_view
from warcouncil_rulesets.tiny_d10.models import CallComplication
from warcouncil_rulesets.tiny_d10.state import Engagement

STORED = TypeAdapter(Engagement)
METHODS = [{}, {"casualty_save": "tiers"}, {"casualty_save": "tiers", "within_tier": "gm"}]


@st.composite
def forces(draw):
    ranks = draw(st.lists(st.integers(1, 5), max_size=12))
    return force(
        max(len(ranks) + draw(st.integers(0, 40)), 1),
        named=[{"name": f"No {n}", "rank": rank} for n, rank in enumerate(ranks)],
        mission=draw(st.sampled_from(["patrol", "sortie"])),
    )


def assert_soldiers_add_up(fight, side):
    result, mustered = fight.state.results[side], fight.state.setup.forces[side]
    rolled = [
        die.value
        for line in fight.lines
        for die in line.dice
        if die.purpose == f"casualties of {mustered.name}"
    ]
    assert fight.losses[side] == min(sum(rolled), mustered.size)
    assert 0 <= result.unnamed_casualties <= mustered.unnamed
    remainder = mustered.unnamed - result.unnamed_casualties if result.remainder else 0
    assert fight.summary(side).standing.value + fight.losses[side] + remainder == mustered.size
    if fight.state.verdict:
        assert [each.name for each in result.soldiers] == [each.name for each in mustered.named]


@settings(max_examples=120, derandomize=True, deadline=None)
@given(forces(), forces(), st.sampled_from(METHODS), st.integers())
def test_soldiers_add_up_and_every_state_survives_json(red, blue, options, seed):
    fight, random = clash(red, blue, **options), Random(seed)
    rules = fight.rules
    for step in range(2):
        picks = {
            picker: at_random(autopilot_view(rules, fight.state, picker, questions), random)
            for picker in PICKERS
            if (questions := fight.questions(picker))
        }
        dice = SeededDice(f"{seed} {step}")
        log = Log(dice, fight.state.round)
        state = fight.state if fight.state.verdict else rules.step(fight.state, picks, dice, log)
        state = rules.act(state, CallComplication(), dice, log)
        fight.lines += lines_of(log)
        fight.state = STORED.validate_json(STORED.dump_json(state))
        assert repr(fight.state) == repr(state)
        for side in SIDES:
            assert_soldiers_add_up(fight, side)
    assert fight.state.verdict
