"""Telling a row of totals from a unit that is called "Total"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import isclose

from warcouncil_server.rosters.cells import UNCALCULATED, says_total
from warcouncil_server.rosters.cells.figures import number_in
from warcouncil_server.rosters.cells.words import is_kind_of_troops, is_only_a_kind
from warcouncil_server.rosters.headings import Header
from warcouncil_server.rosters.sheets import Row, fault, quote

Figures = dict[int, float]
"""A row's numbers by column, without its zeros."""

_OF_A_GROUP = re.compile(r"(?i)(?!').*?(?:\bsub-? ?totals?\b.*|\S[ (]+(?:totals?|sum)\W*)")
_OF_SOMETHING = re.compile(r"(?i:totals?|sum|all|overall|altogether|in all|tot\.|Σ|∑)(?!\w)(.*)")


class _Sums:
    """Each column's plain sum, and its sum weighted by each other, as levels are by counts."""

    def __init__(self, rows: Iterable[Figures] = ()) -> None:
        self.rows: list[Figures] = []
        self._sums: dict[int, Figures] = defaultdict(lambda: defaultdict(float))
        for figures in rows:
            self.add(figures)

    def add(self, figures: Figures) -> None:
        self.rows.append(figures)
        for at, figure in figures.items():
            for other, weight in figures.items():
                self._sums[at][other] += figure if other == at else figure * weight

    def gives(self, at: int, figure: float) -> bool:
        return any(isclose(figure, each) for each in self._sums[at].values())


def find_totals(
    header: Header, rows: Sequence[Row], thousands: str, *, is_export: bool
) -> dict[int, bool]:
    """For the number of each row that may be a total: whether it is one."""
    figures = [_figures(header, row, thousands) for row in rows]
    labels = [_label(header, row) for row in rows]
    verdicts = {} if is_export else _by_kind(header, rows, figures)
    lines = list(zip(rows, labels, figures, strict=True))
    units = _Sums(each for row, at, each in lines if at is None and not verdicts.get(row.number))
    above, group = _Sums(), _Sums()
    for row, label, own in lines:
        if label is not None:
            is_name = is_export and not says_total(row.cells[label])  # it would have an apostrophe
            adds_up = _adds_up(own, units, above, group)
            verdicts[row.number] = not is_name and _is_total(
                header, row, label, adds_up, own, units
            )
        if verdicts.get(row.number):
            group = _Sums()
        else:
            above.add(own)
            group.add(own)
    return verdicts


def _figures(header: Header, row: Row, thousands: str) -> Figures:
    numbers = {at: number_in(row.cell(at), x, thousands) for at, x in header.columns.items()}
    return {at: number for at, number in numbers.items() if number}


def _adds_up(figures: Figures, *sums: _Sums) -> bool:
    summed = (any(each.gives(at, figure) for each in sums) for at, figure in figures.items())
    return bool(figures) and all(summed)


def _by_kind(header: Header, rows: Sequence[Row], figures: list[Figures]) -> dict[int, bool]:
    """Rows such as "Cavalry, 5" that sum the group above, or below. One alone may be chance."""
    named = header.index_of(header.table.naming) or 0
    kinds = [at for at, row in enumerate(rows) if is_only_a_kind(row.cell(named))]
    between = [_Sums(figures[start + 1 : end]) for start, end in pairwise([-1, *kinds, len(rows)])]
    for groups in (between[:-1], between[1:]):
        if all(
            x.rows[1:] and _adds_up(figures[at], x) for at, x in zip(kinds, groups, strict=True)
        ):
            return {rows[at].number: len(kinds) > 1 for at in kinds}
    return {}


def _label(header: Header, row: Row) -> int | None:
    """Where `row` may say "Total": in place of a name, or in its first cell if it has no name."""
    cells, named = dict(row.filled), header.index_of(header.table.naming)
    index = named if named in cells else min(cells)
    text = cells[index][:100]
    is_nameless = named not in cells and index in header.columns
    says = says_total(text) or _OF_A_GROUP.fullmatch(text) or _OF_SOMETHING.fullmatch(text)
    return index if says or is_nameless else None


def _is_total(
    header: Header, row: Row, label: int, adds_up: bool, figures: Figures, units: _Sums
) -> bool:
    text, is_no_unit = row.cells[label][:100], _cannot_be_a_unit(header, row, label)
    if says_total(text):
        if not (adds_up or is_no_unit) and _may_be_stale(header, figures, units.rows):
            raise fault(
                row.at(label),
                f"{quote(text)} could be a unit, or totals that do not add up. "
                f"Delete the row, or keep it as a unit by writing '{text}",
            )
        return adds_up or is_no_unit
    if _OF_A_GROUP.fullmatch(text):  # "Foot subtotal"
        return True
    if not (found := _OF_SOMETHING.fullmatch(text)):  # it has no name
        return adds_up and len(units.rows) > 1
    if re.fullmatch(r"(?: [A-Z]\S*){2,}", found[1]) and not is_kind_of_troops(found[1]):
        return False  # "Total War Ogres", unlike "Total foot" or "Total Left Wing"
    return adds_up or (is_no_unit and text.lower().startswith("tot") and len(row.filled) > 1)


def _cannot_be_a_unit(header: Header, row: Row, label: int) -> bool:
    cells = {at: text for at, text in row.filled if at in header.columns and at != label}
    given = {header.columns.get(at) for at in (label, *cells)}
    lacks_a_field = not cells or not given >= set(header.table.required)
    counts_ticks = any(
        header.columns[at].kind is bool and text.isdigit() and text not in "01"
        for at, text in cells.items()
    )
    has_a_formula = any(text == UNCALCULATED or text.startswith("=") for text in cells.values())
    return lacks_a_field or counts_ticks or has_a_formula or row.cells[label].endswith(":")


def _may_be_stale(header: Header, figures: Figures, units: Sequence[Figures]) -> bool:
    """Whether these look like totals from before the table was changed."""
    if not figures or any(n == header.columns[at].default == 1 for at, n in figures.items()):
        return False  # a count of 1 is no sum of several
    columns = [(n, [unit.get(at, 0) for unit in units]) for at, n in figures.items()]
    if units[1:] and any(isclose(n, sum(column)) for n, column in columns):
        return True
    # Where a name is all that a unit needs, a stale sum or a count of the rows looks just like one.
    is_large = all(n > max(column, default=0) > 0 or n == len(units) > 2 for n, column in columns)
    return is_large and len(header.table.required) < 2
