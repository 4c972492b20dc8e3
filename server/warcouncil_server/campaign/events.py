"""What the journal stores, and every transition of a campaign.

An event carries its outcome, so `evolve` rolls no die and asks no ruleset.
"""

from typing import TypeVar, assert_never

from msgspec import Raw
from msgspec.structs import replace

from warcouncil_protocol.campaign.archive import Army, CampaignSettings, SavedPassage, SavedService
from warcouncil_protocol.report import Report
from warcouncil_protocol.seats import Seat
from warcouncil_rules.internal.stored_struct import StoredStruct
from warcouncil_server.battle.events import ApplicantsChanged, RoomChanged, WebhookChanged
from warcouncil_server.battle.party import Commander
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.battle.state import UNDO_DEPTH
from warcouncil_server.battle.tokens import REVOKED_TOKENS
from warcouncil_server.campaign.state import Campaign, Checkpoint, OpenBattle, Realm

T = TypeVar("T")


class Created(StoredStruct, frozen=True, tag="created"):
    campaign: Campaign


class Marked(StoredStruct, frozen=True, tag="marked"):
    """An undo takes back everything from here on."""

    what: str


class Undone(StoredStruct, frozen=True, tag="undone"):
    """Back to the last mark."""


class ArmySaved(StoredStruct, frozen=True, tag="army_saved"):
    army: Army


class ArmyRemoved(StoredStruct, frozen=True, tag="army_removed"):
    army: str


class Advanced(StoredStruct, frozen=True, tag="advanced"):
    day: int


class BattleOpened(StoredStruct, frozen=True, tag="battle_opened"):
    """It becomes the current one."""

    battle: OpenBattle


class BattleFollowed(StoredStruct, frozen=True, tag="battle_followed"):
    battle: str


class BattleCreated(StoredStruct, frozen=True, tag="battle_created"):
    """Its own journal has been started."""

    battle: str


class EndingSeen(StoredStruct, frozen=True, tag="ending_seen"):
    """A battle has ended, or its end was changed or undone."""

    battle: str
    position: int
    ending: PlayState | None
    services: tuple[SavedService, ...] = ()


class PartySeen(StoredStruct, frozen=True, tag="party_seen"):
    """A battle's commanders have changed, and the campaign has taken that in."""

    battle: str
    position: int
    party: tuple[Commander, ...]


class BattleGone(StoredStruct, frozen=True, tag="battle_gone"):
    """It has ended, and its own journal is not there."""

    battle: str


class BattleClosed(StoredStruct, frozen=True, tag="battle_closed"):
    battle: str


class Chronicled(StoredStruct, frozen=True, tag="chronicled"):
    passage: SavedPassage


class ReportFiled(StoredStruct, frozen=True, tag="report_filed"):
    """Reports are large and seldom read, so they stay in the journal. A battle's last counts."""

    report: Report


class EncodedReport(StoredStruct, frozen=True, tag="report_filed"):
    """Stored as a `ReportFiled`, and read back as one. An import has too many to hold as models."""

    report: Raw


class Configured(StoredStruct, frozen=True, tag="configured"):
    settings: CampaignSettings


class CommandersChanged(StoredStruct, frozen=True, tag="commanders_changed"):
    commanders: tuple[Commander, ...]


class Revoked(StoredStruct, frozen=True, tag="revoked"):
    seat: Seat
    token: str


_RealmEvent = (
    ArmySaved
    | ArmyRemoved
    | Advanced
    | BattleOpened
    | BattleFollowed
    | BattleCreated
    | EndingSeen
    | PartySeen
    | BattleGone
    | BattleClosed
)
AsInABattle = ApplicantsChanged | RoomChanged | WebhookChanged
Event = (
    Created
    | Marked
    | Undone
    | Chronicled
    | ReportFiled
    | Configured
    | CommandersChanged
    | Revoked
    | AsInABattle
    | _RealmEvent
)


