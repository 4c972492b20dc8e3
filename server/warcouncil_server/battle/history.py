"""A battle's whole story, read from its journal: the full log and the report.

A journal can be far larger than what is wanted of it. So a `Reader` takes it a piece at a time,
and holds an event only for as long as a later one could undo it.
"""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace
from pydantic_core import to_json

from warcouncil_protocol.recap import Recap
from warcouncil_protocol.report import REPORT_FORMAT, Record, Report
from warcouncil_protocol.seats import Seat
from warcouncil_protocol.view import Entry
from warcouncil_rules.internal.dice import proof_json
from warcouncil_rules.internal.disclosure import Known, owners_in_words
from warcouncil_server.battle.events import Event, Noted, Played, Undone, logged
from warcouncil_server.battle.markdown import Markdown
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.battle.recap.chances import Chances
from warcouncil_server.battle.recap.digest import Digest
from warcouncil_server.battle.recap.prose import recap
from warcouncil_server.battle.recent_log import Logged
from warcouncil_server.battle.state import UNDO_DEPTH, Battle
from warcouncil_server.battle.views import heard_by, known_to
from warcouncil_server.rules.registry import RULESETS


@dataclass(eq=False)
class _Happening:
    event: Played | Undone | Noted
    log: list[Logged]
    undone: bool = False
    narration: list["_Happening"] = field(default_factory=list)
    """What a move set off."""


class Reader(ABC):
    def __init__(self, battle: Battle, audience: Seat) -> None:
        self.next_entry = 1
        """The number of the next log entry. Set it before starting partway through a journal."""
        self._battle = battle
        self._audience = audience
        self._known = known_to(battle, audience)
        self._hears = heard_by(battle, audience)
        self._unsettled: deque[_Happening] = deque()
        self._undoable: deque[_Happening] = deque(maxlen=UNDO_DEPTH)

    @property
    def has_enough(self) -> bool:
        return False

    def read(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, Played | Undone | Noted):
                self._hold(event)
                oldest = self._undoable[0] if self._undoable else None
                while self._unsettled and self._unsettled[0] is not oldest:
                    self._take(self._unsettled.popleft())

    def finish(self) -> None:
        while self._unsettled:
            self._take(self._unsettled.popleft())

    def _hold(self, event: Played | Undone | Noted) -> None:
        happening = _Happening(event, logged(event, self.next_entry))
        self._unsettled.append(happening)
        self.next_entry += len(happening.log)
        if isinstance(event, Played):
            self._undoable.append(happening)
        elif isinstance(event, Undone) and self._undoable:  # or it is from before the start
            move = self._undoable.pop()
            for taken_back in (move, *move.narration):
                taken_back.undone = True
                taken_back.log = [replace(each, undone=True) for each in taken_back.log]
        elif isinstance(event, Noted) and event.with_move and self._undoable:
            self._undoable[-1].narration.append(happening)

    @abstractmethod
    def _take(self, happening: _Happening) -> None:
        """Called in order, once nothing more can befall it."""


class LogPage(Reader):
    """The last `limit` entries of those numbered below `before`."""

    def __init__(self, battle: Battle, seat: Seat, before: int | None, limit: int) -> None:
        super().__init__(battle, seat)
        stop = min(before or battle.log.next_number, battle.log.next_number)
        self.numbers = range(max(stop - limit, 1), stop)
        self.entries: list[Entry] = []

    @property
    def has_enough(self) -> bool:
        return len(self.entries) == len(self.numbers)

    def _take(self, happening: _Happening) -> None:
        wanted = (each for each in happening.log if each.number in self.numbers)
        self.entries += (each.entry(self._known, self._hears) for each in wanted)


