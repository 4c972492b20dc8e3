"""`warcouncil deed`: what a commander's character does in the battle."""

from typing import Annotated, Literal

import typer

from warcouncil import Battle
from warcouncil_server.cli.arguments import AsJson, GmLink, whole_number
from warcouncil_server.cli.display import show_outcome
from warcouncil_server.cli.party_display import councils, deed_lines, show_stakes
from warcouncil_server.cli.registering import add_commands
from warcouncil_server.cli.terminal import show, show_json

app = typer.Typer(help="Declare, judge and roll the characters' deeds.", no_args_is_help=True)


Link = Annotated[
    str, typer.Argument(metavar="LINK", help="A commander's link, their side's, or the GM's.")
]
Doer = Annotated[str, typer.Argument(metavar="COMMANDER", help="Whose deed it is.")]
DoerOrOwn = Annotated[
    str | None, typer.Argument(metavar="COMMANDER", help="Whose, unless the link is their own.")
]
Text = Annotated[
    str | None, typer.Argument(metavar="TEXT", help="With --stakes, their suggestion will do.")
]
Stakes = Annotated[str | None, typer.Option(help="What it is for. `deed list` has the choices.")]
Bonus = Annotated[
    int | None, typer.Option(parser=whole_number, metavar="N", help="Added to the die.")
]
Difficulty = Annotated[
    int | None, typer.Option(parser=whole_number, metavar="N", help="For the GM: the total needed.")
]
AtRisk = Annotated[bool, typer.Option("--at-risk", help="A failure befalls the character.")]
Secret = Annotated[bool, typer.Option("--secret", help="Keep it from the enemy and spectators.")]


def list_(link: Link, as_json: AsJson = False) -> None:
    """List the open deeds, and the stakes that each commander can play for."""
    with Battle(link) as battle:
        view = battle.view
        if not as_json:
            for _, council in councils(view):
                for member in council.members:
                    if view.commander in (None, member.id):
                        show_stakes(member)
        _show_deeds(battle, as_json=as_json)


def declare(
    link: Link,
    text: Text = None,
    commander: Annotated[str | None, typer.Option(help="Whose, if not this link's.")] = None,
    stakes: Stakes = None,
    bonus: Bonus = None,
    at_risk: AtRisk = False,
    difficulty: Difficulty = None,
    secret: Secret = False,
    as_json: AsJson = False,
) -> None:
    """Say what a character tries. One that the GM declares needs no approval."""
    with Battle(link) as battle:
        battle.declare_deed(
            text,
            commander=commander,
            stakes=stakes,
            bonus=bonus,
            at_risk=at_risk,
            difficulty=difficulty,
            secret=secret,
        )
        _show_deeds(battle, as_json=as_json)


def approve(
    link: GmLink,
    commander: Doer,
    text: Annotated[str | None, typer.Option(help="In place of the player's words.")] = None,
    stakes: Stakes = None,
    bonus: Bonus = None,
    at_risk: Annotated[
        bool | None, typer.Option("--at-risk/--safe", help="Whether a failure befalls them.")
    ] = None,
    difficulty: Difficulty = None,
    as_json: AsJson = False,
) -> None:
    """Let a deed be rolled, as declared or on other terms."""
    with Battle(link) as battle:
        battle.approve_deed(
            commander, text=text, stakes=stakes, bonus=bonus, at_risk=at_risk, difficulty=difficulty
        )
        _show_deeds(battle, as_json=as_json)


def decline(
    link: GmLink,
    commander: Doer,
    reason: Annotated[str | None, typer.Argument(help="Shown to their side.")] = None,
    as_json: AsJson = False,
) -> None:
    """Turn a deed down."""
    with Battle(link) as battle:
        battle.decline_deed(commander, reason=reason)
        _show_deeds(battle, as_json=as_json)


def withdraw(link: Link, commander: DoerOrOwn = None, as_json: AsJson = False) -> None:
    """Take back a deed that has not been rolled."""
    with Battle(link) as battle:
        battle.withdraw_deed(commander)
        _show_deeds(battle, as_json=as_json)


def roll(
    link: Link,
    commander: DoerOrOwn = None,
    die: Annotated[
        int | None, typer.Option(parser=whole_number, metavar="N", help="If rolled by hand.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Roll a deed that the GM has approved."""
    with Battle(link) as battle:
        show_outcome(battle.roll_deed(commander, die=die), battle.view, as_json=as_json)


def record(
    link: GmLink,
    commander: Doer,
    outcome: Annotated[Literal["success", "failure"], typer.Argument(case_sensitive=False)],
    text: Text = None,
    stakes: Stakes = None,
    at_risk: AtRisk = False,
    secret: Secret = False,
    as_json: AsJson = False,
) -> None:
    """Count a deed that was played out elsewhere."""
    with Battle(link) as battle:
        entries = battle.record_deed(
            commander, text, outcome=outcome, stakes=stakes, at_risk=at_risk, secret=secret
        )
        show_outcome(entries, battle.view, as_json=as_json)


def _show_deeds(battle: Battle, *, as_json: bool) -> None:
    if as_json:
        show_json(battle.deeds())
        return
    for line in deed_lines(battle.view) or ["No deed is open."]:
        show(line)


add_commands(app, list_, declare, approve, decline, withdraw, roll, record)
