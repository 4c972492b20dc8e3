"""`check` passes our rulesets and the template, and finds each kind of fault."""

import random
from dataclasses import dataclass, replace
from typing import Any, Literal

import pytest
from pydantic import ConfigDict

from tests.support.process import warcouncil_here
from warcouncil_rules import Figure, Option, Row, Verdict, offer
from warcouncil_rules.campaign import CampaignRules, as_force
from warcouncil_rules.internal import playout
from warcouncil_rules.internal.conformance import promises
from warcouncil_rules.internal.ruleset import examples_of
from warcouncil_rules.internal.template.my_ruleset.rules import Army, Battle, MyRuleset
from warcouncil_rules.models import Action
from warcouncil_rules.recruiting import Recruit, Recruiting
from warcouncil_rules.testing import check
from warcouncil_server.rules.registry import RULESETS


@pytest.mark.parametrize("ruleset", RULESETS)
def test_ours_pass(ruleset):
    found = list(promises.findings(RULESETS[ruleset]))
    assert [each.fault for each in found] == [None] * 9


class RollsItsOwnDice(MyRuleset):
    def step(self, state, picks, dice, log):
        log.say("story", f"The wind is at {random.random()}.")
        return super().step(state, picks, dice, log)


class ChangesWhatItIsGiven(MyRuleset):
    def step(self, state, picks, dice, log):
        state.fallen["a"] += 1
        return super().step(state, picks, dice, log)


class LogsAHiddenReason(MyRuleset):
    def step(self, state, picks, dice, log):
        log.say(
            "story", "Modifiers:", reasons=[m.reason for m in state.setup.forces["b"].modifiers]
        )
        return super().step(state, picks, dice, log)


class ShowsAHiddenReason(MyRuleset):
    def panel(self, state, side):
        panel, modifiers = super().panel(state, side), state.setup.forces[side].modifiers
        panel.figures.append(Figure("why", "Why", 0, [each.reason for each in modifiers]))
        return panel


class GivesASealedPickAway(MyRuleset):
    def keeps_sealed(self, state):
        return True


@dataclass(frozen=True, kw_only=True)
class Loose(Battle):
    weather: Any = ("rain", "wind")


class StoresATupleAsAList(MyRuleset):
    state_type = Loose


class CachesWhatCannotBeSent(MyRuleset):
    def panel(self, state, side):
        vars(state)["shown"] = lambda: side
        return super().panel(state, side)


class NeverEnds(MyRuleset):
    def step(self, state, picks, dice, log):
        return replace(state, round=state.round + 1)


class AnswersIllegally(MyRuleset):
    def autopilot(self, view, random):
        return {"order": "flee"}


class Boasts(MyRuleset):
    def odds(self, state):
        sure = {"a": 0.9, "b": 0.1, "none": 0}
        return super().odds(state).model_copy(update={"victory": sure})


class Omen(Action):
    model_config = ConfigDict(title="Read an omen")

    kind: Literal["omen"] = "omen"


class ActsAtRandom(MyRuleset):
    action_models = (Omen,)

    def offers(self, state):
        return [offer(Omen)]

    def act(self, state, action, dice, log):
        log.say("gm", f"The omen is {random.random()}.")
        return state


class ForgetsTheHelp(MyRuleset):
    def questions(self, state, picker):
        return [Option(id="close", label="Close")]


class HidesADie(MyRuleset):
    def step(self, state, picks, dice, log):
        state = super().step(state, picks, dice, log)
        dice.roll(6, "luck")
        return state


class IgnoresADeed(MyRuleset):
    def settle_deed(self, state, deed, dice, log):
        return state


class TellsASecretDeed(MyRuleset):
    def settle_deed(self, state, deed, dice, log):
        log.say("story", self.stakes(state, deed.doer)[0].suggestion)
        return super().settle_deed(state, deed, dice, log)


class BreaksOnARisk(MyRuleset):
    def settle_deed(self, state, deed, dice, log):
        return {}[deed.doer.name] if deed.backfired else super().settle_deed(state, deed, dice, log)


class LogsAnUnknownKind(MyRuleset):
    def step(self, state, picks, dice, log):
        log.say("attack", "Arrows fly.")
        return super().step(state, picks, dice, log)


class NamesTheWinner(MyRuleset):
    def step(self, state, picks, dice, log):
        return replace(state, verdict=Verdict(state.setup.name("a"), "They won."))