def evolve(campaign: Campaign, event: Event | EncodedReport) -> Campaign:
    after = _evolve(campaign, event)
    vars(after)["memo"] = campaign.memo
    if isinstance(event, ArmyRemoved | Undone):
        after.memo.keep_only(after.realm.armies)
    return after


def _evolve(campaign: Campaign, event: Event | EncodedReport) -> Campaign:  # noqa: C901 (one flat table)
    step = campaign.step + 1
    match event:
        case Created():
            return event.campaign
        case Marked():
            checkpoint = Checkpoint(event.what, campaign.realm, len(campaign.chronicle))
            checkpoints = (*campaign.checkpoints, checkpoint)[-UNDO_DEPTH:]
            return replace(campaign, step=step, checkpoints=checkpoints)
        case Undone():
            last = campaign.checkpoints[-1]
            return replace(
                campaign,
                step=step,
                realm=_with_news(last.realm, campaign.realm),
                chronicle=campaign.chronicle[: last.passages],
                checkpoints=campaign.checkpoints[:-1],
            )
        case EndingSeen():
            return replace(campaign, step=step, realm=_evolve_realm(campaign.realm, event))
        case Chronicled():
            return replace(campaign, chronicle=(*campaign.chronicle, event.passage))
        case ReportFiled() | EncodedReport():
            return campaign
        case Configured():
            return replace(campaign, step=step, settings=event.settings)
        case CommandersChanged():
            valid = {each.token for each in event.commanders}
            lapsed = (each.token for each in campaign.commanders if each.token not in valid)
            revoked = (*campaign.revoked, *lapsed)[-REVOKED_TOKENS:]
            return replace(campaign, commanders=event.commanders, revoked=revoked)
        case ApplicantsChanged():
            return replace(campaign, applicants=event.applicants)
        case RoomChanged():
            return replace(campaign, room=event.room)
        case WebhookChanged():
            return replace(campaign, webhook=event.webhook)
        case Revoked():
            revoked = (*campaign.revoked, campaign.tokens[event.seat])[-REVOKED_TOKENS:]
            tokens = {**campaign.tokens, event.seat: event.token}
            return replace(campaign, tokens=tokens, revoked=revoked)
        case _:
            return replace(campaign, realm=_evolve_realm(campaign.realm, event))


def _with_news(earlier: Realm, now: Realm) -> Realm:
    """An undo does not forget how a battle went, which may have been deleted since."""
    battles = {key: now.battles.get(key, old) for key, old in earlier.battles.items()}
    return replace(earlier, battles=battles)


def _evolve_realm(realm: Realm, event: _RealmEvent) -> Realm:  # noqa: C901 (one flat table)
    battles = realm.battles
    match event:
        case ArmySaved():
            return replace(realm, armies={**realm.armies, event.army.id: event.army})
        case ArmyRemoved():
            army = realm.armies[event.army]
            hidden = (*realm.removed_hidden, army.id) if army.hidden else realm.removed_hidden
            return replace(realm, armies=_without(realm.armies, army.id), removed_hidden=hidden)
        case Advanced():
            return replace(realm, day=event.day)
        case BattleOpened():
            battles = {**battles, event.battle.id: event.battle}
        case BattleFollowed():
            battles = {**_without(battles, event.battle), event.battle: battles[event.battle]}
        case BattleCreated():
            created = replace(battles[event.battle], created=True, moves=())
            battles = {**battles, event.battle: created}
        case EndingSeen():
            seen = replace(
                battles[event.battle],
                seen=event.position,
                ending=event.ending,
                services=event.services,
            )
            battles = {**battles, event.battle: seen}
        case PartySeen():
            seen = replace(battles[event.battle], party_seen=event.position, party=event.party)
            battles = {**battles, event.battle: seen}
        case BattleGone():
            battles = {**battles, event.battle: replace(battles[event.battle], gone=True)}
        case BattleClosed():
            battles = _without(battles, event.battle)
        case _:
            assert_never(event)
    return replace(realm, battles=battles)


def _without(entries: dict[str, T], key: str) -> dict[str, T]:
    return {each: value for each, value in entries.items() if each != key}
