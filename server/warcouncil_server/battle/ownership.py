"""Whose question is whose. Each has one owner: who holds its troops, or else the general."""

from itertools import count

from warcouncil_protocol.base import spelling
from warcouncil_protocol.errors import ErrorCode, Refusal, field_refusal, unknown
from warcouncil_protocol.party import GENERAL
from warcouncil_protocol.seats import Picker, Side
from warcouncil_protocol.view import Question
from warcouncil_server.battle.guards import require_not_spectator
from warcouncil_server.battle.party import Commander, Holder
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.battle.state import Battle


def subject(question: Question) -> str:
    """The name by which it is commanded."""
    return question.unit or question.group or question.label


def owners(battle: Battle, picker: Picker) -> dict[str, str]:
    """A commander's id, or `GENERAL`, for each question's."""
    party = battle.party(picker)
    held = {name: each.id for each in party for name in each.commands}
    takers = [each.id for each in party if each.general] or [GENERAL]
    if picker in battle.sharing:
        # Someone handed to the autopilot keeps their share, so that nobody else's moves.
        takers = [each.id for each in party if each.played_by != "gm"] or takers
    turns = count(max(battle.play_state.round - 1, 0))  # so that a lone question goes round
    found = {}
    for question in battle.play_state.questions.get(picker, []):
        if subject(question) not in held:
            held[subject(question)] = takers[next(turns) % len(takers)]
        found[question.id] = held[subject(question)]
    return found


def questions_of(battle: Battle, picker: Picker, owner: str | None) -> list[Question]:
    """With no `owner`, all of them."""
    questions = battle.play_state.questions.get(picker, [])
    if owner is None:
        return questions
    owned = owners(battle, picker)
    return [each for each in questions if owned[each.id] == owner]


def troops(play_state: PlayState, side: Side) -> list[str]:
    """Those mustered, and any that have joined since."""
    asked_about = (subject(each) for each in play_state.questions.get(side, []) if each.group)
    return list(dict.fromkeys([*play_state.people(side).troops, *asked_about]))


def find_commander(
    battle: Battle, holder: Holder, named: str | None, side: Side | None = None
) -> Commander:
    """The one whom `holder` names, or is. A side acts only for its own, and a commander as one."""
    require_not_spectator(holder.seat)
    if (named := named or holder.commander) is None:
        message = "Say which commander, or use a commander's own link."
        raise Refusal(ErrorCode.INVALID, message, "commander", missing=True)
    within = side if holder.seat == "gm" else holder.seat
    known = [each for each in battle.commanders if within in (None, each.side)]
    found = [each for each in known if each.id == named]
    found = found or [each for each in known if spelling(each.name) == spelling(named)]
    if not found:
        problem = unknown("commander", named, (each.name for each in known))
        raise field_refusal(ErrorCode.NOT_FOUND, "commander", problem)
    if holder.commander not in (None, found[0].id):
        raise Refusal(ErrorCode.FORBIDDEN, "This link is another commander's.", "commander")
    return found[0]
