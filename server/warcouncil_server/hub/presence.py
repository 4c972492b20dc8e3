"""Counting who is connected, here and on other nodes."""

from collections.abc import Collection, Mapping

from warcouncil_protocol.messages import Presence
from warcouncil_protocol.seats import SEATS, Seat

MAX_NAMES = 50


def count(names: Mapping[Seat, Collection[str | None]]) -> Presence:
    """`names` has an item for each connection: None if it gave no name."""
    return Presence(
        connected={seat: len(names.get(seat, ())) for seat in SEATS},
        names={
            seat: sorted({name for name in names.get(seat, ()) if name})[:MAX_NAMES]
            for seat in SEATS
            if seat != "watch"
        },
    )


def combine(here: Presence, elsewhere: Collection[Presence]) -> Presence:
    nodes = [here, *elsewhere]
    return Presence(
        connected={seat: sum(node.connected[seat] for node in nodes) for seat in here.connected},
        names={
            seat: sorted({name for node in nodes for name in node.names[seat]})[:MAX_NAMES]
            for seat in here.names
        },
    )
