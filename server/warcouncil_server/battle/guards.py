"""Checks that several commands share. Each raises a `Refusal` that names the cause."""

from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.seats import Seat, Side
from warcouncil_protocol.view import Phase
from warcouncil_server.battle.state import Battle
from warcouncil_server.rules.wording import listed

_TOO_SOON_OR_LATE = {
    "muster": "The battle has not started.",
    "fighting": "The battle has started.",
    "ended": "The battle is over.",
}


def require_gm(seat: Seat, command_type: str) -> None:
    if seat != "gm":
        raise Refusal(ErrorCode.FORBIDDEN, f'Only the GM\'s link can send "{command_type}".')


def require_phase(battle: Battle, *allowed: Phase) -> None:
    if battle.phase not in allowed:
        raise Refusal(ErrorCode.WRONG_PHASE, _TOO_SOON_OR_LATE[battle.phase])


def require_step(battle: Battle, step: int | None) -> None:
    now = battle.turn.step
    if step is not None and step != now:
        state = "is over" if step < now else "has not begun"
        raise Refusal(ErrorCode.STALE_STEP, f"Step {step} {state}: this is step {now}.", "step")


def require_nobody_waiting(battle: Battle) -> None:
    if waiting := battle.waiting:
        situation = battle.situation
        owed = "send a force" if battle.phase == "muster" else "pick"
        names = [
            "the GM"
            if picker == "gm"
            else f"side {picker}"
            if battle.phase == "muster"
            else f"{situation.name(picker)} (side {picker})"
            for picker in waiting
        ]
        raise Refusal(ErrorCode.WAITING, f"Still waiting for {listed(names)} to {owed}.")


def acting_side(seat: Seat, named: Side | None) -> Side:
    """A side acts for itself, and the GM for the side that the command names."""
    if seat == "watch":
        raise Refusal(ErrorCode.FORBIDDEN, "A spectator's link can only watch.")
    if seat == "gm":
        if named is None:
            raise invalid("side", "is required, to say which side the GM acts for")
        return named
    if named not in (None, seat):
        raise Refusal(ErrorCode.FORBIDDEN, f"This link plays side {seat}, not {named}.", "side")
    return seat
