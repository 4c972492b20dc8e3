"""The pages and scripts. A request is looked up in a table of files, never joined to a path."""

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

_PACKAGED = Path(__file__).parents[1] / "static"
_IN_A_CHECKOUT = not _PACKAGED.is_dir()
ROOT = Path(__file__).parents[3] / "clients/js/src" if _IN_A_CHECKOUT else _PACKAGED

# Not `mimetypes`: on Windows it reads the registry, where .js is often text/plain.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".png": "image/png",
    ".svg": "image/svg+xml; charset=utf-8",
    ".ts": "text/plain; charset=utf-8",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


def cached(read: Callable[[], T]) -> Callable[[], T]:
    """Read once, except in a checkout, where an edit should show without a restart."""
    return read if _IN_A_CHECKOUT else cache(read)


@cached
def files() -> dict[str, Path]:
    """By the path they are served at."""
    table = {_address(file): file for file in ROOT.rglob("*") if file.suffix in MEDIA_TYPES}
    if "/host" in table:
        table["/"] = table["/host"]
    return table


_last_listed: dict[str, Path] = {}


def find(path: str) -> Path | None:
    """A checkout is listed again only for a file that is new or gone, since a page has dozens."""
    file = _last_listed.get(path)
    if file and file.is_relative_to(ROOT) and file.exists():
        return file
    _last_listed.update(listed := files())
    return listed.get(path)


def _address(file: Path) -> str:
    is_page = file.suffix == ".html" and file.parent == ROOT / "web"
    return f"/{file.stem if is_page else file.relative_to(ROOT).as_posix()}"
