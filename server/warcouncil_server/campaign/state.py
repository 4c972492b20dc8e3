"""A campaign as the server holds it.

Invariants:
- An army is in one open battle at most, on its own side.
- A battle leaves `battles` in the same commit that enters it in the chronicle.
- `step` never falls.
"""

from collections.abc import Iterable
from typing import Any

from msgspec import field

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import (
    Army,
    CampaignSettings,
    SavedMove,
    SavedPassage,
    SavedService,
    Terms,
)
from warcouncil_protocol.scenario import Options
from warcouncil_protocol.seats import Seat, Side
from warcouncil_rules.internal.caching import cached_property
from warcouncil_rules.internal.campaign_models import CampaignOptions
from warcouncil_rules.internal.campaign_rules import CampaignRules
from warcouncil_rules.internal.identity import identified
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_rules.internal.stored_struct import StoredStruct
from warcouncil_server.battle.party import Commander, Holder
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.battle.room import Room
from warcouncil_server.battle.state import Applicant
from warcouncil_server.battle.tokens import find_holder, holders_of
from warcouncil_server.battle.webhook import OwnWebhook
from warcouncil_server.campaign.memo import Memo
from warcouncil_server.rules.registry import installed

ID_PREFIX = "campaign"


class OpenBattle(StoredStruct, frozen=True):
    """The lock on a battle's armies, and all that is needed to create the battle."""

    id: str
    terms: Terms
    seed: str
    """For the dice of the aftermath, so that the proposal is the same whenever it is drawn up."""
    created: bool = False
    """The battle's own journal has been started. If it is missing after that, it was deleted."""
    seen: int = -1
    """The position in the battle's journal from which `ending` was taken."""
    ending: PlayState | None = None
    moves: tuple[SavedMove, ...] = ()
    """Those played before the campaign was exported. The battle is created with them made."""
    gone: bool = False
    """Only its `ending` is left, since the battle was deleted, or is on another server."""
    services: tuple[SavedService, ...] = ()
    """What its commanders did, as of `ending`."""
    party: tuple[Commander, ...] = ()
    """Its commanders as last seen, with troops and characters under the army's names for them."""
    party_seen: int = -1
    """The position in the battle's journal from which `party` was taken."""


class Realm(StoredStruct, frozen=True):
    """The part that an undo restores, along with the length of the chronicle."""

    day: int = 1
    armies: dict[str, Army] = field(default_factory=dict)
    removed_hidden: tuple[str, ...] = ()
    """Armies that were removed while hidden, and so stay hidden in the chronicle."""
    battles: dict[str, OpenBattle] = field(default_factory=dict)
    """By id. The links follow the last."""


class Checkpoint(StoredStruct, frozen=True):
    what: str
    realm: Realm
    passages: int


class Campaign(StoredStruct, frozen=True, dict=True):
    id: str
    tokens: dict[Seat, str]
    settings: CampaignSettings
    realm: Realm
    chronicle: tuple[SavedPassage, ...] = ()
    step: int = 0
    checkpoints: tuple[Checkpoint, ...] = ()
    revoked: tuple[str, ...] = ()
    commanders: tuple[Commander, ...] = ()
    room: Room | None = None
    applicants: tuple[Applicant, ...] = ()
    webhook: OwnWebhook | None = None

    @property
    def rules(self) -> AnyRuleset:
        return installed(self.settings.ruleset)

    @property
    def army_rules(self) -> CampaignRules[Any, Any, Any]:
        return self.rules.campaign_rules

    @cached_property
    def memo(self) -> Memo:
        """`evolve` hands it on."""
        return Memo()

    @cached_property
    def battle_options(self) -> Options:
        options: Options = self.rules.options_model.parse(self.settings.battle_options)
        return options

    @cached_property
    def options(self) -> CampaignOptions:
        options: CampaignOptions = self.army_rules.options_model.parse(self.settings.options)
        return options

    @cached_property
    def hidden(self) -> frozenset[str]:
        armies = self.realm.armies.values()
        return frozenset(army.id for army in armies if army.hidden).union(self.realm.removed_hidden)

    @cached_property
    def absences(self) -> dict[tuple[Side, str], str]:
        """What each who cannot take the field is, such as "dead", as far as the players know."""
        found = dict.fromkeys(_fallen(self.chronicle), "dead")
        for army in self.realm.armies.values():
            if not army.hidden:
                booked = self.booked(army)
                for name in self.army_rules.named_soldiers(booked):  # the GM may have put them back
                    if found.get((army.side, name)) == "dead":
                        del found[army.side, name]
                away = self.army_rules.absences(booked)
                found |= {(army.side, name): state for name, state in away.items()}
        return found

    def read(self, force: Json, *at: str) -> Any:
        """An army's model. Stored JSON may lack fields and ids that the model has gained since."""
        return identified(self.army_rules.army_model.parse(force, *at))

    def booked(self, army: Army) -> Any:
        """Its force, as `read` gives it."""
        return self.memo.recall(army.id, "booked", army.force, lambda: self.read(army.force))

    def is_secret(self, battle: OpenBattle) -> bool:
        return not self.hidden.isdisjoint(battle.terms.armies.values())

    def open_battles(self, seat: Seat) -> list[OpenBattle]:
        """Those that `seat` may know of."""
        every = self.realm.battles.values()
        return [each for each in every if seat == "gm" or not self.is_secret(each)]

    def current(self, seat: Seat) -> OpenBattle | None:
        """The battle that the link of `seat` follows."""
        return next(reversed(self.open_battles(seat)), None)

    def battle_of(self, army: str) -> OpenBattle | None:
        every = self.realm.battles.values()
        return next((each for each in every if army in each.terms.armies.values()), None)

    @property
    def holders(self) -> dict[Holder, str]:
        return holders_of(self.tokens, self.commanders)

    def holder_of(self, token: str) -> Holder:
        return find_holder(token, self.holders, self.revoked)


def _fallen(chronicle: Iterable[SavedPassage]) -> list[tuple[Side, str]]:
    """Those whose last record in the open is their death. A one-off force has only services."""
    fell: dict[tuple[Side, str], bool] = {}
    for passage in chronicle:
        seen = [each for each in passage.digests if not each.hidden]
        if len(seen) == len(passage.digests):
            fell |= {(x.side, y.soldier): True for x in passage.services for y in x.fate if y.fell}
        fell |= {(x.side, line.soldier): line.fell for x in seen for line in x.deeds}
    return [person for person, is_dead in fell.items() if is_dead]
