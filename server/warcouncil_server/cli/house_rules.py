"""`warcouncil house-rules`: the host's saved sets."""

from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from warcouncil import Battle, Campaign, HouseRules
from warcouncil_protocol.base import choose
from warcouncil_protocol.links import is_link
from warcouncil_protocol.scenario_files import read_document
from warcouncil_server.cli.arguments import AsJson, DataFolder, Overwrite
from warcouncil_server.cli.hosting import Server, open_host
from warcouncil_server.cli.registering import add_commands
from warcouncil_server.cli.terminal import Failure, save, show, show_json

app = typer.Typer(help="Save sets of house rules, and share them as files.", no_args_is_help=True)


def list_(
    link: Annotated[
        str | None, typer.Argument(help="A GM's link, if you are not the host.")
    ] = None,
    server: Server = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """List the saved sets, with what each changes."""
    with _seat(link) if link else open_host(server, data) as client:
        sets = client.house_rule_sets()
    if as_json:
        show_json(sets)
        return
    for each in sets:
        show((each.name, "bold"), (f"  {each.ruleset}", "dim"))
        for line in [each.problem] if each.problem else each.changes or ["As in the book."]:
            show((f"  {line}", "red" if each.problem else ""))
    if not sets:
        show("No sets yet. Save one with: warcouncil house-rules save GM_LINK NAME")


def save_(
    source: Annotated[
        str, typer.Argument(help="A set's file, or the GM's link to a battle or a campaign.")
    ],
    name: Annotated[str | None, typer.Argument(show_default="the file's, or the title")] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Replace a set of that name.")] = False,
    server: Server = None,
    data: DataFolder = None,
) -> None:
    """Save a set on the server."""
    if is_link(source):
        house_rules = _in_force(source, name)
    else:
        house_rules = HouseRules.parse(
            read_document(Path(source)) | ({"name": name} if name else {})
        )
    with open_host(server, data) as host:
        host.save_house_rules(house_rules, replace=replace)
    show(f"Saved {house_rules.name}.")


def export(
    source: Annotated[
        str, typer.Argument(help="A set's name, or the GM's link to a battle or a campaign.")
    ],
    file: Annotated[Path, typer.Argument(help="Where to save it, such as grim.json.")],
    overwrite: Overwrite = False,
    server: Server = None,
    data: DataFolder = None,
) -> None:
    """Write a set to a file, for another host to save."""
    if file.suffix.lower() != ".json":
        raise Failure(f"{file.name} should end in .json.")
    if is_link(source):
        house_rules = _in_force(source, None)
    else:
        with open_host(server, data) as host:
            saved = {each.name: each.set for each in host.house_rule_sets()}
        try:
            house_rules = HouseRules.parse(saved[choose(source, saved, "set")])
        except ValueError as error:
            raise Failure(str(error)) from None
    save(file, house_rules.model_dump_json(indent=2).encode(), overwrite=overwrite)
    show(f"Saved {file}.")


def delete(name: str, server: Server = None, data: DataFolder = None) -> None:
    """Delete a set. Battles and campaigns that have used it keep its rules."""
    with open_host(server, data) as host:
        host.delete_house_rules(name)
    show(f"Deleted {name}.")


def _seat(link: str) -> Battle | Campaign:
    return Campaign(link) if urlsplit(link).path.endswith("/campaign") else Battle(link)


def _in_force(link: str, name: str | None) -> HouseRules:
    with _seat(link) as seat:
        return seat.house_rules(name or seat.view.title)


add_commands(app, list_, save_, export, delete)
