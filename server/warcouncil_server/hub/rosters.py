"""Answering the roster commands. They touch no battle, and run off the event loop."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import fields

from warcouncil_protocol.commands import ExportRoster, ImportRoster, RosterCommand
from warcouncil_protocol.errors import invalid
from warcouncil_protocol.library import LibraryEntry
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.rosters import check_roster_size
from warcouncil_protocol.text import from_base64
from warcouncil_server.hub.threads import Threads
from warcouncil_server.recruits import Wishes, import_force
from warcouncil_server.rosters import export_roster
from warcouncil_server.rules.registry import find_ruleset

UPLOADS = Threads("uploads")


async def answer_roster(command: RosterCommand) -> Ok:
    return await UPLOADS.run(_answer, command)


def _answer(command: RosterCommand) -> Ok:
    rules = find_ruleset(command.ruleset)
    model, campaign_rules = rules.force_model, rules.campaign_rules
    if isinstance(command, ImportRoster):
        wishes = Wishes(**{each.name: getattr(command, each.name) for each in fields(Wishes)})
        return Ok(type="ok", id=command.id, roster=import_force(rules, _source(command), wishes))
    assert isinstance(command, ExportRoster)
    force = None
    if command.force is not None:
        army = campaign_rules.army_model.parse(command.force, "force")
        force = campaign_rules.at_full_strength(army)
    data = export_roster(model, force, command.format)
    return Ok(type="ok", id=command.id, file=b64encode(data).decode())


def _source(command: ImportRoster) -> bytes | str | Sequence[LibraryEntry]:
    sources = command.file, command.text, command.creatures, command.entries
    if sum(each is not None for each in sources) != 1:
        raise invalid("file", "give either this or `text`, or else `creatures` or `entries`")
    if command.creatures is not None:
        return [LibraryEntry(creature=each) for each in command.creatures]
    return uploaded(command.file, command.text) if command.entries is None else command.entries


def uploaded(file: str | None, text: str | None) -> bytes | str:
    source = from_base64(file) if file else text or ""
    check_roster_size(source)
    return source
