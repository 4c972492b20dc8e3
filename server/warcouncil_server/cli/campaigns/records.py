"""The campaign as a whole: its state, calendar, settings and chronicle."""

from pathlib import Path
from typing import Annotated

import typer

from warcouncil import Campaign
from warcouncil_protocol.campaign.archive import pack, why_not_importable
from warcouncil_protocol.seats import Seat
from warcouncil_server.cli.arguments import AsJson, Assignments, GmLink, Overwrite, read_assignments
from warcouncil_server.cli.campaigns.common import CampaignLink, show_lasting_links, show_passages
from warcouncil_server.cli.display import SIDE_STYLES, show_summary
from warcouncil_server.cli.options import (
    AllTables,
    ByTheBook,
    SetName,
    show_options,
    use_set,
    with_every_table,
)
from warcouncil_server.cli.terminal import save, show, show_json
from warcouncil_server.rules.registry import RULESETS


def status(link: CampaignLink, as_json: AsJson = False) -> None:
    """Show the day, the armies and the open battles."""
    with Campaign(link) as campaign:
        view = campaign.view
    if as_json:
        show_json(view)
        return
    show((view.title, "bold"), f"  day {view.day}")
    for army in view.armies:
        marks = [f"side {army.side.upper()}", *["hidden"] * army.hidden]
        marks += ["in battle"] if army.battle else []
        show()
        show(
            (army.summary.name, f"bold {SIDE_STYLES[army.side]}"), (f"  {', '.join(marks)}", "dim")
        )
        show_summary(army.summary)
    for battle in view.battles:
        state = "over, and its aftermath waits" if battle.ended or battle.result else "open"
        current = ", current" if battle.battle == view.current else ""
        show()
        show((battle.battle, "dim"), (f"  {battle.title}", "bold"), f"  {state}{current}")


def advance(
    link: GmLink,
    days: Annotated[int | None, typer.Argument(show_default="1, without --weeks")] = None,
    weeks: Annotated[int, typer.Option(show_default=False)] = 0,
    as_json: AsJson = False,
) -> None:
    """Let days or weeks pass, and show what changed."""
    if days is None:
        days = 0 if weeks else 1
    with Campaign(link) as campaign:
        show_passages(campaign.advance(days, weeks=weeks), as_json=as_json)


def undo(link: GmLink) -> None:
    """Take back the last change to the campaign."""
    with Campaign(link) as campaign:
        show(f"Undid {campaign.undo()}.")


def configure(
    link: GmLink,
    options: Assignments = None,
    as_json: AsJson = False,
    house_rules: SetName = None,
    by_the_book: ByTheBook = False,
    all_tables: AllTables = False,
) -> None:
    """Show or change the options: title=..., healing_die=10, or battle.pace=auto for battles."""
    changes = read_assignments(options or [])
    with Campaign(link) as campaign:
        use_set(campaign, house_rules, by_the_book=by_the_book)
        if changes:
            title, battle_options = changes.pop("title", None), changes.pop("battle", None)
            campaign.configure(title=title, options=changes, battle_options=battle_options)
        view = campaign.view
    rules = RULESETS.get(view.ruleset)
    own_model, battle_model = (
        (rules.campaign_rules.options_model, rules.options_model) if rules else (None, None)
    )
    own, battle = view.options, view.battle_options
    if all_tables:
        own, battle = with_every_table(own, own_model), with_every_table(battle or {}, battle_model)
    if as_json:
        show_json(own | {"battle": battle})
    else:
        show_options(own, own_model)
        show_options(battle or {}, battle_model, "battle.")


def links(
    link: GmLink,
    revoke: Annotated[
        Seat | None, typer.Option(case_sensitive=False, help="Replace this seat's link.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the campaign's links again, or revoke one."""
    with Campaign(link) as campaign:
        if revoke:
            campaign.revoke(revoke)
        (show_json if as_json else show_lasting_links)(campaign.links())


def chronicle(link: CampaignLink, as_json: AsJson = False) -> None:
    """Print the chronicle as Markdown, with everyone's record and the roll of the fallen."""
    with Campaign(link) as campaign:
        if as_json:
            show_json(campaign.chronicle())
        else:
            print(campaign.chronicle_markdown(), end="")


def report(
    link: CampaignLink,
    battle: Annotated[str | None, typer.Argument(help="Leave it out to list them.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print a past battle's report as Markdown, or as the JSON that `verify` checks."""
    with Campaign(link) as campaign:
        if battle is None:
            fought = (each for each in campaign.chronicle().passages if each.battle)
            show_passages((x.model_copy(update={"digests": []}) for x in fought), as_json=as_json)
        elif as_json:
            show_json(campaign.report(battle))
        else:
            print(campaign.report_markdown(battle), end="")


def export(
    link: GmLink,
    file: Annotated[Path, typer.Argument(help="Where to save it, such as campaign.json.")],
    overwrite: Overwrite = False,
) -> None:
    """Save the whole campaign as one file, hidden armies included."""
    with Campaign(link) as campaign:
        exported = campaign.export()
    save(file, exported, overwrite=overwrite)
    show(f"Saved {file}.")
    if why_not := why_not_importable(exported, pack(exported)):
        show(("Note: ", "yellow"), f"{why_not} Take some of the `reports` out to import it.")
