"""What each commander did in a battle, read from its journal for their record."""

from collections.abc import Iterable

from warcouncil_protocol.campaign.archive import RecordLine, SavedDeed, SavedPassage, SavedService
from warcouncil_server.battle.deed_moves import DeedAction
from warcouncil_server.battle.events import Event, Played
from warcouncil_server.battle.party import Commander
from warcouncil_server.campaign.moves import standing_moves


def services(journal: Iterable[Event]) -> tuple[SavedService, ...]:
    """Of all who were there for a move that stands, with everything that they held at one."""
    found: dict[str, SavedService] = {}
    for played, party in standing_moves(journal):
        deed = _deed(played)
        for each in party.commanders:
            earlier = found.get(each.id) or SavedService(
                commander=each.id, name=each.name, side=each.side
            )
            done = [deed[1]] if deed and deed[0] == each.name else []
            absent = (
                [RecordLine(soldier=each.name, text=f"{each.absence}.")] if each.absence else []
            )
            found[each.id] = earlier.model_copy(
                update={
                    "name": each.name,
                    "general": earlier.general or each.general,
                    "commands": tuple(dict.fromkeys([*earlier.commands, *each.commands])),
                    "character": each.character or earlier.character,
                    "deeds": (*earlier.deeds, *done),
                    "fate": tuple(absent),
                }
            )
    return tuple(found.values())


def as_they_served(passages: Iterable[SavedPassage]) -> list[Commander]:
    return [
        Commander(x.commander, x.side, x.name, token="", commands=x.commands, general=x.general)
        for passage in passages
        for x in passage.services
    ]


def _deed(played: Played) -> tuple[str, SavedDeed] | None:
    """With the name of its doer."""
    action = played.move.get("action", {})
    if action.get("kind") != "deed":
        return None
    deed = DeedAction.parse(action)
    succeeded = deed.succeeds(each.value for line in played.lines for each in line.dice)
    return deed.name, SavedDeed(text=deed.text, succeeded=succeeded)
