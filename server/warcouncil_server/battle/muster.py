"""Setting a battle up, and editing its forces and options."""

from warcouncil_protocol.base import Json, laid_over
from warcouncil_protocol.commands import AddModifier, Configure, SendForce
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.report import EditMove
from warcouncil_protocol.scenario import Modifier, Options, Scenario
from warcouncil_protocol.seats import SEATS, SIDES, Seat, Side
from warcouncil_rules.internal.ruleset import read_setup
from warcouncil_server.battle.budgets import require_within_budget
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.events import (
    Configured,
    Created,
    Mustered,
    PacingChanged,
    Timed,
)
from warcouncil_server.battle.guards import acting_side, require_phase, require_played_from
from warcouncil_server.battle.merging import merged
from warcouncil_server.battle.narration import from_scenario
from warcouncil_server.battle.picks import take_over
from warcouncil_server.battle.play_state import house_rules_of, mustering
from warcouncil_server.battle.room import new_room
from warcouncil_server.battle.state import Battle, Turn
from warcouncil_server.battle.steps import intervene
from warcouncil_server.rules.house_rule_sets import under
from warcouncil_server.rules.registry import find_ruleset


def create(
    scenario: Scenario,
    environment: Environment,
    battle_id: str | None = None,
    *,
    secret: bool = False,
    campaign: str | None = None,
) -> Draft:
    rules = find_ruleset(scenario.ruleset)
    setup = read_setup(rules, scenario.options, scenario.forces)
    battle_id = battle_id or environment.new_id()
    tokens = {seat: environment.token(battle_id) for seat in SEATS}
    battle = Battle(
        id=battle_id,
        title=scenario.title,
        tokens=tokens,
        table=_table_of(setup.options),
        play_state=mustering(rules, setup),
        turn=Turn(0, environment.fresh_dice(), environment.fresh_dice()),
        secret=secret,
        campaign=campaign,
        room=None if campaign else new_room(battle_id, tokens["gm"]),
        prepared=from_scenario(scenario.narration),
    )
    draft = Draft(battle, environment)
    draft.emit(Created(battle))
    return draft


def send_force(draft: Draft, seat: Seat, command: SendForce) -> None:
    battle, side = draft.battle, acting_side(seat, command.side)
    saved = battle.play_state.setup.forces.get(side)
    if seat != "gm":
        require_phase(battle, "muster")
        if saved:
            require_played_from(battle, seat, side)
        if battle.turn.locked:
            raise Refusal(ErrorCode.LOCKED, "The forces are locked: the dice are already cast.")
    force = command.force
    if saved and command.based_on is not None:
        parse = battle.play_state.rules.force_model.parse
        force = merged(parse(command.based_on, "based_on"), parse(force, "force"), saved)
    if seat != "gm":
        checked = battle.play_state.rules.force_model.parse(force, "force")
        require_within_budget(battle, side, checked, "Trim it, or ask the GM for more.")
    _set_force(draft, side, force)


def add_modifier(draft: Draft, command: AddModifier) -> None:
    play_state, side = draft.battle.play_state, command.side
    if "modifiers" not in play_state.rules.force_model.model_fields:
        message = f"A force in {play_state.rules.name} takes no modifiers. Edit the force instead."
        raise Refusal(ErrorCode.INVALID, message)
    if side not in play_state.forces:
        raise Refusal(ErrorCode.WAITING, f"{play_state.name(side)} has not mustered yet.", "side")
    force = play_state.setup.forces[side].model_dump(mode="json")
    modifier = command.model_dump(include=set(Modifier.model_fields))
    _set_force(draft, side, {**force, "modifiers": [*force["modifiers"], modifier]})


def configure(draft: Draft, command: Configure) -> None:
    battle = draft.battle
    current = under(command.house_rules, battle.play_state.rules, "battle_options", battle.options)
    wanted = laid_over(current, command.options)
    options = battle.play_state.rules.options_model.parse(wanted, "options")
    # Not with the stored JSON, which lacks any option that the ruleset has gained since.
    if (house_rules := house_rules_of(options)) != house_rules_of(battle.play_state.setup.options):
        _edit(draft, EditMove(options=house_rules))
    draft.emit(Configured(command.title or battle.title, _table_of(options)))
    if options.deadline != battle.table.deadline:
        draft.emit(Timed(None))
    if options.pace != battle.table.pace:
        draft.emit(PacingChanged("normal"))
    for side in SIDES:
        if battle.table.control.of(side) == "autopilot" != options.control.of(side):
            take_over(draft, side)


def _set_force(draft: Draft, side: Side, force: Json) -> None:
    play_state = draft.battle.play_state
    checked = play_state.rules.force_model.parse(force, "force")
    require_phase(draft.battle, "muster", "fighting")
    if checked != play_state.setup.forces.get(side):
        _edit(draft, EditMove(forces={side: checked.model_dump(mode="json")}))


def _edit(draft: Draft, edit: EditMove) -> None:
    """In the muster an edit is private and needs no undo. Later it is a move like any other."""
    play_state = draft.battle.play_state
    require_phase(draft.battle, "muster", "fighting")
    if play_state.phase == "fighting":
        intervene(draft, edit)
    else:
        draft.emit(Mustered(mustering(play_state.rules, play_state.edited(edit))))


def _table_of(options: Options) -> Options:
    return Options.parse(options.model_dump(include=set(Options.model_fields)))
