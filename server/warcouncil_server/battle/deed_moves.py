"""A deed as a move: the roll, the log, and what the rules make of it."""

from collections.abc import Iterable
from textwrap import shorten
from typing import Literal

from warcouncil_protocol.base import Input, Name, Sentence
from warcouncil_protocol.errors import invalid
from warcouncil_protocol.party import Bonus, Difficulty
from warcouncil_protocol.seats import Side
from warcouncil_rules.internal.deeds import Deed, Doer
from warcouncil_rules.internal.dice import Dice
from warcouncil_rules.internal.display import Secret, Wording
from warcouncil_rules.internal.log import MOMENTOUS, Log
from warcouncil_rules.internal.state import State
from warcouncil_server.battle.play_state import PlayState

_WEIGHT = MOMENTOUS + 0.95
"""A deed leads its move, whatever follows from it."""
_LONGEST_QUOTE = 90
"""In a headline. The log has the whole."""


class DeedAction(Input):
    """The `action` of a deed's move. A report's kinds of move do not grow."""

    kind: Literal["deed"] = "deed"
    deed: Name
    side: Side
    name: Name
    character: Name | None = None
    troops: tuple[str, ...] = ()
    text: Sentence
    stakes: Sentence
    difficulty: Difficulty
    bonus: Bonus = 0
    at_risk: bool = False
    secret: bool = False
    outcome: Literal["success", "failure"] | None = None
    """Given if it was played out elsewhere, and so is not rolled."""

    def succeeds(self, faces: Iterable[int]) -> bool:
        """`faces` are those that its move rolled, of which its own is the first."""
        if self.outcome:
            return self.outcome == "success"
        return next(iter(faces)) + self.bonus >= self.difficulty


def play_deed(before: PlayState, action: DeedAction, dice: Dice, log: Log) -> State:
    rules, name = before.rules, action.name
    doer = Doer(action.side, name, action.character, action.troops)
    stakes = next(
        (each for each in rules.stakes(before.live, doer) if each.id == action.stakes), None
    )
    if stakes is None:
        raise invalid("stakes", "are no longer on offer, so the GM must set others")
    if action.outcome:
        succeeded, check = action.succeeds(()), "played out at the table"
    else:
        roll = dice.roll(rules.deed_die, f"the deed of {name}", key=action.deed)
        succeeded = action.succeeds([roll])
        total = f"{roll} {action.bonus:+} = {roll + action.bonus}" if action.bonus else f"{roll}"
        check = f"{total}, needing {action.difficulty}"
    verb = "succeeds" if succeeded else "fails"
    told = f"{name} {verb}: “{action.text}”"
    details = [check, stakes.success if succeeded else stakes.failure]
    log.actor = name
    if action.secret:
        hidden: list[Wording] = [
            Secret((action.side,), each) for each in (f"In secret, {told}", *details)
        ]
        log.say("deed", f"{name} does something in secret.", action.side, hidden, weight=_WEIGHT)
    else:
        brief = shorten(action.text, _LONGEST_QUOTE, placeholder="…")
        gist = f"{name} {verb}: “{brief}”" if len(action.text) > _LONGEST_QUOTE else None
        log.say("deed", told, action.side, details, weight=_WEIGHT, gist=gist)
    deed = Deed(doer, stakes.id, succeeded, action.at_risk, action.secret)
    state: State = rules.settle_deed(before.live, deed, dice, log)
    return state
