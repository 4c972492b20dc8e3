"""Where a battle stands under its rules: the part that a move changes and an undo restores.

It holds the ruleset's state as JSON, with the panels and result that the rules gave at the time.
So a battle reads back as it was played, whatever has been mended in the rules since.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, NamedTuple, TypeVar

from msgspec import Raw, field

from warcouncil_protocol.base import Json
from warcouncil_protocol.dice import as_recorded
from warcouncil_protocol.report import EditMove
from warcouncil_protocol.scenario import Force, Options
from warcouncil_protocol.seats import SIDES, Picker, Side
from warcouncil_protocol.view import Phase, Question, Result
from warcouncil_rules.internal.caching import cached_property
from warcouncil_rules.internal.deeds import Stakes
from warcouncil_rules.internal.disclosure import Disclosure, owners_in_panel, summary_json
from warcouncil_rules.internal.display import Panel
from warcouncil_rules.internal.playout import asked
from warcouncil_rules.internal.ruleset import AnyRuleset, read_setup
from warcouncil_rules.internal.state import Setup, State, dump_state, load_state, told_apart
from warcouncil_rules.internal.stored_struct import StoredStruct
from warcouncil_server.battle.encoding import decoder, encode
from warcouncil_server.battle.party import Commander
from warcouncil_server.rules.failures import blaming
from warcouncil_server.rules.registry import RULESETS, installed, why_missing

Held = dict[Picker, list[str]]
T = TypeVar("T")


class People(NamedTuple):
    troops: list[str]
    characters: list[str]


class PlayState(StoredStruct, frozen=True, dict=True):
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
    is_poised: bool = False
    """It was started for a deed's sake, and no step has been played."""

    @property
    def rules(self) -> AnyRuleset:
        return installed(self.ruleset)

    @cached_property
    def read_only(self) -> str | None:
        """Why it cannot be played on. What the rules gave at the time can still be shown."""
        try:
            self.try_rules()
        except Exception:
            if self.ruleset in RULESETS:
                return f'The installed version of the ruleset "{self.ruleset}" cannot read it.'
            return why_missing(self.ruleset)
        return None

    def try_rules(self) -> None:
        """Ask the rules now for all that a view will need, so that building one cannot fail."""
        _ = self.setup, self._asked, self._offers, self.face_to_face

    @cached_property
    def face_to_face(self) -> dict[Side, Panel]:
        """In the muster, once both forces are in: with the figures that depend on the enemy."""
        if self.phase != "muster" or len(self.forces) < len(SIDES):
            return {}
        return {side: self.rules.panel(self.live, side) for side in SIDES}

    @cached_property
    def phase(self) -> Phase:
        return "ended" if self.result else "muster" if self.state is None else "fighting"

    @cached_property
    def setup(self) -> Setup[Any, Any]:
        with as_recorded():
            return read_setup(self.rules, self.house_rules, self.forces)

    @cached_property
    def setup_bytes(self) -> int:
        """A measure of its size that needs no ruleset."""
        return len(encode((self.house_rules, self.forces)))

    @cached_property
    def live(self) -> State:
        """The ruleset's own state. During the muster that is the opening, and needs both forces."""
        if self.state is None:
            opening: State = self.rules.opening(self.setup)
            return opening
        state: State = load_state(self.rules.state_type, self.state, self.setup)
        return state

    @property
    def questions(self) -> dict[Picker, list[Question]]:
        """For those who are asked anything."""
        return {} if self.read_only else self._asked

    @cached_property
    def _asked(self) -> dict[Picker, list[Question]]:
        return asked(self.rules, self.live) if self.phase == "fighting" else {}

    @cached_property
    def _offers(self) -> list[Json]:
        offers = () if self.phase == "muster" else self.rules.offers(self.live)
        return [offer.model_dump() for offer in offers]

    @cached_property
    def questions_json(self) -> dict[Picker, list[Json]]:
        return {
            picker: [question.model_dump() for question in questions]
            for picker, questions in self.questions.items()
        }

    @property
    def offers_json(self) -> list[Json]:
        return [] if self.read_only else self._offers

    @cached_property
    def summaries(self) -> dict[Side, Disclosure[Json]]:
        return {
            side: Disclosure(owners_in_panel(panel), partial(summary_json, panel))
            for side, panel in self.panels.items()
        }

    def people(self, side: Side) -> People:
        def ask() -> People:
            force = self.setup.forces[side]
            names = self.rules.troops(force), self.rules.characters(force)
            return People(*(list(dict.fromkeys(each)) for each in names))

        return self._once(side, side, ask, People([], []))

    def stakes(self, commander: Commander) -> list[Stakes]:
        """Here and below, the rules are asked nothing about one who is absent."""
        doer = commander.doer

        def ask() -> list[Stakes]:
            offered = self.rules.stakes(self._as_known_to(doer.side), doer)
            return [
                each for each in offered if not (each.names_the_enemy and self.phase == "muster")
            ]

        is_over = self.result or commander.absence
        return [] if is_over else self._once(("stakes", doer), doer.side, ask, [])

    def risk(self, commander: Commander) -> str | None:
        doer = commander.doer
        ask = lambda: self.rules.risk(self._as_known_to(doer.side), doer)  # noqa: E731
        is_over = self.result or commander.absence
        return None if is_over else self._once(("risk", doer), doer.side, ask, None)

    def fate(self, commander: Commander) -> str | None:
        doer = commander.doer
        ask = lambda: self.rules.fate(self._as_known_to(doer.side), doer)  # noqa: E731
        return commander.absence or self._once(("fate", doer), doer.side, ask, None)

    def _as_known_to(self, side: Side) -> State:
        """In the muster the enemy's force is sealed, so the side faces itself."""
        if self.phase != "muster":
            return self.live
        setup = self.setup
        state: State = self.rules.opening(
            Setup(setup.options, dict.fromkeys(SIDES, setup.forces[side]))
        )
        return state

    def _once(self, key: Hashable, side: Side, ask: Callable[[], T], otherwise: T) -> T:
        if self.read_only or side not in self.forces:
            return otherwise
        if key not in self._answered:
            with blaming(self.rules):
                self._answered[key] = ask()
        answer: T = self._answered[key]
        return answer

    @cached_property
    def _answered(self) -> dict[Hashable, Any]:
        return {}

    def edited(self, edit: EditMove) -> Setup[Any, Any]:
        house_rules = self.house_rules if edit.options is None else edit.options
        return read_setup(self.rules, house_rules, self.forces | edit.forces)

    def name(self, picker: Picker) -> str:
        """What everyone may call `picker`. A force's name is sealed along with the force."""
        if picker == "gm":
            return "The GM"
        if self.phase == "muster":
            return f"Side {picker.upper()}"
        return told_apart({side: panel.name for side, panel in self.panels.items()}, picker)


