"""Forces to and from spreadsheets. The layout comes from the force's model, so no ruleset is named.

In: `formats` gives sheets of text, and `forces` finds the forces on them and picks one. `sections`
cuts it into tables, `records` reads their cells, `reading` fills the force, and `overlay` lays
that over the one in a form. Stat blocks go by `recruits` instead, and JSON by `documents`.
Out: `writing` lays the force out in rows, and `formats` saves them.
"""

from typing import cast

from warcouncil_protocol.rosters import Roster, RosterFormat, check_roster_size
from warcouncil_protocol.scenario import Force
from warcouncil_server.rosters import documents, forces, formats, writing
from warcouncil_server.rosters.formats import delimited
from warcouncil_server.rosters.layout import layout_of
from warcouncil_server.rosters.overlay import Overlay
from warcouncil_server.rosters.reading import Reader

MAX_NOTICES = 100


def at_most(notices: list[str]) -> list[str]:
    more = len(notices) - MAX_NOTICES
    return [*notices[:MAX_NOTICES], f"There are {more:,} more notices."] if more > 0 else notices


def import_roster(
    model: type[Force],
    source: bytes | str,
    *,
    name: str | None = None,
    sheet: str | None = None,
    onto: Overlay | None = None,
) -> Roster:
    """From a file's bytes or pasted text. `name` is for a force that the sheet does not name."""
    layout = layout_of(model)
    check_roster_size(source)
    text, notices = formats.as_text(source)
    document = documents.parse(text, layout) if text else None
    reader: documents.Reader | Reader
    if isinstance(document, dict):
        reader = documents.Reader(layout, document, sheet)
        choices = reader.choices
    else:
        if text is not None:
            sheets = [document or delimited.read(text, layout)]
        else:
            sheets = formats.read_workbook(cast(bytes, source))
        chosen = forces.pick(layout, sheets, sheet)
        reader = Reader(layout, chosen.sheet, onto.valid if onto else ())
        name, choices = chosen.title or name, chosen.choices
        notices += chosen.notices
    force = reader.read(name)
    notices += reader.notices
    if onto:
        force = onto.lay(layout, force, reader.stated, reader.columns)
        notices += onto.notices
        # Without the defaults, an army that has nothing but a force's fields is that force.
        fields = force.model_dump(mode="json", exclude_defaults=True)
        fields |= {key: each for key, each in onto.unfinished.items() if key not in reader.stated}
    else:
        fields = force.model_dump(mode="json", exclude_none=True)
    return Roster(
        force=fields,
        stated=sorted(reader.stated),
        tables=writing.preview(layout, force),
        notices=at_most(notices),
        sheets=choices,
    )


def export_roster(model: type[Force], force: Force | None, file_format: RosterFormat) -> bytes:
    """Without a force, a blank sheet to fill in."""
    return formats.save(writing.blocks(layout_of(model), force), file_format)
