"""Prisoners, for the rulesets that take them. Both armies keep a line for the same people."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from warcouncil_protocol.seats import Side, enemy
from warcouncil_protocol.view import Offer
from warcouncil_rules.internal.actions import chosen, offer
from warcouncil_rules.internal.campaign_models import (
    Captives,
    Captivity,
    ReleasePrisoners,
    RescueCaptured,
)
from warcouncil_rules.internal.campaign_rules import Books, Present
from warcouncil_rules.internal.display import Figure
from warcouncil_rules.internal.identity import Renames
from warcouncil_rules.wording import counted

__all__ = ["ACTIONS", "Captivity", "capture", "figures", "free", "offers"]

ACTIONS = (ReleasePrisoners, RescueCaptured)

AnyBooks = Books[Any, Any]


def capture(books: AnyBooks, present: Present, side: Side, taken: Mapping[str, int]) -> None:
    """Enter those of `side` whom the enemy took, by name. The caller takes them off the ranks."""
    home, holder = present.get(side), present.get(enemy(side))
    for name, count in taken.items():
        if home:
            books.change(home, captured=_plus(books.armies[home].captured, name, count, holder))
            books.say(home, f"Taken prisoner: {_words(name, count)}.")
        if holder:
            books.change(holder, prisoners=_plus(books.armies[holder].prisoners, name, count, home))
    if holder and taken:
        books.say(holder, f"Takes {counted(sum(taken.values()), 'prisoner')}.")


def offers(army: Captivity) -> Iterator[Offer]:
    if army.prisoners:
        yield offer(ReleasePrisoners, who=(each.name for each in army.prisoners))
    if army.captured:
        yield offer(RescueCaptured, who=(each.name for each in army.captured))


def free(
    books: AnyBooks, army: str, action: ReleasePrisoners | RescueCaptured
) -> Iterator[tuple[str, Captives]]:
    """Strike them from both armies' lists. Yields each army that gets someone back, and whom."""
    releasing = isinstance(action, ReleasePrisoners)
    lines = books.armies[army].prisoners if releasing else books.armies[army].captured
    name = chosen(action.who, [each.name for each in lines], "who")
    for other in dict.fromkeys(each.army for each in lines if each.name == name):
        holder, home = (army, other) if releasing else (other, army)
        if holder in books.armies:
            freed = _strike(books, holder, "prisoners", name, home)
            books.say(holder, f"Gives up {counted(sum(x.count for x in freed), 'prisoner')}.")
        if home in books.armies:
            for line in _strike(books, home, "captured", name, holder):
                books.say(home, f"Back from captivity: {_words(name, line.count)}.")
                yield home, line


def rename(books: AnyBooks, home: str, names: Renames) -> None:
    """Those of `home` who are held, on its own list and on their captors'."""
    _relist(books, home, lambda x: [x.model_copy(update={"name": names.get(x.name, x.name)})])


def bury(books: AnyBooks, home: str, name: str) -> None:
    """Nobody holds the dead."""
    _relist(books, home, lambda line: [] if line.name == name else [line])


def _relist(books: AnyBooks, home: str, change: Callable[[Captives], list[Captives]]) -> None:
    for key, army in books.armies.items():
        if isinstance(army, Captivity):
            field, lines = (
                ("captured", army.captured) if key == home else ("prisoners", army.prisoners)
            )
            changed = (change(line) if home in (key, line.army) else [line] for line in lines)
            books.change(key, **{field: tuple(chain.from_iterable(changed))})


def figures(army: Captivity, names: Mapping[str, str]) -> Iterator[Figure]:
    if army.prisoners:
        # Their names would tell of the army that they came from.
        known = [each for each in army.prisoners if each.army is None or each.army in names]
        reasons = [_words(each.name, each.count) for each in known]
        yield Figure("prisoners", "Prisoners held", _total(army.prisoners), reasons)
    if army.captured:
        reasons = [_words(each.name, each.count) for each in army.captured]
        yield Figure("captured", "Held by the enemy", _total(army.captured), reasons)


def _plus(
    lines: Sequence[Captives], name: str, count: int, other: str | None
) -> tuple[Captives, ...]:
    same = [each for each in lines if (each.name, each.army) == (name, other)]
    rest = [each for each in lines if each not in same]
    return (*rest, Captives(name=name, count=count + _total(same), army=other))


def _strike(books: AnyBooks, army: str, field: str, name: str, other: str | None) -> list[Captives]:
    lines: Sequence[Captives] = getattr(books.armies[army], field)
    struck = [each for each in lines if (each.name, each.army) == (name, other)]
    books.change(army, **{field: tuple(each for each in lines if each not in struck)})
    return struck


def _total(lines: Sequence[Captives]) -> int:
    return sum(each.count for each in lines)


def _words(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"
