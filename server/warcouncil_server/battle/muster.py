"""Setting a battle up, and editing its forces and options."""

from warcouncil_protocol.base import Json
from warcouncil_protocol.commands import AddModifier, Configure, SendForce
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.report import EditMove
from warcouncil_protocol.scenario import Modifier, Options, Scenario
from warcouncil_protocol.seats import SEATS, Seat, Side
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Configured, Created, Driven, Mustered, Timed
from warcouncil_server.battle.guards import acting_side, require_phase
from warcouncil_server.battle.situation import house_rules_of, mustering
from warcouncil_server.battle.state import Battle, Turn
from warcouncil_server.battle.steps import intervene
from warcouncil_server.battle.world import World
from warcouncil_server.rules.registry import find_ruleset
from warcouncil_server.rules.scenarios import read_setup


def create(
    scenario: Scenario, world: World, battle_id: str | None = None, *, secret: bool = False
) -> Draft:
    rules = find_ruleset(scenario.ruleset)
    setup = read_setup(rules, scenario.options, scenario.forces)
    battle_id = battle_id or world.battle_id()
    battle = Battle(
        id=battle_id,
        title=scenario.title,
        tokens={seat: world.token(battle_id) for seat in SEATS},
        table=_table_of(setup.options),
        situation=mustering(rules, setup),
        turn=Turn(0, world.fresh_dice(), world.fresh_dice()),
        secret=secret,
    )
    draft = Draft(battle, world)
    draft.emit(Created(battle))
    return draft


def send_force(draft: Draft, seat: Seat, command: SendForce) -> None:
    side = acting_side(seat, command.side)
    if seat != "gm":
        require_phase(draft.battle, "muster")
        if draft.battle.turn.locked:
            raise Refusal(ErrorCode.LOCKED, "The forces are locked: the dice are already cast.")
    _set_force(draft, side, command.force)


def add_modifier(draft: Draft, command: AddModifier) -> None:
    situation, side = draft.battle.situation, command.side
    if "modifiers" not in situation.rules.force_model.model_fields:
        message = f"A force in {situation.rules.name} takes no modifiers. Edit the force instead."
        raise Refusal(ErrorCode.INVALID, message)
    if side not in situation.forces:
        raise Refusal(ErrorCode.WAITING, f"Side {side} has not sent a force yet.", "side")
    force = situation.forces[side]
    modifier = command.model_dump(include=set(Modifier.model_fields))
    _set_force(draft, side, {**force, "modifiers": [*force["modifiers"], modifier]})


def configure(draft: Draft, command: Configure) -> None:
    battle = draft.battle
    merged = {**battle.options, **command.options}
    if isinstance(control := command.options.get("control"), dict):
        merged["control"] = battle.options["control"] | control
    options = battle.situation.rules.options_model.parse(merged, "options")
    if (house_rules := house_rules_of(options)) != battle.situation.house_rules:
        _edit(draft, EditMove(options=house_rules))
    draft.emit(Configured(command.title or battle.title, _table_of(options)))
    if options.deadline != battle.table.deadline:
        draft.emit(Timed(None))
    if options.pace != battle.table.pace:
        draft.emit(Driven("normal"))


def _set_force(draft: Draft, side: Side, force: Json) -> None:
    checked = draft.battle.situation.rules.force_model.parse(force, "force")
    _edit(draft, EditMove(forces={side: checked.model_dump(mode="json")}))


def _edit(draft: Draft, edit: EditMove) -> None:
    """In the muster an edit is private and needs no undo. Later it is a move like any other."""
    situation = draft.battle.situation
    require_phase(draft.battle, "muster", "fighting")
    if situation.phase == "fighting":
        intervene(draft, edit)
    else:
        draft.emit(Mustered(mustering(situation.rules, situation.edited(edit))))


def _table_of(options: Options) -> Options:
    return Options.parse(options.model_dump(include=set(Options.model_fields)))
