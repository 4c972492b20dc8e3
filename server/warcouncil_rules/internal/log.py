"""How a ruleset tells what happened."""

from collections.abc import Sequence

from warcouncil_protocol.seats import Side
from warcouncil_protocol.view import EntryKind
from warcouncil_rules.internal.dice import Dice, Roll
from warcouncil_rules.internal.display import Wording
from warcouncil_rules.internal.stored_struct import StoredStruct

NEWS = 1.0
"""The weight of a line that could be a step's headline."""
MOMENTOUS = 2.0
"""The weight of one that the table will talk of afterwards: a captain's fall, a rout."""


class Line(StoredStruct, frozen=True):
    round: int
    kind: EntryKind
    text: str
    side: Side | None = None
    reasons: tuple[Wording, ...] = ()
    dice: tuple[Roll, ...] = ()
    folded: bool = False
    who: str | None = None
    weight: float = 0
    gist: str | None = None
    unit: str | None = None


class Log:
    """Each line takes the dice rolled since the line before, so every die is shown, in order."""

    def __init__(self, dice: Dice, round_number: int) -> None:
        self.lines: list[Line] = []
        self.round = round_number
        self.actor = "The GM"
        """Who is acting: in an action or a deed, it may be a character."""
        self._dice = dice
        self._shown = 0

    def say(
        self,
        kind: EntryKind,
        text: str,
        side: Side | None = None,
        reasons: Sequence[Wording] = (),
        *,
        folded: bool = False,
        weight: float = 0,
        gist: str | None = None,
        unit: str | None = None,
    ) -> None:
        """Everyone reads `text` and `gist`, so a secret belongs in `reasons`.

        A step's heaviest lines make its headline. Add a fraction to `NEWS` or `MOMENTOUS` to rank
        a line among its like. `gist` stands in for `text` there: who did what, in the past tense
        and with no arithmetic. `unit` is the one that did it to the enemy, to be honoured.
        """
        rolls = tuple(self._dice.rolled[self._shown :])
        self._shown += len(rolls)
        who = self.actor if kind == "deed" else None
        mark = round(weight, 2), gist, unit
        self.lines.append(
            Line(self.round, kind, text, side, tuple(reasons), rolls, folded, who, *mark)
        )


def lines_of(log: Log) -> tuple[Line, ...]:
    """At the end of a move."""
    if unshown := log._dice.rolled[log._shown :]:
        purpose = unshown[0].purpose
        raise RuntimeError(f'The rules rolled a die, for "{purpose}", and said no line after it.')
    return tuple(log.lines)


class SilentLog(Log):
    """For forecasts, which play thousands of battles that nobody reads."""

    def say(self, *args: object, **kwargs: object) -> None:
        pass
