"""Reading the table of combat results."""

from msgspec import Struct

from .state import Place
from .tables import Combat
from .terms import Fatigue


class Outcome(Struct, frozen=True, gc=False):
    """One army's half of a row of the results table."""

    won: bool
    percent: float
    fatigue: Fatigue
    place: Place
    distance: int


def outcomes(difference: int, table: Combat) -> tuple[Outcome, Outcome]:
    """For a, which leads by `difference`, and for b."""
    row = next(row for row in reversed(table.results) if abs(difference) >= row.least)
    won = Outcome(True, row.winner_casualties, row.winner_fatigue, row.winner, row.advance)
    lost = Outcome(False, row.loser_casualties, row.loser_fatigue, row.loser, row.retreat)
    return (won, lost) if difference > 0 else (lost, won)
