"""A move in one line. It is made only of what everyone may read, so it can tell no secret."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from warcouncil_protocol.seats import SIDES, Side
from warcouncil_protocol.view import Entry, Headline, Number
from warcouncil_rules.internal.display import Figure, Panel
from warcouncil_rules.internal.log import MOMENTOUS, NEWS, Line
from warcouncil_rules.internal.ruleset import AnyRuleset, Ruleset
from warcouncil_rules.internal.stored_struct import StoredStruct
from warcouncil_rules.wording import listed, number
from warcouncil_server.battle.play_state import PlayState

LONGEST = 120
"""A sentence is added to the first only if all fit in so many characters."""
DECISIVE = 3.0
_MOST_UNITS_NAMED = 2
_KINDS_BY_INTEREST = ("result", "deed", "gm", "loss", "story", "roll", "reveal")

_Units = dict[Side | None, Sequence[str]]


class StoredHeadline(StoredStruct, frozen=True):
    text: str
    side: Side | None = None
    weight: float = 0


class _Sentence(NamedTuple):
    text: str
    side: Side | None
    weight: float
    is_blow: bool = False


def headline(before: PlayState, after: PlayState, lines: Sequence[Line]) -> StoredHeadline | None:
    if not (told := _headline(before, after, lines)):
        return None
    return replace(told, text=in_prose(told.text, map(after.name, SIDES)))


def in_prose(text: str, names: Iterable[str]) -> str:
    """In the middle of a sentence, "The Grey Pack" loses its first capital."""
    for name in names:
        if name.startswith("The "):
            text = re.sub(rf"(?<=[\w,%] )T(?={re.escape(name[1:])})", "t", text)
    return text


def _headline(before: PlayState, after: PlayState, lines: Sequence[Line]) -> StoredHeadline | None:
    """From the lines that the rules marked or, if they marked none, from what the forces lost."""
    marked = [
        _Sentence(x.gist or x.text, x.side, x.weight, bool(x.unit))
        for x in lines
        if x.weight >= NEWS
    ]
    units: _Units = {side: [row.name for row in after.panels[side].rows] for side in SIDES}
    if (result := after.result) and result != before.result:
        text = lines[-1].gist or result.summary
        if marked:
            close = victory_to(after.name(result.winner)) if result.winner else text
            text = f"{_told(marked, units, len(close))} {close}"
        return StoredHeadline(text, result.winner, DECISIVE)
    is_the_gms = bool(lines) and lines[0].kind == "gm"
    if sentences := marked or ([] if is_the_gms else list(_changes(before, after))):
        lead = max(sentences, key=lambda each: each.weight)
        subject = next((x for x in SIDES if lead.text.startswith(f"{after.name(x)} ")), lead.side)
        return StoredHeadline(_told(sentences, units), subject, lead.weight)
    if not lines or is_the_gms or any(line.kind == "loss" for line in lines):
        return by_kind(lines)
    if before.phase == "muster" or (before.is_poised and not after.is_poised):
        return StoredHeadline(f"{after.name('a')} faced {after.name('b')}.")
    if any(line.dice for line in lines):
        return StoredHeadline("Neither side came to harm.")
    return _orders(after, lines) or by_kind(lines)


def subject_of(sentence: str, names: Iterable[str]) -> str:
    """The name that it begins with, if any."""
    return max((each for each in names if sentence.startswith(f"{each} ")), key=len, default="")


def victory_to(name: str) -> str:
    return in_prose(f"Victory to {name}.", [name])


def leading(entries: Sequence[Entry]) -> dict[int, Headline]:
    """By the number of the entry that each goes before. One that only repeats it is left out."""
    return {
        max(lead.first, entries[0].number): lead
        for entry in entries
        if (lead := entry.headline)
        and not entry.undone
        and (lead.first, lead.text.lower()) != (entry.number, entry.text.lower())
    }


def by_kind(lines: Sequence[Line]) -> StoredHeadline | None:
    """All that can be done for a move that 0.1.0 stored, or that the GM made."""
    for kind in _KINDS_BY_INTEREST:
        if alike := [line for line in lines if line.kind == kind]:
            line = alike[0] if kind == "gm" else alike[-1]
            if kind == "reveal":
                return StoredHeadline("The orders are revealed.")
            weight = {"result": DECISIVE, "loss": NEWS}.get(kind, 0)
            return StoredHeadline(line.gist or line.text, line.side, weight)
    return None


def _told(sentences: Sequence[_Sentence], units: _Units, taken: int = 0) -> str:
    """The two heaviest and the blow behind a fall, as room allows, in the order they happened."""
    distinct = _last_fates(sentences, units)
    lead, *others = sorted(distinct, key=lambda each: -each.weight)
    falls = [each for each in others[:1] if each.weight >= MOMENTOUS]
    cause = _blow_behind(lead, others, units)
    chosen = [lead]
    for each in [*falls, *cause] if cause else others[:1]:
        if len(" ".join(x.text for x in [*chosen, each])) + taken <= LONGEST:
            chosen.append(each)
    return " ".join(each.text for each in distinct if each in chosen)


def _last_fates(sentences: Sequence[_Sentence], units: _Units) -> list[_Sentence]:
    """Of a unit that rallied and then fell, only the fall is still news."""
    latest: dict[object, _Sentence] = {}
    for each in sentences:
        is_fate = each.weight >= MOMENTOUS and not each.is_blow
        unit = subject_of(each.text, units.get(each.side, ())) if is_fate else ""
        latest.pop(key := (each.side, unit or each.text), None)
        latest[key] = each
    return list(latest.values())


def _blow_behind(
    fall: _Sentence, heaviest_first: Sequence[_Sentence], units: _Units
) -> list[_Sentence]:
    """The heaviest on the unit that fell or fled, if there was one."""
    victim = subject_of(fall.text, units.get(fall.side, ())) if fall.weight >= MOMENTOUS else ""
    blows = [x for x in heaviest_first if x.is_blow and x.side != fall.side and victim in x.text]
    return blows[:1] if victim else []


def _orders(after: PlayState, lines: Sequence[Line]) -> StoredHeadline | None:
    """For a step in which nothing happened but that orders were revealed."""
    picks = {x.side: x.reasons for x in lines if x.kind == "reveal" and x.side and x.reasons}
    if not picks:
        return None
    who = "Both sides" if len(picks) > 1 else after.name(next(iter(picks)))
    choosers = {labels: after.name(side) for side, labels in picks.items()}
    text = " ".join(
        f"{name if len(choosers) > 1 else who} chose “{labels[0]}”."
        for labels, name in choosers.items()
    )
    is_brief = all(len(labels) == 1 for labels in choosers) and len(text) <= LONGEST
    return StoredHeadline(text if is_brief else f"{who} gave orders.")


def _changes(before: PlayState, after: PlayState) -> Iterator[_Sentence]:
    rules = after.rules
    opening = rules.opening(after.setup) if before.phase == "muster" else None
    for side in SIDES:
        old = rules.panel(opening, side) if opening else before.panels[side]
        new, name = after.panels[side], after.name(side)
        left, whole = new.standing, new.standing.max or 1
        if (lost := float(old.standing.value) - float(left.value)) > 0:
            weight = round(NEWS + min(lost / whole, 0.9), 2)
            yield _Sentence(f"{name} lost {_amount(rules, left, number(lost))}.", side, weight)
        if gone := list((_out(new) - _out(old)).elements()):
            who = listed(gone) if len(gone) <= _MOST_UNITS_NAMED else f"{len(gone)} units"
            yield _Sentence(f"{name} lost {who}.", side, MOMENTOUS)


def _amount(rules: AnyRuleset, standing: Figure, lost: Number) -> str:
    if standing.unit:
        return f"{lost}{standing.unit}"
    label = standing.label.lower()
    if label != rules.loss_unit and type(rules).losses is not Ruleset.losses:
        return f"{lost} ({label})"  # `loss_unit` may count something else
    return in_units(lost, rules.loss_unit)


def in_units(lost: Number, unit: str) -> str:
    """`unit` is a ruleset's `loss_unit`, which is plural: "1 casualty", "1 soldier dead"."""
    singular = re.sub(r"s\b", "", re.sub(r"ies\b", "y", unit), count=1)
    return f"{lost:,} {unit if lost != 1 else 'die' if unit == 'dice' else singular}"


def _out(panel: Panel) -> Counter[str]:
    return Counter(row.name for row in panel.rows if row.out)
