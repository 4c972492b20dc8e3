"""What a ruleset supplies. The server is written against this alone."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from inspect import getfile
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic

from warcouncil_protocol.base import Input, Json
from warcouncil_protocol.odds import Odds
from warcouncil_protocol.scenario import Action, Options
from warcouncil_protocol.seats import SIDES, Picker, Side
from warcouncil_protocol.view import Number, Offer, Pick, Question
from warcouncil_rules.internal.campaign_rules import CampaignRules, KeptByHand
from warcouncil_rules.internal.deeds import Deed, Doer, Stakes, with_modifier
from warcouncil_rules.internal.dice import Dice
from warcouncil_rules.internal.display import Panel
from warcouncil_rules.internal.log import Log
from warcouncil_rules.internal.playout import Estimate, at_random, sampled_estimates, sampled_odds
from warcouncil_rules.internal.recruiting import Recruiting
from warcouncil_rules.internal.state import AutopilotView, ForceT, OptionsT, Picks, Setup, StateT


class Ruleset(ABC, Generic[ForceT, OptionsT, StateT]):
    """Supply the attributes that have no value here, and `questions`, `step` and `panel`.

    Every method is pure: it changes nothing that it is given, and takes all chance from `dice`.
    Ready-made battles are the TOML files in the folder `examples`, beside the subclass's module.
    """

    id: ClassVar[str]
    """The same as the name of its entry point: lower-case letters, digits and hyphens."""
    name: ClassVar[str]
    blurb: ClassVar[str] = ""
    suits: ClassVar[str] = ""
    """The games that it goes with. This and the next two help a GM to choose, in a few words."""
    length: ClassVar[str] = ""
    """How long a battle takes."""
    decisions: ClassVar[str] = ""
    """What the players decide."""
    version: ClassVar[int] = 1
    """Raise it whenever the same inputs would give other dice, log entries or figures."""
    loss_unit: ClassVar[str] = "troops"
    """What `losses` counts."""

    deed_die: ClassVar[int] = 20
    """The sides of the die that the server rolls for a deed."""

    force_model: type[ForceT]
    options_model: type[OptionsT] = Options  # type: ignore[assignment]
    state_type: type[StateT]
    action_models: ClassVar[Sequence[type[Action]]] = ()

    @cached_property
    def campaign_rules(self) -> CampaignRules[Any, Any, StateT]:
        """For the time between battles. Set your own, or the GM keeps the armies' books by hand."""
        return KeptByHand(self.force_model)

    @cached_property
    def recruiting(self) -> Recruiting[Any, Any]:
        """For stat blocks, budgets and balance. Set your own, or it goes by the force's model."""
        return Recruiting(self.force_model)

    @abstractmethod
    def questions(self, state: StateT, picker: Picker) -> Sequence[Question]:
        """What a side, or "gm", must answer before the next step. Not asked after the verdict."""

    @abstractmethod
    def step(self, state: StateT, picks: Picks, dice: Dice, log: Log) -> StateT:
        """Play on to the next pause. `picks` has a legal answer to every question.

        The caller logs the picks before and the verdict after. Lines go under `state.round`, unless
        you set `log.round`.
        """

    @abstractmethod
    def panel(self, state: StateT, side: Side) -> Panel:
        """Describe one force. Whatever the GM has hidden must show here as a secret."""

    def opening(self, setup: Setup[ForceT, OptionsT]) -> StateT:
        """The state before any die. If it has no questions, starting the battle plays a step."""
        return self.state_type(setup=setup, round=1)

    def muster(self, force: ForceT, side: Side, options: OptionsT) -> Panel:
        """Describe one force while its enemy is missing or sealed: by default, facing itself."""
        return self.panel(self.opening(Setup(options, dict.fromkeys(SIDES, force))), side)

    def losses(self, state: StateT, side: Side) -> Number:
        """In `loss_unit`s. By default, how far the panel's `standing` is below its `max`."""
        standing = self.panel(state, side).standing
        return 0 if isinstance(standing.value, str) else (standing.max or 0) - standing.value

    def autopilot(self, view: AutopilotView, random: Random) -> Pick:
        """Answer every question. A battle in which it answers for everyone must end."""
        return at_random(view, random)

    def odds(self, state: StateT) -> Odds:
        """Forecast from the opening or any later state that has no verdict."""
        return sampled_odds(self, state)

    def estimates(self, state: StateT) -> Iterator[Estimate]:
        """Ever better guesses at the chances in `odds`, each quick. An exact one is the last."""
        return sampled_estimates(self, state)

    def assumed_by_odds(self, view: AutopilotView, random: Random) -> Pick:
        """The picks that `odds` takes for granted."""
        return self.autopilot(view, random)

    def questions_given(self, state: StateT, picker: Picker, answers: Pick) -> Sequence[Question]:
        """The same questions and options, with help that allows for the `answers` so far."""
        return self.questions(state, picker)

    def keeps_sealed(self, state: StateT) -> bool:
        """Whether the next step takes its picks without revealing them. A later step will."""
        return False

    def revise(self, state: StateT, setup: Setup[ForceT, OptionsT], log: Log) -> StateT:
        """Take in the GM's edit of a force or of the options mid-battle, or raise `invalid`."""
        return replace(state, setup=setup)

    def offers(self, state: StateT) -> Sequence[Offer]:
        """The actions that the GM can take now, also after the verdict."""
        return ()

    def act(self, state: StateT, action: Action, dice: Dice, log: Log) -> StateT:
        """Carry out an action that is on offer, or raise `invalid`."""
        raise NotImplementedError

    def halt(self, state: StateT, dice: Dice, log: Log) -> StateT:
        """Settle what the rules settle when the GM ends a battle early. The caller judges it."""
        return state

    def troops(self, force: ForceT) -> Sequence[str]:
        """What a commander can hold, and so own each question that has it as `unit` or `group`."""
        return [each.name for each in self.muster(force, "a", self.options_model()).rows]

    def characters(self, force: ForceT) -> Sequence[str]:
        """Those in the force whom a commander can be."""
        return ()

    def stakes(self, state: StateT, doer: Doer) -> Sequence[Stakes]:
        """The kinds of deed that are open now, the usual one first. `state` may be the opening."""
        worth = "modifiers" in self.force_model.model_fields
        success, failure = ("+1 for the side", "-1 for the side") if worth else ("Glory", "Shame")
        return [Stakes("tide", "I turn the tide", success, failure, self.deed_die * 3 // 5)]

    def risk(self, state: StateT, doer: Doer) -> str | None:
        """What a failure costs a character who is at risk. With none, the GM tells the tale."""
        return None

    def fate(self, state: StateT, doer: Doer) -> str | None:
        """What has befallen them in this battle, for their side and the GM: "Ada is a captive"."""
        return None

    def settle_deed(self, state: StateT, deed: Deed, dice: Dice, log: Log) -> StateT:
        """Give a deed its worth. The caller has rolled it, and logged its stakes."""
        if "modifiers" not in self.force_model.model_fields:
            return state
        return self.revise(state, with_modifier(state.setup, deed.doer.side, deed, deed.sign), log)


AnyRuleset = Ruleset[Any, Any, Any]


def models_of(rules: AnyRuleset) -> list[type[Input]]:
    campaign = rules.campaign_rules
    in_battle = [rules.force_model, rules.options_model, *rules.action_models]
    return [*in_battle, campaign.army_model, campaign.options_model, *campaign.action_models]


def examples_of(rules: AnyRuleset) -> dict[str, Path]:
    folder = Path(getfile(type(rules))).with_name("examples")
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def read_setup(rules: AnyRuleset, options: Json, forces: Mapping[Side, Json]) -> Setup[Any, Any]:
    return Setup(
        rules.options_model.parse(options, "options"),
        {side: rules.force_model.parse(force, side) for side, force in forces.items()},
    )
