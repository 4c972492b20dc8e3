"""Plain HTTP on the socket's port. It only reads: every write goes over the socket."""

from collections.abc import Callable
from functools import cache
from http import HTTPStatus

import orjson
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_server.examples import EXAMPLES
from warcouncil_server.gateway.schema import schema


def _examples() -> object:
    return {name: read_scenario(path).model_dump(mode="json") for name, path in EXAMPLES.items()}


_DOCUMENTS: dict[str, Callable[[], object]] = {
    "/health": lambda: {"status": "ok"},
    "/schema.json": schema,
    "/examples.json": _examples,
}


def respond(connection: ServerConnection, request: Request) -> Response | None:
    """Answer a request, or let it go on to the WebSocket handshake."""
    path = request.path.partition("?")[0]
    if path == "/ws":
        return None
    if request.method not in ("GET", "HEAD"):
        return _response(request, HTTPStatus.METHOD_NOT_ALLOWED, "text/plain", b"Use GET.\n")
    if path not in _DOCUMENTS:
        return _response(request, HTTPStatus.NOT_FOUND, "text/plain", b"Nothing is here.\n")
    return _response(request, HTTPStatus.OK, "application/json", _document(path))


@cache
def _document(path: str) -> bytes:
    return orjson.dumps(_DOCUMENTS[path]())


def _response(request: Request, status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = Headers(
        {
            "Content-Type": f"{content_type}; charset=utf-8",
            "Content-Length": str(len(body)),
            "Connection": "close",
            "Cache-Control": "no-cache",
            "Access-Control-Allow-Origin": "*",
            "X-Content-Type-Options": "nosniff",
        }
    )
    return Response(status, status.phrase, headers, b"" if request.method == "HEAD" else body)
