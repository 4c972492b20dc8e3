"""Where a battle stands under its rules: the part that a move changes and an undo restores.

It holds the ruleset's state as JSON, with the panels and result that the rules gave at the time.
So a battle reads back as it was played, whatever has been mended in the rules since.
"""

from collections.abc import Callable, Mapping
from functools import cache, cached_property, partial
from typing import Any

from msgspec import Raw, field
from pydantic import TypeAdapter

from warcouncil_protocol.base import Json
from warcouncil_protocol.report import EditMove
from warcouncil_protocol.scenario import Force, Options
from warcouncil_protocol.seats import PICKERS, SIDES, Picker, Seat, Side
from warcouncil_protocol.view import Phase, Question, Result
from warcouncil_server.battle.encoding import decoder
from warcouncil_server.rules.disclosure import Disclosure, owners_in_panel, summary_json
from warcouncil_server.rules.display import Panel
from warcouncil_server.rules.registry import RULESETS
from warcouncil_server.rules.ruleset import AnyRuleset, Setup, State
from warcouncil_server.rules.scenarios import read_setup
from warcouncil_server.rules.value import Value

Held = dict[Picker, list[str]]


class Situation(Value, frozen=True, dict=True):
    ruleset: str
    house_rules: Json
    forces: dict[Side, Json]
    panels: dict[Side, Panel]
    state: Json | None = None
    round: int = 0
    told_round: int = 0
    """The round that the log last told of. `round` may be the next, if that is awaiting picks."""
    result: Result | None = None
    held: Held = field(default_factory=dict)
    """The labels of picks that a step has taken and a later one will reveal."""

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.ruleset]

    @cached_property
    def phase(self) -> Phase:
        return "ended" if self.result else "muster" if self.state is None else "fighting"

    @cached_property
    def setup(self) -> Setup[Any, Any]:
        return read_setup(self.rules, self.house_rules, self.forces)

    @cached_property
    def live(self) -> State:
        """The ruleset's own state. During the muster that is the opening, and needs both forces."""
        if self.state is None:
            opening: State = self.rules.opening(self.setup)
            return opening
        return _state_adapter(self.ruleset).validate_python({**self.state, "setup": self.setup})

    @cached_property
    def questions(self) -> dict[Picker, list[Question]]:
        """For those who are asked anything."""
        if self.phase != "fighting":
            return {}
        asked = {picker: self.rules.questions(self.live, picker) for picker in PICKERS}
        return {picker: list(questions) for picker, questions in asked.items() if questions}

    @cached_property
    def questions_json(self) -> dict[Picker, list[Json]]:
        return {
            picker: [question.model_dump() for question in questions]
            for picker, questions in self.questions.items()
        }

    @cached_property
    def offers_json(self) -> list[Json]:
        offers = () if self.phase == "muster" else self.rules.offers(self.live)
        return [offer.model_dump() for offer in offers]

    @cached_property
    def summaries(self) -> dict[Side, Disclosure[Json]]:
        return {
            side: Disclosure(owners_in_panel(panel), partial(summary_json, panel))
            for side, panel in self.panels.items()
        }

    @cached_property
    def sides_shown(self) -> dict[Seat, dict[Side, Json]]:
        """Where `views` keeps what it has built, which no pick changes."""
        return {}

    def edited(self, edit: EditMove) -> Setup[Any, Any]:
        house_rules = self.house_rules if edit.options is None else edit.options
        return read_setup(self.rules, house_rules, self.forces | edit.forces)

    def name(self, picker: Picker) -> str:
        """What everyone may call `picker`. A force's name is sealed along with the force."""
        if picker == "gm":
            return "The GM"
        return f"Side {picker.upper()}" if self.phase == "muster" else self.panels[picker].name


decode_situation: Callable[[bytes | Raw], Situation] = decoder(Situation).decode


def mustering(rules: AnyRuleset, setup: Setup[Any, Any]) -> Situation:
    return Situation(
        rules.id,
        house_rules_of(setup.options),
        _as_json(setup.forces),
        {side: rules.muster(force, side, setup.options) for side, force in setup.forces.items()},
    )


def under_way(before: Situation, state: State, told_round: int, held: Held) -> Situation:
    rules, result = before.rules, None
    if state.verdict:
        losses = {side: rules.losses(state, side) for side in SIDES}
        result = Result(winner=state.verdict.winner, summary=state.verdict.summary, losses=losses)
    same_setup = state.setup is before.setup
    after = Situation(
        rules.id,
        before.house_rules if same_setup else house_rules_of(state.setup.options),
        before.forces if same_setup else _as_json(state.setup.forces),
        {side: rules.panel(state, side) for side in SIDES},
        _state_adapter(rules.id).dump_python(state, mode="json", exclude={"setup"}),
        state.round,
        told_round,
        result,
        held,
    )
    after.__dict__.update(setup=state.setup, live=state)  # so neither is read back from the JSON
    return after


def house_rules_of(options: Options) -> Json:
    """The ruleset's own options. The rest are the table's, and no undo touches them."""
    return options.model_dump(mode="json", exclude=set(Options.model_fields))


def _as_json(forces: Mapping[Side, Force]) -> dict[Side, Json]:
    return {side: force.model_dump(mode="json") for side, force in forces.items()}


@cache
def _state_adapter(ruleset: str) -> TypeAdapter[State]:
    return TypeAdapter(RULESETS[ruleset].state_type)