class _Reporter(Reader):
    def __init__(self, battle: Battle, audience: Seat) -> None:
        super().__init__(battle, audience)
        self._rules_versions: set[int] = set()
        self._format = 1
        self._with_moves = True
        """A move holds whole forces and picks, and one alone is of no use: show all or none."""

    def _take(self, happening: _Happening) -> None:
        if isinstance(event := happening.event, Played):
            self._rules_versions.add(event.rules_version)
            if _is_beyond_format_1(event):
                self._format = REPORT_FORMAT
            if self._battle.phase != "ended" and _keeps_secrets(event, self._known):
                self._with_moves = False
        self._add(_record(happening, self._known, self._hears))

    @abstractmethod
    def _add(self, record: Record) -> None:
        """It has its move, which only the end of the journal shows whether to withhold."""

    def _report(self, records: list[Record]) -> Report:
        battle, ruleset = self._battle, self._battle.play_state.ruleset
        today = RULESETS[ruleset].version if ruleset in RULESETS else 1
        return Report(
            format=self._format,
            battle=battle.id,
            title=battle.title,
            ruleset=ruleset,
            rules_version=min(self._rules_versions, default=today),
            audience=self._audience,
            phase=battle.phase,
            records=records,
            result=battle.play_state.result,
        )


class ModelReport(_Reporter):
    def __init__(self, battle: Battle, audience: Seat) -> None:
        super().__init__(battle, audience)
        self._records: list[Record] = []

    def _add(self, record: Record) -> None:
        self._records.append(record)

    def model(self) -> Report:
        if self._with_moves:
            return self._report(self._records)
        return self._report([each.model_copy(update={"move": None}) for each in self._records])


class JsonReport(_Reporter):
    """The JSON of a `ModelReport`, whose models would take ten times the memory."""

    def __init__(self, battle: Battle, audience: Seat) -> None:
        super().__init__(battle, audience)
        self._records: list[tuple[bytes, bytes]] = []

    def _add(self, record: Record) -> None:
        self._records.append((to_json(record.move), to_json(record, exclude={"move"})))

    def pieces(self) -> Iterable[bytes]:
        yield to_json(self._report([]), exclude={"records"}).removesuffix(b"}") + b',"records":['
        for index, (move, rest) in enumerate(self._records):
            shown = move if self._with_moves else b"null"
            yield b'%s{"move":%s,%s' % (b"," if index else b"", shown, rest.removeprefix(b"{"))
        yield b"]}"


class MarkdownReport(_Reporter):
    def __init__(self, battle: Battle, audience: Seat) -> None:
        super().__init__(battle, audience)
        self._markdown = Markdown()

    def _add(self, record: Record) -> None:
        self._markdown.add(record)

    def text(self, told: Recap | None) -> str:
        return self._markdown.text(self._report([]), told)


class RecapReader(_Reporter):
    """Reads as a spectator, so that one recap serves every seat."""

    def __init__(self, battle: Battle) -> None:
        super().__init__(battle, "watch")
        self.digest = Digest()
        self._play_state: PlayState | None = None

    def _take(self, happening: _Happening) -> None:
        if isinstance(happening.event, Played):
            self._play_state = happening.event.play_state
            super()._take(happening)

    def _add(self, record: Record) -> None:
        self.digest.add(record, self._play_state)

    def recap(self, chances: Chances | None) -> Recap:
        return recap(self._report([]), self.digest, self._battle.commanders, chances)


def report(battle: Battle, events: Iterable[Event], audience: Seat) -> Report:
    reader = ModelReport(battle, audience)
    reader.read(events)
    reader.finish()
    return reader.model()


def _is_beyond_format_1(event: Played) -> bool:
    move = event.move
    is_deed = move.get("action", {}).get("kind") == "deed"
    return bool(event.sources or event.nonces or move.get("by") or move.get("pause") or is_deed)


def _keeps_secrets(event: Played, known: Known) -> bool:
    owners = [each.owners for each in event.play_state.summaries.values()]
    owners += [owners_in_words(line.reasons) for line in event.lines]
    return bool(event.play_state.held) or any(each - known for each in owners)


def _record(happening: _Happening, known: Known, hears: Known) -> Record:
    event = happening.event
    log = [each.entry(known, hears) for each in happening.log]
    if isinstance(event, Undone):
        return Record(kind="undo", log=log, fresh_dice=event.fresh_dice)
    if isinstance(event, Noted):
        return Record(kind="note", log=log)
    return Record(
        kind=event.move["kind"],
        move=event.move,
        proof=proof_json(event.seed, event.nonces) if event.seed else None,
        log=log,
        summaries={side: each.to(known) for side, each in event.play_state.summaries.items()},
        undone=happening.undone,
        sources=list(event.sources) if event.sources else None,
        attempt=event.attempt,
        worded_by=event.worded_by,
    )
