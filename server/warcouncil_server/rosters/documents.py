"""A force written as JSON, TOML or YAML, alone or in a scenario."""

import re

from warcouncil_protocol.base import Json, check_shape
from warcouncil_protocol.notations import Notation, load
from warcouncil_protocol.scenario import Scenario
from warcouncil_server.rosters.filling import DEFAULT_NAME, Filled
from warcouncil_server.rosters.layout import Layout
from warcouncil_server.rosters.sheets import MAX_COLUMNS, Sheet, choice, quote, rows_of, unreadable

MAX_YAML_BYTES = 100 * 1024  # its reader is slow


def parse(text: str, layout: Layout) -> Json | Sheet | None:
    """None for other text. A bare list of units is a sheet, with their fields as its headings."""
    text = re.sub(r"\A\s*+```\w*|```\s*+\Z", "", text)  # as copied from a chat
    if not (notation := _notation(text, layout)):
        return None
    if notation == "yaml" and len(text) > MAX_YAML_BYTES:
        raise unreadable(f"A force in YAML can have {MAX_YAML_BYTES // 1024} KiB. Use JSON.")
    try:
        document = load(text, notation)
    except ValueError as error:
        raise unreadable(f"Not valid {notation.upper()}: {error}") from None
    check_shape({"": document})
    if isinstance(document, dict):
        return document
    if not (isinstance(document, list) and all(isinstance(each, dict) for each in document)):
        raise unreadable("The file should hold a force, or a list of units.")
    return {layout.roster.field: document} if _is_nested(document) else _as_sheet(document)


def _notation(text: str, layout: Layout) -> Notation | None:
    if re.match(r'\s*+(?:\[\s*+)?\{\s*+["\'}\w]', text):
        return "json"
    fields = "|".join(["ruleset", *layout.model.model_fields])
    if re.search(rf"(?m)^(?:(?:{fields}) *= *[\"'\[\d]|\[\[(?:{fields})\]\]\s*$)", text):
        return "toml"
    opening = rf"(?:ruleset|{layout.roster.field}):(?: |\s*$)|(?:- )?name: .*\n *\w+:|- \{{"
    return "yaml" if re.search(rf"(?m)^(?:{opening})", text) else None


def _is_nested(units: list[Json]) -> bool:
    return any(isinstance(each, dict | list) for unit in units for each in unit.values())


def _as_sheet(units: list[Json]) -> Sheet:
    fields = [*dict.fromkeys(name for unit in units for name in unit)][: MAX_COLUMNS + 1]
    rows = (["" if unit.get(x) is None else str(unit[x]) for x in fields] for unit in units)
    return Sheet(list(rows_of(enumerate([list(map(str, fields)), *rows], 1))))


def read(
    layout: Layout, document: Json, name: str | None, wanted: str | None, notices: list[str]
) -> tuple[Filled, list[str]]:
    """With the sides that could be chosen, if it is a scenario."""
    choices: list[str] = []
    if "ruleset" in document:
        sides = {f"Side {side}": each for side, each in Scenario.parse(document).forces.items()}
        if not sides:
            raise unreadable("This scenario has no forces.")
        wanted = f"Side {wanted}" if wanted and len(wanted) == 1 else wanted
        chosen = choice(wanted, sides) if wanted else next(iter(sides))
        document, others = sides[chosen], [each for each in sides if each != chosen]
        notices += [
            f"This is a scenario. Read {quote(chosen)}, and not {quote(x)}." for x in others
        ]
        choices = [chosen, *others]
    force = layout.model.parse({"name": name or DEFAULT_NAME} | document)
    of_units = {column.path[0] for column in layout.roster.columns}
    of_units |= {table.field for table in layout.others if table.owner}
    return Filled(force, set(document), of_units), choices
