"""What each seat may see. Views are built from allowed fields; nothing is copied and blanked.

A view is the JSON of the protocol's `CampaignView`. Its large parts are held encoded, and one that
has not changed is the very same object. So a diff passes over it, and a snapshot only copies it.
"""

from collections.abc import Callable, Mapping
from functools import cache, partial

from msgspec.structs import replace
from orjson import Fragment
from pydantic_core import to_json

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import Army
from warcouncil_protocol.campaign.commands import PreviewArmy
from warcouncil_protocol.campaign.view import (
    CampaignView,
    CommanderPost,
    CommanderView,
    OpenBattleView,
)
from warcouncil_protocol.seats import Seat
from warcouncil_protocol.view import DiscordStatus, Summary, WaitingKnock
from warcouncil_rules.internal.disclosure import owners_in_panel, summary_json
from warcouncil_server.battle import admission, party_views, webhook
from warcouncil_server.battle import views as battle_views
from warcouncil_server.battle.party import Commander, Holder
from warcouncil_server.battle.play_state import People
from warcouncil_server.battle.views import OWN_SECRETS
from warcouncil_server.campaign.aftermath import proposal
from warcouncil_server.campaign.books import AnyBooks, checked, open_books
from warcouncil_server.campaign.chronicle import battles_fought, latest
from warcouncil_server.campaign.commanders import empty_muster, people
from warcouncil_server.campaign.sheets import known_armies, known_names, panel, summary
from warcouncil_server.campaign.state import Campaign, OpenBattle

RECENT_PASSAGES = 50
"""More than one command can write, so that its sender finds them all in the view."""


class Views:
    """Every link's view of one moment. A side's commanders share all but their own ids."""

    def __init__(self, campaign: Campaign) -> None:
        self._of_seat = cache(partial(view, campaign))

    def of(self, holder: Holder) -> tuple[Json, Json]:
        return self._of_seat(holder.seat), {"commander": holder.commander}


def view(campaign: Campaign, seat: Seat) -> Json:
    settings, books, gm = campaign.settings, open_books(campaign), seat == "gm"
    current, names = campaign.current(seat), known_names(campaign, seat)
    led = {each.side for each in campaign.commanders}
    own = {side: people(campaign, seat, side) for side in sorted(led) if seat in ("gm", side)}
    fought = battles_fought(campaign, seat)
    discord = webhook.status(campaign.webhook, seat)
    small_parts = CampaignView(
        campaign=campaign.id,
        title=settings.title,
        ruleset=settings.ruleset,
        seat=seat,
        step=campaign.step if gm else None,
        day=campaign.realm.day,
        options=campaign.options.model_dump(mode="json"),
        battle_options=campaign.battle_options.model_dump(mode="json") if gm else None,
        armies=[],
        commanders=[_commander(x, own.get(x.side), fought[x.id]) for x in campaign.commanders],
        battles=[],
        current=current.id if current else None,
        undo=campaign.checkpoints[-1].what if gm and campaign.checkpoints else None,
        chronicle=[],
        room_code=campaign.room.code if campaign.room else None,
        knocks=[WaitingKnock(**each) for each in admission.knocks(campaign.applicants, seat)],
        discord=DiscordStatus(**discord) if discord else None,
    )
    return small_parts.model_dump(mode="json", exclude={"commander"}) | {
        "armies": [_army(campaign, books, names, x, seat) for x in known_armies(campaign, seat)],
        "troops": {side: each.troops for side, each in own.items()},
        "characters": {side: each.characters for side, each in own.items()},
        "battles": [_open_battle(campaign, each, seat) for each in campaign.open_battles(seat)],
        "chronicle": latest(campaign, seat, RECENT_PASSAGES),
    }


def idle_view(campaign: Campaign, holder: Holder) -> Json:
    """For a link that follows the campaign's battle while there is none: a muster of nobody."""
    muster = empty_muster(campaign)
    shown = battle_views.view(replace(muster, id="", commanders=()), holder.seat)
    names = party_views.commanders(muster)
    return shown | {"commander": holder.commander, "commanders": names, "waiting": [], "idle": True}


def preview(campaign: Campaign, query: PreviewArmy) -> Summary:
    army = Army(id="preview", side=query.side, force=checked(campaign, query.force, "force"))
    return summary(campaign, army, "gm")


def _army(
    campaign: Campaign, books: AnyBooks, names: Mapping[str, str], army: Army, seat: Seat
) -> Json:
    """The JSON of an `ArmyView`."""
    army_rules, battle, gm = campaign.army_rules, campaign.battle_of(army.id), seat == "gm"
    booked, recall = books.armies[army.id], partial(campaign.memo.recall, army.id)
    sheet = panel(campaign, army, names)
    known = OWN_SECRETS[seat] & recall("owners", sheet, lambda: owners_in_panel(sheet))
    readers = known, gm

    def encoded(what: str, given: object, build: Callable[[], object]) -> Fragment:
        json = recall((what, readers), given, lambda: to_json(build()))
        return campaign.memo.fragment(army.id, (what, seat), json)

    offers = list(army_rules.offers(books, army.id)) if gm else []
    return {
        "id": army.id,
        "side": army.side,
        "hidden": army.hidden,
        "summary": encoded("summary", sheet, lambda: summary_json(sheet, known)),
        "ready": recall("ready", army.force, lambda: army_rules.fielded(booked) is not None),
        "battle": battle.id if battle and (gm or not campaign.is_secret(battle)) else None,
        "force": encoded("force", army.force, lambda: booked) if gm else None,
        "actions": encoded("actions", offers, lambda: offers) if gm else [],
    }


def _commander(commander: Commander, known: People | None, battles: int) -> CommanderView:
    """Of their post, only what is in an army that the reader knows of."""
    post = None
    if known is not None:
        post = CommanderPost(
            commands=[each for each in commander.commands if each in known.troops],
            general=commander.general,
            character=commander.character if commander.character in known.characters else None,
            played_by=commander.played_by,
            discord_id=commander.discord_id,
        )
    return CommanderView(
        id=commander.id, side=commander.side, name=commander.name, post=post, battles=battles
    )


def _open_battle(campaign: Campaign, battle: OpenBattle, seat: Seat) -> Json:
    ending = battle.ending if seat == "gm" else None
    shown = OpenBattleView(
        battle=battle.id,
        title=battle.terms.scenario.title,
        armies=battle.terms.armies,
        hidden=campaign.is_secret(battle),
        ended=battle.ending is not None,
        gone=battle.gone,
        result=ending.result if ending else None,
        proposal=None,
    ).model_dump(mode="json")
    if ending is None:
        return shown
    place = "proposal", list(campaign.realm.battles).index(battle.id)
    proposed = campaign.memo.recall(
        None,
        place,
        (battle, campaign.realm, campaign.settings),
        lambda: to_json(proposal(campaign, battle, ending)),
    )
    return shown | {"proposal": campaign.memo.fragment(None, place, proposed)}
