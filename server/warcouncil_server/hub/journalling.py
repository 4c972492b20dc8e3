"""Battles to and from the bytes that the store keeps."""

from collections.abc import Iterable, Iterator
from functools import reduce

import orjson
from pydantic import TypeAdapter

from warcouncil_protocol.messages import Ok
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import Event, evolve
from warcouncil_server.battle.pace import due
from warcouncil_server.battle.state import Battle
from warcouncil_server.hub.receipts import Request
from warcouncil_server.store.journal import Commit, Stored

SNAPSHOT_EVERY = 100

_BATTLE = TypeAdapter(Battle)
_EVENTS = TypeAdapter(list[Event])


def commit_of(
    draft: Draft, position: int, request: Request | None = None, answer: Ok | None = None
) -> Commit:
    battle, now = draft.battle, draft.world.now
    result = battle.situation.result
    listing = {
        "battle": battle.id,
        "title": battle.title,
        "ruleset": battle.situation.ruleset,
        "phase": battle.phase,
        "round": battle.situation.round,
        "result": result.summary if result else None,
        "updated": now,
        "token": battle.tokens["gm"],
    }
    return Commit(
        document=battle.id,
        position=position,
        at=now,
        command=request.body if request else None,
        events=_EVENTS.dump_json(draft.events),
        listing=orjson.dumps(listing),
        due=due(battle),
        snapshot=None if position % SNAPSHOT_EVERY else _BATTLE.dump_json(battle),
        receipt=request.receipt(answer) if request and answer else None,
    )


def read_events(entries: Iterable[bytes]) -> Iterator[Event]:
    for entry in entries:
        yield from _EVENTS.validate_json(entry)


def restore(stored: Stored) -> Battle:
    return reduce(evolve, read_events(stored.entries), _BATTLE.validate_json(stored.snapshot))
