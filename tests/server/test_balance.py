import re
from dataclasses import replace
from itertools import islice
from typing import Annotated

import pytest

from tests.support.scenarios import example
from warcouncil_protocol.rosters import QUANTITY
from warcouncil_protocol.scenario import Force, Scenario
from warcouncil_rules.internal.recruiting import Recruiting
from warcouncil_rules.internal.ruleset import examples_of
from warcouncil_server.rules import balancing
from warcouncil_server.rules.balancing import Goal, apportion, balance
from warcouncil_server.rules.registry import RULESETS
from warcouncil_server.rules.scenarios import opening_state

EXAMPLES = [name for rules in RULESETS.values() for name in examples_of(rules)]


def opening(name):
    return opening_state(Scenario.parse(example(name)))


def with_b(rules, state, force):
    return rules.opening(replace(state.setup, forces={**state.setup.forces, "b": force}))


def test_a_mix_is_kept_and_no_unit_vanishes():
    assert apportion([60, 30, 10], 50) == [30, 15, 5]
    assert apportion([2, 2], 5) == [3, 2]
    assert apportion([100, 1], 20) == [20, 1]


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_can_be_made_larger_and_estimated(name):
    rules, state = opening(name)
    force, recruiting = state.setup.forces["b"], rules.recruiting
    counts = recruiting.counts(force)
    assert recruiting.with_counts(force, counts) == force
    larger = rules.force_model.parse(
        recruiting.with_counts(force, [3 * each for each in counts]).model_dump()
    )
    options = state.setup.options
    assert recruiting.cost(larger, options) > recruiting.cost(force, options)
    *_, last = islice(rules.estimates(with_b(rules, state, larger)), 2)
    assert sum(last.victory.values()) == pytest.approx(1)


@pytest.mark.parametrize("name", ["border-war", "fog-on-the-hills", "patrol-at-the-ford"])
@pytest.mark.parametrize("chance", [0.15, 0.4, 0.8])
def test_where_odds_are_exact_no_size_is_nearer(name, chance):
    rules, state = opening(name)
    force = state.setup.forces["b"]
    counts = rules.recruiting.counts(force)
    sizes = range(sum(counts) // 2, sum(counts) * 3, 1 + sum(counts) // 10)
    scaled = (rules.recruiting.with_counts(force, apportion(counts, each)) for each in sizes)
    chances = [next(rules.estimates(with_b(rules, state, x))).victory["b"] for x in scaled]
    balanced = balance(rules, state, Goal.of("b", chance, None))
    gap = abs(balanced.victory["b"] - chance)
    assert gap <= min(abs(each - chance) for each in chances) + 0.001
    assert balanced.reached == (gap <= 0.03) == ("nearest" not in balanced.note)


def test_sampled_odds_are_met_within_three_points(monkeypatch):
    monkeypatch.setattr(balancing, "SECONDS", 200)
    scenario = example("fog-on-the-hills")
    scenario["a"]["units"] = [{"name": "Pikes", "count": 24}]
    scenario["b"]["units"] = [{"name": "Bows", "count": 20}, {"name": "Horse", "count": 10}]
    rules, state = opening_state(Scenario.parse(scenario))
    balanced = balance(rules, state, Goal.of("b", 0.5, None))
    assert balanced.margin > 0
    exact = rules.odds(with_b(rules, state, rules.force_model.parse(balanced.force)))
    assert exact.exact
    assert exact.victory["b"] == pytest.approx(0.5, abs=0.03)


def test_a_difficulty_leaves_out_draws_and_the_note_shows_how():
    note = balance(*opening("patrol-at-the-ford"), Goal.of("b", None, "fair")).note
    assert "50% of the battles that have a winner" in note


def test_the_note_warns_where_tactics_overturn_the_odds(monkeypatch):
    monkeypatch.setattr(balancing, "SECONDS", 200)
    monkeypatch.setattr(balancing, "_ROUGH", 0.15)
    balanced = balance(*opening("stand-at-harrow-bridge"), Goal.of("b", None, "hard"))
    played = re.search(r"with the autopilot playing both, it wins (\d+)%", balanced.note)
    assert int(played[1]) < 40 < 100 * balanced.victory["b"]


def test_odds_that_assume_the_autopilot_are_not_checked_against_it(monkeypatch):
    monkeypatch.setattr(balancing, "SECONDS", 0)
    monkeypatch.setattr(balancing, "sample", lambda *_: pytest.fail("It was played again."))
    assert "autopilot" not in balance(*opening("gatehouse-skirmish"), Goal("b", 0.4, False)).note


def test_a_force_that_is_one_unit_is_counted_and_scaled():
    class Host(Force):
        figures: Annotated[int, QUANTITY]

    recruiting, host = Recruiting(Host), Host(name="Foot", figures=20)
    assert recruiting.cost(recruiting.with_counts(host, [35]), None) == 35


def test_when_time_runs_out_the_note_says_so(monkeypatch):
    monkeypatch.setattr(balancing, "SECONDS", 0)
    balanced = balance(*opening("gatehouse-skirmish"), Goal.of("b", 0.4, None))
    assert not balanced.reached
    assert balanced.note.endswith("There was no time to get nearer to 40%.")


async def test_only_the_gm_may_ask_and_only_in_the_muster(server):
    table = await server.table()
    before = (await table.gm.synced())["sides"]["b"]["force"]
    draft = before | {"units": [{"name": "Imps", "level": 2, "count": 40}]}
    balanced = (await table.gm.ok("balance", side="B", difficulty="Fair", b=draft))["balanced"]
    assert balanced["victory"]["a"] == pytest.approx(0.5, abs=0.08)
    assert [each["name"] for each in balanced["force"]["units"]] == ["Imps"]
    assert (await table.gm.synced())["sides"]["b"]["force"] == before

    await table.a.refused("forbidden", "balance", side="a", chance=0.5)
    assert (await table.gm.refused("invalid", "balance", side="a"))["path"] == "chance"
    await table.gm.now("resolve")
    await table.gm.refused("wrong_phase", "balance", side="a", chance=0.5)
