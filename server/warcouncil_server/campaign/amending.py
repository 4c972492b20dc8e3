"""What follows when the GM rewrites an army: new names, and lives spared or taken."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import RecordLine
from warcouncil_protocol.seats import Side
from warcouncil_rules import captivity
from warcouncil_rules.internal.campaign_models import Member
from warcouncil_rules.internal.campaign_rules import Present
from warcouncil_rules.internal.identity import Renames, identified, members, with_members
from warcouncil_server.campaign.books import AnyBooks
from warcouncil_server.campaign.state import Campaign


def edit(campaign: Campaign, books: AnyBooks, army: str, given: Json) -> Renames:
    """Enter the GM's edit of an army. Returns the new names of its people."""
    before = books.armies[army]
    edited = campaign.army_rules.army_model.parse(given, "force")
    books.armies[army] = identified(edited, members(before))
    return _carry_names(campaign, books, army, before)


def amend(
    campaign: Campaign,
    books: AnyBooks,
    present: Present,
    edits: Mapping[Side, Json],
    deeds: dict[Side, list[RecordLine]],
) -> dict[Side, Renames]:
    """Enter the GM's edits of an aftermath in `books` and `deeds`. Returns people's new names."""
    army_rules, proposal = campaign.army_rules, dict(books.armies)
    for side, given in edits.items():
        army = present[side]
        before = campaign.booked(campaign.realm.armies[army])
        books.armies[army] = army_rules.amended(before, proposal[army], given, "forces", side)
    # All are entered before anything follows from one, since that may reach the other army.
    changed = [side for side in edits if books.armies[present[side]] != proposal[present[side]]]
    renamed: dict[Side, Renames] = {}
    for side in changed:
        army = present[side]
        books.say(army, "The GM amends the above.")
        names = renamed[side] = _carry_names(campaign, books, army, proposal[army])
        proposed = [names.get(name, name) for name in army_rules.named_soldiers(proposal[army])]
        living = army_rules.named_soldiers(books.armies[army])
        deeds[side] = _judge(books, army, under_names(deeds[side], names), proposed, living)
    return renamed


def under_names(deeds: Iterable[RecordLine], names: Renames) -> list[RecordLine]:
    return [x.model_copy(update={"soldier": names.get(x.soldier, x.soldier)}) for x in deeds]


def _carry_names(campaign: Campaign, books: AnyBooks, army: str, before: Any) -> Renames:
    """Put each new name wherever else the old one stands. Returns those of people."""
    army_rules, edited = campaign.army_rules, books.armies[army]
    names = army_rules.renames(before, edited)
    was_called = {each.id: each.name for each in members(before)}

    def follow(member: Member) -> Member:
        untouched = member.name == was_called.get(member.id) and member.name in names
        return member.model_copy(update={"name": names[member.name]}) if untouched else member

    books.armies[army] = with_members(edited, follow)
    captivity.rename(books, army, names)
    for old, new in names.items():
        books.say(army, f"{old} is now called {new}.", private=True)
    return {old: names[old] for old in army_rules.named_soldiers(before) if old in names}


def _judge(
    books: AnyBooks,
    army: str,
    deeds: Sequence[RecordLine],
    proposed: Collection[str],
    living: Collection[str],
) -> list[RecordLine]:
    """A soldier whom the GM puts back on the roll lives, and one struck off it has fallen."""
    spared = [deed.soldier for deed in deeds if deed.fell and deed.soldier in living]
    killed = [name for name in dict.fromkeys(proposed) if name not in living]
    for name in spared:
        books.say(army, f"{name} lives.")
    for name in killed:
        books.say(army, f"{name} is dead.")
        captivity.bury(books, army, name)
    return [
        *(deed for deed in deeds if deed.soldier not in (*spared, *killed)),
        *(RecordLine(soldier=name, text="Spared, by the GM's word.") for name in spared),
        *(RecordLine(soldier=name, text="Killed, by the GM's word.", fell=True) for name in killed),
    ]
