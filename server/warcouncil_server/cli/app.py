"""The list of commands, and the one place where a failure becomes a line and an exit code."""

import io
import sys
from copy import copy
from functools import partial
from importlib.metadata import version
from typing import Annotated

import typer

from warcouncil import Refusal, Unreachable
from warcouncil_server.cli import (
    backups,
    balance,
    campaigns,
    commanders,
    deeds,
    forecasts,
    gm,
    hosting,
    house_rules,
    library,
    narration,
    playing,
    reports,
    rooms,
    rosters,
    rulesets,
    serve,
    tunnels,
)
from warcouncil_server.cli.registering import add_commands
from warcouncil_server.cli.terminal import Failure, complain, in_words

app = typer.Typer(
    help="Run RPG mass battles beside your virtual tabletop. Start with: warcouncil serve",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_host = partial(add_commands, app, rich_help_panel="Host")
_host(serve.serve, hosting.stop, hosting.new, hosting.examples, hosting.battles, hosting.delete)
_host(backups.backup, backups.restore, rulesets.rulesets)

_play = partial(add_commands, app, rich_help_panel="Play")
_play(rooms.knock, playing.status, playing.force, playing.pick, playing.watch)

_gm = partial(add_commands, app, rich_help_panel="Run a battle (with the GM's link)")
_gm(gm.resolve, gm.beat)
_gm(gm.modifier, context_settings={"ignore_unknown_options": True})  # so that -1 is an argument
_gm(gm.act, gm.configure, narration.narrate, gm.undo, gm.play_out, gm.end, gm.links)
_gm(rooms.room, rooms.admit, rooms.webhook)

add_commands(app, rosters.import_, rosters.export, rich_help_panel="Rosters")

_around = partial(add_commands, app, rich_help_panel="Before and after")
_around(forecasts.odds, forecasts.simulate, balance.balance)
_around(reports.recap, reports.report, reports.verify)

app.add_typer(tunnels.app, name="tunnel", rich_help_panel="Host")
app.add_typer(library.app, name="library", rich_help_panel="Host")
app.add_typer(house_rules.app, name="house-rules", rich_help_panel="Host")
app.add_typer(commanders.app, name="commander", rich_help_panel="Play")
app.add_typer(deeds.app, name="deed", rich_help_panel="Play")
app.add_typer(campaigns.app, name="campaign", rich_help_panel="Campaigns")
app.add_typer(rulesets.app, name="ruleset", rich_help_panel="Host")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"warcouncil {version('warcouncil')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def _only(name: str) -> typer.Typer:
    """Typer builds every command that it knows of, which takes longer than most take to run."""
    narrow = copy(app)
    narrow.registered_commands = [each for each in app.registered_commands if each.name == name]
    narrow.registered_groups = [each for each in app.registered_groups if each.name == name]
    return narrow if narrow.registered_commands or narrow.registered_groups else app


def run() -> None:
    arguments = sys.argv[1:] or ["--help"]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would choke on names.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        sys.exit(_only(arguments[0])(arguments, "warcouncil", standalone_mode=False))
    except (Refusal, Unreachable, Failure) as error:
        complain(in_words(error) if isinstance(error, Refusal) else str(error))
        sys.exit(1)
    except typer.TyperException as error:
        message = error.format_message().replace("Value error, ", "")
        complain(f"{message} (--help shows the usage)")
        sys.exit(2)
    except typer.Abort:
        sys.exit(130)
