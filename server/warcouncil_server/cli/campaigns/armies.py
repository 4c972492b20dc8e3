"""Adding, editing and removing armies, and taking their actions."""

from pathlib import Path
from typing import Annotated

import typer

from warcouncil import Campaign
from warcouncil_protocol.base import Json
from warcouncil_protocol.scenario_files import read_document
from warcouncil_protocol.seats import Side
from warcouncil_rules.internal.actions import by_kind
from warcouncil_server.cli.arguments import AsJson, Assignments, GmLink, read_assignments
from warcouncil_server.cli.campaigns.common import ArmyName, show_passages
from warcouncil_server.cli.display import show_offers, show_summary
from warcouncil_server.cli.rosters import find_force, read_roster
from warcouncil_server.cli.terminal import asides, show, show_json, styled
from warcouncil_server.rules.registry import RULESETS

FORCE_SOURCES = "a TOML, JSON or YAML force, a spreadsheet, or a scenario or example"
_SPREADSHEETS = (".csv", ".tsv", ".xlsx")


def read_force(campaign: Campaign, source: str, side: Side) -> Json:
    """From a scenario, the force that it has on `side`."""
    path = Path(source)
    if path.suffix.lower() not in _SPREADSHEETS:
        return find_force(source, side)[1]
    roster = campaign.import_roster(
        read_roster(path), ruleset=campaign.view.ruleset, name=path.stem
    )
    for notice in roster.notices:
        asides.print(styled(("Note: ", "yellow"), notice))
    return roster.force


def add(
    link: GmLink,
    side: Annotated[Side, typer.Argument(case_sensitive=False)],
    source: Annotated[str, typer.Argument(metavar="FORCE", help=f"From {FORCE_SOURCES}.")],
    fields: Assignments = None,
    hidden: Annotated[bool, typer.Option("--hidden", help="Keep it from all players.")] = False,
    as_json: AsJson = False,
) -> None:
    """Add an army. Any NAME=VALUE replaces that field of it."""
    with Campaign(link) as campaign:
        force = read_force(campaign, source, side) | read_assignments(fields or [])
        army = campaign.army(campaign.add_army(side, force, hidden=hidden))
    if as_json:
        show_json(army)
    else:
        show((f"Added {army.summary.name}.", "bold green"))
        show_summary(army.summary)


def edit(
    link: GmLink,
    army: ArmyName,
    fields: Assignments = None,
    file: Annotated[
        Path | None, typer.Option(help="TOML, JSON or YAML with the fields to replace.")
    ] = None,
    side: Annotated[Side | None, typer.Option(case_sensitive=False)] = None,
    hidden: Annotated[bool | None, typer.Option("--hide/--reveal", show_default=False)] = None,
    as_json: AsJson = False,
) -> None:
    """Change an army: size=20, shaken=false. With nothing to change, print all its fields."""
    changes = (read_document(file) if file else {}) | read_assignments(fields or [])
    with Campaign(link) as campaign:
        if not (changes or side) and hidden is None:
            show_json(campaign.army(army).force)
            return
        show_passages(campaign.edit_army(army, changes, side=side, hidden=hidden), as_json=as_json)
        if hidden and not as_json:
            show("It is hidden from the players.")


def act(
    link: GmLink,
    army: ArmyName,
    kind: Annotated[str | None, typer.Argument(help="Leave it out to list those on offer.")] = None,
    fields: Assignments = None,
    as_json: AsJson = False,
) -> None:
    """Take one of an army's actions, such as to regroup, replenish or lay siege."""
    with Campaign(link) as campaign:
        if kind:
            action = {**read_assignments(fields or []), "kind": kind}
            show_passages(campaign.act(army, action), as_json=as_json)
        elif as_json:
            show_json(campaign.army(army).actions)
        else:
            rules = RULESETS.get(campaign.view.ruleset)
            show_offers(
                campaign.army(army).actions,
                by_kind(rules.campaign_rules.action_models) if rules else {},
            )


def remove(link: GmLink, army: ArmyName, as_json: AsJson = False) -> None:
    """Take an army out of the campaign. The chronicle keeps its past."""
    with Campaign(link) as campaign:
        show_passages(campaign.remove_army(army), as_json=as_json)
