"""Handing the armies to the ruleset's quartermaster, and taking its changes back."""

from collections.abc import Iterable
from typing import Any

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import Army, Deed, Note, SavedDigest
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import ArmySaved
from warcouncil_server.campaign.sheets import differences
from warcouncil_server.campaign.state import Campaign
from warcouncil_server.rules.quartermaster import Books

AnyBooks = Books[Any, Any]


def open_books(campaign: Campaign) -> AnyBooks:
    quartermaster, armies = campaign.rules.quartermaster, campaign.realm.armies
    return Books(
        {key: quartermaster.army_model.parse(army.force) for key, army in armies.items()},
        {key: army.side for key, army in armies.items()},
        quartermaster.options_model.parse(campaign.settings.options),
        campaign.realm.day,
    )


def checked(campaign: Campaign, force: Json, *at: str) -> Json:
    army: Json = campaign.rules.quartermaster.army_model.parse(force, *at).model_dump(mode="json")
    return army


def as_booked(campaign: Campaign, books: AnyBooks, army_id: str) -> Army:
    """Refuses an army that the rules have taken past one of its limits."""
    army = campaign.realm.armies[army_id]
    try:
        force = checked(campaign, books.armies[army_id].model_dump(mode="json"))
    except Refusal as refusal:
        message = f"{army.name} would pass a limit, so edit it first. {refusal}"
        raise Refusal(ErrorCode.INVALID, message) from None
    return army.model_copy(update={"force": force})


def close_books(draft: Draft, books: AnyBooks) -> list[SavedDigest]:
    """Post every change. Returns a digest for each army of which there is something to say."""
    campaign = draft.campaign
    digests = (
        post(draft, as_booked(campaign, books, key), books.notes[key]) for key in books.armies
    )
    return [each for each in digests if each.notes]


def post(
    draft: Draft, army: Army, notes: Iterable[Note] = (), deeds: Iterable[Deed] = ()
) -> SavedDigest:
    before = draft.campaign.realm.armies.get(army.id)
    if army != before:
        draft.emit(ArmySaved(army))
    return SavedDigest(
        army=army.id,
        name=army.name,
        side=army.side,
        hidden=army.hidden or bool(before and before.hidden),
        notes=(*notes, *differences(draft.campaign, before or army, army)),
        deeds=tuple(deeds),
    )
