"""`warcouncil tunnel`: opening a running server to remote players."""

from typing import Annotated

import typer

from warcouncil_protocol.hosting import ServerStatus, TunnelService
from warcouncil_server.cli.arguments import AsJson, DataFolder
from warcouncil_server.cli.hosting import Server, open_host
from warcouncil_server.cli.registering import add_commands
from warcouncil_server.cli.terminal import show, show_json

app = typer.Typer(help="Let remote players in, through a tunnel.", no_args_is_help=True)

_STATES = {
    "starting": "The tunnel is starting.",
    "checking": "The tunnel's address does not answer yet:",
    "open": "Remote players can reach this server at",
    "restarting": "The tunnel dropped, and is being started again.",
}


def status(server: Server = None, data: DataFolder = None, as_json: AsJson = False) -> None:
    """Show how the tunnel is doing, or else the services and their terms."""
    with open_host(server, data) as host:
        _report(host.server_status(), as_json)


def start(
    service: Annotated[str, typer.Argument(help="cloudflare, localhost.run or tailscale.")],
    server: Server = None,
    data: DataFolder = None,
    as_json: AsJson = False,
) -> None:
    """Open a tunnel, and wait until its address works. Links then start with that."""
    with open_host(server, data) as host:
        host.start_tunnel(service)
        _report(host.server_status(), as_json)


def stop(server: Server = None, data: DataFolder = None) -> None:
    """Close the tunnel. Remote players lose their connection."""
    with open_host(server, data) as host:
        host.stop_tunnel()
    show("The tunnel is closed.")


def show_terms(service: TunnelService) -> None:
    show((f"{service.id}: ", "bold"), service.about, f" {service.terms or ''}".rstrip())


def _show_status(server: ServerStatus) -> None:
    if not (tunnel := server.tunnel):
        show("No tunnel is open. Start one with: warcouncil tunnel start SERVICE")
        for service in server.services:
            show_terms(service)
            if service.missing:
                show((f"  {service.missing} {service.download or ''}", "yellow"))
        return
    show_terms(next(each for each in server.services if each.id == tunnel.service))
    address = f" {tunnel.address}" if tunnel.state in ("checking", "open") else ""
    show(_STATES.get(tunnel.state, tunnel.state), (address, "bold"))
    if tunnel.state != "open":
        for line in filter(None, [tunnel.problem, *tunnel.output]):
            show((f"  {line}", "dim"))


def _report(server: ServerStatus, as_json: bool) -> None:
    if as_json:
        show_json(server)
        return
    _show_status(server)
    for warning in server.warnings:
        show((warning, "yellow"))


add_commands(app, status, start, stop)
