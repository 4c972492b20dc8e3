"""`warcouncil campaign`."""

from functools import partial

import typer

from warcouncil_server.cli.campaigns import armies, battles, commanders, hosting, records
from warcouncil_server.cli.registering import add_commands

app = typer.Typer(
    help="Carry armies from battle to battle. A campaign's links also work wherever a battle's "
    "do, and follow its current battle.",
    no_args_is_help=True,
)

add_commands(app, hosting.new, hosting.list_, hosting.import_, rich_help_panel="Host")
add_commands(app, armies.add, armies.edit, armies.act, armies.remove, rich_help_panel="Armies")

_battles = partial(add_commands, app, rich_help_panel="Battles")
_battles(battles.start, battles.aftermath, battles.apply)
_battles(battles.offscreen, battles.follow, battles.abandon)

_whole = partial(add_commands, app, rich_help_panel="The campaign")
_whole(records.status, records.advance, records.undo, records.configure, records.links)
_whole(commanders.commanders, records.chronicle, records.report, records.export)
