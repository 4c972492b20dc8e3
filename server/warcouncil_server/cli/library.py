"""`warcouncil library`: the host's creatures, units and forces."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from warcouncil import Battle, Host
from warcouncil_protocol.base import spelling
from warcouncil_protocol.library import LibraryEntry, Listed
from warcouncil_protocol.scenario import Force
from warcouncil_protocol.seats import Side
from warcouncil_server.cli.arguments import AsJson, DataFolder, whole_number
from warcouncil_server.cli.hosting import Server, open_host
from warcouncil_server.cli.registering import add_commands
from warcouncil_server.cli.rosters import find_force, read_large, show_recruit
from warcouncil_server.cli.terminal import Failure, console, show, show_json
from warcouncil_server.recruits import entries, read_bestiary
from warcouncil_server.rosters import at_most
from warcouncil_server.rosters.layout import layout_of
from warcouncil_server.rules.registry import find_ruleset

app = typer.Typer(help="Keep creatures, units and forces for any battle.", no_args_is_help=True)

_BYTES_AT_ONCE = 200_000  # well within a frame, and within the values that a command may hold
Replace = Annotated[bool, typer.Option("--replace", help="Replace entries of the same names.")]
WhichSide = Annotated[Side | None, typer.Option(case_sensitive=False, help="Which force.")]


def load(
    file: Annotated[Path, typer.Argument(help="Stat blocks, or - for standard input.")],
    shelf: Annotated[str | None, typer.Option(show_default="the file's name")] = None,
    replace: Replace = False,
    server: Server = None,
    data: DataFolder = None,
) -> None:
    """Put a bestiary on a shelf."""
    found, notices = entries.of_bestiary(read_bestiary(read_large(file)))
    if not found:
        raise Failure(f"Found no stat block in {file}.")
    shelf = shelf or ("Bestiary" if str(file) == "-" else file.stem)
    with open_host(server, data) as host:
        for batch in _batches(list(entries.distinct(found, notices))):
            host.save_to_library(shelf, batch, replace=replace)
    for notice in at_most(notices):
        show(("Note: ", "yellow"), notice)
    show(f"Saved {len(found):,} on the shelf {shelf}.")


def save(
    source: Annotated[str, typer.Argument(help="A force, a scenario, or a link to a battle.")],
    shelf: Annotated[str, typer.Option()] = "My armies",
    units: Annotated[bool, typer.Option("--units", help="Each unit, and not the force.")] = False,
    side: WhichSide = None,
    ruleset: Annotated[str | None, typer.Option(help="For a force's file.")] = None,
    replace: Replace = False,
    server: Server = None,
    data: DataFolder = None,
) -> None:
    """Put a force, or its units, on a shelf."""
    own, force = find_force(source, side)
    if not (ruleset := own or ruleset):
        raise Failure("Name the ruleset with --ruleset.")
    rules = find_ruleset(ruleset)
    model: type[Force] = rules.force_model
    listed = [LibraryEntry(ruleset=rules.id, force=force)]
    if units:
        rows = model.parse(force).model_dump(mode="json")[layout_of(model).roster.field]
        listed = [LibraryEntry(ruleset=rules.id, unit=each) for each in rows]
    with open_host(server, data) as host:
        shelved = host.save_to_library(shelf, listed, replace=replace)
    show(f"Saved {shelved.saved:,} on the shelf {shelf}.")


def find(
    words: Annotated[list[str] | None, typer.Argument(help="Without any, lists shelves.")] = None,
    ruleset: Annotated[str | None, typer.Option(help="Only for this, with its own units.")] = None,
    server: Server = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Find entries by name."""
    with open_host(server, data) as host:
        catalogue = host.search_library(" ".join(words or ()), ruleset=ruleset)
    if as_json:
        show_json(catalogue)
    elif words or ruleset:
        for each in catalogue.found:
            show((each.name, "bold"), (f"  {each.kind}, {each.shelf}", "dim"), "  ", each.line)
        if catalogue.more or not catalogue.found:
            show(f"And {catalogue.more:,} more." if catalogue.more else "Nothing matches.")
    else:
        for shelf in catalogue.shelves:
            show((shelf.name, "bold"), f"  {shelf.entries:,}", "  shared" * shelf.shared)
        if not catalogue.shelves:
            show("No shelves yet. Make one with: warcouncil library load FILE")


def add(
    link: Annotated[str, typer.Argument(help="A side's link, or the GM's with --side.")],
    name: str,
    count: Annotated[int | None, typer.Argument(parser=whole_number, metavar="[COUNT]")] = None,
    side: WhichSide = None,
    shelf: Annotated[str | None, typer.Option(help="If several have this name.")] = None,
) -> None:
    """Add an entry to a force in a battle."""
    with Battle(link) as battle:
        view = battle.view
        chosen = side or view.seat
        if chosen != "a" and chosen != "b":
            raise Failure("Say which force with --side a or --side b.")
        entry, force = _only(battle, name, shelf, view.ruleset).entry, view.sides[chosen].force
        roster = battle.import_entries([entry], ruleset=view.ruleset, onto=force, counts=[count])
        show_recruit(console, roster.recruits[0])
        if not roster.recruits[0].joined:
            raise Failure("The force is unchanged.")
        battle.send_force(roster.force, side=side)


def share(
    shelf: str,
    stop: Annotated[bool, typer.Option("--stop", help="Hide it again.")] = False,
    server: Server = None,
    data: DataFolder = None,
) -> None:
    """Let the players of every battle on this server see a shelf."""
    with open_host(server, data) as host:
        host.share_shelf(shelf, shared=not stop)
    show(f"Players {'cannot' if stop else 'can'} see {shelf}.")


def delete(
    shelf: str,
    name: Annotated[str | None, typer.Argument(help="One entry. Or else the whole shelf.")] = None,
    server: Server = None,
    data: DataFolder = None,
) -> None:
    """Delete an entry or a shelf. Forces that were made from it stay."""
    with open_host(server, data) as host:
        host.delete_from_library(shelf, name and _only(host, name, shelf, None).id)
    show(f"Deleted {name or shelf}.")


def _only(client: Battle | Host, name: str, shelf: str | None, ruleset: str | None) -> Listed:
    found = client.search_library(name, ruleset=ruleset, limit=100).found
    found = [each for each in found if not shelf or spelling(each.shelf) == spelling(shelf)]
    exact = [each for each in found if spelling(each.name) == spelling(name)]
    if len(exact) == 1:
        return exact[0]
    near = ", ".join(f"{x.name} ({x.kind}, {x.shelf})" for x in (exact or found)[:5])
    problem = f'Several entries are called "{name}"' if exact else f'No entry is called "{name}"'
    raise Failure(f"{problem}. There are: {near}." if near else f"{problem}.")


def _batches(listed: Sequence[LibraryEntry]) -> Iterator[list[LibraryEntry]]:
    batch: list[LibraryEntry] = []
    size = 0
    for entry in listed:
        batch.append(entry)
        if (size := size + len(entry.model_dump_json(exclude_defaults=True))) > _BYTES_AT_ONCE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


add_commands(app, load, save, find, add, share, delete)
