"""A connection that outlasts its sockets.

A command keeps its id until it is answered and is sent again on each new socket. The server
remembers the ids it has accepted, so no retry is carried out twice.
"""

import asyncio
import logging
import random
import secrets
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import orjson
from pydantic_core import PydanticSerializationError, to_json
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from warcouncil._network import shown, system_proxy, why_unreachable
from warcouncil_protocol import MAX_COMMAND_BYTES
from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import CloseCode, ErrorCode, Refusal
from warcouncil_protocol.links import Link
from warcouncil_protocol.messages import Error, Ok

_FIRST_DELAY = 0.1
_LONGEST_DELAY = 5.0
_PING_SECONDS = 20
_FINAL_CLOSES = {CloseCode.REVOKED: ErrorCode.REVOKED, CloseCode.DELETED: ErrorCode.NOT_FOUND}
_PASSING_REFUSALS = (ErrorCode.UNAVAILABLE, ErrorCode.INTERNAL, ErrorCode.RATE_LIMITED)

# At DEBUG, websockets prints every frame, and so tokens and picks.
_logger = logging.getLogger("warcouncil.socket")
_logger.setLevel(logging.INFO)


class Unreachable(ConnectionError):
    """The server could not be reached, or did not answer in time."""


class OutOfStep(Exception):
    """Raised by a listener that has missed a message, to get a new socket and a new snapshot."""


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _frame(command: Json, command_id: str) -> bytes:
    try:
        return to_json({**command, "id": command_id})
    except PydanticSerializationError as error:
        if "UnicodeEncodeError" in str(error):
            raise Refusal(ErrorCode.INVALID, "Some of the text is not valid Unicode.") from None
        raise


class Socket:
    def __init__(
        self,
        link: Link,
        timeout: float,
        greeting: Callable[[], Json],
        listener: Callable[[Json], None] = lambda message: None,
    ) -> None:
        """`greeting` is the first command on each socket. `listener` gets all but the answers."""
        self._link = link
        self._proxy: str | None = None
        self._timeout = timeout
        self._greeting = greeting
        self._listener = listener
        self._socket: ClientConnection | None = None
        self._unanswered: dict[str, tuple[bytes, asyncio.Future[Ok]]] = {}
        self._task: asyncio.Task[None] | None = None
        self._battle: str | None = None

    async def open(self) -> None:
        """The first attempt is not retried: a wrong address should fail at once."""
        try:
            socket = await self._dial()
        except (OSError, WebSocketException) as error:
            why = why_unreachable(self._link.server, self._proxy, error, self._timeout)
            raise Unreachable(why) from error
        self._task = asyncio.create_task(self._stay_connected(socket))

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.gather(self._task, return_exceptions=True)

    async def request(self, command: Json) -> Ok:
        command_id = secrets.token_hex(12)
        frame = _frame(command, command_id)
        if len(frame) > MAX_COMMAND_BYTES:
            raise Refusal(ErrorCode.BAD_FRAME, f"A command can have {MAX_COMMAND_BYTES:,} bytes.")
        answer = asyncio.get_running_loop().create_future()
        self._unanswered[command_id] = (frame, answer)
        try:
            async with asyncio.timeout(self._timeout):
                if self._socket:
                    with suppress(ConnectionClosed):
                        await self._socket.send(frame, text=True)
                await self.while_open(answer)
        except TimeoutError:
            raise Unreachable(
                f"No answer from {shown(self._link.server)} in {self._timeout:g} s. "
                "The command may have been carried out."
            ) from None
        finally:
            del self._unanswered[command_id]
        ok: Ok = answer.result()
        return ok

    async def while_open(self, future: asyncio.Future[Any]) -> None:
        """Wait for `future`, unless the connection ends for good first."""
        if self._task is None:
            raise RuntimeError("Not connected: use the client in a `with` block.")
        await asyncio.wait([future, self._task], return_when=asyncio.FIRST_COMPLETED)
        if not future.done():
            if self._task.cancelled():
                raise Unreachable("The client was closed.")
            self._task.result()

    async def _dial(self) -> ClientConnection:
        url = self._link.socket
        self._proxy = None if is_loopback(url) else system_proxy(url)
        async with asyncio.timeout(self._timeout):
            socket = await connect(
                url,
                proxy=self._proxy,
                open_timeout=None,
                # On a slow line, the answer to a ping waits behind a long report.
                ping_timeout=max(_PING_SECONDS, self._timeout),
                max_size=None,
                close_timeout=1,
                logger=_logger,
            )
            try:
                await socket.send(_frame(self._greeting(), "greeting"), text=True)
                while (message := orjson.loads(await socket.recv())).get("id") != "greeting":
                    self._receive(message)
                if message["type"] == "error":
                    raise Error.model_validate(message).refusal()
            except BaseException:
                await socket.close()
                raise
        return socket

    def _note_battle(self, battle: str | None) -> None:
        """A campaign's link may have moved on, and a retry must not land on the next battle."""
        if self._socket is None and battle != self._battle:
            for _, answer in self._unanswered.values():
                if not answer.done():
                    message = "The campaign has moved on to another battle."
                    answer.set_exception(Refusal(ErrorCode.STALE_STEP, message))
        self._battle = battle

    async def _stay_connected(self, socket: ClientConnection) -> None:
        delay = _FIRST_DELAY
        clock = asyncio.get_running_loop().time
        while True:
            began = clock()
            await self._listen(socket)
            if clock() - began > _LONGEST_DELAY:
                delay = _FIRST_DELAY
            while True:
                # Also after a dial that worked: a server may accept and then close at once.
                await asyncio.sleep(delay * random.uniform(0.5, 1))
                delay = min(delay * 2, _LONGEST_DELAY)
                if redialled := await self._redial():
                    socket = redialled
                    break

    async def _redial(self) -> ClientConnection | None:
        try:
            return await self._dial()
        except (OSError, WebSocketException):
            return None
        except Refusal as refusal:
            if refusal.code in _PASSING_REFUSALS:
                return None
            raise

    async def _listen(self, socket: ClientConnection) -> None:
        self._socket = socket
        try:
            for frame, answer in list(self._unanswered.values()):
                if not answer.done():
                    await socket.send(frame, text=True)
            while True:
                self._receive(orjson.loads(await socket.recv()))
        except ConnectionClosed as closed:
            if closed.rcvd and closed.rcvd.code in _FINAL_CLOSES:
                code = _FINAL_CLOSES[CloseCode(closed.rcvd.code)]
                raise Refusal(code, closed.rcvd.reason) from None
        except OutOfStep:
            pass
        finally:
            self._socket = None
            await socket.close()

    def _receive(self, message: Json) -> None:
        if message["type"] == "snapshot":
            self._note_battle(message["view"].get("battle"))
        if message["type"] not in ("ok", "error"):
            self._listener(message)
        elif (waiting := self._unanswered.get(message["id"])) and not waiting[1].done():
            if message["type"] == "ok":
                waiting[1].set_result(Ok.model_validate(message))
            else:
                waiting[1].set_exception(Error.model_validate(message).refusal())
