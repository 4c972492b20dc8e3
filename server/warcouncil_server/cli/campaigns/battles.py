"""Starting a campaign's battles, and settling them."""

from pathlib import Path
from typing import Annotated

import typer

from warcouncil import Campaign
from warcouncil_protocol.base import Json
from warcouncil_protocol.links import Link
from warcouncil_protocol.scenario_files import read_document
from warcouncil_protocol.seats import SIDES, Side
from warcouncil_server.cli.arguments import AsJson, Assignments, GmLink, read_assignments
from warcouncil_server.cli.campaigns.armies import FORCE_SOURCES, read_force
from warcouncil_server.cli.campaigns.common import WhichBattle, show_passages
from warcouncil_server.cli.display import SIDE_STYLES
from warcouncil_server.cli.terminal import Failure, show, show_json
from warcouncil_server.rules.registry import EXAMPLES

Fighter = Annotated[str, typer.Argument(help=f"An army, or a one-off force from {FORCE_SOURCES}.")]


def start(
    link: GmLink,
    a: Fighter,
    b: Fighter,
    fields: Assignments = None,
    title: Annotated[str | None, typer.Option()] = None,
    place: Annotated[str | None, typer.Option(help="A hex or a place name.")] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Stop hiding its armies.")] = False,
    as_json: AsJson = False,
) -> None:
    """Start a battle. For this one alone, a.size=12 changes a force and pace=auto an option."""
    options = read_assignments(fields or [])
    changes = _take_sides(options)
    with Campaign(link) as campaign:
        sent = {
            side: _contingent(campaign, side, given) | changes.get(side, {})
            for side, given in zip(SIDES, (a, b), strict=True)
        }
        battle = campaign.start_battle(
            sent["a"], sent["b"], title=title, place=place, options=options, reveal=reveal
        )
        started = next(each for each in campaign.view.battles if each.battle == battle)
    if as_json:
        show_json(started)
        return
    show((started.title, "bold green"), f"  {Link.parse(link).to('battle')}")
    if started.hidden:
        show("An army in it is hidden, so only the GM's link follows it. `edit --reveal` shows it.")
    show(("The same links follow it. Next: warcouncil resolve GM_LINK", "dim"))


def aftermath(link: GmLink, battle: WhichBattle = None, as_json: AsJson = False) -> None:
    """Show what a battle that has ended would do to its armies. Nothing is changed."""
    with Campaign(link) as campaign:
        proposal = campaign.aftermath(battle=battle)
    if as_json:
        show_json(proposal)
        return
    for side, army in proposal.items():
        show((army.summary.name, f"bold {SIDE_STYLES[side]}"))
        for change in army.changes or ["No change."]:
            show(f"  {change}")
    show(("Accept it with: warcouncil campaign apply GM_LINK", "dim"))


def apply(
    link: GmLink,
    fields: Assignments = None,
    file: Annotated[
        Path | None, typer.Option(help="TOML, JSON or YAML with the fields of a and b to replace.")
    ] = None,
    battle: WhichBattle = None,
    as_json: AsJson = False,
) -> None:
    """Apply a battle's aftermath, with any changes to the proposal: a.size=10."""
    given = (read_document(file) if file else {}) | read_assignments(fields or [])
    changes = _take_sides(given)
    for name in given:
        raise Failure(f'Say which side "{name}" is for: a.{name} or b.{name}.')
    with Campaign(link) as campaign:
        show_passages(campaign.apply_aftermath(changes, battle=battle), as_json=as_json)


def offscreen(
    link: GmLink,
    file: Annotated[
        Path,
        typer.Argument(
            help="TOML, JSON or YAML with a list of `battles`. Each has `a` and `b` (an army's "
            "name, or a force), and may have a `title`, `place`, `options` and `days_after`."
        ),
    ],
    as_json: AsJson = False,
) -> None:
    """Have the autopilot fight a batch of patrols or battles, and apply each aftermath."""
    battles = read_document(file).get("battles")
    if not (isinstance(battles, list) and all(isinstance(each, dict) for each in battles)):
        raise Failure(f"{file.name} should have a list of `battles`, each with `a` and `b`.")
    with Campaign(link) as campaign:
        show_passages(campaign.fight_offscreen(battles), as_json=as_json)


def follow(
    link: GmLink, battle: Annotated[str, typer.Argument(help="Its id, from `status`.")]
) -> None:
    """Move the campaign's links to another open battle."""
    with Campaign(link) as campaign:
        campaign.follow_battle(battle)
    show("The links follow that battle now.")


def abandon(link: GmLink, battle: WhichBattle = None) -> None:
    """Give up an open battle, and free its armies unchanged."""
    with Campaign(link) as campaign:
        campaign.abandon_battle(battle=battle)
    show("Abandoned. `warcouncil campaign undo` opens it again.")


def _contingent(campaign: Campaign, side: Side, given: str) -> Json:
    is_army = any(given in (army.id, army.summary.name) for army in campaign.view.armies)
    if not is_army and (given in EXAMPLES or Path(given).is_file()):
        return read_force(campaign, given, side)
    return {"army": given}


def _take_sides(fields: Json) -> dict[Side, Json]:
    """Moves `a` and `b` out of `fields`."""
    changes = {side: fields.pop(side) for side in SIDES if side in fields}
    for side, each in changes.items():
        if not isinstance(each, dict):
            raise Failure(f"Name a field of side {side}, such as {side}.name=…")
    return changes
