"""A force from whatever a user brings: a sheet, stat blocks, or entries of the library.

Sheets go to `rosters`, and stat blocks to `creatures`. `muster` has the ruleset make a unit of each
creature or entry, and joins them into a force. `entries` checks and describes what a library holds.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.library import LibraryEntry
from warcouncil_protocol.rosters import MAX_ROSTER_BYTES, Recruited, Roster
from warcouncil_protocol.scenario import Force
from warcouncil_rules.internal.ruleset import AnyRuleset
from warcouncil_server.creatures import Bestiary, Found, read_creatures
from warcouncil_server.recruits.muster import Muster, recruit_all
from warcouncil_server.rosters import at_most, import_roster, opening, writing
from warcouncil_server.rosters.filling import DEFAULT_NAME
from warcouncil_server.rosters.filling.overlay import Overlay
from warcouncil_server.rosters.finding.columns import settled
from warcouncil_server.rosters.finding.tables import Section
from warcouncil_server.rosters.finding.turning import upright
from warcouncil_server.rosters.headings import roster_header
from warcouncil_server.rosters.layout import Layout, layout_of
from warcouncil_server.rosters.sheets import Sheet


@dataclass(frozen=True, kw_only=True)
class Wishes:
    """What may come with a roster, as the command `import_roster` has it."""

    name: str | None = None
    sheet: str | None = None
    onto: Json | None = None
    counts: Sequence[int | None] = ()
    add: bool = False


def import_force(
    rules: AnyRuleset, source: bytes | str | Bestiary | Sequence[LibraryEntry], wishes: Wishes
) -> Roster:
    """From a sheet or from stat blocks, whichever it is, or from what has been read already."""
    if isinstance(source, bytes | str):
        if not (bestiary := stat_blocks(rules, source)):
            onto = None if wishes.onto is None else Overlay(rules.campaign_rules, wishes.onto)
            model = rules.force_model
            return import_roster(model, source, name=wishes.name, sheet=wishes.sheet, onto=onto)
        source = bestiary
    if isinstance(source, Bestiary):
        return _recruited(rules, source.found, source.notices, wishes)
    return _recruited(rules, [Found(x.creature) if x.creature else x for x in source], [], wishes)


def stat_blocks(rules: AnyRuleset, source: bytes | str) -> Bestiary | None:
    """None for a sheet with the ruleset's headings, even if its cells say "AC 15" and "HD 2"."""
    has_headings = False
    if len(source) <= MAX_ROSTER_BYTES and isinstance(text := opening.decoded(source, []), str):
        with suppress(Refusal):
            model: type[Force] = rules.force_model
            layout = layout_of(model)
            [sheet] = opening.sheets_in(text, layout)
            if _is_plainly_a_roster(layout, sheet):
                return None
            has_headings = roster_header(layout, sheet.rows) is not None
    try:
        return read_bestiary(source)
    except Refusal:
        if has_headings:  # its figures were only notes
            return None
        raise


def _is_plainly_a_roster(layout: Layout, sheet: Sheet) -> bool:
    """It has every heading that the ruleset needs, and no stat block in a line of its own."""
    rows = upright(layout, sheet).rows
    header = roster_header(layout, rows)
    if not header or header.breadth < 2:
        return False
    below = list(rows[rows.index(header.row) + 1 :])
    if header.missing and not settled(Section(header, below), sheet):
        return False
    if header.row.is_turned and not below[1:] and len(layout.roster.required) < 3:
        return False  # one creature, with a label and a figure on each line
    lone = (row.filled[0][1] for row in rows if not row.filled[1:])
    return not any(re.search(r"\b(?:AC|Armou?r Class):? \d", text) for text in lone)


def read_bestiary(source: bytes | str) -> Bestiary | None:
    text = opening.decoded(source, notices := list[str]())
    if bestiary := read_creatures(text if isinstance(text, str) else ""):
        bestiary.notices[:0] = notices
    return bestiary


def _recruited(
    rules: AnyRuleset, found: Sequence[Found | LibraryEntry], notices: list[str], wishes: Wishes
) -> Roster:
    model: type[Force] = rules.force_model
    layout, draft = layout_of(model), wishes.onto or {}
    muster = Muster(rules.recruiting, draft, keep=wishes.add)
    recruits = recruit_all(rules, muster, found, wishes.counts)
    saved = next((x.name for x in found if isinstance(x, LibraryEntry) and x.force), None)
    name = draft.get("name") or wishes.name or saved or _name_after(recruits)
    fields = muster.force | {"name": name}
    tables = []
    if wishes.onto is None:  # or else the form says what is still missing
        if not any(each.joined for each in recruits):
            why = next((each.notices[-1] for each in recruits if each.count), "Every count is 0.")
            raise Refusal(ErrorCode.INVALID, f"Nothing joins the force. {why}")
        force = model.parse(fields)
        fields = force.model_dump(mode="json", exclude_none=True)
        tables = writing.preview(layout, force)
    return Roster(
        force=fields,
        stated=sorted(muster.stated),
        tables=tables,
        notices=at_most(notices),
        sheets=[],
        recruits=recruits,
    )


def _name_after(recruits: Sequence[Recruited]) -> str:
    """The first to join, cut short so that the whole is still a valid name."""
    first = next((each.name for each in recruits if each.joined), None)
    return f"{first[:80].strip()} company" if first else DEFAULT_NAME
