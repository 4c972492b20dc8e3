"""A decision in the making."""

from collections.abc import Iterable

from warcouncil_protocol.campaign.archive import SavedDigest, SavedPassage
from warcouncil_protocol.campaign.view import PassageKind
from warcouncil_server.battle.environment import Environment
from warcouncil_server.campaign.events import Chronicled, EncodedReport, Event, evolve
from warcouncil_server.campaign.state import Campaign


class Draft:
    """The events decided so far, and the campaign as they would leave it."""

    def __init__(self, campaign: Campaign, environment: Environment) -> None:
        self.campaign = campaign
        self.environment = environment
        self.events: list[Event | EncodedReport] = []
        self.subject: str | None = None
        """The id of the commander whom the command made or named, for its answer."""

    def emit(self, event: Event | EncodedReport) -> None:
        self.events.append(event)
        self.campaign = evolve(self.campaign, event)

    def record(self, kind: PassageKind, text: str, digests: Iterable[SavedDigest]) -> None:
        """`text` may name only the armies of `digests`, which decide who reads it."""
        day = self.campaign.realm.day
        self.emit(Chronicled(SavedPassage(day=day, kind=kind, text=text, digests=tuple(digests))))
