"""The host's commands: creating, listing and deleting battles, and stopping the server."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from warcouncil import Host, read_scenario
from warcouncil_protocol.links import Link
from warcouncil_protocol.seats import Seat
from warcouncil_server.cli.arguments import (
    AsJson,
    DataFolder,
    ScenarioName,
    find_example,
    find_scenario,
    settings_with,
)
from warcouncil_server.cli.display import show_links
from warcouncil_server.cli.options import SetName, name_or_file
from warcouncil_server.cli.terminal import Failure, show, show_json
from warcouncil_server.gateway.addresses import http_url, local_host
from warcouncil_server.rules.registry import EXAMPLES

Server = Annotated[
    str | None,
    typer.Option(
        metavar="LINK",
        envvar="WARCOUNCIL_SERVER",
        help="The server's host link, or its address if WARCOUNCIL_HOST_KEY is set.",
        show_default="the one on this machine",
    ),
]


def new(
    scenario: ScenarioName,
    server: Server = None,
    data: DataFolder = None,
    as_json: AsJson = False,
    house_rules: SetName = None,
) -> None:
    """Create a battle, and print a link for the GM, each side and the spectators."""
    written = find_scenario(scenario)
    with open_host(server, data) as host:
        created = host.create(written, house_rules=name_or_file(house_rules))
    if as_json:
        show_json(created)
        return
    names: dict[Seat, str] = {side: str(force["name"]) for side, force in written.forces.items()}
    show((written.title, "bold green"))
    show_links(created.links, names)
    show(("Give each link to its seat alone. Start with: warcouncil resolve GM_LINK", "dim"))


def examples(
    name: Annotated[str | None, typer.Argument(help="Print this one, to copy and edit.")] = None,
    as_json: AsJson = False,
) -> None:
    """List the ready-made scenarios, or print one."""
    if name and as_json:
        show_json(read_scenario(find_example(name)))
    elif name:
        print(find_example(name).read_text(encoding="utf-8"), end="")
    elif as_json:
        show_json({key: read_scenario(path) for key, path in sorted(EXAMPLES.items())})
    else:
        for key, path in sorted(EXAMPLES.items()):
            scenario = read_scenario(path)
            show((f"{key:<28}", "bold"), (f"{scenario.ruleset:<15} ", "dim"), scenario.title)


def battles(server: Server = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the server's battles, each with its GM link."""
    with open_host(server, data) as host:
        listings = host.battles()
    if as_json:
        show_json(listings)
        return
    for each in listings:
        updated = datetime.fromtimestamp(each.updated, UTC).astimezone()
        details = f"  {each.ruleset}, {each.phase}, {updated:%Y-%m-%d %H:%M}"
        show((each.battle, "dim"), (f"  {each.title}", "bold"), details)
        show(f"          {each.link}")
    if not listings:
        show("No battles yet. Create one with: warcouncil new SCENARIO")


def delete(
    battle: Annotated[str, typer.Argument(help="Its id, from `battles` or `campaign list`.")],
    server: Server = None,
    data: DataFolder = None,
) -> None:
    """Delete a battle or a campaign for good."""
    with open_host(server, data) as host:
        host.delete(battle)
    show(f"Deleted {battle}.")


def stop(server: Server = None, data: DataFolder = None) -> None:
    """Stop the desktop program, or a server that was started with --open."""
    with open_host(server, data) as host:
        host.stop_server()
    show("The server is stopping.")


def open_host(server: str | None, data: Path | None) -> Host:
    if server and ("#" in server or "%23" in server):
        return Host(server)
    settings = settings_with(data=data)
    key = settings.find_host_key()
    if not key:
        raise Failure(
            f"No host key in {settings.data}. Start `warcouncil serve`. If it is running, "
            "give its folder with --data, or its host link with --server."
        )
    port_given = "port" in settings.model_fields_set and settings.port and not settings.tls_cert
    if not server and not port_given and settings.address_file.exists():
        server = settings.address_file.read_text().strip()
    address = server or http_url(local_host(settings.host), settings.port)
    return Host(Link(address.rstrip("/"), key).to("host"))
