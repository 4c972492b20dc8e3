"""Opening the server's ports, with or without TLS."""

import errno
import ssl
from collections.abc import Awaitable, Callable
from pathlib import Path

from websockets import http11
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from warcouncil_protocol import MAX_COMMAND_BYTES

CLOSE_SECONDS = 2
MAX_HEADER_BYTES = 64 * 2**10
"""A browser sends, in one header, the cookies of every other app on the same host."""


class CannotStart(Exception):
    """The message says why, and what to do about it."""


class PortInUse(CannotStart):
    pass


async def listen(
    handle: Callable[[ServerConnection], Awaitable[None]],
    respond: Callable[[ServerConnection, Request], Awaitable[Response | None]],
    socket_type: type[ServerConnection],
    host: str,
    port: int,
    tls: ssl.SSLContext | None = None,
) -> Server:
    """The port is taken, and nothing is accepted until `start_serving`."""
    http11.MAX_LINE_LENGTH = MAX_HEADER_BYTES  # the library has no setting for one server
    try:
        return await serve(
            handle,
            host,
            port,
            ssl=tls,
            create_connection=socket_type,
            process_request=respond,
            compression=None,  # each `Socket` makes its own offer
            max_size=MAX_COMMAND_BYTES,
            max_queue=2,
            # Past this, a ping or a close waits without end for the reader. `peer` has the cap.
            write_limit=2**30,
            backlog=1024,  # for a crowd that dials again all at once
            close_timeout=CLOSE_SECONDS,
            server_header=None,
            start_serving=False,
        )
    except OSError as error:
        raise cannot_listen(host, port, error, "--port") from error


def port_of(server: Server) -> int:
    port: int = server.sockets[0].getsockname()[1]
    return port


def cannot_listen(host: str, port: int, error: OSError, flag: str) -> CannotStart:
    if error.errno == errno.EADDRINUSE:
        return PortInUse(
            f"Port {port} is in use. Is War Council running already? "
            f"Stop that program, or choose another port with {flag}."
        )
    return CannotStart(f"Cannot listen on {host}, port {port}: {error.strerror or error}.")


def load_certificate(certificate: Path, key: Path | None) -> ssl.SSLContext:
    """Without `key`, the certificate's file holds the key as well."""

    def refuse_to_prompt() -> str:
        raise CannotStart(f"The key in {key or certificate} is encrypted. Remove its passphrase.")

    for path in (certificate, key or certificate):
        try:
            path.open("rb").close()  # OpenSSL would not say which file it could not read
        except OSError as error:
            raise CannotStart(f"Cannot read {path}: {error.strerror}.") from error
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(certificate, key, refuse_to_prompt)
    except ssl.SSLError as error:
        if error.reason == "KEY_VALUES_MISMATCH":
            raise CannotStart(
                f"The key does not belong to the certificate {certificate}."
            ) from error
        raise CannotStart(
            "--tls-cert and --tls-key should name a certificate and its private key, in PEM format."
        ) from error
    return context
