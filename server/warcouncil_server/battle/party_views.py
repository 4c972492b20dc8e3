"""What a seat may see of commanders, their council and their deeds. The enemy gets names alone."""

from msgspec.structs import asdict

from warcouncil_protocol.base import Json
from warcouncil_protocol.seats import Picker, Seat, Side
from warcouncil_protocol.view import Pick
from warcouncil_server.battle.answers import legal_answers
from warcouncil_server.battle.ownership import owners
from warcouncil_server.battle.party import Commander
from warcouncil_server.battle.state import Battle


def visible_answers(battle: Battle, reader: Seat, picker: Picker) -> Pick:
    """The GM may be playing the other side, so sees no answers but those of their own giving."""
    seal = battle.turn.answers_of(picker)
    if seal is None or reader not in (picker, "gm"):
        return {}
    if reader == picker:
        return seal.pick
    givers = seal.givers
    return {key: each for key, each in seal.pick.items() if givers[key] == "gm"}


def commanders(battle: Battle) -> list[Json]:
    return [{"id": each.id, "side": each.side, "name": each.name} for each in battle.commanders]


def council(battle: Battle, side: Side) -> Json:
    """For the side and the GM: the fields that no pick changes."""
    party = battle.party(side)
    members = {each.id for each in party}
    return {
        "members": [_member(battle, each) for each in party],
        "sharing": side in battle.sharing,
        "owners": owners(battle, side),
        "deeds": [
            asdict(deed)
            for deed in battle.deeds
            if deed.commander in members and battle.phase != "ended"
        ],
        "deed_die": None if battle.play_state.read_only else battle.play_state.rules.deed_die,
    }


def council_in_turn(battle: Battle, reader: Seat, side: Side, owned: dict[str, str]) -> Json:
    """The other fields. The GM gets them without the side's answers and advice."""
    turn, questions = battle.turn, battle.play_state.questions.get(side, [])
    sealed, visible = turn.sealers(side), visible_answers(battle, reader, side)
    advisers = battle.party(side) if reader == side and turn.advice else ()
    advice = {each.id: legal_answers(questions, turn.advice.get(each.id, {})) for each in advisers}
    return {
        "waiting": sorted({owner for question, owner in owned.items() if question not in sealed}),
        "sealed": {question: visible.get(question) for question in sealed},
        "advice": {key: each for key, each in advice.items() if each},
    }


def _member(battle: Battle, commander: Commander) -> Json:
    play_state = battle.play_state
    return {
        "id": commander.id,
        "name": commander.name,
        "commands": list(commander.commands),
        "general": commander.general,
        "character": commander.character,
        "played_by": commander.played_by,
        "discord_id": commander.discord_id,
        "stakes": [
            {
                name: getattr(each, name)
                for name in ("id", "suggestion", "success", "failure", "difficulty")
            }
            for each in play_state.stakes(commander)
        ],
        "risk": play_state.risk(commander),
        "fate": play_state.fate(commander),
    }
