"""Forces to and from spreadsheets. No ruleset is named here.

An import has four stages, a folder each, and `_from_sheets` runs them in turn:

1. `opening`: a file becomes sheets of text, as a person sees them.
2. `finding`: one force is picked out of those, and its rows and columns are told from the rest.
3. `reading`: its cells become values.
4. `filling`: the values become a force, which may be laid over the one in a form.

Whatever a stage skips, assumes or converts gets a notice. What it cannot tell is refused, with its
place. A force in JSON, TOML or YAML goes by `documents` instead, and `writing` is the way back.

The stages share `sheets` (rows of text), `layout` (the tables and columns that a force's model
gives), `headings` (which rows head a table) and `cells` (what one cell says).
"""

from collections.abc import Collection, Sequence

from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.rosters import Roster, RosterFormat, check_roster_size
from warcouncil_protocol.scenario import Force
from warcouncil_server.rosters import documents, filling, finding, opening, reading, writing
from warcouncil_server.rosters.filling import Filled
from warcouncil_server.rosters.filling.overlay import Overlay
from warcouncil_server.rosters.finding.tables import no_headings
from warcouncil_server.rosters.layout import Layout, layout_of
from warcouncil_server.rosters.sheets import Sheet

MAX_NOTICES = 100


def import_roster(
    model: type[Force],
    source: bytes | str,
    *,
    name: str | None = None,
    sheet: str | None = None,
    onto: Overlay | None = None,
) -> Roster:
    """From a file's bytes or pasted text. `name` is for a force that the sheet does not name."""
    check_roster_size(source)
    layout, notices = layout_of(model), list[str]()
    content = opening.decoded(source, notices)
    document = documents.parse(content, layout) if isinstance(content, str) else None
    if isinstance(document, dict):
        filled, choices = documents.read(layout, document, name, sheet, notices)
    else:
        sheets = [document] if document else opening.sheets_in(content, layout)
        kept = onto.valid if onto else ()
        filled, choices = _from_sheets(layout, sheets, name, sheet, kept, notices)
    force, fields = filled.force, filled.force.model_dump(mode="json", exclude_none=True)
    if onto:
        force, fields = onto.lay(layout, filled, notices)
    return Roster(
        force=fields,
        stated=sorted(filled.stated),
        tables=writing.preview(layout, force),
        notices=at_most(notices),
        sheets=choices,
    )


def _from_sheets(
    layout: Layout,
    sheets: Sequence[Sheet],
    name: str | None,
    wanted: str | None,
    kept: Collection[str],
    notices: list[str],
) -> tuple[Filled, list[str]]:
    """With the sheets and forces that could be chosen."""
    found = finding.find(layout, sheets, wanted, notices)
    try:
        values = reading.read(found, notices)
        return filling.fill(layout, values, found.title or name, kept, notices), found.choices
    except Refusal as refusal:
        if found.tables[0].header.is_assumed and found.tables[0].rows:
            raise no_headings(layout, f"Read without one: {refusal}") from None
        raise


def export_roster(model: type[Force], force: Force | None, file_format: RosterFormat) -> bytes:
    """Without a force, a blank sheet to fill in."""
    return writing.save(layout_of(model), force, file_format)


def at_most(notices: list[str]) -> list[str]:
    more = len(notices) - MAX_NOTICES
    return [*notices[:MAX_NOTICES], f"There are {more:,} more notices."] if more > 0 else notices
