"""What the journal stores, and every transition of a campaign.

An event carries its outcome, so `evolve` rolls no die and asks no ruleset.
"""

from dataclasses import replace
from typing import TypeVar, assert_never

from warcouncil_protocol.campaign.archive import Army, CampaignSettings, Happening
from warcouncil_protocol.report import Report
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle.situation import Situation
from warcouncil_server.battle.state import REVOKED_TOKENS, UNDO_DEPTH
from warcouncil_server.campaign.state import Campaign, Checkpoint, Engagement, Realm
from warcouncil_server.rules.value import Value

T = TypeVar("T")


class Founded(Value, frozen=True, tag="founded"):
    campaign: Campaign


class Marked(Value, frozen=True, tag="marked"):
    """An undo takes back everything from here on."""

    what: str


class Undone(Value, frozen=True, tag="undone"):
    """Back to the last mark."""


class Posted(Value, frozen=True, tag="posted"):
    army: Army


class Removed(Value, frozen=True, tag="removed"):
    army: str


class Dawned(Value, frozen=True, tag="dawned"):
    day: int


class Engaged(Value, frozen=True, tag="engaged"):
    """A battle becomes the current one. It may have been open already."""

    engagement: Engagement


class Opened(Value, frozen=True, tag="opened"):
    battle: str


class Sighted(Value, frozen=True, tag="sighted"):
    """A battle has ended, or its end was changed or undone."""

    battle: str
    position: int
    ending: Situation | None


class Released(Value, frozen=True, tag="released"):
    battle: str


class Chronicled(Value, frozen=True, tag="chronicled"):
    happening: Happening


class Filed(Value, frozen=True, tag="filed"):
    """Reports are large and seldom read, so they stay in the journal. A battle's last counts."""

    report: Report


class Configured(Value, frozen=True, tag="configured"):
    settings: CampaignSettings


class Revoked(Value, frozen=True, tag="revoked"):
    seat: Seat
    token: str


_RealmEvent = Posted | Removed | Dawned | Engaged | Opened | Sighted | Released
Event = Founded | Marked | Undone | Chronicled | Filed | Configured | Revoked | _RealmEvent


def evolve(campaign: Campaign, event: Event) -> Campaign:
    step = campaign.step + 1
    match event:
        case Founded():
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
                chronicle=campaign.chronicle[: last.happenings],
                checkpoints=campaign.checkpoints[:-1],
            )
        case Sighted():
            return replace(campaign, step=step, realm=_evolve_realm(campaign.realm, event))
        case Chronicled():
            return replace(campaign, chronicle=(*campaign.chronicle, event.happening))
        case Filed():
            return campaign
        case Configured():
            return replace(campaign, step=step, settings=event.settings)
        case Revoked():
            revoked = (*campaign.revoked, campaign.tokens[event.seat])[-REVOKED_TOKENS:]
            tokens = {**campaign.tokens, event.seat: event.token}
            return replace(campaign, tokens=tokens, revoked=revoked)
        case _:
            return replace(campaign, realm=_evolve_realm(campaign.realm, event))


def _with_news(earlier: Realm, now: Realm) -> Realm:
    """An undo does not forget how a battle went, which may have been deleted since."""
    engagements = {key: now.engagements.get(key, old) for key, old in earlier.engagements.items()}
    return replace(earlier, engagements=engagements)


def _evolve_realm(realm: Realm, event: _RealmEvent) -> Realm:
    engagements = realm.engagements
    match event:
        case Posted():
            return replace(realm, armies={**realm.armies, event.army.id: event.army})
        case Removed():
            hidden = realm.armies[event.army].hidden
            unseen = (*realm.unseen, event.army) if hidden else realm.unseen
            return replace(realm, armies=_without(realm.armies, event.army), unseen=unseen)
        case Dawned():
            return replace(realm, day=event.day)
        case Engaged():
            battle = event.engagement.battle
            engagements = {**_without(engagements, battle), battle: event.engagement}
        case Opened():
            opened = replace(engagements[event.battle], opened=True)
            engagements = {**engagements, event.battle: opened}
        case Sighted():
            seen = replace(engagements[event.battle], seen=event.position, ending=event.ending)
            engagements = {**engagements, event.battle: seen}
        case Released():
            engagements = _without(engagements, event.battle)
        case _:
            assert_never(event)
    return replace(realm, engagements=engagements)


def _without(entries: dict[str, T], key: str) -> dict[str, T]:
    return {each: value for each, value in entries.items() if each != key}
