"""Tokens: the secrets in links, each good for one seat of a battle or a campaign."""

from hmac import compare_digest

from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.seats import Seat

REVOKED_TOKENS = 50


def find_seat(token: str, tokens: dict[Seat, str], revoked: tuple[str, ...]) -> Seat:
    for seat, valid in tokens.items():
        if same_secret(token, valid):
            return seat
    if any(same_secret(token, each) for each in revoked):
        raise Refusal(ErrorCode.REVOKED, "This link was revoked. Ask the GM for a new one.")
    raise bad_token()


def same_secret(given: str, secret: str) -> bool:
    return compare_digest(given.encode(), secret.encode())


def document_of(token: str) -> str:
    """A token starts with the id of what it opens, so no index of secrets is needed."""
    return token.partition(".")[0]


def bad_token() -> Refusal:
    message = "This link opens no battle here. It may be mistyped, or the battle deleted."
    return Refusal(ErrorCode.BAD_TOKEN, message, "token")
