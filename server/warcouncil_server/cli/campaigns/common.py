"""What the campaign commands share: arguments, and the chronicle in the terminal."""

from collections.abc import Iterable, Mapping
from typing import Annotated

import typer

from warcouncil_protocol.campaign.view import Passage
from warcouncil_protocol.links import Link
from warcouncil_protocol.seats import Seat
from warcouncil_server.cli.display import SIDE_STYLES, show_links
from warcouncil_server.cli.terminal import show, show_json

CampaignLink = Annotated[str, typer.Argument(metavar="LINK", help="Any link to the campaign.")]
ArmyName = Annotated[str, typer.Argument(metavar="ARMY", help="Its name or id.")]
WhichBattle = Annotated[
    str | None, typer.Option(metavar="ID", help="An open battle.", show_default="the current one")
]


def show_passages(passages: Iterable[Passage], *, as_json: bool) -> None:
    if as_json:
        show_json(list(passages))
        return
    for passage in passages:
        show((f"Day {passage.day}  ", "dim"), (passage.text, "bold"))
        if passage.result:
            show(f"  {passage.result.summary}", (f"  report {passage.battle}", "dim"))
        for digest in passage.digests:
            show("  ", (digest.name, SIDE_STYLES[digest.side]))
            for change in digest.changes:
                show(f"    {change}")


def show_lasting_links(links: Mapping[Seat, str]) -> None:
    show_links(links, {})
    show((f"{'Overlay':<12}", "bold"), Link.parse(links["watch"]).to("overlay"))
    show(("With /battle in place of /campaign, a link opens the current battle.", "dim"))
