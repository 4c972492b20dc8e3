"""`warcouncil commander`: the people within a side, and their council."""

from typing import Annotated

import typer

from warcouncil import Battle
from warcouncil_protocol.scenario import Player
from warcouncil_protocol.view import View
from warcouncil_rules.wording import listed
from warcouncil_server.cli.arguments import AnyLink, AsJson, ForSide, SideLink
from warcouncil_server.cli.party_display import councils, show_commanders, show_commanders_link
from warcouncil_server.cli.registering import add_commands
from warcouncil_server.cli.terminal import Failure, show, show_json

app = typer.Typer(help="Give each player a command, and a link of their own.", no_args_is_help=True)


Name = Annotated[str, typer.Argument(metavar="NAME", help="The commander's name.")]
Troops = Annotated[
    list[str] | None,
    typer.Argument(metavar="TROOPS", help="Armies, units or questions. `commander list` has them."),
]
General = Annotated[
    bool | None, typer.Option("--general/--no-general", help="Owns what nobody else holds.")
]
Character = Annotated[
    str | None, typer.Option(help='Who they are among the force\'s characters, or "" for nobody.')
]
DiscordId = Annotated[
    str | None, typer.Option(metavar="ID", help='Whom posts to Discord mention, or "" for nobody.')
]
PlayedBy = Annotated[
    Player | None, typer.Option(case_sensitive=False, help="For the GM: makes them an ally.")
]


def add(
    link: SideLink,
    name: Name,
    troops: Troops = None,
    side: ForSide = None,
    general: General = None,
    character: Character = None,
    played_by: PlayedBy = None,
    discord_id: DiscordId = None,
    as_json: AsJson = False,
) -> None:
    """Appoint a commander, and print their link."""
    with Battle(link) as battle:
        own = battle.appoint(
            name,
            side=side,
            commands=troops,
            general=general,
            character=character,
            played_by=played_by,
            discord_id=discord_id,
        )
        _show_link(battle, name, own, as_json=as_json)


def change(
    link: SideLink,
    name: Name,
    troops: Troops = None,
    no_troops: Annotated[bool, typer.Option("--no-troops", help="Take all theirs away.")] = False,
    rename: Annotated[str | None, typer.Option(metavar="NAME", help="Their new name.")] = None,
    general: General = None,
    character: Character = None,
    played_by: PlayedBy = None,
    discord_id: DiscordId = None,
    as_json: AsJson = False,
) -> None:
    """Change a commander. Troops that you name replace theirs, and all else stays as it is."""
    if troops and no_troops:
        raise Failure("Name troops or give --no-troops, not both.")
    with Battle(link) as battle:
        battle.change_commander(
            name,
            name=rename,
            commands=[] if no_troops else troops or None,
            general=general,
            character=character,
            played_by=played_by,
            discord_id=discord_id,
        )
        _show_party(battle.view, as_json=as_json)


def list_(link: AnyLink, as_json: AsJson = False) -> None:
    """List the commanders, and the troops and characters that one can have."""
    with Battle(link) as battle:
        view = battle.view
    _show_party(view, as_json=as_json)
    for side in () if as_json else view.sides.values():
        for what, names in (("Troops", side.troops), ("Characters", side.characters)):
            if names:
                show((f"{what} of {side.name}: {listed(names)}", "dim"))


def link_(
    link: SideLink,
    name: Name,
    revoke: Annotated[
        bool, typer.Option("--revoke", help="For the GM: replace it, and send its users away.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show a commander's link again, or revoke it."""
    with Battle(link) as battle:
        own = battle.revoke_commander(name) if revoke else battle.commander_link(name)
        _show_link(battle, name, own, as_json=as_json)


def dismiss(link: SideLink, name: Name, as_json: AsJson = False) -> None:
    """End a commander's link, and give their troops to the general."""
    with Battle(link) as battle:
        battle.dismiss(name)
        _show_party(battle.view, as_json=as_json)


def share(
    link: SideLink,
    side: ForSide = None,
    stop: Annotated[bool, typer.Option("--stop", help="Give them back to the general.")] = False,
    as_json: AsJson = False,
) -> None:
    """Deal the questions that nobody holds round the side's commanders."""
    with Battle(link) as battle:
        battle.share(not stop, side=side)
        _show_party(battle.view, as_json=as_json)


def advise(
    link: Annotated[str, typer.Argument(metavar="LINK", help="A commander's own link.")],
    question: Annotated[str, typer.Argument(help="A teammate's. `status` lists them.")],
    option: Annotated[str | None, typer.Argument(help="Leave it out to take advice back.")] = None,
) -> None:
    """Mark the option that you advise. Only your side sees it."""
    with Battle(link) as battle:
        battle.advise(question, option)
    show(("Advised." if option else "Advice taken back.", "bold green"))


def _show_link(battle: Battle, name: str, link: str, *, as_json: bool) -> None:
    commander = battle.commander(name)
    if as_json:
        show_json(commander.model_dump() | {"link": link})
    else:
        show_commanders_link(commander.name, link)


def _show_party(view: View, *, as_json: bool) -> None:
    if as_json:
        posts = {x.id: x.model_dump() for _, council in councils(view) for x in council.members}
        show_json([each.model_dump() | posts.get(each.id, {}) for each in view.commanders])
    elif view.commanders:
        show_commanders(view)
    else:
        show("There are no commanders. Appoint one with: warcouncil commander add LINK NAME")


add_commands(app, add, change, list_, link_, dismiss, share, advise)
