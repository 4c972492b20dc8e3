"""Handing the armies to the ruleset's campaign rules, and taking their changes back."""

import re
from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import Army, Note, RecordLine, SavedDigest
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_rules.internal.campaign_rules import Books
from warcouncil_rules.internal.identity import Renames
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import ArmySaved
from warcouncil_server.campaign.sheets import differences
from warcouncil_server.campaign.state import Campaign

AnyBooks = Books[Any, Any]


def open_books(campaign: Campaign) -> AnyBooks:
    armies = campaign.realm.armies
    return Books(
        {key: campaign.booked(army) for key, army in armies.items()},
        {key: army.side for key, army in armies.items()},
        campaign.options,
        campaign.battle_options,
        campaign.realm.day,
    )


def checked(campaign: Campaign, force: Json, *at: str) -> Json:
    army: Json = campaign.read(force, *at).model_dump(mode="json")
    return army


def as_booked(campaign: Campaign, books: AnyBooks, army_id: str) -> Army:
    """Refuses an army that the rules have taken past one of its limits."""
    army, model = campaign.realm.armies[army_id], campaign.army_rules.army_model
    if books.armies[army_id] is campaign.booked(army):
        return army
    try:
        force = checked(campaign, books.armies[army_id].model_dump(mode="json"))
    except Refusal as refusal:
        message = f"{army.name} would pass a limit, so edit it first. {_in_labels(model, refusal)}"
        raise Refusal(ErrorCode.INVALID, message) from None
    return army.model_copy(update={"force": force})


def _in_labels(model: type[BaseModel], refusal: Refusal) -> str:
    """Names the field as its form does: "Size: should be at most 1000"."""
    field = model.model_fields.get(re.split(r"\W", refusal.path or "")[0])
    return f"{field.title}: {refusal.problem}." if field else refusal.message


def post_others(draft: Draft, books: AnyBooks, *posted: str) -> None:
    """What became of other armies' lists of prisoners, which the chronicle does not tell."""
    for key, army in books.armies.items():
        if key not in posted and army != draft.campaign.booked(draft.campaign.realm.armies[key]):
            post(draft, as_booked(draft.campaign, books, key))


def close_books(draft: Draft, books: AnyBooks) -> list[SavedDigest]:
    """Post every change. Returns a digest for each army of which there is something to say."""
    campaign = draft.campaign
    digests = (
        post(draft, as_booked(campaign, books, key), books.notes[key]) for key in books.armies
    )
    return [each for each in digests if each.notes]


def is_changed(campaign: Campaign, before: Army, after: Army) -> bool:
    if (before.side, before.hidden) != (after.side, after.hidden):
        return True
    return before.force != after.force and campaign.booked(before) != campaign.booked(after)


def post(
    draft: Draft,
    army: Army,
    notes: Iterable[Note] = (),
    deeds: Iterable[RecordLine] = (),
    renamed: Renames | None = None,
) -> SavedDigest:
    before = draft.campaign.realm.armies.get(army.id)
    if before is None or is_changed(draft.campaign, before, army):
        draft.emit(ArmySaved(army))
    return SavedDigest(
        army=army.id,
        name=army.name,
        side=army.side,
        hidden=army.hidden or bool(before and before.hidden),
        notes=(*notes, *differences(draft.campaign, before or army, army)),
        deeds=tuple(deeds),
        renamed=dict(renamed or {}),
    )
