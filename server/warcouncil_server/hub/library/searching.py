"""Finding entries by name."""

from collections import Counter
from collections.abc import Mapping, Sequence

from warcouncil_protocol.base import spelling
from warcouncil_protocol.library import (
    READY_MADE,
    Catalogue,
    LibraryEntry,
    Listed,
    SearchLibrary,
    Shelf,
)
from warcouncil_protocol.messages import Ok
from warcouncil_server.hub.library.keys import KIND, Key, Stored, unaccented
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.recruits import entries
from warcouncil_server.rules.registry import find_ruleset
from warcouncil_server.store.journal import Store


async def search(store: Store, command: SearchLibrary, *, sees_all: bool) -> Ok:
    built_in = entries.ready_made(find_ruleset(command.ruleset)) if command.ruleset else ()
    ready = {Key.of(READY_MADE, each): Stored(shelf=READY_MADE, entry=each) for each in built_in}
    names = await store.item_names(KIND)
    keys, shared = await in_a_thread(_visible, names, sees_all)
    matches = await in_a_thread(_ranked, [*keys, *ready], command)
    best = matches[: command.limit]
    sizes = Counter(each.shelf for each in keys)
    one_of_each = {each.shelf: each for each in keys}
    bodies = await store.named_items(KIND, [str(each) for each in {*best, *one_of_each.values()}])
    stored = {Key.parse(name): Stored.model_validate_json(body) for name, body in bodies.items()}
    shelves = [
        Shelf(name=stored[key].shelf, entries=sizes[shelf], shared=shelf in shared)
        for shelf, key in sorted(one_of_each.items())
        if key in stored  # or it has just been deleted
    ]
    found = _listed(best, stored | ready)
    catalogue = Catalogue(found=found, more=len(matches) - len(best), shelves=shelves)
    return Ok(type="ok", id=command.id, catalogue=catalogue)


def _visible(names: Sequence[str], sees_all: bool) -> tuple[list[Key], set[str]]:
    """The entries that may be seen, and the shelves that are shared."""
    keys = list(map(Key.parse, names))
    shared = {each.shelf for each in keys if not each.kind}
    return [each for each in keys if each.kind and (sees_all or each.shelf in shared)], shared


def _ranked(keys: Sequence[Key], command: SearchLibrary) -> list[Key]:
    """The very name first, then those that begin so, then any that hold every word."""
    typed = unaccented(spelling(command.words))
    words, ranks = typed.split(), {}
    for key in keys:
        name = unaccented(key.name)
        serves = command.ruleset is None or key.ruleset in ("", command.ruleset)
        if serves and all(word in name or word in unaccented(key.shelf) for word in words):
            in_name = all(word in name for word in words)
            likeness = name == typed, name.startswith(typed), in_name, bool(key.ruleset)
            ranks[key] = [not each for each in likeness], name
    return sorted(ranks, key=ranks.__getitem__)


def _listed(keys: Sequence[Key], stored: Mapping[Key, Stored]) -> list[Listed]:
    def one(key: Key, entry: LibraryEntry) -> Listed:
        return Listed(
            id=str(key),
            shelf=stored[key].shelf,
            name=entry.name,
            kind=entry.kind,
            line=entries.in_a_line(entry),
            entry=entry.model_dump(mode="json", exclude_defaults=True),
        )

    return [one(key, entry) for key in keys if key in stored and (entry := stored[key].entry)]
