"""One client: each frame is parsed, routed, and answered exactly once."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
import structlog
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode

from warcouncil_protocol import commands
from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.hosting import ServerCommand
from warcouncil_protocol.library import SearchLibrary
from warcouncil_protocol.links import is_host_key
from warcouncil_protocol.messages import Error, Ok
from warcouncil_protocol.rooms import Knock
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle.guards import require_gm, require_not_spectator
from warcouncil_server.battle.room import is_invitation
from warcouncil_server.gateway.controls import Controls
from warcouncil_server.gateway.guessing import LONG_SECRET, Guesser, Turnstile
from warcouncil_server.gateway.metrics import DROPPED, REFUSALS, command_seconds
from warcouncil_server.gateway.peer import Socket, SocketPeer
from warcouncil_server.gateway.rate_limits import LinkShare, RateLimit
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.gateway.sockets import OpenSockets
from warcouncil_server.hub import door
from warcouncil_server.hub.encoded import Encoded
from warcouncil_server.hub.hosting import answer_host
from warcouncil_server.hub.house_rule_sets import answer_about_sets
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.library.searching import search
from warcouncil_server.hub.rosters import answer_roster
from warcouncil_server.hub.seating import Seating, join
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.rules.failures import RulesetFailed
from warcouncil_server.store.journal import StoreError

BYTES_PER_COMMAND = 4096
"""A big frame counts as several commands."""
COMMANDS_PER_JOIN = 20
"""A join is a few bytes that cost a whole snapshot."""
MAX_FORECASTS = 10
LARGE_FRAME_BYTES = 4096
"""One that is larger is read in a thread."""

log = structlog.get_logger()


@dataclass(frozen=True)
class Gateway:
    """What all connections share."""

    hub: Hub
    sockets: OpenSockets
    host_key: str
    settings: Settings
    controls: Controls
    turnstile: Turnstile = field(default_factory=Turnstile)
    room_codes: door.RoomCodes = field(default_factory=door.RoomCodes)


class Connection:
    def __init__(self, socket: Socket, gateway: Gateway) -> None:
        self._socket = socket
        self._peer = SocketPeer(socket)
        self._gateway = gateway
        self._rate_limit = RateLimit(gateway.settings.commands_per_second)
        self._guesser = Guesser(gateway.turnstile, socket)
        self._is_host = False
        self._seated: tuple[Seating, LinkShare] | None = None
        self._forecasts: list[asyncio.Task[None]] = []
        self._time_to_join: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            gateway.settings.seconds_to_join, self._dismiss_stranger
        )

    async def serve(self) -> None:
        try:
            with suppress(ConnectionClosed):
                while True:
                    await self._take(await self._socket.recv())
        finally:
            self._leave()
            self._stop_the_clock()
            for forecast in self._forecasts:
                forecast.cancel()

    async def _take(self, frame: str | bytes) -> None:
        sockets = self._gateway.sockets
        self._socket.consumed(frame)
        if sockets.draining:  # the client sends it again after the restart
            return
        wait = self._rate_limit.overdrawn_for
        self._rate_limit.spend(1 + len(frame) // BYTES_PER_COMMAND)
        sockets.commands_under_way += 1
        self._peer.owe_an_answer(True)
        try:
            await self._receive(frame, too_soon=wait > 0)
        finally:
            sockets.commands_under_way -= 1
            self._peer.owe_an_answer(False)
        if wait:  # not reading is what slows a flood down
            await asyncio.sleep(self._rate_limit.overdrawn_for)

    async def _receive(self, frame: str | bytes, too_soon: bool) -> None:
        message: Json = {}
        try:
            is_large = len(frame) > LARGE_FRAME_BYTES
            message = await in_a_thread(_read, frame) if is_large else _read(frame)
            if too_soon:
                rate = self._gateway.settings.commands_per_second
                advice = f"Slow down: a connection may send {rate:,} commands a second."
                raise Refusal(ErrorCode.RATE_LIMITED, advice)
            parse = commands.parse_command
            command = await in_a_thread(parse, message) if is_large else parse(message)
        except Refusal as refusal:
            self._refuse(refusal, _usable_id(message))
            return
        if _waits_for_odds(command):
            self._queue_forecast(command)
        else:
            await self._answer(command)

    def _queue_forecast(self, command: commands.Command) -> None:
        """Odds can take seconds, so other commands pass them. A client gets one at a time."""
        ahead = [each for each in self._forecasts if not each.done()]
        if len(ahead) >= MAX_FORECASTS:
            advice = f"{MAX_FORECASTS} requests for odds are waiting. Let them be answered first."
            self._refuse(Refusal(ErrorCode.RATE_LIMITED, advice), command.id)
            return

        async def in_turn() -> None:
            await asyncio.gather(*ahead)
            await self._answer(command)

        self._forecasts = [*ahead, asyncio.create_task(in_turn())]

    async def _answer(self, command: commands.Command) -> None:
        # A command's body holds tokens and picks, so nothing of it is logged but its type.
        began = time.perf_counter()
        try:
            self._reply(await self._route(command))
            command_seconds(command.type).observe(time.perf_counter() - began)
            return
        except Refusal as refused:
            log.debug("refused", command=command.type, code=str(refused.code))
            refusal = refused
        except StoreError as error:
            log.error("database failed", command=command.type, cause=str(error))
            refusal = Refusal(ErrorCode.UNAVAILABLE, f"The server's database failed: {error}.")
        except RulesetFailed as failure:
            log.exception("a ruleset failed", command=command.type)
            refusal = Refusal(ErrorCode.INTERNAL, str(failure))
        except Exception:
            log.exception("command failed", command=command.type)
            refusal = Refusal(ErrorCode.INTERNAL, "The server hit a bug. Its log has the details.")
        self._refuse(refusal, command.id)

    async def _route(self, command: commands.Command) -> Ok:
        match command:
            case commands.Ping():
                return Ok(type="ok", id=command.id)
            case commands.HostCommand():
                return await self._answer_host(command)
            case _ if isinstance(command, commands.LookUp) and command.key is not None:
                await self._require_host(command.key)
                return await self._look_up(command, "gm")
            case _ if isinstance(command, commands.LookUp) and self._seated:
                seating, share = self._seated
                async with share.turn_to_read():
                    return await self._look_up(command, seating.welcome(command.id).seat or "watch")
            case commands.Join():
                return await self._join(command)
            case Knock():
                return await self._knock(command)
            case commands.Claim(at=str()):
                answer = await door.claim(self._gateway.hub, command)
                self._stop_the_clock()
                return answer
            case commands.Change() | commands.AskOdds() | commands.Balance() if self._seated:
                return await self._seated[0].answer(command)
            case commands.Query() if self._seated:
                return await _read_in_turn(*self._seated, command)
            case _:
                raise Refusal(ErrorCode.NOT_JOINED, 'Send "join" with a token first.')

    async def _answer_host(self, command: commands.HostCommand) -> Ok:
        await self._require_host(command.key)
        if isinstance(command, ServerCommand):
            return await self._gateway.controls.answer(command)
        return await answer_host(self._gateway.hub, command)

    async def _look_up(self, command: commands.LookUp, seat: Seat) -> Ok:
        require_not_spectator(seat)
        if isinstance(command, commands.RosterCommand):
            return await answer_roster(command)
        store = self._gateway.hub.services.store
        if isinstance(command, SearchLibrary):
            return await search(store, command, sees_all=seat == "gm")
        require_gm(seat, command.type)
        return await answer_about_sets(store, command)

    async def _knock(self, command: Knock) -> Ok:
        gateway = self._gateway
        if not is_invitation(command.room):
            await self._guesser.take_a_turn()
        try:
            return await door.knock(gateway.hub, gateway.room_codes, self._peer, command)
        except Refusal:
            self._guesser.was_wrong()
            raise

    async def _require_host(self, key: str) -> None:
        host_key = self._gateway.host_key
        is_right = is_host_key(key, host_key)
        if not (is_right and (self._is_host or len(host_key) >= LONG_SECRET)):
            await self._guesser.take_a_turn()
        self._is_host = is_right
        if not is_right:
            self._guesser.was_wrong()
            message = "That is not the host key. `warcouncil serve` prints the host link."
            raise Refusal(ErrorCode.BAD_KEY, message, "key")
        self._admit()

    async def _join(self, command: commands.Join) -> Ok:
        sockets = self._gateway.sockets
        self._rate_limit.spend(COMMANDS_PER_JOIN - 1)
        sockets.require_room(self._socket, command.token, self._seated and self._seated[1])
        seating = await join(self._gateway.hub, self._peer, command)
        self._leave()
        self._admit()
        share = sockets.share_of(command.token)
        share.devices += 1
        self._seated = seating, share
        return seating.welcome(command.id)

    def _leave(self) -> None:
        if self._seated:
            seating, share = self._seated
            seating.leave()
            share.devices -= 1

    def _admit(self) -> None:
        self._stop_the_clock()
        self._gateway.sockets.admit(self._socket)

    def _stop_the_clock(self) -> None:
        if self._time_to_join:
            self._time_to_join.cancel()
            self._time_to_join = None

    def _dismiss_stranger(self) -> None:
        DROPPED.labels("never_joined").inc()
        seconds = self._gateway.settings.seconds_to_join
        reason = f"Join, or give the host key, within {seconds:g} seconds."
        self._peer.dismiss(CloseCode.POLICY_VIOLATION, reason)

    def _refuse(self, refusal: Refusal, command_id: str | None) -> None:
        REFUSALS.labels(refusal.code).inc()
        self._reply(Error.of(refusal, command_id))

    def _reply(self, answer: Ok | Error) -> None:
        if isinstance(answer, Encoded):
            frame = answer.frame
        else:
            frame = answer.model_dump_json(include=answer.model_fields_set).encode()
        if isinstance(answer, Ok) and (address := self._gateway.controls.tunnel_address):
            frame = b'%b,"address":%b}' % (frame.removesuffix(b"}"), orjson.dumps(address))
        self._peer.answer(frame)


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


async def _read_in_turn(seating: Seating, share: LinkShare, query: commands.Query) -> Ok:
    """A recap is made once, and outside the link's turn, so that its odds hold up no other read."""
    if isinstance(query, commands.ReadRecap):
        return await seating.answer(query)
    if _waits_for_odds(query):
        with suppress(Refusal):  # before the end there is none
            await seating.answer(commands.ReadRecap(type="recap", id=query.id))
    async with share.turn_to_read():
        return await seating.answer(query)


def _waits_for_odds(command: commands.Command) -> bool:
    if isinstance(command, commands.ReadReport):
        return command.format == "markdown"  # it opens with the recap
    return isinstance(command, commands.Forecast | commands.ReadRecap)


def _usable_id(message: Json) -> str | None:
    given = message.get("id")
    return given if isinstance(given, str) and 0 < len(given) <= commands.MAX_ID_LENGTH else None
