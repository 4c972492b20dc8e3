"""The library's entries: checking them, describing them, and what each adds to a force."""

import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from inspect import getfile
from itertools import count
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from warcouncil_protocol.base import Json, explain, spelling
from warcouncil_protocol.library import LibraryEntry
from warcouncil_protocol.scenario import Force
from warcouncil_rules.internal.recruiting import Recruit
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_server.creatures import Bestiary, describing
from warcouncil_server.rosters.layout import Layout, layout_of, validator
from warcouncil_server.rules.registry import RULESETS, find_ruleset


@cache
def ready_made(rules: AnyRuleset) -> tuple[LibraryEntry, ...]:
    """Those in `units.toml`, beside the ruleset's module."""
    file = Path(getfile(type(rules))).with_name("units.toml")
    units = tomllib.loads(file.read_text("utf-8"))["units"] if file.exists() else []
    return tuple(checked(LibraryEntry(ruleset=rules.id, unit=each)) for each in units)


def of_bestiary(bestiary: Bestiary | None) -> tuple[list[LibraryEntry], list[str]]:
    """With its notices, and then each creature's."""
    found = bestiary.found if bestiary else []
    own = [f"{each.creature.name}: {notice}" for each in found for notice in each.notices]
    listed = [LibraryEntry(creature=each.creature) for each in found]
    return listed, [*(bestiary.notices if bestiary else ()), *own]


def distinct(given: Sequence[LibraryEntry], notices: list[str]) -> Iterator[LibraryEntry]:
    """A second of one name is numbered, so that it does not take the place of the first."""
    numbers: dict[object, Iterator[int]] = {}
    taken: set[object] = set()
    for entry in given:
        name = entry.name
        while (key := (entry.ruleset, entry.kind, spelling(name))) in taken:
            name = f"{entry.name[:92]} ({next(numbers.setdefault(spelling(entry.name), count(2)))})"
        taken.add(key)
        if name == entry.name:
            yield entry
        else:
            notices.append(f'Another "{entry.name}" is saved as "{name}".')
            fields = entry.model_dump(mode="json")
            yield LibraryEntry.parse(fields | {entry.kind: fields[entry.kind] | {"name": name}})


def checked(entry: LibraryEntry) -> LibraryEntry:
    """As its ruleset reads it, less the ids that tie it to a campaign."""
    if entry.ruleset is None:
        return entry
    rules = find_ruleset(entry.ruleset)
    if entry.unit is None:
        fields = _force(rules, entry).model_dump(mode="json", exclude_defaults=True)
    else:
        fields = _unit(rules, entry).model_dump(mode="json", exclude_defaults=True)
    return LibraryEntry.parse({"ruleset": rules.id, entry.kind: _without_ids(fields)})


def in_a_line(entry: LibraryEntry) -> str:
    if entry.creature:
        return describing.in_a_line(entry.creature)
    if entry.ruleset not in RULESETS:
        return f"For {entry.ruleset}, which is not installed"
    roster = _layout(RULESETS[entry.ruleset]).roster
    if entry.force:
        return ", ".join(each["name"] for each in entry.force.get(roster.field, ()))
    parts = []
    for column in roster.columns[1:]:
        value: Any = entry.unit
        for key in column.path:
            value = value and value.get(key)
        words = ", ".join(map(str, value)) if isinstance(value, list) else value
        if value is not None:
            parts.append(column.title if words is True else f"{column.title} {words}")
    return ", ".join(parts)


def own_count(rules: AnyRuleset, entry: LibraryEntry) -> int:
    """A unit's size. A force, or a named soldier, comes once."""
    layout = _layout(rules)
    if entry.unit is None or layout.headcount:
        return 1
    alone = layout.model.model_construct(**{layout.roster.field: (_unit(rules, entry),)})  # type: ignore[arg-type]
    return rules.recruiting.counts(alone)[0]


def recruit(rules: AnyRuleset, entry: LibraryEntry, times: int) -> Recruit:
    """A unit at this size, or a force so many times over."""
    layout, recruiting = _layout(rules), rules.recruiting
    if entry.unit is None:
        force = _force(rules, entry)
        force = recruiting.with_counts(force, [each * times for each in recruiting.counts(force)])
        fields = force.model_dump(mode="json", exclude_defaults=True, exclude={"name"})
        return Recruit(fields, ["The whole force." if times == 1 else f"The force × {times:,}."])
    if layout.headcount:
        fields = {layout.roster.field: [entry.unit], layout.headcount[0].path[0]: times}
        return Recruit(fields, ["By name." if times == 1 else f"By name, with {times - 1:,} more."])
    unit = recruiting.resized(_unit(rules, entry), times)
    fields = {layout.roster.field: [unit.model_dump(mode="json", exclude_defaults=True)]}
    return Recruit(fields, [f"As it was saved, for {times:,} {recruiting.counted}."])


def _layout(rules: AnyRuleset) -> Layout:
    model: type[Force] = rules.force_model
    return layout_of(model)


def _force(rules: AnyRuleset, entry: LibraryEntry) -> Force:
    force: Force = rules.force_model.parse(entry.force, "force")
    return force


def _unit(rules: AnyRuleset, entry: LibraryEntry) -> Any:
    layout = _layout(rules)
    try:
        units: Any = validator(layout.model, layout.roster.field).validate_python([entry.unit])
    except ValidationError as error:
        raise explain(error, "units") from None
    return units[0]


def _without_ids(value: Json) -> Json:
    def plain(part: object) -> object:
        if isinstance(part, list):
            return list(map(plain, part))
        return _without_ids(part) if isinstance(part, dict) else part

    return {name: plain(each) for name, each in value.items() if name != "id"}
