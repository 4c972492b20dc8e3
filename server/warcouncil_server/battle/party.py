"""The people within a side, and the deeds that they have declared and not yet rolled."""

from typing import Literal, NamedTuple

from warcouncil_protocol.scenario import Player
from warcouncil_protocol.seats import Seat, Side
from warcouncil_rules.internal.deeds import Doer
from warcouncil_rules.internal.stored_struct import StoredStruct


class Holder(NamedTuple):
    """Whose token it is: a seat's, or that of one commander within a side."""

    seat: Seat
    commander: str | None = None


class Commander(StoredStruct, frozen=True):
    id: str
    side: Side
    name: str
    token: str
    commands: tuple[str, ...] = ()
    general: bool = False
    character: str | None = None
    played_by: Player = "players"
    absence: str | None = None
    """Why their character is not on the field: "Ada is a captive". A campaign sets it."""
    discord_id: str | None = None

    @property
    def doer(self) -> Doer:
        return Doer(self.side, self.name, self.character, self.commands)


class OpenDeed(StoredStruct, frozen=True):
    """A commander has one at most."""

    id: str
    commander: str
    text: str
    stakes: str
    difficulty: int
    bonus: int = 0
    at_risk: bool = False
    secret: bool = False
    status: Literal["declared", "approved", "declined"] = "declared"
    reason: str | None = None
