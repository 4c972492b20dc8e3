"""A decision in the making."""

from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.seats import Picker
from warcouncil_server.battle.events import Event, Noted, evolve
from warcouncil_server.battle.state import Battle
from warcouncil_server.battle.world import World
from warcouncil_server.rules.log import Line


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
