"""`warcouncil import` and `warcouncil export`. With files, neither needs a server."""

import re
import sys
from pathlib import Path
from typing import Annotated, cast, get_args

import typer
from rich.console import Console
from rich.table import Table

from warcouncil import Battle
from warcouncil_protocol.base import Json, choose
from warcouncil_protocol.links import is_link
from warcouncil_protocol.rosters import (
    MAX_BESTIARY_BYTES,
    MAX_ROSTER_BYTES,
    Recruited,
    RosterFormat,
    RosterTable,
)
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.scenario_files import read_document
from warcouncil_protocol.seats import Side
from warcouncil_server.cli.arguments import AsJson, Overwrite, file_or_example
from warcouncil_server.cli.terminal import Failure, asides, console, save, show, show_json, styled
from warcouncil_server.creatures import Bestiary
from warcouncil_server.recruits import Wishes, import_force, stat_blocks
from warcouncil_server.rosters import export_roster
from warcouncil_server.rules.registry import RULESETS, find_ruleset

_RULESET_HELP = f"One of: {', '.join(RULESETS)}."


def import_(
    file: Annotated[
        Path,
        typer.Argument(
            help="A sheet (CSV, TSV, Markdown, xlsx, xls or ods), stat blocks, or a force in JSON, "
            "TOML or YAML. - is standard input."
        ),
    ],
    ruleset: Annotated[str, typer.Option(metavar="NAME", help=_RULESET_HELP)],
    name: Annotated[str | None, typer.Option(help="The force's, if the sheet gives none.")] = None,
    sheet: Annotated[
        str | None, typer.Option(help="Which sheet, or which of several forces.")
    ] = None,
    count: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=N", help="How many of a stat block. Once for each; the rest are left out."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read a force from a spreadsheet or stat blocks. Shows a preview, or with --json the force."""
    rules, data = find_ruleset(ruleset), read_large(file)
    bestiary = stat_blocks(rules, data)
    wishes = Wishes(name=name, sheet=sheet, counts=_counts(count, bestiary) if count else ())
    roster = import_force(rules, bestiary or data, wishes)
    out = asides if as_json else console
    for recruit in roster.recruits:
        if recruit.count:
            show_recruit(out, recruit)
    if as_json:
        show_json(roster.force)
    else:
        for table in roster.tables:
            _show_table(table)
    for notice in roster.notices:
        out.print(styled(("Note: ", "yellow"), notice))


def _counts(given: list[str], bestiary: Bestiary | None) -> list[int]:
    if not bestiary:
        raise Failure("--count is for stat blocks. A sheet has a column for it.")
    names = [each.creature.name for each in bestiary.found]
    counts = [0] * len(names)
    for each in given:
        name, _, number = each.rpartition("=")
        if not (name and re.fullmatch(r"[0-9]{1,6}", number.strip())):
            raise Failure(f'--count takes a name and a number, such as "Orc=20", and not "{each}".')
        try:
            counts[names.index(choose(name, names, "creature"))] = int(number)
        except ValueError as error:
            raise Failure(f"--count: {error}") from None
    return counts


def show_recruit(out: Console, recruit: Recruited) -> None:
    out.print(styled((recruit.name, "bold"), "  ", recruit.read))
    if recruit.joined:
        out.print(styled("  ", recruit.became))
    if recruit.unused:
        out.print(styled((f"  Not used: {', '.join(recruit.unused)}.", "dim")))
    for notice in recruit.notices:
        out.print(styled(("  Note: ", "yellow"), notice))


def export(
    source: Annotated[
        str,
        typer.Argument(
            help="A force or a scenario (TOML, JSON or YAML), an example's name, a link to a "
            "battle, or `blank` for a sheet to fill in."
        ),
    ],
    file: Annotated[Path, typer.Argument(help="Where to save it: a .csv, .tsv or .xlsx file.")],
    ruleset: Annotated[
        str | None, typer.Option(metavar="NAME", help=f"For a force or `blank`. {_RULESET_HELP}")
    ] = None,
    side: Annotated[
        Side | None, typer.Option(case_sensitive=False, help="For a scenario or a battle.")
    ] = None,
    overwrite: Overwrite = False,
) -> None:
    """Save a force as a spreadsheet that `import` reads back."""
    suffix = file.suffix.lower().removeprefix(".")
    if suffix not in get_args(RosterFormat):
        raise Failure(f"{file.name} should end in .csv, .tsv or .xlsx.")
    own_ruleset, written = (None, None) if source == "blank" else find_force(source, side)
    if not (ruleset := own_ruleset or ruleset):
        raise Failure(f"Name the ruleset with --ruleset. {_RULESET_HELP}")
    model = find_ruleset(ruleset).force_model
    force = None if written is None else model.parse(written)
    data = export_roster(model, force, cast(RosterFormat, suffix))
    save(file, data, overwrite=overwrite)
    show(f"Saved {force.name if force else 'a blank roster'} to {file}.")


def read_large(file: Path) -> bytes:
    """It may be a whole bestiary."""
    if len(data := read_roster(file, MAX_BESTIARY_BYTES)) > MAX_BESTIARY_BYTES:
        raise Failure(f"A file can have {MAX_BESTIARY_BYTES // 1024**2} MiB. Split it.")
    return data


def read_roster(file: Path, most: int = MAX_ROSTER_BYTES) -> bytes:
    """One byte past the limit is enough to be refused."""
    if str(file) == "-":
        return sys.stdin.buffer.read(most + 1)
    try:
        with file.open("rb") as opened:
            return opened.read(most + 1)
    except OSError as error:
        raise Failure(f"Cannot read {file}: {error.strerror}.") from None


def find_force(source: str, side: Side | None) -> tuple[str | None, Json]:
    """With its ruleset, where the source names one."""
    if is_link(source):
        with Battle(source) as battle:
            view = battle.view
        forces = {each: seen.force for each, seen in view.sides.items() if seen.force}
        return view.ruleset, _one_of(forces, side)
    document = read_document(file_or_example(source))
    if "ruleset" not in document:
        return None, document
    scenario = Scenario.parse(document)
    return scenario.ruleset, _one_of(scenario.forces, side)


def _one_of(forces: dict[Side, Json], side: Side | None) -> Json:
    wanted = [force for each, force in forces.items() if side in (None, each)]
    if not wanted:
        raise Failure("There is no such force, or it is not this link's to see.")
    if len(wanted) > 1:
        raise Failure("Say which force with --side a or --side b.")
    return wanted[0]


def _show_table(table: RosterTable) -> None:
    show((table.title, "bold"))
    grid = Table(box=None, show_header=bool(table.headings), header_style="dim")
    for heading in table.headings:
        grid.add_column(styled(heading), overflow="fold")
    for row in table.rows:
        grid.add_row(*map(styled, row))
    if console.measure(grid, options=console.options.update_width(10_000)).maximum <= console.width:
        console.print(grid)
    else:
        for first, *rest in table.rows:  # too wide for columns
            labels = [f"{heading} " for heading in table.headings[1:]] or [""]
            pairs = [label + cell for label, cell in zip(labels, rest, strict=True) if cell]
            show(" ", (first, "bold"), "  ", ", ".join(pairs))
    show()
