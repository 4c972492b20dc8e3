"""What a seat may see of the two sides: their forces, their questions and their answers."""

from warcouncil_protocol.base import Json
from warcouncil_protocol.seats import Picker, Seat, Side
from warcouncil_rules.internal.disclosure import Known, summary_json
from warcouncil_server.battle.ownership import troops
from warcouncil_server.battle.party_views import visible_answers
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.battle.state import Battle

NO_ANSWERS: Json = {"pick": None, "unsealed": None, "picked_by": None, "pick_notices": []}


def side_view(play_state: PlayState, reader: Seat, side: Side, known: Known) -> Json:
    """Without its answers and its council."""
    summary, is_own = _summary(play_state, reader, side, known), reader in ("gm", side)
    return {
        "name": summary["name"] if summary else play_state.name(side),
        "summary": summary,
        "force": play_state.forces.get(side) if is_own else None,
        "troops": troops(play_state, side) if is_own else [],
        "characters": play_state.people(side).characters if is_own else [],
        "council": None,
        "questions": play_state.questions_json.get(side, []) if reader == "gm" else [],
        **NO_ANSWERS,
    }


def _summary(play_state: PlayState, reader: Seat, side: Side, known: Known) -> Json | None:
    if play_state.phase == "muster":
        if reader not in ("gm", side) or side not in play_state.forces:
            return None
        if reader == "gm" and not play_state.read_only and play_state.face_to_face:
            # Only the GM sees both forces, and so the figures that depend on the enemy.
            return summary_json(play_state.face_to_face[side], known)
    return play_state.summaries[side].to(known)


def answers_view(battle: Battle, reader: Seat, picker: Picker, questions: list[Json]) -> Json:
    """To those questions alone."""
    if (seal := battle.turn.answers_of(picker)) is None:
        return NO_ANSWERS
    visible = visible_answers(battle, reader, picker)
    if not (reader == picker or visible):
        return NO_ANSWERS
    answers = {each["id"]: visible[each["id"]] for each in questions if each["id"] in visible}
    sealers, givers = battle.turn.sealers(picker), seal.givers
    is_sealed = len(answers) == len(questions) and all(each in sealers for each in answers)
    # A notice is about the whole pick, and may name any answer in it.
    is_told = visible == seal.pick and questions and (not is_sealed or picker in battle.turn.seals)
    return NO_ANSWERS | {
        "pick" if is_sealed else "unsealed": answers or None,
        "picked_by": next((givers[each] for each in answers), None),
        "pick_notices": list(seal.notices) if is_told else [],
    }
