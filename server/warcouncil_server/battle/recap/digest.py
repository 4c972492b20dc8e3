"""The little of a report that a recap needs, which does not grow with the battle."""

from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from warcouncil_protocol.report import ActionMove, Record, StartMove, StepMove
from warcouncil_protocol.seats import SIDES, Side
from warcouncil_protocol.view import Entry, Headline, Summary
from warcouncil_rules.internal.log import MOMENTOUS
from warcouncil_server.battle.deed_moves import DeedAction
from warcouncil_server.battle.play_state import PlayState

MOST_MOMENTS = 12
_MOST_DEEDS = 200
_MOST_FALLS = 20


@dataclass(frozen=True)
class DoneDeed:
    action: DeedAction
    succeeded: bool


@dataclass(frozen=True)
class Moment:
    """A move or, in a long battle, a run of them, told by its heaviest headline."""

    round: int
    headline: Headline
    lead: float
    """The share of side a that is left afterwards, less that of side b."""
    play_state: PlayState | None
    blows: dict[Side, str]
    """Each side's heaviest."""
    deed: DoneDeed | None = None
    is_run: bool = False
    by_the_gm: bool = False
    """It is the GM calling the battle off."""


class Digest:
    """Takes a report's records in order."""

    def __init__(self) -> None:
        self.start: StartMove | None = None
        self.first: dict[Side, Summary] = {}
        self.last: dict[Side, Summary] = {}
        self.moments: list[Moment] = []
        self.deeds: deque[DoneDeed] = deque(maxlen=_MOST_DEEDS)
        self.falls: deque[Entry] = deque(maxlen=_MOST_FALLS)
        self.ending = ""
        self.heaviest_blows: dict[Side, Entry] = {}
        self.orders: Counter[str] = Counter()
        """By a commander's name: the steps in which they had a question, whoever answered it."""
        self._is_over = False

    def add(self, record: Record, play_state: PlayState | None = None) -> None:
        if record.undone or not record.summaries:
            return
        self.first, self.last = self.first or record.summaries, record.summaries
        deed = None
        match record.move:
            case StartMove():
                self.start = record.move
            case StepMove(by=by):
                self.orders.update({name for side in by.values() for name in side.values()})
            case ActionMove(action={"kind": "deed"} as action):
                self.deeds.append(deed := _done(DeedAction.parse(action), record.log[0]))
        for entry in record.log:
            self._weigh(entry)
        if record.log and (headline := record.log[-1].headline) and not self._is_over:
            lead, is_end = _lead(record.summaries), record.kind == "end"
            last, blows = record.log[-1], _blows(record.log)
            self._keep(
                Moment(last.round, headline, lead, play_state, blows, deed, by_the_gm=is_end)
            )
            self._is_over = last.kind == "result"

    def _weigh(self, entry: Entry) -> None:
        if entry.kind == "result":
            self.ending = entry.gist or entry.text
        if entry.weight >= MOMENTOUS and entry.kind in ("loss", "story"):
            self.falls.append(entry)
        if entry.unit and entry.side:
            best = self.heaviest_blows.get(entry.side)
            if best is None or entry.weight > best.weight:
                self.heaviest_blows[entry.side] = entry

    def _keep(self, moment: Moment) -> None:
        """Past the limit, the two neighbours that changed least become one. Never the last."""
        moments = self.moments
        moments.append(moment)
        if len(moments) <= MOST_MOMENTS:
            return
        moved = [abs(x.lead - y.lead) for x, y in pairwise(moments)]
        at = min(range(1, len(moved) - 1), key=lambda each: moved[each - 1] + moved[each])
        told = max(moments[at : at + 2], key=lambda each: each.headline.weight)
        later = moments[at + 1]
        run = replace(told, lead=later.lead, play_state=later.play_state, is_run=True)
        moments[at : at + 2] = [run]


def _done(action: DeedAction, entry: Entry) -> DoneDeed:
    return DoneDeed(action, action.succeeds(die.value for die in entry.dice))


def _blows(log: Sequence[Entry]) -> dict[Side, str]:
    heaviest_last = sorted(log, key=lambda each: each.weight)
    return {x.side: x.gist or x.text for x in heaviest_last if x.unit and x.side}


def _lead(summaries: dict[Side, Summary]) -> float:
    a, b = (summaries[side].standing for side in SIDES)
    return float(a.value) / (a.max or 1) - float(b.value) / (b.max or 1)
