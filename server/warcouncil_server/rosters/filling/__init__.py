"""Stage 4: values become a force. Its model judges them, and a fault is traced back to its cell.

`headcount` is for a force that has more soldiers than it names. `overlay` lays a force over a form.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from warcouncil_protocol.base import Json, choose
from warcouncil_protocol.errors import Refusal, field_path
from warcouncil_protocol.scenario import Force
from warcouncil_server.rosters.filling.headcount import count_heads
from warcouncil_server.rosters.layout import Column, Layout, Table
from warcouncil_server.rosters.reading import Record, Values
from warcouncil_server.rosters.sheets import fault, quote, unreadable

DEFAULT_NAME = "Imported force"

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Filled:
    force: Force
    stated: set[str]
    """The fields of the force that the file mentions."""
    stated_of_units: set[str]


def fill(
    layout: Layout, values: Values, name: str | None, kept: Collection[str], notices: list[str]
) -> Filled:
    """`kept` has the fields that have a value already, if the sheet should give none."""
    roster, facts = layout.roster, values.facts
    facts.values.setdefault(layout.facts.naming, name or DEFAULT_NAME)
    units = [each for table, records in values.tables if table is roster for each in records]
    if layout.headcount:
        units = count_heads(layout, values, units, kept, notices)
    elif not units:
        raise unreadable(f"The sheet lists no {roster.title.lower()}.")
    draft = _Draft(layout)
    draft.put(draft.fields, (), layout.facts, facts)
    # The units come first, since other rows refer to them.
    others = [(table, records) for table, records in values.tables if table is not roster]
    for table, records in [(roster, units), *others]:
        for record in records:
            draft.add(table, record)
    stated = {each.path[0] for each in layout.facts.columns if each in values.mentioned}
    of_units = {each.path[0] for each in roster.columns if each in values.mentioned}
    for table, _ in values.tables:
        (of_units if table.owner else stated).add(table.field)
    return Filled(draft.validated(), stated, of_units)


class _Draft:
    """A force's fields, and the cell that each came from."""

    def __init__(self, layout: Layout) -> None:
        self.fields: Json = {}
        self._layout = layout
        self._places: dict[str, str] = {}

    def add(self, table: Table, record: Record) -> None:
        parent, at = self._owner(table.owner, record) if table.owner else (self.fields, ())
        entries = parent.setdefault(table.field, [])
        entries.append({})
        self.put(entries[-1], (*at, table.field, len(entries) - 1), table, record)

    def _owner(self, column: Column, record: Record) -> tuple[Json, Path]:
        roster = self._layout.roster
        units = self.fields[roster.field]
        names = [unit.get(roster.naming.path[0], "") for unit in units]
        try:
            at = names.index(choose(record.values.get(column, ""), names, column.title.lower()))
        except ValueError as error:
            raise fault(record.places[column], str(error)) from None
        return units[at], (roster.field, at)

    def put(self, target: Json, at: Path, table: Table, record: Record) -> None:
        for column in table.columns:
            self._places[field_path((*at, *column.path))] = record.places.get(
                column, f"A row {quote(column.title)} above the headings"
            )
            if column in record.values:
                *groups, name = column.path
                holder = target
                for group in groups:
                    holder = holder.setdefault(group, {})
                holder[name] = record.values[column]

    def validated(self) -> Force:
        """A fault names its cell, or else the title of the list that it is in."""
        try:
            return self._layout.model.parse(self.fields)
        except Refusal as refusal:
            path = re.sub(r"\[\d+\]$", "", refusal.path or "")
            titles = {x.field: x.title for x in (self._layout.roster, *self._layout.others)}
            place = self._places.get(path) or titles.get(path.rpartition(".")[2], path)
            raise fault(place, refusal.problem or refusal.message) from None
