"""Telling a caption such as "Infantry" from a unit of which only the name is given.

A row with nothing but a name is a caption if it looks like one, or if the table is in groups.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from warcouncil_server.rosters.cells.names import count_in
from warcouncil_server.rosters.cells.words import (
    is_kind_of_troops,
    is_note,
    is_only_a_kind,
    is_side,
)
from warcouncil_server.rosters.headings import Header
from warcouncil_server.rosters.sheets import Row

_FRAMED = re.compile(r"#+ .*|.*:|([-=—–~]).*\1")
_STRESSED = re.compile(r"([*_]).*\1|\[.*\]")


def find_captions(header: Header, rows: Sequence[Row]) -> dict[int, bool]:
    """For the number of each row that may be a caption or a footnote: whether it is one."""
    lone = {at: row.filled[0][1][:200] for at, row in enumerate(rows) if _is_lone(header, row)}
    full = [row for at, row in enumerate(rows) if at not in lone]
    below = {at: end - at - 1 for at, end in pairwise([*lone, len(rows)])}  # units under each
    kinds = {at for at, text in lone.items() if is_kind_of_troops(text)}
    needs_figures = len(header.table.required) > 1
    has_counts = header.table.counting in header.columns.values()
    has_capitals = any(row.filled[0][1].isupper() for row in full)
    has_gaps = sum(row.after_gap for row in full) * 2 > len(full)

    def looks_like_one(at: int) -> bool:
        row, text = rows[at], lone[at]
        if row.is_banner or _FRAMED.fullmatch(text):
            return True
        if is_note(text) or (text.startswith("*") and not text.endswith("*")):  # a footnote
            return bool(full) and (row.after_gap or needs_figures)
        is_loud = text.isupper() and len(text) > 3 and not has_capitals
        is_apart = row.after_gap and not has_gaps
        return bool(
            below[at] and (is_loud or is_apart or is_side(text) or _STRESSED.fullmatch(text))
        )

    def may_head_a_group(at: int) -> bool:
        return below[at] > 0 if needs_figures or at in kinds else has_counts and below[at] > 1

    captions, heads = set(filter(looks_like_one, lone)), set(filter(may_head_a_group, lone))
    # A table that is in groups has a caption over its first, and then at least one more.
    opens = 0 in lone and bool(full) and (below[0] > 0 or 0 in kinds)
    if 0 in captions or (opens and (any(below[at] for at in captions) or heads > {0})):
        captions |= {0, *heads}
    elif needs_figures:
        captions |= heads & kinds
    elif not full:  # a list of names, in paragraphs
        heads = {at for at in lone if at == 0 or rows[at].after_gap}
        if 1 < len(heads) <= len(rows) / 2 and all(is_only_a_kind(lone[at]) for at in heads):
            captions |= heads
    return {rows[at].number: at in captions for at in lone if at in captions or below[at]}


def _is_lone(header: Header, row: Row) -> bool:
    """It has one text, where a name or a title would stand, and no count in it."""
    named = header.index_of(header.table.naming)
    given = [index for index, _ in row.filled if index in header.columns]
    if row.is_banner or given != [named]:
        return row.is_banner or (len(row.filled) == 1 and row.filled[0][0] < (named or 0))
    return count_in(row.cells[given[0]], marked_only=True)[1] is None
