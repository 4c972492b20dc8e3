"""The GM's voice. It is a note in the log and never a move, so it rolls no die and ends no step."""

from collections.abc import Iterable

from warcouncil_protocol.errors import ErrorCode, Refusal, invalid, unknown
from warcouncil_protocol.narration import (
    MAX_PREPARED,
    DiscardNarration,
    Narrate,
    Narration,
    PrepareNarration,
)
from warcouncil_protocol.seats import Side
from warcouncil_rules.internal.display import Secret
from warcouncil_rules.internal.log import Line
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Noted, PreparedChanged
from warcouncil_server.battle.prepared import Prepared
from warcouncil_server.battle.state import Battle


def from_scenario(passages: Iterable[Narration]) -> tuple[Prepared, ...]:
    return tuple(_prepared(str(number), each) for number, each in enumerate(passages, 1))


def narrate(draft: Draft, command: Narrate) -> None:
    if command.text:
        draft.emit(Noted(_line(draft.battle, command.text, command.to)))
        return
    passage = _find(draft.battle, command.passage)
    if passage.spoken:
        raise invalid("passage", "has been spoken already")
    _speak(draft, passage)


def prepare(draft: Draft, command: PrepareNarration) -> None:
    prepared = draft.battle.prepared
    if command.passage:
        new = _prepared(_find(draft.battle, command.passage).id, command)
        prepared = tuple(new if each.id == new.id else each for each in prepared)
    elif len(prepared) < MAX_PREPARED:
        new = _prepared(str(max((int(each.id) for each in prepared), default=0) + 1), command)
        prepared = (*prepared, new)
    else:
        message = f"A battle can have {MAX_PREPARED} prepared passages. Discard one first."
        raise Refusal(ErrorCode.INVALID, message)
    draft.emit(PreparedChanged(prepared))
    draft.subject = new.id


def discard(draft: Draft, command: DiscardNarration) -> None:
    unwanted = _find(draft.battle, command.passage)
    draft.emit(PreparedChanged(tuple(x for x in draft.battle.prepared if x is not unwanted)))


def before_the_start(draft: Draft) -> None:
    for passage in draft.battle.prepared:
        if passage.when == "start" and not passage.spoken:
            _speak(draft, passage)


def after_a_move(draft: Draft, *, is_step: bool) -> None:
    result, reached = draft.battle.play_state.result, draft.battle.play_state.told_round
    occasions = ("end", f"{result.winner} wins") if result else ()
    for passage in draft.battle.prepared:
        is_due = passage.when in occasions or (is_step and passage.round == reached)
        if is_due and not passage.spoken:
            _speak(draft, passage, with_move=True)


def _speak(draft: Draft, passage: Prepared, *, with_move: bool = False) -> None:
    draft.emit(Noted(_line(draft.battle, passage.text, passage.to), passage.id, with_move))


def _line(battle: Battle, text: str, to: Side | None) -> Line:
    """It goes under the round last told of, since it may as well close that as open the next."""
    play_state = battle.play_state
    told = battle.log.logged[-1].line.round if battle.log.logged else 0
    if to is None:
        return Line(told, "narration", text)
    cover = f"The GM has a word with {play_state.name(to)} alone."
    return Line(told, "narration", cover, to, (Secret((to,), text),))


def _prepared(passage_id: str, passage: Narration) -> Prepared:
    return Prepared(passage_id, passage.text, passage.to, passage.when, passage.round)


def _find(battle: Battle, passage_id: str | None) -> Prepared:
    by_id = {each.id: each for each in battle.prepared}
    if passage_id not in by_id:
        raise Refusal(ErrorCode.INVALID, unknown("passage", passage_id, by_id), "passage")
    return by_id[passage_id]
