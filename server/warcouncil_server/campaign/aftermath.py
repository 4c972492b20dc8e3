"""What a battle leaves behind: proposed from the rules, amended by the GM, applied once."""

from collections.abc import Mapping

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import RecordLine, SavedPassage, SavedService
from warcouncil_protocol.campaign.commands import ApplyAftermath
from warcouncil_protocol.campaign.view import ProposedArmy
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.seats import Side
from warcouncil_rules.internal.dice import SeededDice
from warcouncil_rules.internal.identity import Renames, identified, renames
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.campaign.amending import amend, under_names
from warcouncil_server.campaign.armies import require_own_name
from warcouncil_server.campaign.battles import find_battle
from warcouncil_server.campaign.books import AnyBooks, as_booked, open_books, post, post_others
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import BattleClosed, Chronicled, Marked
from warcouncil_server.campaign.sheets import differences, summary
from warcouncil_server.campaign.state import Campaign, OpenBattle


def proposal(campaign: Campaign, battle: OpenBattle, ending: PlayState) -> dict[Side, ProposedArmy]:
    """Drawn up from the armies as they are now, so an edit made during the battle is kept."""
    books, proposed = _settled(campaign, battle, ending), {}
    for side, army_id in battle.terms.armies.items():
        before = campaign.realm.armies[army_id]
        changes = [note.text for note in books.notes[army_id]]
        try:
            after = as_booked(campaign, books, army_id)
        except Refusal as refusal:
            after, changes = before, [*changes, refusal.message]
        proposed[side] = ProposedArmy(
            army=army_id,
            force=books.armies[army_id].model_dump(mode="json"),
            summary=summary(campaign, after, "gm"),
            changes=[*changes, *(note.text for note in differences(campaign, before, after))],
        )
    return proposed


def apply(draft: Draft, command: ApplyAftermath) -> None:
    battle = find_battle(draft.campaign, command.battle)
    title = battle.terms.scenario.title
    if battle.ending is None:
        raise Refusal(ErrorCode.WRONG_PHASE, f'The battle "{title}" is not over.')
    for side in command.forces.keys() - battle.terms.armies.keys():
        raise invalid(f"forces.{side}", "was a one-off force, of which the campaign keeps nothing")
    draft.emit(Marked(f"the aftermath of {title}"))
    draft.emit(BattleClosed(battle.id))
    settle(draft, battle, battle.ending, command.forces)


def settle(
    draft: Draft,
    battle: OpenBattle,
    ending: PlayState,
    edits: Mapping[Side, Json],
    *,
    offscreen: bool = False,
) -> None:
    campaign = draft.campaign
    books = _settled(campaign, battle, ending)
    armies = battle.terms.armies
    deeds = {
        side: _deeds(campaign, ending, side, army_id) + books.records[army_id]
        for side, army_id in armies.items()
    }
    renamed = amend(campaign, books, armies, edits, deeds)
    digests = []
    for side, army_id in armies.items():
        army = as_booked(campaign, books, army_id)
        require_own_name(draft.campaign, army, f"forces.{side}.name")
        digests.append(post(draft, army, books.notes[army_id], deeds[side], renamed.get(side)))
    if renamed:
        post_others(draft, books, *armies.values())

    def with_fate(service: SavedService) -> SavedService:
        side, name = service.side, service.character or service.name
        if side in armies:
            name = _other_names(campaign, ending, side, armies[side]).get(name, name)
            name = renamed.get(side, {}).get(name, name)
        lines = deeds[side] if side in armies else campaign.army_rules.records(ending.live, side)
        fate = tuple(each for each in lines if each.soldier == name)
        return service.model_copy(update={"fate": service.fate or fate})

    terms = battle.terms
    passage = SavedPassage(
        day=campaign.realm.day,
        kind="battle",
        text=f"{terms.scenario.title} ({terms.place})" if terms.place else terms.scenario.title,
        digests=tuple(digests),
        battle=battle.id,
        result=ending.result,
        offscreen=offscreen,
        services=tuple(map(with_fate, battle.services)),
    )
    draft.emit(Chronicled(passage))


def _settled(campaign: Campaign, battle: OpenBattle, ending: PlayState) -> AnyBooks:
    books, terms = open_books(campaign), battle.terms
    dice = SeededDice(battle.seed)
    for side, army_id in terms.armies.items():
        for then, now in _other_names(campaign, ending, side, army_id).items():
            books.say(army_id, f"{now} fought as {then}.", private=True)
    campaign.army_rules.settle(books, ending.live, terms.armies, terms.place, dice)
    for army_id in terms.armies.values():
        books.armies[army_id] = identified(books.armies[army_id])  # a unit may have split
    return books


def _other_names(campaign: Campaign, ending: PlayState, side: Side, army_id: str) -> Renames:
    """What the army's books call those who had another name in the battle."""
    army = campaign.booked(campaign.realm.armies[army_id])
    roll = campaign.army_rules.named_soldiers(army)
    names = renames(ending.setup.forces[side], army)
    return {then: now for then, now in names.items() if then not in roll}


def _deeds(campaign: Campaign, ending: PlayState, side: Side, army_id: str) -> list[RecordLine]:
    deeds = campaign.army_rules.records(ending.live, side)
    return under_names(deeds, _other_names(campaign, ending, side, army_id))