decode_play_state: Callable[[bytes | Raw], PlayState] = decoder(PlayState).decode


def mustering(rules: AnyRuleset, setup: Setup[Any, Any]) -> PlayState:
    with blaming(rules):
        forces = setup.forces
        panels = {side: rules.muster(force, side, setup.options) for side, force in forces.items()}
        mustered = PlayState(rules.id, house_rules_of(setup.options), _as_json(forces), panels)
        mustered.try_rules()
    return mustered


def under_way(
    before: PlayState, state: State, told_round: int, held: Held, is_poised: bool
) -> PlayState:
    rules, result = before.rules, None
    if state.verdict:
        losses = {side: rules.losses(state, side) for side in SIDES}
        result = Result(winner=state.verdict.winner, summary=state.verdict.summary, losses=losses)
    same_setup = state.setup is before.setup
    after = PlayState(
        rules.id,
        before.house_rules if same_setup else house_rules_of(state.setup.options),
        before.forces if same_setup else _as_json(state.setup.forces),
        {side: rules.panel(state, side) for side in SIDES},
        dump_state(state),
        state.round,
        told_round,
        result,
        held,
        is_poised,
    )
    after.__dict__.update(setup=state.setup, live=state)  # so neither is read back from the JSON
    if same_setup:
        after._answered.update(
            (side, before._answered[side]) for side in SIDES if side in before._answered
        )
    after.try_rules()
    return after


def house_rules_of(options: Options) -> Json:
    """The ruleset's own options. The rest are the table's, and no undo touches them."""
    return options.model_dump(mode="json", exclude=set(Options.model_fields))


def _as_json(forces: Mapping[Side, Force]) -> dict[Side, Json]:
    return {side: force.model_dump(mode="json") for side, force in forces.items()}
