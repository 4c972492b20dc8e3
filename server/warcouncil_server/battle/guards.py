"""Checks that several commands share. Each raises a `Refusal` that names the cause."""

from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.seats import SIDES, Seat, Side
from warcouncil_protocol.view import Phase
from warcouncil_rules.wording import listed
from warcouncil_server.battle.state import Battle

_TOO_SOON_OR_LATE = {
    "muster": "The battle has not started.",
    "fighting": "The battle has started.",
    "ended": "The battle is over.",
}


def require_gm(seat: Seat, command_type: str) -> None:
    if seat != "gm":
        raise Refusal(ErrorCode.FORBIDDEN, f'Only the GM\'s link can send "{command_type}".')


def require_not_spectator(seat: Seat) -> None:
    if seat == "watch":
        raise Refusal(ErrorCode.FORBIDDEN, "A spectator's link can only watch.")


def require_phase(battle: Battle, *allowed: Phase) -> None:
    if battle.phase not in allowed:
        raise Refusal(ErrorCode.WRONG_PHASE, _TOO_SOON_OR_LATE[battle.phase])


def require_playable(battle: Battle) -> None:
    if cause := battle.play_state.read_only:
        raise Refusal(ErrorCode.NO_RULESET, f"This battle can only be read. {cause}")


def require_step(battle: Battle, step: int | None) -> None:
    if step is not None and step != battle.turn.step:
        raise stale_step(battle, step)


def stale_step(battle: Battle, step: int) -> Refusal:
    now = battle.turn.step
    state = "is over" if step < now else "has not begun"
    return Refusal(ErrorCode.STALE_STEP, f"Step {step} {state}: this is step {now}.", "step")


def require_nobody_waiting(battle: Battle) -> None:
    if waiting := battle.waiting:
        owed = "muster" if battle.phase == "muster" else "pick"
        names = ["the GM" if each == "gm" else battle.play_state.name(each) for each in waiting]
        raise Refusal(ErrorCode.WAITING, f"Still waiting for {listed(names)} to {owed}.")


def require_played_from(battle: Battle, seat: Seat, side: Side) -> None:
    if not battle.is_played_from(seat):
        who = "The GM" if battle.table.control.of(side) == "gm" else "The autopilot"
        raise Refusal(ErrorCode.FORBIDDEN, f"{who} is playing this side.")


def acting_side(seat: Seat, named: Side | None) -> Side:
    """A side acts for itself, and the GM for the side that the command names."""
    require_not_spectator(seat)
    if seat not in SIDES:
        if named is None:
            raise invalid("side", "is required, to say which side the GM acts for", missing=True)
        return named
    if named and named != seat:
        message = f"This link plays Side {seat.upper()}, not {named.upper()}."
        raise Refusal(ErrorCode.FORBIDDEN, message, "side")
    return seat