class GivesOneTagForAList(MyRuleset):
    def panel(self, state, side):
        panel = super().panel(state, side)
        panel.rows.append(Row("Scouts", tags="tired"))
        return panel


class ForgetsToReturn(MyRuleset):
    def step(self, state, picks, dice, log):
        super().step(state, picks, dice, log)


class Undecorated(Battle):
    wind: int = 0


class ForgetsTheDecorator(MyRuleset):
    state_type = Undecorated


class ForgetsToCallAClass(MyRuleset):
    recruiting = Recruiting


class Misspelt(Recruiting):
    figures = ("level", "fly")


class ReadsAnUnknownFigure(MyRuleset):
    recruiting = Misspelt(Army)


class Hopeful(Recruiting):
    def recruit(self, creature, count):
        return Recruit({"regiments": [{"name": creature.name, "soldiers": count * creature.hp}]})


class CountsOnAFigure(MyRuleset):
    recruiting = Hopeful(Army)


class Annihilation(CampaignRules):
    army_model = Army

    def fielded(self, army):
        return as_force(army, Army)

    def settle(self, books, ending, present, place, dice):
        books.change(present["a"], regiments=())


class LeavesAnImpossibleArmy(MyRuleset):
    campaign_rules = Annihilation()


class Raises(MyRuleset):
    def step(self, state, picks, dice, log):
        return 1 / 0


@pytest.mark.parametrize(
    ("ruleset", "fault"),
    [
        (RollsItsOwnDice, "same battle: in my-ruleset, round 1 went two ways"),
        (ChangesWhatItIsGiven, "round 1 changed the state that it was given"),
        (LogsAHiddenReason, "Secrets stay in: .* hidden modifier"),
        (ShowsAHiddenReason, "Secrets stay in: .* hidden modifier"),
        (GivesASealedPickAway, "Secrets stay in: .* gives them away"),
        (StoresATupleAsAList, "survives storage: .* `weather`"),
        (CachesWhatCannotBeSent, "survives storage: .* cannot be pickled"),
        (NeverEnds, "to its end: .* not over after"),
        (AnswersIllegally, 'no legal answer to "order"'),
        (Boasts, "agree with simulation: .* the odds give side a"),
        (ActsAtRandom, 'the action "omen" went two ways'),
        (ForgetsTheHelp, r"(?s)help.*test_conformance.py, line \d+"),
        (HidesADie, '"luck", and said no line after it'),
        (IgnoresADeed, 'the deed "tide" in round 1: success and failure come to the same'),
        (TellsASecretDeed, "tells the enemy what it was"),
        (BreaksOnARisk, 'the deed "tide" in round 1: KeyError'),
        (LogsAnUnknownKind, "the line \"Arrows fly.\" does not fit .*'attack'.* `kind`"),
        (NamesTheWinner, "the verdict does not fit .* `winner`"),
        (GivesOneTagForAList, r"a panel does not fit .* `rows\[2\].tags`"),
        (ForgetsToReturn, "`step` must return the next Battle, and returned NoneType"),
        (ForgetsTheDecorator, "Undecorated needs `@dataclass"),
        (ForgetsToCallAClass, "`recruiting` must be an instance"),
        (ReadsAnUnknownFigure, '"fly", which is no field of a Creature'),
        (CountsOnAFigure, r"recruited.*TypeError.*test_conformance.py, line \d+"),
        (LeavesAnImpossibleArmy, "after `settle` is refused by Army: regiments"),
        (Raises, r"ZeroDivisionError: .*test_conformance.py, line \d+"),
    ],
)
def test_a_fault_is_found_and_named(ruleset, fault, monkeypatch):
    monkeypatch.setattr(promises, "examples_of", lambda _: examples_of(MyRuleset()))
    monkeypatch.setattr(playout, "ODDS_STEPS", 1000)
    with pytest.raises(AssertionError, match=fault):
        check(ruleset)


def test_a_ruleset_needs_an_example():
    with pytest.raises(AssertionError, match="has no TOML scenario"):
        check(Raises)


def test_checking_a_ruleset_that_is_not_yet_installed_says_how_to_install_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    warcouncil_here("ruleset", "new", "sky-raid")
    status, _, error = warcouncil_here("ruleset", "check", "sky-raid")
    assert (status, "pip install --editable ./sky-raid" in error) == (1, True)
