"""Plain HTTP on the socket's port. It only reads: every write goes over the socket."""

import hashlib
import re
from collections.abc import Callable
from functools import cache, partial
from http import HTTPStatus
from pathlib import PurePosixPath

import orjson
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_server.gateway import static
from warcouncil_server.gateway.addresses import http_url
from warcouncil_server.gateway.routing import Redirect, route
from warcouncil_server.gateway.schema import force_schema, schema
from warcouncil_server.gateway.vtts import PACKAGES
from warcouncil_server.hub.threads import Threads
from warcouncil_server.rules.registry import EXAMPLES, RULESETS

_TEXT = "text/plain; charset=utf-8"
# Framing is allowed, for VTTs. It gains a stranger nothing: a page acts only on its link's secret.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: blob:; font-src 'self'; base-uri 'none'; form-action 'none'"
)


def _examples(ruleset: str | None = None) -> object:
    scenarios = {name: read_scenario(path) for name, path in sorted(EXAMPLES.items())}
    return {
        name: each.model_dump(mode="json")
        for name, each in scenarios.items()
        if ruleset in (None, each.ruleset)
    }


_DOCUMENTS: dict[str, Callable[[], object]] = {
    "/schema.json": schema,
    "/examples.json": _examples,
    # A phone that musters a force needs only this much of the schema and the examples.
    **{f"/forces/{name}.json": partial(force_schema, each) for name, each in RULESETS.items()},
    **{f"/examples/{name}.json": partial(_examples, name) for name in RULESETS},
}

_MAKER = Threads("pages")
"""So the schema is made once, however many ask at the same moment."""


async def respond(
    has_database: Callable[[], bool],
    public_url: str | None,
    prefix: str,
    connection: ServerConnection,
    request: Request,
) -> Response | None:
    """Answer a request, or let it go on to the WebSocket handshake."""
    path = route(request.path.partition("?")[0], prefix, _is_ours)
    if path == "/ws":
        return None
    if request.method not in ("GET", "HEAD"):
        return _response(request, HTTPStatus.METHOD_NOT_ALLOWED, _TEXT, b"Use GET.\n")
    if path is None:
        return _response(request, HTTPStatus.NOT_FOUND, _TEXT, b"Nothing is here.\n")
    if isinstance(path, Redirect):
        return _redirect(request, path)
    if path == "/health":
        return _health(request, has_database())
    if path in _DOCUMENTS:
        return _found(request, static.MEDIA_TYPES[".json"], await _MAKER.run(_document, path))
    if path in PACKAGES:
        address = public_url or _address_asked_for(connection, request)
        package = await _MAKER.run(PACKAGES[path], address)
        return _found(request, static.MEDIA_TYPES[PurePosixPath(path).suffix], package)
    file = static.find(path)
    assert file  # it was routed here
    return _found(request, static.MEDIA_TYPES[file.suffix], file.read_bytes())


def _is_ours(path: str) -> bool:
    return path in ("/ws", "/health", *_DOCUMENTS, *PACKAGES) or bool(static.find(path))


def _redirect(request: Request, redirect: Redirect) -> Response:
    response = _response(request, redirect.status, _TEXT, redirect.text.encode())
    del response.headers["Cache-Control"]  # the address may hold a token
    response.headers.update({"Location": redirect.location, "Cache-Control": "no-store"})
    return response


def _health(request: Request, has_database: bool) -> Response:
    status, body = HTTPStatus.OK, {"status": "ok"}
    if not has_database:
        status, body = HTTPStatus.SERVICE_UNAVAILABLE, {"status": "database unavailable"}
    return _response(request, status, static.MEDIA_TYPES[".json"], orjson.dumps(body))


def _address_asked_for(connection: ServerConnection, request: Request) -> str:
    """A proxy's headers are believed, since they change only the answer to whoever sent them."""
    is_tls = (
        connection.transport.get_extra_info("ssl_object") is not None
        or _forwarded(request, "proto").lower() == "https"
    )
    named = _forwarded(request, "host") or _first(request, "Host")
    if not re.fullmatch(r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?", named):
        return http_url(*connection.local_address[:2], tls=is_tls)
    return f"{'https' if is_tls else 'http'}://{named}"


def _forwarded(request: Request, name: str) -> str:
    """What the outermost proxy saw, from RFC 7239's header or the one that most proxies send."""
    standard = re.search(rf'(?i)(?:^|;) *{name}="?([^";]+)', _first(request, "Forwarded"))
    return standard[1] if standard else _first(request, f"X-Forwarded-{name}")


def _first(request: Request, header: str) -> str:
    return next(iter(request.headers.get_all(header)), "").partition(",")[0].strip()


@cache
def _document(path: str) -> bytes:
    return orjson.dumps(_DOCUMENTS[path]())


def _found(request: Request, content_type: str, body: bytes) -> Response:
    tag = f'"{hashlib.sha256(body).hexdigest()[:20]}"'
    # A proxy that compresses marks the tag as weak, so it is looked for and not compared.
    is_held = any(tag in held for held in request.headers.get_all("If-None-Match"))
    status = HTTPStatus.NOT_MODIFIED if is_held else HTTPStatus.OK
    response = _response(request, status, content_type, body)
    response.headers["ETag"] = tag
    return response


def _response(request: Request, status: HTTPStatus, content_type: str, body: bytes) -> Response:
    headers = Headers(
        {
            "Content-Type": content_type,
            "Content-Length": str(len(body)),
            "Connection": "close",
            "Cache-Control": "no-cache",
            "Access-Control-Allow-Origin": "*",
            "X-Content-Type-Options": "nosniff",
            "Content-Security-Policy": _POLICY,
            "Referrer-Policy": "no-referrer",
        }
    )
    is_bare = request.method == "HEAD" or status is HTTPStatus.NOT_MODIFIED
    return Response(status, status.phrase, headers, b"" if is_bare else body)
