"""Recaps, each worked out once, though the whole table asks for it in the same instant."""

import asyncio
import time
from collections.abc import Hashable
from weakref import WeakValueDictionary

import structlog

from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.recap import Recap
from warcouncil_server.battle.history import RecapReader
from warcouncil_server.battle.recap import chances
from warcouncil_server.battle.state import Battle
from warcouncil_server.hub.battles.reading import read_journal
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.threads import in_a_thread

REMEMBERED = 100
MOST_SECONDS = 10
"""To wait for the odds, which may be behind other work. The recap can do without them."""

_told: dict[Hashable, Recap] = {}
_telling: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

log = structlog.get_logger()


async def recap_of(services: Services, battle: Battle, position: int) -> Recap:
    if battle.phase != "ended":
        raise Refusal(ErrorCode.WRONG_PHASE, "There is no recap until the battle is over.")
    last_move = battle.checkpoints[-1].entries[0] if battle.checkpoints else 0
    key = battle.id, battle.turn.step_dice[0].seed, last_move, battle.title, battle.commanders
    lock = _telling.setdefault(battle.id, asyncio.Lock())
    async with lock:
        if key not in _told:
            reader = RecapReader(battle)
            await read_journal(services.store, battle.id, position, reader)
            _told[key] = await in_a_thread(reader.recap, await _chances(services, battle, reader))
            if len(_told) > REMEMBERED:
                del _told[next(iter(_told))]
        return _told[key]


async def _chances(
    services: Services, battle: Battle, reader: RecapReader
) -> chances.Chances | None:
    if battle.play_state.read_only:
        return None
    rules = battle.play_state.rules
    try:
        async with asyncio.timeout(MOST_SECONDS):
            job = await in_a_thread(chances.job, rules, reader.digest, time.monotonic)
            return await services.forecaster.work(battle.id, rules, job)
    except (Refusal, TimeoutError) as error:
        log.warning("a recap goes without its odds", battle=battle.id, cause=repr(error))
        return None
