"""One client: each frame is parsed, routed, and answered exactly once."""

import asyncio
from contextlib import suppress

import orjson
import structlog
from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from warcouncil_protocol import commands
from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.messages import Error, Ok
from warcouncil_server.battle.state import same_secret
from warcouncil_server.gateway.peer import SocketPeer
from warcouncil_server.hub.diff import encode
from warcouncil_server.hub.hosting import answer_host
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.rosters import answer_roster
from warcouncil_server.hub.seating import Seating, join
from warcouncil_server.store.journal import StoreError

log = structlog.get_logger()


class Connection:
    def __init__(self, socket: ServerConnection, hub: Hub, host_key: str) -> None:
        self._socket = socket
        self._peer = SocketPeer(socket)
        self._hub = hub
        self._host_key = host_key
        self._seated: Seating | None = None
        self._forecast: asyncio.Task[None] | None = None

    async def serve(self) -> None:
        try:
            with suppress(ConnectionClosed):
                async for frame in self._socket:
                    await self._receive(frame)
        finally:
            self._leave()
            if self._forecast:
                self._forecast.cancel()

    async def _receive(self, frame: str | bytes) -> None:
        message: Json = {}
        try:
            message = _read(frame)
            command = commands.parse_command(message)
        except Refusal as refusal:
            self._reply(Error.of(refusal, _usable_id(message)))
            return
        if isinstance(command, commands.AskOdds):
            # Odds can take seconds, so other commands pass them. A client gets one at a time.
            if self._forecast:
                await self._forecast
            self._forecast = asyncio.create_task(self._answer(command))
        else:
            await self._answer(command)

    async def _answer(self, command: commands.Command) -> None:
        # A command's body holds tokens and picks, so nothing of it is logged but its type.
        try:
            self._reply(await self._route(command))
            return
        except Refusal as refused:
            log.debug("refused", command=command.type, code=str(refused.code))
            refusal = refused
        except StoreError as error:
            log.error("database failed", command=command.type, cause=str(error))
            refusal = Refusal(ErrorCode.UNAVAILABLE, f"The server's database failed: {error}.")
        except Exception:
            log.exception("command failed", command=command.type)
            refusal = Refusal(ErrorCode.INTERNAL, "The server hit a bug. Its log has the details.")
        self._reply(Error.of(refusal, command.id))

    async def _route(self, command: commands.Command) -> Ok:
        match command:
            case commands.Ping():
                return Ok(type="ok", id=command.id)
            case commands.HostCommand():
                self._require_host(command.key)
                return await answer_host(self._hub, command)
            case commands.RosterCommand(key=str(key)):
                self._require_host(key)
                return await answer_roster(command)
            case commands.RosterCommand() if self._seated:
                if self._seated.welcome(command.id).seat == "watch":
                    raise Refusal(ErrorCode.FORBIDDEN, "A spectator's link can only watch.")
                return await answer_roster(command)
            case commands.Join():
                seating = await join(self._hub, self._peer, command)
                self._leave()
                self._seated = seating
                return seating.welcome(command.id)
            case commands.Change() | commands.Query() if self._seated:
                return await self._seated.answer(command)
            case _:
                raise Refusal(ErrorCode.NOT_JOINED, 'Send "join" with a token first.')

    def _require_host(self, key: str) -> None:
        if not same_secret(key, self._host_key):
            message = "That is not the host key. `warcouncil serve` prints the host link."
            raise Refusal(ErrorCode.BAD_KEY, message, "key")

    def _reply(self, answer: Ok | Error) -> None:
        self._peer.send(encode({k: v for k, v in answer if k in answer.model_fields_set}))

    def _leave(self) -> None:
        if self._seated:
            self._seated.leave()


def _read(frame: str | bytes) -> Json:
    if isinstance(frame, bytes):
        raise Refusal(ErrorCode.BAD_FRAME, "Send JSON in text frames, not binary ones.")
    try:
        message = orjson.loads(frame)
    except orjson.JSONDecodeError as error:
        raise Refusal(ErrorCode.BAD_FRAME, f"Not valid JSON: {error}.") from None
    if not isinstance(message, dict):
        raise Refusal(ErrorCode.BAD_FRAME, "A command is a JSON object with a type and an id.")
    return message


def _usable_id(message: Json) -> str | None:
    given = message.get("id")
    return given if isinstance(given, str) and 0 < len(given) <= commands.MAX_ID_LENGTH else None
