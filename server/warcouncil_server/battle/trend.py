"""How much of each force has been left, round by round."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import itemgetter

from warcouncil_protocol.base import Json
from warcouncil_protocol.seats import SIDES
from warcouncil_server.battle.play_state import PlayState

TREND_POINTS = 200


def trend_to(trend: Sequence[Json], play_state: PlayState) -> list[Json]:
    """`TrendPoint`s up to this play state. It replaces those of its round and later."""
    point: Json = {"round": play_state.told_round}
    for side in SIDES:
        standing = play_state.panels[side].standing
        point[side] = round(100 * float(standing.value) / (standing.max or 1), 1)
    earlier = trend[: bisect_left(trend, play_state.told_round, key=itemgetter("round"))]
    return [*earlier, point][-TREND_POINTS:]
