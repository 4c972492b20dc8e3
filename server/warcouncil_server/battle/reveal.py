"""The beats in which screens present the last move. Nothing in a battle waits for them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.scenario import Options
from warcouncil_protocol.staging import BeatName
from warcouncil_rules.internal.caching import cached_property
from warcouncil_rules.internal.log import Line
from warcouncil_rules.internal.stored_struct import StoredStruct

SHORTEST_BEAT, LONGEST_BEAT, SECONDS_A_LINE = 2.0, 9.0, 0.5
VICTORY_SECONDS = 6.0
_HELD_MOVES = ("start", "step", "end")
"""A deed or an action runs by itself, so that a player's own roll is not kept from them."""


class Reveal(StoredStruct, frozen=True, dict=True):
    first: int
    last: int
    beats: tuple[tuple[BeatName, float], ...]
    """Each with its seconds. The last is the battle as it stands."""
    held: int | None = None

    @property
    def is_waiting(self) -> bool:
        return self.held is not None and self.held < len(self.beats) - 1

    def under(self, table: Options) -> "Reveal":
        """A GM who stops leading lets go of it."""
        is_dropped = self.is_waiting and table.reveal != "gm"
        return replace(self, held=len(self.beats) - 1) if is_dropped else self

    @cached_property
    def json(self) -> Json:
        beats = [{"name": name, "seconds": seconds} for name, seconds in self.beats]
        return {"first": self.first, "last": self.last, "beats": beats, "held": self.held}


def reveal_of(move: str, lines: Sequence[Line], first: int, table: Options) -> Reveal | None:
    """None for a move that has nothing to build up to."""
    if table.reveal == "off" or move == "edit" or len(beats := tuple(_beats(lines))) == 1:
        return None
    is_held = table.reveal == "gm" and move in _HELD_MOVES
    return Reveal(first, first + len(lines) - 1, beats, 0 if is_held else None)


def next_beat(reveal: Reveal | None, table: Options, *, rest: bool) -> int:
    if reveal is None or reveal.held is None or not reveal.is_waiting:
        advice = (
            "" if table.reveal == "gm" else ' Set the option "reveal" to "gm" to lead the next.'
        )
        raise Refusal(ErrorCode.WRONG_PHASE, f"No reveal is waiting for you.{advice}")
    return len(reveal.beats) - 1 if rest else reveal.held + 1


def _beats(lines: Sequence[Line]) -> Iterator[tuple[BeatName, float]]:
    to_read: dict[BeatName, int] = {
        "picks": sum(len(line.reasons) for line in lines if line.kind == "reveal"),
        "dice": sum(bool(line.dice) or line.kind == "roll" for line in lines),
        "losses": sum(line.kind == "loss" for line in lines),
    }
    for name, count in to_read.items():
        if count:
            yield name, min(SHORTEST_BEAT + SECONDS_A_LINE * count, LONGEST_BEAT)
    if any(line.kind == "result" for line in lines):
        yield from (("outcome", VICTORY_SECONDS), ("recap", 0.0))
    else:
        yield "outcome", 0.0
