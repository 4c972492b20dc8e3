"""`warcouncil balance`. Given a scenario, it needs no server."""

import re
from pathlib import Path
from typing import Annotated

import orjson
import typer

from warcouncil import Battle
from warcouncil_protocol.balance import Balanced, Difficulty
from warcouncil_protocol.base import Json
from warcouncil_protocol.links import is_link
from warcouncil_protocol.seats import Side
from warcouncil_server.cli.arguments import AsJson, Overwrite, find_scenario
from warcouncil_server.cli.forecasts import blaming
from warcouncil_server.cli.terminal import Failure, save, show, show_json
from warcouncil_server.rules import balancing
from warcouncil_server.rules.scenarios import opening_state


def _chance(given: str) -> float:
    found = re.fullmatch(r"([0-9]*[.,]?[0-9]+) ?(%?)", given.strip())
    chance = float(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else 0
    if not 0.01 <= chance <= 0.99:
        raise typer.BadParameter("it should be from 0.01 to 0.99, or from 1% to 99%.")
    return chance


def balance(
    scenario: Annotated[
        str,
        typer.Argument(metavar="SCENARIO", help="A file, an example's name, or a live GM link."),
    ],
    side: Annotated[Side, typer.Option(case_sensitive=False, help="The side to scale.")] = "b",
    chance: Annotated[
        float | None,
        typer.Option(parser=_chance, metavar="P", help="That this side wins: 0.4, or 40%."),
    ] = None,
    fight: Annotated[
        Difficulty | None, typer.Option(case_sensitive=False, help="How it is for the other side.")
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--save", help="Save the scaled scenario, as a JSON file.")
    ] = None,
    overwrite: Overwrite = False,
    apply: Annotated[bool, typer.Option("--apply", help="With a link: muster the force.")] = False,
    as_json: AsJson = False,
) -> None:
    """Scale one side, keeping its mix of units, until the fight is as hard as you want."""
    if (chance is None) == (fight is None):
        raise Failure("Give either --chance, or --fight with easy, fair, hard or desperate.")
    if file and file.suffix.lower() != ".json":
        raise Failure(f"{file.name} should end in .json.")
    if is_link(scenario):
        with Battle(scenario) as battle:
            balanced = battle.balance(side, chance=chance, difficulty=fight)
            written = battle.export_scenario()
            if apply:
                battle.send_force(balanced.force, side=side)
    elif apply:
        raise Failure("--apply is for a battle's link. For a scenario, use --save FILE.json.")
    else:
        written, balanced = _offline(scenario, balancing.Goal.of(side, chance, fight))
    scaled = written | {side: balanced.force}
    if file:
        save(file, orjson.dumps(scaled, option=orjson.OPT_INDENT_2), overwrite=overwrite)
    if as_json:
        show_json({"scenario": scaled} | balanced.model_dump(exclude={"force"}))
        return
    show(balanced.note)
    if not (file or apply):
        show(
            (
                f"Nothing is saved. Add {'--apply' if is_link(scenario) else '--save FILE.json'}.",
                "dim",
            )
        )


def _offline(name: str, goal: balancing.Goal) -> tuple[Json, Balanced]:
    scenario = find_scenario(name)
    rules, opening = opening_state(scenario)
    with blaming(rules):
        return scenario.model_dump(mode="json"), balancing.balance(rules, opening, goal)
