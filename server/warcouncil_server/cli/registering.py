"""Making commands of functions."""

import os
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeGuard

import typer

from warcouncil_server.cli.terminal import Failure


def add_commands(group: typer.Typer, *functions: Callable[..., None], **settings: Any) -> None:
    """Each under its own name: `play_out` as `play-out`, and `import_` as `import`."""
    for function in functions:
        name = function.__name__.strip("_").replace("_", "-")
        group.command(name, **settings)(_refusing_garbled_text(function))


def _refusing_garbled_text(command: Callable[..., None]) -> Callable[..., None]:
    """An argument must be UTF-8, unless it is a file's name, which may be any bytes."""

    @wraps(command)
    def checked(**arguments: object) -> None:
        for name, given in arguments.items():
            for text in given if isinstance(given, list) else [given]:
                if _is_garbled(text) and not os.path.lexists(text):
                    raise Failure(
                        f"The text given for {name.replace('_', ' ')} is not UTF-8. "
                        "Set your terminal to UTF-8, and type it again."
                    )
        command(**arguments)

    return checked


def _is_garbled(argument: object) -> TypeGuard[str]:
    """Python keeps each byte that it could not decode as a lone surrogate."""
    return isinstance(argument, str) and any("\ud800" <= char <= "\udfff" for char in argument)
