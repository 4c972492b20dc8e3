"""All that a decision takes from outside, so that deciding is pure."""

from base64 import b32encode
from dataclasses import dataclass
from random import Random

from warcouncil_server.battle.state import MoveDice


@dataclass(frozen=True)
class Environment:
    """The clock and the source of secrets. A live server's `random` is the system's."""

    now: float
    random: Random

    def seed(self) -> str:
        return self.random.randbytes(32).hex()

    def fresh_dice(self) -> tuple[MoveDice, ...]:
        return (MoveDice(self.seed()),)

    def new_id(self) -> str:
        return self._letters(5)

    def token(self, document_id: str) -> str:
        return f"{document_id}.{self._letters(20)}"

    def _letters(self, size: int) -> str:
        # Letters and digits only, so that chat programs do not cut a link short or style it.
        return b32encode(self.random.randbytes(size)).decode().lower()
