"""The order of play."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from random import Random

from warcouncil_rules import (
    SIDES,
    AutopilotView,
    Dice,
    Log,
    Offer,
    Pick,
    Picks,
    Ruleset,
    Side,
    invalid,
    offer,
)
from warcouncil_rules.models import Action

from . import deeds, panels
from .campaign import BetweenBattles
from .engagement import complicate, fight, verdict
from .models import CallComplication, Overrule, TinyForce, TinyOptions
from .odds import estimates, forecast
from .overruling import overrule, with_fates
from .picks import name_casualties, questions, take_prizes
from .recruiting import Soldiers
from .state import Engagement, TinySetup
from .toughness import toughness_of

_FIXED_BY_THE_ROLL = ("size", "named", "unnamed_rank", "mission")


class TinyD10(Ruleset[TinyForce, TinyOptions, Engagement]):
    id = "tiny-d10"
    name = "Tiny d10 mass combat"
    blurb = "A patrol or sortie in one roll, then a Death Contest for every named soldier."
    suits = "Tiny d10, or any small warband"
    length = "A few minutes: 1 or 2 steps"
    decisions = "Little: the victor picks the spoils"
    loss_unit = "casualties"
    deed_die = 10
    force_model = TinyForce
    options_model = TinyOptions
    state_type = Engagement
    campaign_rules = BetweenBattles()
    recruiting = Soldiers(TinyForce)
    action_models = (Overrule, CallComplication)

    muster = staticmethod(panels.muster)
    panel = staticmethod(panels.panel)
    questions = staticmethod(questions)
    odds = staticmethod(forecast)
    estimates = staticmethod(estimates)
    stakes = staticmethod(deeds.stakes)
    risk = staticmethod(deeds.risk)
    fate = staticmethod(deeds.fate)
    settle_deed = staticmethod(deeds.settle)

    def troops(self, force: TinyForce) -> Sequence[str]:
        return ()

    def characters(self, force: TinyForce) -> Sequence[str]:
        return [soldier.name for soldier in force.named]

    def opening(self, setup: TinySetup) -> Engagement:
        return Engagement(setup=setup)

    def step(self, state: Engagement, picks: Picks, dice: Dice, log: Log) -> Engagement:
        log.round = 1
        if not state.results:
            state = fight(state, dice, log)
            if questions(state, "gm") or any(questions(state, side) for side in SIDES):
                return state
        state = name_casualties(state, picks.get("gm", {}), dice, log)
        if (victor := state.victor) and victor in picks:
            state = take_prizes(state, victor, picks[victor], log)
        return replace(state, verdict=verdict(state))

    def halt(self, state: Engagement, dice: Dice, log: Log) -> Engagement:
        return name_casualties(state, {}, dice, log)

    def revise(self, state: Engagement, setup: TinySetup, log: Log) -> Engagement:
        if state.results:
            _refuse_what_the_dice_fixed(state, setup)
            moved = any(toughness_of(setup, x) != toughness_of(state.setup, x) for x in SIDES)
            if moved or setup.options.tables.engagement != state.tables.engagement:
                log.say("gm", "The engagement roll stands. To change it, undo back to the muster.")
        return _retold(state, replace(state, setup=setup))

    def offers(self, state: Engagement) -> Sequence[Offer]:
        if not state.results:
            return []
        offers = [offer(CallComplication)]
        if names := with_fates(state):
            offers.append(offer(Overrule, soldier=names))
        return offers

    def act(self, state: Engagement, action: Action, dice: Dice, log: Log) -> Engagement:
        if isinstance(action, Overrule):
            return _retold(state, overrule(state, action, dice, log))
        assert isinstance(action, CallComplication)
        log.say("gm", f"{log.actor} calls for a complication.")
        return complicate(state, action.side, dice, log)

    def losses(self, state: Engagement, side: Side) -> int:
        return state.results[side].casualties if state.results else 0

    def autopilot(self, view: AutopilotView, random: Random) -> Pick:
        """No pick can be countered, so any will do. For the GM it has lots drawn."""
        return {
            question.id: question.default or random.choice(question.options).id
            for question in view.questions
        }


def _retold(before: Engagement, after: Engagement) -> Engagement:
    """Bring the verdict up to date, unless it is the GM's own from ending the battle early."""
    ours = before.results and before.verdict == verdict(before)
    return replace(after, verdict=verdict(after)) if ours else after


def _refuse_what_the_dice_fixed(state: Engagement, setup: TinySetup) -> None:
    problem = "cannot change once the dice are rolled; undo back to the muster first"
    for side, name in product(SIDES, _FIXED_BY_THE_ROLL):
        if getattr(setup.forces[side], name) != getattr(state.setup.forces[side], name):
            raise invalid(f"{side}.{name}", problem)
    tables = setup.options.tables
    if tables.outcomes != state.tables.outcomes:
        raise invalid("options.tables.outcomes", problem)
    rolled = any(result.complications for result in state.results.values())
    if rolled and tables.complications.results != state.tables.complications.results:
        raise invalid("options.tables.complications.results", problem)
