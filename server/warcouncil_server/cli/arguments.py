"""Arguments and flags that several commands take."""

from pathlib import Path
from typing import Annotated, Any

import typer
import yaml
from pydantic import ValidationError

from warcouncil_protocol.base import Json, explain
from warcouncil_protocol.errors import unknown
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_protocol.seats import Side
from warcouncil_server.cli.terminal import Failure
from warcouncil_server.examples import EXAMPLES
from warcouncil_server.gateway.settings import Settings

AnyLink = Annotated[str, typer.Argument(metavar="LINK", help="Any link to the battle.")]
SideLink = Annotated[str, typer.Argument(metavar="LINK", help="Your side's link, or the GM's.")]
GmLink = Annotated[str, typer.Argument(metavar="LINK", help="The GM's link.")]
ScenarioName = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO", help="A TOML, JSON or YAML file, or a name from `warcouncil examples`."
    ),
]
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


def find_scenario(name: str) -> Scenario:
    path = Path(name)
    if path.suffix or path.exists():
        return read_scenario(path)
    return read_scenario(find_example(name))


def find_example(name: str) -> Path:
    if name not in EXAMPLES:
        raise Failure(unknown("scenario", name, EXAMPLES))
    return EXAMPLES[name]


def settings_with(**flags: Any) -> Settings:
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        raise Failure(f"In the flags or the WARCOUNCIL_ variables, {explain(error)}") from None


def read_assignments(assignments: list[str]) -> Json:
    """`pace=auto`, `control.b=autopilot`, `battlefield=[hills, brush]`, `deadline=` for none."""
    fields: Json = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise Failure(f'"{assignment}" should be written as name=value.')
        try:
            value = yaml.safe_load(text) if text.startswith(("[", "{")) else text or None
        except yaml.YAMLError:
            raise Failure(f"{name}: write a list as [one, two].") from None
        outer, dot, inner = name.partition(".")
        if dot:
            siblings = fields.get(outer)
            value = {**(siblings if isinstance(siblings, dict) else {}), inner: value}
        fields[outer] = value
    return fields
