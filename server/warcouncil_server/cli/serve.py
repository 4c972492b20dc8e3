"""`warcouncil serve`."""

import asyncio
import signal
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import segno
import structlog
import typer

from warcouncil import Host, Refusal, Unreachable
from warcouncil_protocol.links import Link
from warcouncil_server.cli.arguments import Database, DataFolder, settings_with
from warcouncil_server.cli.terminal import Failure, show
from warcouncil_server.cli.tunnels import show_terms
from warcouncil_server.gateway.collector import pace_the_collector
from warcouncil_server.gateway.controls import Controls
from warcouncil_server.gateway.event_loop import new_event_loop
from warcouncil_server.gateway.listening import CannotStart
from warcouncil_server.gateway.logs import configure_logging
from warcouncil_server.gateway.server import Running, running
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.store.journal import StoreError
from warcouncil_server.store.location import locate

SECONDS_TO_FIND_A_SERVER = 3
SECONDS_FOR_AN_ADDRESS = 15

log = structlog.get_logger()


def serve(
    host: Annotated[
        str | None, typer.Option(help="The address to listen on.", show_default="every interface")
    ] = None,
    port: Annotated[
        int | None, typer.Option(help="0 takes a free one.", show_default="8420")
    ] = None,
    data: DataFolder = None,
    database: Database = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where players reach this server, with any path prefix."),
    ] = None,
    tls_cert: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Serve https with this certificate chain.")
    ] = None,
    tls_key: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The certificate's private key.")
    ] = None,
    discord_webhook: Annotated[
        str | None, typer.Option(metavar="URL", help="Post each step of every battle there.")
    ] = None,
    log_level: Annotated[
        str | None, typer.Option(help="debug, info, warning or error.", show_default="info")
    ] = None,
    log_format: Annotated[
        str | None, typer.Option(help="text or json.", show_default="text")
    ] = None,
    metrics_port: Annotated[
        int | None, typer.Option(help="Serve Prometheus metrics on this port of 127.0.0.1.")
    ] = None,
    tunnel: Annotated[
        str | None,
        typer.Option(
            metavar="SERVICE",
            help="Let remote players in through cloudflare, localhost.run or tailscale.",
        ),
    ] = None,
    tunnel_command: Annotated[
        str | None,
        typer.Option(
            metavar="COMMAND",
            help="Any other tunnel, with {port} for this server's. The first address that it "
            "prints becomes the public one.",
        ),
    ] = None,
    open_page: Annotated[
        bool,
        typer.Option(
            "--open", help="Open the host page, of this server or of one that runs already."
        ),
    ] = False,
) -> None:
    """Start the server, and print the host link.

    Each flag can be a variable instead, such as WARCOUNCIL_PORT. WARCOUNCIL_HOST_KEY sets the key.
    """
    settings = settings_with(
        host=host,
        port=port,
        data=data,
        database=database,
        public_url=public_url,
        tls_cert=tls_cert,
        tls_key=tls_key,
        discord_webhook=discord_webhook,
        log_level=log_level,
        log_format=log_format,
        metrics_port=metrics_port,
        tunnel=tunnel,
        tunnel_command=tunnel_command,
        open=open_page or None,
    )
    try:
        start(settings)
    except CannotStart as error:
        raise Failure(str(error)) from None


def start(settings: Settings) -> None:
    """Returns when the server has stopped, or when the page of one that runs has been opened."""
    configure_logging(settings.log_level, as_json=settings.log_format == "json")
    if settings.open and _open_the_running_one(settings):
        return
    _warn_of_a_lost_database(settings)
    try:
        with asyncio.Runner(loop_factory=new_event_loop) as runner:
            runner.run(_serve(settings))
    except CannotStart:
        # Of two that start together, the other may have won.
        if not (settings.open and _open_the_running_one(settings)):
            raise


def _open_the_running_one(settings: Settings) -> bool:
    try:
        address = settings.address_file.read_text().strip()
        link = Link(address, settings.find_host_key() or "").to("host")
        with Host(link, timeout=SECONDS_TO_FIND_A_SERVER) as host:
            host.battles()
    except (OSError, Unreachable, Refusal):
        return False
    show("War Council is running already, with the flags that it was started with.")
    if settings.log_format == "text":
        show("Host link: ", (link, "bold"))
    webbrowser.open(link)
    return True


def _warn_of_a_lost_database(settings: Settings) -> None:
    with suppress(StoreError, OSError):  # starting will meet these too, and explain them
        database = locate(settings.database, settings.data)
        if settings.has_served_before and database.is_blank():
            log.warning(
                "the database is empty or missing, though a server has run here before. "
                "If it held battles, stop the server and use `warcouncil restore` on a backup",
                database=database.name,
            )


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    is_for_people = settings.log_format == "text"  # what collects JSON must not get the host key
    if is_for_people and settings.first_tunnel:
        show_terms(settings.tunnel_services[settings.first_tunnel].described())
    loop = asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        # Windows has no loop.add_signal_handler.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with running(settings, stop=stop.set) as server:
        collector = asyncio.create_task(pace_the_collector(server.hub))
        if settings.open:  # a browser in the terminal would not return
            link = server.local.to("host")
            threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
        if is_for_people:
            await _wait_for_an_address(server.controls, stop)
            _welcome(server)
        await stop.wait()
        collector.cancel()


async def _wait_for_an_address(controls: Controls, stop: asyncio.Event) -> None:
    """So that the first links to be made are the tunnel's."""
    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS_FOR_AN_ADDRESS):
            while controls.is_tunnel_starting and not stop.is_set():  # noqa: ASYNC110
                await asyncio.sleep(0.05)


def _welcome(server: Running) -> None:
    link = server.shared.to("host")
    segno.make(link, error="L", micro=False).terminal(border=2, compact=True)
    show(("War Council is running. ", "bold green"), "Ctrl+C stops it.")
    if address := server.controls.tunnel_address:
        show("Players' links start with ", (address, "bold"), " and the log says when that works.")
    show("Host link: ", (link, "bold"))
    show("Keep it to yourself: it opens every battle on this server.")
    show("Open it in a browser, or run: ", ("warcouncil new border-war", "bold"))
