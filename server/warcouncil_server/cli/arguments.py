"""Arguments and flags that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import ValidationError

from warcouncil_protocol.base import Json, check_shape, explain
from warcouncil_protocol.errors import unknown
from warcouncil_protocol.notations import load
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_protocol.seats import Side
from warcouncil_protocol.typography import plain_number
from warcouncil_server.cli.terminal import Failure, in_words
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.rules.registry import EXAMPLES

AnyLink = Annotated[str, typer.Argument(metavar="LINK", help="Any link to the battle.")]
SideLink = Annotated[str, typer.Argument(metavar="LINK", help="Your side's link, or the GM's.")]
GmLink = Annotated[str, typer.Argument(metavar="LINK", help="The GM's link.")]
ScenarioName = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO", help="A TOML, JSON or YAML file, or a name from `warcouncil examples`."
    ),
]
Assignments = Annotated[list[str] | None, typer.Argument(metavar="NAME=VALUE")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the file.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")]
ForSide = Annotated[
    Side | None, typer.Option(case_sensitive=False, help="With the GM's link: the side to act for.")
]
DataFolder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Where the server keeps its battles and its host key."),
]
Database = Annotated[
    str | None, typer.Option(metavar="URL", help="In place of the data folder's SQLite file.")
]


def whole_number(given: str | int) -> int:
    """For an argument's `parser`, so that it takes `−1` and `10,000`."""
    try:
        return int(plain_number(str(given)))
    except ValueError:
        raise typer.BadParameter(f'"{given}" is not a whole number.') from None


def find_scenario(name: str) -> Scenario:
    return read_scenario(file_or_example(name))


def file_or_example(name: str) -> Path:
    """A ruleset's project is a folder with the name of its example."""
    path = Path(name)
    return path if path.suffix or path.is_file() else find_example(name)


def find_example(name: str) -> Path:
    if name not in EXAMPLES:
        raise Failure(unknown("scenario", name, EXAMPLES))
    return EXAMPLES[name]


def settings_with(**flags: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        refusal = explain(error)
        name = refusal.path or ""
        variable = f"WARCOUNCIL_{name.upper()}"
        flag = f"--{name.replace('_', '-')} (or {variable})"
        raise Failure(in_words(refusal, flag if name in flags else variable)) from None


def read_assignments(assignments: list[str]) -> Json:
    """`pace=auto`, `control.b=autopilot`, `battlefield=[hills, brush]`, `deadline=` for none."""
    fields: Json = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise Failure(f'"{assignment}" should be written as name=value.')
        text = text.strip()
        try:
            value = load(text, "yaml") if text.startswith(("[", "{")) else text or None
        except ValueError as error:
            example = "a list as [one, two]" if text[0] == "[" else "fields as {name: Orcs}"
            raise Failure(f"For {name}, write {example}: {error}") from None
        *outer, inner = name.strip().split(".")
        within = fields
        for each in outer:
            if not isinstance(within.get(each), dict):
                within[each] = {}
            within = within[each]
        within[inner] = value
    check_shape(fields)
    return fields
