"""What each seat may see. Views are built from allowed fields; nothing is copied and blanked.

A view is the JSON of the protocol's `View`. What has not changed since the last is the very same
object, which a diff need not walk. So nothing in a view may be changed in place.
"""

from typing import NamedTuple

from msgspec.structs import asdict, replace

from warcouncil_protocol.base import Json
from warcouncil_protocol.seats import SIDES, Picker, Seat, Side
from warcouncil_rules.internal.dice import commitment, proof_json
from warcouncil_rules.internal.disclosure import Known
from warcouncil_server.battle import webhook
from warcouncil_server.battle.admission import knocks, requests
from warcouncil_server.battle.party import Holder
from warcouncil_server.battle.party_views import commanders, council, council_in_turn
from warcouncil_server.battle.side_views import NO_ANSWERS, answers_view, side_view
from warcouncil_server.battle.state import Battle
from warcouncil_server.battle.undo import undoable

EVERYTHING: Known = frozenset(SIDES)
OWN_SECRETS: dict[Seat, Known] = {
    "gm": EVERYTHING,
    "a": frozenset(["a"]),
    "b": frozenset(["b"]),
    "watch": frozenset(),
}


def known_to(battle: Battle, seat: Seat) -> Known:
    """The sides whose hidden modifiers and armies `seat` may see."""
    return EVERYTHING if battle.play_state.result else OWN_SECRETS[_reader(battle, seat)]


def heard_by(battle: Battle, seat: Seat) -> Known:
    """The sides whose private narration `seat` may read."""
    return OWN_SECRETS[_reader(battle, seat)]


def _reader(battle: Battle, seat: Seat) -> Seat:
    return seat if battle.is_played_from(seat) else "watch"


def view(battle: Battle, seat: Seat) -> Json:
    return {name: each for part in Views(battle).of(Holder(seat)) for name, each in part.items()}


class Views:
    """Every link's view of one moment, in parts that are built once for all who share them.

    Most commands are picks, which change only the battle's `turn`. The parts that do not depend
    on that are then taken from the `earlier` views.
    """

    def __init__(self, battle: Battle, earlier: "Views | None" = None) -> None:
        self._battle = battle
        if earlier and replace(earlier._battle, turn=battle.turn) == battle:
            self._lasting: _Lasting = earlier._lasting
        else:
            self._lasting = _Lasting(battle)
        self._turn = _turn(battle)
        self._sides: dict[Seat, Json] = {}

    def of(self, holder: Holder) -> tuple[Json, ...]:
        """Each part has some of the view's fields."""
        battle, lasting, seat = self._battle, self._lasting, holder.seat
        shown = lasting.to(seat)
        if seat not in self._sides:
            self._sides[seat] = self._sides_in_turn(shown)
        own = lasting.asked_of(holder)
        answers = NO_ANSWERS
        if shown.picker and own["questions"]:
            answers = answers_view(battle, shown.reader, shown.picker, own["questions"])
        return lasting.common, self._turn, shown.fields, self._sides[seat], own, answers

    def _sides_in_turn(self, shown: "_Shown") -> Json:
        battle, reader, part = self._battle, shown.reader, shown.sides
        for side in SIDES if reader == "gm" or shown.councils else ():
            questions = battle.play_state.questions_json.get(side, [])
            more: Json = {}
            if reader == "gm":
                answers = answers_view(battle, reader, side, questions)
                more = {} if answers is NO_ANSWERS else answers
            if lasting := shown.councils.get(side):
                in_turn = council_in_turn(battle, reader, side, lasting["owners"])
                more = more | {"questions": questions, "council": lasting | in_turn}
            if more:
                part = {"sides": part["sides"] | {side: part["sides"][side] | more}}
        return part


class _Shown(NamedTuple):
    """To one seat, whatever the turn."""

    reader: Seat
    picker: Picker | None
    fields: Json
    sides: Json
    councils: dict[Side, Json]


class _Lasting:
    """The parts that no pick changes."""

    def __init__(self, battle: Battle) -> None:
        self._battle = replace(battle, turn=None)  # so that no part can come to depend on it
        self._shown: dict[Seat, _Shown] = {}
        self._asked: dict[Holder, Json] = {}
        self._councils = {side: council(self._battle, side) for side in SIDES if battle.party(side)}
        self.common = _common(self._battle)

    def to(self, seat: Seat) -> _Shown:
        if seat not in self._shown:
            battle = self._battle
            reader, known = _reader(battle, seat), known_to(battle, seat)
            sides = {side: side_view(battle.play_state, reader, side, known) for side in SIDES}
            self._shown[seat] = _Shown(
                reader,
                None if reader == "watch" else battle.gm_picks_as if reader == "gm" else reader,
                _for_the_seat(battle, seat, known),
                {"sides": sides},
                {side: each for side, each in self._councils.items() if reader in ("gm", side)},
            )
        return self._shown[seat]

    def asked_of(self, holder: Holder) -> Json:
        if holder not in self._asked:
            picker, commander = self.to(holder.seat).picker, holder.commander
            questions = self._battle.play_state.questions_json.get(picker, []) if picker else []
            if commander and picker in self._councils:
                owners = self._councils[picker]["owners"]
                questions = [each for each in questions if owners[each["id"]] == commander]
            self._asked[holder] = {"commander": commander, "questions": questions}
        return self._asked[holder]


def _common(battle: Battle) -> Json:
    play_state = battle.play_state
    return {
        "battle": battle.id,
        "title": battle.title,
        "ruleset": play_state.ruleset,
        "commanders": commanders(battle),
        "phase": play_state.phase,
        "round": play_state.round,
        "options": battle.options,
        "paused": battle.pacing == "paused",
        "proof": proof_json(battle.revealed, battle.revealed_nonces) if battle.revealed else None,
        "trend": battle.trend,
        "reveal": battle.reveal.json if battle.reveal else None,
        "result": play_state.result.model_dump() if play_state.result else None,
        "read_only": play_state.read_only,
        "room_code": room.code if (room := battle.open_room) else None,
        "idle": False,
    }


def _turn(battle: Battle) -> Json:
    turn, waiting = battle.turn, battle.waiting
    return {
        "step": turn.step,
        "picking_since": turn.picking_since,
        "waiting": waiting,
        "ready": battle.ready,
        "locked": turn.locked,
        "deadline": turn.deadline if waiting else None,
        "commitments": {
            "step": commitment(turn.step_dice[0].seed),
            "action": commitment(turn.action_dice[0].seed),
        },
    }


def _for_the_seat(battle: Battle, seat: Seat, known: Known) -> Json:
    play_state, gm = battle.play_state, seat == "gm"
    return {
        "seat": seat,
        "actions": play_state.offers_json if gm else [],
        "undo": undoable(battle) if gm and not play_state.read_only else None,
        "requests": requests(battle, seat) if battle.applicants else [],
        "knocks": knocks((*battle.campaign_knocks, *battle.applicants), seat) if gm else [],
        "discord": webhook.status(battle.webhook, seat),
        "log": battle.log.entries_json(known, heard_by(battle, seat)),
        "prepared": list(map(asdict, battle.prepared)) if gm else [],
    }
