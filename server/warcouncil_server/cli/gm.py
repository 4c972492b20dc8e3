"""The commands that need the GM's link."""

from functools import partial
from typing import Annotated

import typer

from warcouncil import Battle
from warcouncil_protocol.seats import Seat, Side
from warcouncil_rules.internal.actions import by_kind
from warcouncil_server.cli.arguments import (
    AsJson,
    Assignments,
    GmLink,
    read_assignments,
    whole_number,
)
from warcouncil_server.cli.display import (
    last_entry,
    show_links,
    show_offers,
    show_outcome,
)
from warcouncil_server.cli.options import (
    AllTables,
    ByTheBook,
    SetName,
    show_options,
    use_set,
    with_every_table,
)
from warcouncil_server.cli.party_display import show_commanders_link
from warcouncil_server.cli.table_dice import AtTheTable, DiceText, RollRest, rolling
from warcouncil_server.cli.terminal import show, show_json
from warcouncil_server.rules.registry import RULESETS


def resolve(
    link: GmLink,
    dice: DiceText = None,
    table: AtTheTable = False,
    roll_rest: RollRest = False,
    as_json: AsJson = False,
) -> None:
    """Resolve the next step. The first accepts the forces and starts the battle."""
    with Battle(link) as battle:
        entries = rolling(partial(battle.resolve, step=battle.view.step), dice, table, roll_rest)
        show_outcome(entries, battle.view, as_json=as_json)


def beat(
    link: GmLink,
    rest: Annotated[bool, typer.Option("--rest", help="Show all that is left of it.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the table the next beat of a reveal. First configure reveal=gm."""
    with Battle(link) as battle:
        shown = battle.next_beat(rest=rest)
        if as_json:
            show_json(battle.view.reveal)
        else:
            show(f"The table sees the {shown}.")


def modifier(
    link: GmLink,
    side: Annotated[Side, typer.Argument(case_sensitive=False)],
    value: Annotated[int, typer.Argument(parser=whole_number, help="Such as 2 or -1.")],
    reason: Annotated[str, typer.Argument(help="Shown beside the number.")],
    hidden: Annotated[
        bool, typer.Option("--hidden", help="Keep the reason from the enemy.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Give a force a labelled modifier."""
    with Battle(link) as battle:
        seen = last_entry(battle.view)
        battle.add_modifier(side, value=value, reason=reason, hidden=hidden)
        if not as_json and (summary := battle.view.sides[side].summary):
            strength = summary.strength
            show(f"{summary.name}: {strength.amount} ({', '.join(strength.reasons)})")
        show_outcome(battle.log(after=seen), battle.view, as_json=as_json)


def act(
    link: GmLink,
    kind: Annotated[
        str | None, typer.Argument(metavar="KIND", help="Leave it out to list those on offer.")
    ] = None,
    fields: Assignments = None,
    by: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whom the log names, in place of the GM.")
    ] = None,
    dice: DiceText = None,
    table: AtTheTable = False,
    roll_rest: RollRest = False,
    as_json: AsJson = False,
) -> None:
    """Take one of the ruleset's actions, such as a spell's effect or overruling a death."""
    with Battle(link) as battle:
        if kind:
            action = {**read_assignments(fields or []), "kind": kind}
            entries = rolling(partial(battle.act, action, by=by), dice, table, roll_rest)
            show_outcome(entries, battle.view, as_json=as_json)
        elif as_json:
            show_json(battle.view.actions)
        else:
            rules = RULESETS.get(battle.view.ruleset)
            show_offers(battle.view.actions, by_kind(rules.action_models) if rules else {})


def configure(
    link: GmLink,
    options: Assignments = None,
    as_json: AsJson = False,
    house_rules: SetName = None,
    by_the_book: ByTheBook = False,
    all_tables: AllTables = False,
) -> None:
    """Show or change the options: pace=auto, control.b=autopilot, tables.NAME=3, title=..."""
    changes = read_assignments(options or [])
    with Battle(link) as battle:
        use_set(battle, house_rules, by_the_book=by_the_book)
        if changes:
            battle.configure(**changes)
        view = battle.view
    rules = RULESETS.get(view.ruleset)
    model = rules.options_model if rules else None
    shown = with_every_table(view.options, model) if all_tables else view.options
    if as_json:
        show_json(shown)
    else:
        show_options(shown, model)


def undo(
    link: GmLink,
    fresh: Annotated[bool, typer.Option("--fresh", help="Roll new dice, not the same.")] = False,
    reopen: Annotated[bool, typer.Option("--reopen", help="New dice, and new picks.")] = False,
    as_json: AsJson = False,
) -> None:
    """Take back the last step, edit or action. Everyone sees that you did."""
    with Battle(link) as battle:
        entries = battle.undo(dice="fresh" if fresh or reopen else "same", reopen=reopen)
        show_outcome(entries, battle.view, as_json=as_json)


def play_out(link: GmLink, as_json: AsJson = False) -> None:
    """Have the autopilot play both sides to the end."""
    with Battle(link) as battle:
        seen = last_entry(battle.view)
        battle.play_out()
        entries = list(battle.feed(after=seen))
        show_outcome(entries, battle.view, as_json=as_json)


def end(
    link: GmLink,
    winner: Annotated[Side | None, typer.Option(case_sensitive=False, show_default="none")] = None,
    dice: DiceText = None,
    table: AtTheTable = False,
    roll_rest: RollRest = False,
    as_json: AsJson = False,
) -> None:
    """End the battle now."""
    with Battle(link) as battle:
        entries = rolling(partial(battle.end, winner=winner), dice, table, roll_rest)
        show_outcome(entries, battle.view, as_json=as_json)


def links(
    link: GmLink,
    revoke: Annotated[
        Seat | None,
        typer.Option(
            case_sensitive=False, help="Replace this seat's link, and send its users away."
        ),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show the battle's links again, or revoke one."""
    with Battle(link) as battle:
        if revoke:
            battle.revoke(revoke)
        current = battle.links()
        names: dict[Seat, str] = {side: seen.name for side, seen in battle.view.sides.items()}
        commanders = [] if as_json else battle.view.commanders
        theirs = {each.name: battle.commander_link(each.id) for each in commanders}
    if as_json:
        show_json(current)
    else:
        show_links(current, names)
    for name, own in theirs.items():
        show_commanders_link(name, own)
