"""A commander's post: their troops, their character, and whether they are the general.

Within a side, each of those is one commander's at most, in a battle as in a campaign.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from warcouncil_protocol.base import choose_at
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.party import SetCommander
from warcouncil_rules.wording import listed
from warcouncil_server.battle.party import Commander
from warcouncil_server.battle.play_state import People


def posted(commander: Commander, command: SetCommander, on_offer: People) -> Commander:
    """With the troops and the character that `command` names."""
    if command.commands is not None:
        names = (
            choose_at(f"commands[{n}]", each, on_offer.troops, "army or unit")
            for n, each in enumerate(command.commands)
        )
        commander = replace(commander, commands=tuple(dict.fromkeys(names)))
    if (given := command.character) is not None:
        name = given and choose_at("character", given, on_offer.characters, "character")
        commander = replace(commander, character=name or None)
    return commander


def having(party: Iterable[Commander], new: Commander) -> list[Commander]:
    """With `new` in their place, or at the end. Whatever they hold, the others give up."""
    by_id = {each.id: _yielding_to(new, each) for each in party}
    return list((by_id | {new.id: new}).values())


def require_free(party: Iterable[Commander], new: Commander) -> None:
    for other in party:
        if other.id != new.id and (left := _yielding_to(new, other)) != other:
            lost = [each for each in other.commands if each not in left.commands]
            lost += [other.character] if other.character and not left.character else []
            what = listed(list(dict.fromkeys(lost))) or "the post of general"
            raise Refusal(ErrorCode.CONFLICT, f"{other.name} has taken {what}.", "commands")


def _yielding_to(new: Commander, other: Commander) -> Commander:
    if other.side != new.side:
        return other
    return replace(
        other,
        commands=tuple(each for each in other.commands if each not in new.commands),
        general=other.general and not new.general,
        character=None if other.character == new.character else other.character,
    )
