"""Joining without being sent a link: a spectator asks for a side, and the GM admits them.

All spectators share a view, so the asker proves who they are with a secret of their own.
"""

from hashlib import sha256

from msgspec.structs import replace

from warcouncil_protocol.base import Json
from warcouncil_protocol.commands import Admit, AskForSide, Claim
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import ApplicantsChanged
from warcouncil_server.battle.state import Applicant, Battle
from warcouncil_server.battle.tokens import same_secret

MAX_WAITING = 12
KEPT_ADMITTED = 20


def ask(draft: Draft, seat: Seat, command: AskForSide) -> None:
    if seat != "watch":
        raise Refusal(ErrorCode.FORBIDDEN, "Only a spectator can ask for a side.")
    applicants = draft.battle.applicants
    applicant = Applicant(_digest(command.secret), command.name, command.side)
    if any(each.code == applicant.code for each in applicants):
        raise Refusal(ErrorCode.INVALID, "secret: was used before; make a new one", "secret")
    if sum(each.token is None for each in applicants) >= MAX_WAITING:
        message = f"{MAX_WAITING} people are waiting for the GM already. Ask again later."
        raise Refusal(ErrorCode.WAITING, message)
    draft.emit(ApplicantsChanged((*applicants, applicant)))


def admit(draft: Draft, command: Admit) -> None:
    battle = draft.battle
    waiting = {each.code: each for each in battle.applicants if each.token is None}
    admitted = [each for each in battle.applicants if each.token]
    applicant = waiting.pop(command.code, None)
    if applicant is None:
        raise Refusal(ErrorCode.NOT_FOUND, "Nobody is waiting with that code.", "code")
    if command.allow:
        # The token of this moment, so that revoking the side's link also ends the admission.
        admitted.append(replace(applicant, token=battle.tokens[applicant.side]))
    draft.emit(ApplicantsChanged((*admitted[-KEPT_ADMITTED:], *waiting.values())))


def claim(battle: Battle, query: Claim) -> Applicant:
    digest = _digest(query.secret)
    for applicant in battle.applicants:
        if same_secret(digest, applicant.digest):
            return applicant
    raise Refusal(ErrorCode.NOT_FOUND, "The GM did not admit you.", "secret")


def requests(battle: Battle, seat: Seat) -> list[Json]:
    """Anyone with the spectators' link can ask, so only the GM reads the name that they gave."""
    return [
        {"code": each.code, "side": each.side, "name": each.name if seat == "gm" else None}
        for each in battle.applicants
        if each.token is None
    ]


def _digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()
