"""What has been worked out for a campaign, so that a change to one army costs only that army."""

from collections.abc import Callable, Container, Hashable
from typing import Any, TypeVar

from orjson import Fragment

T = TypeVar("T")


class Memo:
    """Keeps the latest answer to each question. Every state of a campaign shares it, on any thread.

    Answers are shared too, so none may be changed in place.
    """

    def __init__(self) -> None:
        self._kept: dict[tuple[str | None, Hashable], tuple[object, Any]] = {}

    def recall(self, army: str | None, what: Hashable, given: object, work: Callable[[], T]) -> T:
        """`given` must hold all that the answer depends on, but for the ruleset."""
        kept = self._kept.get((army, what))
        # In a tuple, the very same object is equal without being looked into.
        answer: T = kept[1] if kept and (kept[0],) == (given,) else work()
        self._kept[army, what] = given, answer
        return answer

    def fragment(self, army: str | None, what: Hashable, json: bytes) -> Fragment:
        """The same object for the same bytes, or a diff would betray a change to a secret."""
        return self.recall(army, (Fragment, what), json, lambda: Fragment(json))

    def keep_only(self, armies: Container[str]) -> None:
        kept = self._kept.copy()
        self._kept = {key: kept[key] for key in kept if key[0] is None or key[0] in armies}
