"""What each seat may see. Views are built from allowed fields; nothing is copied and blanked."""

from warcouncil_protocol.seats import SIDES, Picker, Seat, Side
from warcouncil_protocol.view import Offer, Pick, SideView, Summary, View
from warcouncil_server.battle.admission import requests
from warcouncil_server.battle.state import Battle
from warcouncil_server.battle.undo import undoable
from warcouncil_server.rules.disclosure import Known, disclose_panel
from warcouncil_server.rules.unchecked import unchecked

EVERYTHING: Known = frozenset(SIDES)
OWN_SECRETS: dict[Seat, Known] = {
    "gm": EVERYTHING,
    "a": frozenset(["a"]),
    "b": frozenset(["b"]),
    "watch": frozenset(),
}

_new_view = unchecked(View)
_new_side_view = unchecked(SideView)


def known_to(battle: Battle, seat: Seat) -> Known:
    """The sides whose hidden modifiers and armies `seat` may see."""
    return EVERYTHING if battle.phase == "ended" else OWN_SECRETS[seat]


def view(battle: Battle, seat: Seat) -> View:
    situation, turn, waiting = battle.situation, battle.turn, battle.waiting
    known = known_to(battle, seat)
    picker = None if seat == "watch" else battle.gm_picks_as if seat == "gm" else seat
    return _new_view(
        battle=battle.id,
        title=battle.title,
        ruleset=situation.ruleset,
        seat=seat,
        phase=battle.phase,
        step=turn.step,
        round=situation.round,
        options=battle.options,
        sides={side: _side_view(battle, seat, side) for side in SIDES},
        waiting=waiting,
        ready=battle.ready,
        questions=situation.questions.get(picker, []) if picker and _plays(battle, seat) else [],
        pick=_visible_pick(battle, seat, picker) if picker else None,
        locked=turn.locked,
        paused=battle.drive == "paused",
        deadline=turn.deadline if waiting else None,
        actions=_offers(battle) if seat == "gm" else [],
        undo=undoable(battle) if seat == "gm" else None,
        requests=requests(battle, seat),
        commitments=battle.commitments,
        proof=battle.proof,
        trend=battle.trend,
        log=[logged.public or logged.entry.to(known) for logged in battle.log],
        result=situation.result,
    )


def _side_view(battle: Battle, seat: Seat, side: Side) -> SideView:
    situation = battle.situation
    summary = _summary(battle, seat, side)
    return _new_side_view(
        name=summary.name if summary else situation.name(side),
        summary=summary,
        force=situation.forces.get(side) if seat in ("gm", side) else None,
        questions=situation.questions.get(side, []) if seat == "gm" else [],
        pick=_visible_pick(battle, seat, side) if seat == "gm" else None,
    )


def _summary(battle: Battle, seat: Seat, side: Side) -> Summary | None:
    situation, known = battle.situation, known_to(battle, seat)
    if battle.phase == "muster":
        if seat not in ("gm", side) or side not in situation.forces:
            return None
        if seat == "gm" and not battle.waiting:
            # Only the GM sees both forces, and so the figures that depend on the enemy.
            return disclose_panel(situation.rules.panel(situation.live, side), known)
    return situation.summaries[side].to(known)


def _plays(battle: Battle, seat: Seat) -> bool:
    return seat == "gm" or (seat != "watch" and battle.table.control.of(seat) == "players")


def _visible_pick(battle: Battle, seat: Seat, picker: Picker) -> Pick | None:
    """The GM may be playing the other side, so sees no pick but those of their own making."""
    seal = battle.turn.seals.get(picker)
    return seal.pick if seal and (seat == picker or (seat == "gm" and seal.by == "gm")) else None


def _offers(battle: Battle) -> list[Offer]:
    situation = battle.situation
    return [] if battle.phase == "muster" else list(situation.rules.offers(situation.live))
