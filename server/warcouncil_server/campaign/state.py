"""A campaign as the server holds it.

Invariants:
- An army is in one engagement at most, on its own side.
- A battle leaves `engagements` in the same commit that enters it in the chronicle.
- `step` never falls.
"""

from dataclasses import dataclass, field
from functools import cached_property

from warcouncil_protocol.campaign.archive import Army, CampaignSettings, Happening, Unsettled
from warcouncil_protocol.scenario import Options
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle.situation import Situation
from warcouncil_server.battle.state import find_seat
from warcouncil_server.rules.registry import RULESETS
from warcouncil_server.rules.ruleset import AnyRuleset

ID_PREFIX = "campaign"


@dataclass(frozen=True)
class Engagement:
    """An open battle: the lock on its armies, and all that is needed to create it."""

    battle: str
    terms: Unsettled
    seed: str
    """For the dice of the aftermath, so that the proposal is the same whenever it is drawn up."""
    opened: bool = False
    """The battle's own journal has been started. If it is missing after that, it was deleted."""
    seen: int = -1
    """The position in the battle's journal from which `ending` was taken."""
    ending: Situation | None = None
    restarted: bool = False
    """It was open when the campaign was exported, and the import began it again."""


@dataclass(frozen=True)
class Realm:
    """The part that an undo restores, along with the length of the chronicle."""

    day: int = 1
    armies: dict[str, Army] = field(default_factory=dict)
    unseen: tuple[str, ...] = ()
    """Armies that were removed while hidden, and so stay hidden in the chronicle."""
    engagements: dict[str, Engagement] = field(default_factory=dict)
    """By battle. The links follow the last."""


@dataclass(frozen=True)
class Checkpoint:
    what: str
    realm: Realm
    happenings: int


@dataclass(frozen=True)
class Campaign:
    id: str
    tokens: dict[Seat, str]
    settings: CampaignSettings
    realm: Realm
    chronicle: tuple[Happening, ...] = ()
    step: int = 0
    checkpoints: tuple[Checkpoint, ...] = ()
    revoked: tuple[str, ...] = ()

    @property
    def rules(self) -> AnyRuleset:
        return RULESETS[self.settings.ruleset]

    @cached_property
    def battle_options(self) -> Options:
        options: Options = self.rules.options_model.parse(self.settings.battle_options)
        return options

    @cached_property
    def hidden(self) -> frozenset[str]:
        armies = self.realm.armies.values()
        return frozenset(army.id for army in armies if army.hidden).union(self.realm.unseen)

    def is_secret(self, engagement: Engagement) -> bool:
        return not self.hidden.isdisjoint(engagement.terms.armies.values())

    def engagements(self, seat: Seat) -> list[Engagement]:
        """Those that `seat` may know of."""
        every = self.realm.engagements.values()
        return [each for each in every if seat == "gm" or not self.is_secret(each)]

    def current(self, seat: Seat) -> Engagement | None:
        """The battle that the link of `seat` follows."""
        return next(reversed(self.engagements(seat)), None)

    def engagement_of(self, army: str) -> Engagement | None:
        every = self.realm.engagements.values()
        return next((each for each in every if army in each.terms.armies.values()), None)

    def seat_of(self, token: str) -> Seat:
        return find_seat(token, self.tokens, self.revoked)
