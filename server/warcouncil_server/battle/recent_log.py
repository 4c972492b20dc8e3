"""The log entries that a battle keeps at hand, and each as a seat may read it."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import asdict, replace

from warcouncil_protocol.base import Json
from warcouncil_protocol.view import Entry
from warcouncil_rules.internal.caching import cached_property
from warcouncil_rules.internal.disclosure import Known, disclose_words, owners_in_words
from warcouncil_rules.internal.display import Secret
from warcouncil_rules.internal.log import Line
from warcouncil_rules.internal.stored_struct import StoredStruct
from warcouncil_server.battle.headlines import StoredHeadline

RECENT_ENTRIES = 60


class Logged(StoredStruct, frozen=True):
    number: int
    line: Line
    entered: bool = False
    undone: bool = False
    headline: StoredHeadline | None = None
    first: int = 0
    """These two are set on the last entry of a move."""

    def entry(self, known: Known, hears: Known = frozenset()) -> Entry:
        return Entry.model_validate(self.entry_json(known, hears))

    def entry_json(self, known: Known, hears: Known = frozenset()) -> Json:
        """`hears` is for what the GM said to one side, which not even the battle's end reveals."""
        line, kind, lead = self.line, self.line.kind, self.headline
        text = line.text
        reasons = disclose_words(line.reasons, hears if kind == "narration" else known)
        if kind in ("deed", "narration") and line.reasons and isinstance(line.reasons[0], Secret):
            if reasons:
                text, *reasons = reasons  # whoever may know of it is told it outright
            elif kind == "narration":
                kind = "gm"
        return {
            "number": self.number,
            "round": line.round,
            "kind": kind,
            "text": text,
            "side": line.side,
            "reasons": reasons,
            "dice": [{"sides": r.sides, "value": r.value, "purpose": r.purpose} for r in line.dice],
            "entered": self.entered and bool(line.dice),
            "folded": line.folded,
            "undone": self.undone,
            "who": line.who,
            "weight": line.weight,
            "gist": line.gist,
            "unit": line.unit,
            "headline": lead and asdict(lead) | {"first": self.first},
        }

    def public(self) -> Json | None:
        """The entry, if it is the same for everyone, as most are."""
        return None if owners_in_words(self.line.reasons) else self.entry_json(frozenset())


class RecentLog(StoredStruct, frozen=True, dict=True):
    logged: tuple[Logged, ...] = ()

    @property
    def next_number(self) -> int:
        return self.logged[-1].number + 1 if self.logged else 1

    def extended(self, more: Sequence[Logged]) -> "RecentLog":
        log = RecentLog((*self.logged, *more)[-RECENT_ENTRIES:])
        if "_public" in vars(self):  # it is being shown, so keep the entries that have been built
            vars(log)["_public"] = [*self._public, *map(Logged.public, more)][-RECENT_ENTRIES:]
        return log

    def striking_out(self, numbers: range) -> "RecentLog":
        return RecentLog(
            tuple(replace(e, undone=True) if e.number in numbers else e for e in self.logged)
        )

    def entries_json(self, known: Known, hears: Known) -> list[Json]:
        """One list serves every view, unless an entry holds a secret."""
        if None not in self._public:
            return cast(list[Json], self._public)
        both = zip(self._public, self.logged, strict=True)
        return [public or each.entry_json(known, hears) for public, each in both]

    @cached_property
    def _public(self) -> list[Json | None]:
        return [each.public() for each in self.logged]
