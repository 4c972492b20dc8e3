"""Creatures and the library's entries, made into units and joined to the force in a form."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import count as count_from
from itertools import zip_longest
from typing import Any

from annotated_types import MaxLen
from pydantic import ValidationError

from warcouncil_protocol.base import Json, explain, spelling
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.library import LibraryEntry
from warcouncil_protocol.rosters import Recruited
from warcouncil_protocol.scenario import Force
from warcouncil_rules.internal.recruiting import Recruit, Recruiting
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_server.creatures import Found, describing
from warcouncil_server.recruits import entries
from warcouncil_server.rosters.layout import layout_of, validator

_LEFT_OUT = "Left out."


class Muster:
    """With `keep`, the units of the draft stay. Otherwise only a namesake's other fields do."""

    def __init__(self, recruiting: Recruiting[Any, Any], draft: Json, *, keep: bool) -> None:
        self.recruiting = recruiting
        model: type[Force] = recruiting.force_model
        self._layout = layout = layout_of(model)
        self._roster = layout.roster.field
        self._size = layout.headcount[0].path[0] if layout.headcount else None
        listed = draft.get(self._roster)
        rows = listed if isinstance(listed, list) else []
        begun = [each for each in rows if isinstance(each, dict) and each.get("name")]
        self._replaced = {} if keep else {spelling(str(each["name"])): each for each in begun}
        self.force: Json = draft | {self._roster: begun if keep else []}
        self._largest = 0
        """The body that set the force's own fields, such as its rank. A larger sets them anew."""
        self._is_begun = keep and bool(begun)
        if self._size:
            size = str(draft.get(self._size))
            self._largest = int(size) if keep and size.isdecimal() and len(size) < 10 else 0
            self.force[self._size] = self._largest
        self.stated = {self._roster}

    def join(self, fields: Json, count: int) -> None:
        """Raises a `Refusal`, and changes nothing, if the force cannot take them."""
        joined, count = dict(self.force), fields.get(self._size or "", count)
        for name, given in fields.items():
            try:
                validator(self._layout.model, name).validate_python(given)
            except ValidationError as error:
                raise explain(error, name) from None
            if name == self._roster:
                joined[name] = self._with_units(given, count)
            elif isinstance(given, list):
                there = joined[name] if isinstance(joined.get(name), list) else []
                joined[name] = [*there, *(each for each in given if each not in there)]
            elif name == self._size:
                joined[name] += given
            elif count > self._largest if self._size else not self._is_begun:
                joined[name] = given
        self.force, self._largest = joined, max(self._largest, count)
        self._is_begun = True
        self.stated |= fields.keys()

    def _with_units(self, new: Sequence[Json], count: int) -> list[Json]:
        units: list[Json] = [*self.force[self._roster]]
        limits = self._layout.model.model_fields[self._roster].metadata
        most = next((each.max_length for each in limits if isinstance(each, MaxLen)), None)
        if most and len(units) + len(new) > most:
            raise Refusal(ErrorCode.INVALID, f"a force has room for {most}")
        for unit in new:
            taken = {spelling(str(each["name"])) for each in units}
            names = (f"{unit['name'][:95]} {n}" if n > 1 else unit["name"] for n in count_from(1))
            name = next(each for each in names if spelling(each) not in taken)
            units.append(self._namesake(name, count) | unit | {"name": name})
        return units

    def _namesake(self, name: str, count: int) -> Json:
        """The unit that is replaced, at the new size, since some of its fields count heads."""
        unit: Json = self._replaced.get(spelling(name), {})
        with suppress(ValidationError, Refusal):  # it is unfinished, or has no size
            units: Any = validator(self._layout.model, self._roster).validate_python([unit])
            unit = self.recruiting.resized(units[0], count).model_dump(mode="json")
        return unit


def recruit_all(
    rules: AnyRuleset,
    muster: Muster,
    found: Sequence[Found | LibraryEntry],
    counts: Sequence[int | None],
) -> list[Recruited]:
    """One that the force cannot take is left out, and its entry says why."""
    if len(counts) > len(found):
        raise invalid("counts", f"lists {len(counts)}, but {len(found)} creatures were read")
    return [
        _creature(muster, each, count)
        if isinstance(each, Found)
        else _saved(rules, muster, each, count)
        for each, count in zip_longest(found, counts)
    ]


def _creature(muster: Muster, found: Found, count: int | None) -> Recruited:
    recruiting, creature, notices = muster.recruiting, found.creature, [*found.notices]
    if count is None:
        own = creature.army.soldiers if creature.army else 1 if creature.pc else found.count
        count = own or recruiting.usual_count
    made = _joined(muster, partial(recruiting.recruit, creature), count, notices)
    return Recruited(
        name=creature.name,
        creature=creature.model_dump(mode="json", exclude_defaults=True),
        count=count,
        counted=recruiting.counted,
        joined=made is not None,
        read=describing.in_a_line(creature),
        became=" ".join(made.how) if made else _LEFT_OUT,
        unused=describing.unused(creature, recruiting.figures, made.traits) if made else [],
        notices=notices,
    )


def _saved(rules: AnyRuleset, muster: Muster, entry: LibraryEntry, count: int | None) -> Recruited:
    if entry.ruleset != rules.id:
        raise invalid("entries", f'"{entry.name}" is for the ruleset {entry.ruleset}')
    entry, notices = entries.checked(entry), list[str]()
    count = entries.own_count(rules, entry) if count is None else count
    made = _joined(muster, partial(entries.recruit, rules, entry), count, notices)
    return Recruited(
        name=entry.name,
        creature=None,
        count=count,
        counted="times" if entry.force else rules.recruiting.counted,
        joined=made is not None,
        read=entries.in_a_line(entry),
        became=" ".join(made.how) if made else _LEFT_OUT,
        unused=[],
        notices=notices,
    )


def _joined(
    muster: Muster, recruit: Callable[[int], Recruit], count: int, notices: list[str]
) -> Recruit | None:
    if not count:
        return None
    try:
        muster.join((made := recruit(count)).fields, count)
    except Refusal as refusal:
        field = (refusal.path or "").rpartition(".")[2].replace("_", " ")
        why = f"its {field} {refusal.problem}" if refusal.problem else refusal.message.rstrip(".")
        notices.append(f"It is left out: {why}.")
        return None
    return made
