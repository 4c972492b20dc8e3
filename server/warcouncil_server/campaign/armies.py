"""The GM's hand on the armies: adding, editing, removing and acting."""

from warcouncil_protocol.base import choose_at, spelling
from warcouncil_protocol.campaign.archive import MAX_ARMIES, Army
from warcouncil_protocol.campaign.commands import ActOnArmy, AddArmy, EditArmy, RemoveArmy
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_rules.internal.actions import read_action
from warcouncil_server.battle.merging import merged
from warcouncil_server.campaign import amending
from warcouncil_server.campaign.books import (
    as_booked,
    checked,
    close_books,
    is_changed,
    open_books,
    post,
    post_others,
)
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import ArmyRemoved, Marked
from warcouncil_server.campaign.state import Campaign


def find_army(campaign: Campaign, given: str, path: str = "army") -> Army:
    """Only for the GM's commands, since a refusal may suggest a hidden army."""
    armies = campaign.realm.armies
    by_name = {army.name: army for army in armies.values()}
    return armies.get(given) or by_name[choose_at(path, given, by_name, "army")]


def require_free(campaign: Campaign, army: Army, path: str = "army") -> None:
    if battle := campaign.battle_of(army.id):
        message = (
            f'{army.name} is in the battle "{battle.terms.scenario.title}". '
            "Apply its aftermath or abandon it first."
        )
        raise Refusal(ErrorCode.LOCKED, message, path)


def require_own_name(campaign: Campaign, army: Army, path: str = "force.name") -> None:
    others = (each for each in campaign.realm.armies.values() if each.id != army.id)
    if spelling(army.name) in (spelling(each.name) for each in others):
        raise invalid(path, "is already the name of another army")


def add(draft: Draft, command: AddArmy) -> None:
    campaign = draft.campaign
    if len(campaign.realm.armies) >= MAX_ARMIES:
        raise Refusal(ErrorCode.INVALID, f"A campaign can have {MAX_ARMIES} armies.")
    force = checked(campaign, command.force, "force")
    # A random id says nothing of how many armies are hidden.
    army = Army(
        id=draft.environment.new_id(), side=command.side, hidden=command.hidden, force=force
    )
    require_own_name(campaign, army)
    draft.emit(Marked(f"adding {army.name}"))
    draft.record("army", f"A new army: {army.name}.", [post(draft, army)])


def edit(draft: Draft, command: EditArmy) -> None:
    campaign = draft.campaign
    army = before = find_army(campaign, command.army)
    books, renamed = open_books(campaign), None
    if command.force is not None:
        force = command.force
        if command.based_on is not None:
            parse = campaign.army_rules.army_model.parse
            edited = parse(command.based_on, "based_on"), parse(force, "force")
            force = merged(*edited, books.armies[army.id])
        renamed = amending.edit(campaign, books, army.id, force)
        army = as_booked(campaign, books, army.id)
        require_own_name(campaign, army)
    if command.side not in (None, army.side):
        require_free(campaign, army, "side")
        army = army.model_copy(update={"side": command.side})
    draft.emit(Marked(f"the edit of {army.name}"))
    saved = army.model_copy(update={"hidden": command.hidden or army.hidden})
    digest = post(draft, saved, books.notes[army.id], renamed=renamed)
    post_others(draft, books, army.id)
    if is_changed(campaign, before, army):
        draft.record("army", f"The GM edits {army.name}.", [digest])
    if army.side != before.side:
        _depart(draft, army)
    if command.hidden is False:
        reveal(draft, army.id)


def reveal(draft: Draft, army_id: str) -> None:
    army = draft.campaign.realm.armies[army_id]
    if army.hidden:
        digest = post(draft, army.model_copy(update={"hidden": False}))
        seen = digest.model_copy(update={"hidden": False})
        draft.record("army", f"Now in view: {army.name}.", [seen])


def remove(draft: Draft, command: RemoveArmy) -> None:
    army = find_army(draft.campaign, command.army)
    require_free(draft.campaign, army)
    draft.emit(Marked(f"removing {army.name}"))
    _depart(draft, army)
    draft.record("army", f"Gone from the campaign: {army.name}.", [post(draft, army)])
    draft.emit(ArmyRemoved(army.id))


def _depart(draft: Draft, army: Army) -> None:
    books = open_books(draft.campaign)
    draft.campaign.army_rules.depart(books, army.id)
    for digest in close_books(draft, books):
        draft.record("army", f"News of {digest.name}.", [digest])


def act(draft: Draft, command: ActOnArmy) -> None:
    campaign, army_rules = draft.campaign, draft.campaign.army_rules
    army, books = find_army(campaign, command.army), open_books(campaign)
    action, offer = read_action(
        command.action,
        army_rules.action_models,
        army_rules.offers(books, army.id),
        f"to {army.name} now",
    )
    army_rules.act(books, army.id, action)
    label = offer.label.lower()
    draft.emit(Marked(f"the action for {army.name}: {label}"))
    draft.record("army", f"{army.name}: {label}.", close_books(draft, books))
