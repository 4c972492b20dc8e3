"""A decision in the making, and the only things that it takes from outside."""

from base64 import b32encode
from dataclasses import dataclass
from random import Random

from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.seats import Picker
from warcouncil_server.battle.events import Event, Noted, evolve
from warcouncil_server.battle.state import Battle, Cast
from warcouncil_server.rules.log import Line


@dataclass(frozen=True)
class World:
    """The clock and the source of secrets. A live server's `random` is the system's."""

    now: float
    random: Random

    def seed(self) -> str:
        return self.random.randbytes(32).hex()

    def fresh_dice(self) -> tuple[Cast, ...]:
        return (Cast(self.seed()),)

    def battle_id(self) -> str:
        return self._letters(5)

    def token(self, battle_id: str) -> str:
        return f"{battle_id}.{self._letters(20)}"

    def _letters(self, size: int) -> str:
        # Letters and digits only, so that chat programs do not cut a link short or style it.
        return b32encode(self.random.randbytes(size)).decode().lower()


class Draft:
    """The events decided so far, and the battle as they would leave it."""

    def __init__(self, battle: Battle, world: World) -> None:
        self.battle = battle
        self.world = world
        self.events: list[Event] = []
        self.refusal: Refusal | None = None
        """Set when the command fails and yet its events must be committed."""

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.battle = evolve(self.battle, event)

    def note(self, text: str, about: Picker | None = None) -> None:
        side = None if about == "gm" else about
        self.emit(Noted(Line(self.battle.situation.round, "gm", text, side)))
