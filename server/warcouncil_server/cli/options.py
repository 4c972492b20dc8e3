"""Options in the terminal, written as they are typed, with the book's values beside house rules."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer
from pydantic_core import to_jsonable_python

from warcouncil import Battle, Campaign
from warcouncil_protocol.base import Input, Json, laid_over
from warcouncil_rules.internal.tables import Tables
from warcouncil_server.cli.terminal import Failure, show
from warcouncil_server.rules.house_rule_sets import house_rule_fields

SetName = Annotated[
    str | None,
    typer.Option("--house-rules", metavar="SET", help="A saved set's name, or a set's file."),
]
ByTheBook = Annotated[bool, typer.Option("--by-the-book", help="Drop every house rule.")]
AllTables = Annotated[
    bool, typer.Option("--tables", help="Also show the tables that are as in the book.")
]


def name_or_file(given: str | None) -> str | Path | None:
    is_file = given and given.lower().endswith((".json", ".toml", ".yaml", ".yml"))
    return Path(given) if given and is_file else given


def use_set(seat: Battle | Campaign, given: str | None, *, by_the_book: bool) -> None:
    if given and by_the_book:
        raise Failure("Give either --house-rules or --by-the-book.")
    if given or by_the_book:
        seat.use_house_rules(name_or_file(given))


def with_every_table(options: Json, model: type[Input] | None) -> Json:
    """The server sends only the tables that differ from the book."""
    if not model:
        raise Failure("The book's tables are in its ruleset, which is not installed here.")
    return options | laid_over(_book(model), options)


def show_options(options: Json, model: type[Input] | None, within: str = "") -> None:
    """There is no model for a ruleset that only the server has."""
    book = dict(_flat(_book(model), within)) if model else {}
    for name, value in _flat(options, within):
        show((name, "bold"), f"={value}")
        if book.get(name, value) != value:
            show((f"  the book has {book[name] or 'none'}", "dim"))


def _book(model: type[Input]) -> Json:
    defaults = {name: model.model_fields[name].default for name in house_rule_fields(model)}
    whole = {name: dict(x) if isinstance(x, Tables) else x for name, x in defaults.items()}
    book: Json = to_jsonable_python(whole)
    return book


def _flat(options: Json, within: str) -> Iterator[tuple[str, str]]:
    for name, value in options.items():
        if isinstance(value, dict):
            yield from _flat(value, f"{within}{name}.")
        else:
            yield within + name, _as_typed(value)


def _as_typed(value: object) -> str:
    match value:
        case list():
            return f"[{', '.join(map(_as_typed, value))}]"
        case bool() | dict():
            return json.dumps(value, ensure_ascii=False)
    return "" if value is None else str(value)
