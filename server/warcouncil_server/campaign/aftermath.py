"""What a battle leaves behind: proposed from the rules, amended by the GM, applied once."""

from collections.abc import Mapping

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import Army, Deed, Note, SavedDigest, SavedPassage
from warcouncil_protocol.campaign.commands import ApplyAftermath
from warcouncil_protocol.campaign.view import ProposedArmy
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.seats import Side
from warcouncil_server.battle.situation import Situation
from warcouncil_server.campaign.armies import require_own_name
from warcouncil_server.campaign.battles import find_battle
from warcouncil_server.campaign.books import AnyBooks, as_booked, checked, open_books, post
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import BattleClosed, Chronicled, Marked
from warcouncil_server.campaign.sheets import differences, summary
from warcouncil_server.campaign.state import Campaign, OpenBattle
from warcouncil_server.rules.dice import SeededDice


def proposal(campaign: Campaign, battle: OpenBattle, ending: Situation) -> dict[Side, ProposedArmy]:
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


def settle(draft: Draft, battle: OpenBattle, ending: Situation, edits: Mapping[Side, Json]) -> None:
    campaign = draft.campaign
    books = _settled(campaign, battle, ending)
    digests: list[SavedDigest] = []
    for side, army_id in battle.terms.armies.items():
        notes = books.notes[army_id]
        deeds = list(campaign.rules.quartermaster.deeds(ending.live, side))
        force = checked(campaign, edits[side], "forces", side) if side in edits else None
        if force and force != books.armies[army_id].model_dump(mode="json"):
            army = campaign.realm.armies[army_id].model_copy(update={"force": force})
            require_own_name(draft.campaign, army, f"forces.{side}.name")
            deeds, verdicts = _as_amended(campaign, books, army, deeds)
            notes = [*notes, Note(text="The GM amends the above."), *verdicts]
        else:
            army = as_booked(campaign, books, army_id)
        digests.append(post(draft, army, notes, deeds))
    terms = battle.terms
    passage = SavedPassage(
        day=campaign.realm.day,
        kind="battle",
        text=f"{terms.scenario.title} ({terms.place})" if terms.place else terms.scenario.title,
        digests=tuple(digests),
        battle=battle.id,
        result=ending.result,
    )
    draft.emit(Chronicled(passage))


def _settled(campaign: Campaign, battle: OpenBattle, ending: Situation) -> AnyBooks:
    books, terms = open_books(campaign), battle.terms
    dice = SeededDice(battle.seed)
    campaign.rules.quartermaster.settle(books, ending.live, terms.armies, terms.place, dice)
    return books


def _as_amended(
    campaign: Campaign, books: AnyBooks, army: Army, deeds: list[Deed]
) -> tuple[list[Deed], list[Note]]:
    """A soldier whom the GM puts back on the roll lives, and one struck off it has fallen."""
    quartermaster = campaign.rules.quartermaster
    proposed = quartermaster.roll(books.armies[army.id])
    living = quartermaster.roll(quartermaster.army_model.parse(army.force))
    amended, notes = [], []
    for deed in deeds:
        name = deed.soldier
        if deed.fell and name in living:
            amended.append(Deed(soldier=name, text="Spared, by the GM's word."))
            notes.append(Note(text=f"{name} lives."))
        elif name in proposed and name not in living:
            amended.append(Deed(soldier=name, text="Killed, by the GM's word.", fell=True))
            notes.append(Note(text=f"{name} is dead."))
        else:
            amended.append(deed)
    return amended, notes
