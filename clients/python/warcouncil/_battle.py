"""A seat at a battle, for asyncio."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from warcouncil._answers import required
from warcouncil._party import Party
from warcouncil._rooms import Rooms
from warcouncil._story import Story
from warcouncil_protocol.balance import Balanced, Difficulty
from warcouncil_protocol.base import Json
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.odds import Odds
from warcouncil_protocol.party import GENERAL
from warcouncil_protocol.report import Report
from warcouncil_protocol.seats import SIDES, Seat, Side
from warcouncil_protocol.view import Entry, Question, View

Numbers = Sequence[int] | None


class AsyncBattle(Party, Story, Rooms[View]):
    """Joins with a link, keeps `view` current, and reconnects by itself.

    A command that is refused raises `Refusal`. One that gets no answer within `timeout` seconds
    raises `Unreachable`. `step` defaults to that of the current view.
    """

    async def send_force(
        self,
        force: Mapping[str, Any],
        *,
        side: Side | None = None,
        based_on: Mapping[str, Any] | None = None,
    ) -> None:
        """Give the force that you edited as `based_on`, to keep what others have changed since."""
        await self._send("force", force=force, side=side, based_on=based_on)

    async def pick(
        self,
        *answers: str | Mapping[str, str],
        side: Side | None = None,
        commander: str | None = None,
        step: int | None = None,
        amend: bool = False,
    ) -> None:
        """Seal options, given in the order of the questions or by question. Ids and names serve.

        The GM picks for a side or a commander by naming them. A question that is left out takes
        its default or, with `amend`, keeps the answer that the side has given.
        """
        pick = _by_question(answers, self.questions(side=side, commander=commander))
        await self._send(
            "pick",
            pick=pick,
            side=side,
            commander=commander,
            step=self._step(step),
            changed=list(pick) if amend else None,
            nonce=self._nonce(),
        )

    def questions(
        self, *, side: Side | None = None, commander: str | None = None
    ) -> list[Question]:
        """What this seat must answer or, if they are named, what `side` or `commander` must."""
        view, owner = self.view, commander
        if commander and commander != GENERAL:
            found = self.commander(commander)
            side, owner = found.side, found.id
        if owner and view.seat in SIDES:
            side = side or view.seat
        if side and owner and (council := view.sides[side].council):
            asked = view.sides[side].questions
            return [each for each in asked if council.owners[each.id] == owner]
        return view.sides[side].questions if side and view.seat == "gm" else view.questions

    async def withdraw(
        self, *, side: Side | None = None, commander: str | None = None, step: int | None = None
    ) -> None:
        await self._send("withdraw", side=side, commander=commander, step=self._step(step))

    async def autopick(
        self, *, side: Side | None = None, commander: str | None = None, step: int | None = None
    ) -> None:
        """Have the autopilot make this one pick."""
        await self._send("autopick", side=side, commander=commander, step=self._step(step))

    async def resolve(
        self,
        *,
        dice: Numbers = None,
        new_dice: Numbers = None,
        roll_rest: bool = False,
        step: int | None = None,
    ) -> list[Entry]:
        """Play the next step and return its log. Table `dice` that run out raise `DiceNeeded`.

        `new_dice` is as `dice`, but only for those that an undo has not kept. With `roll_rest`,
        the server rolls when `new_dice` run out.
        """
        rolled = self._rolled(dice, new_dice, roll_rest)
        return await self._logged("resolve", step=self._step(step), **rolled)

    async def play_out(self) -> None:
        """Have the autopilot play everyone to the end. Follow it with `feed`."""
        await self._send("play_out", step=self.view.step)

    async def act(
        self,
        action: Mapping[str, Any],
        *,
        by: str | None = None,
        dice: Numbers = None,
        new_dice: Numbers = None,
        roll_rest: bool = False,
    ) -> list[Entry]:
        """Take one of the view's `actions`: its `kind` and its fields. The log names `by`."""
        rolled = self._rolled(dice, new_dice, roll_rest)
        return await self._logged("act", action=action, by=by, **rolled)

    async def end(
        self,
        *,
        winner: Side | None = None,
        dice: Numbers = None,
        new_dice: Numbers = None,
        roll_rest: bool = False,
    ) -> list[Entry]:
        return await self._logged("end", winner=winner, **self._rolled(dice, new_dice, roll_rest))

    async def undo(
        self, *, dice: Literal["same", "fresh"] = "same", reopen: bool = False
    ) -> list[Entry]:
        return await self._logged("undo", dice=dice, reopen=reopen, step=self.view.step)

    async def next_beat(self, *, rest: bool = False) -> str:
        """Move a reveal that you lead on by one beat, or to its end. Returns the beat now shown."""
        await self._send("beat", rest=rest)
        reveal = self.view.reveal
        return reveal.beats[reveal.held].name if reveal and reveal.held is not None else "outcome"

    async def add_modifier(
        self, side: Side, *, value: int, reason: str, hidden: bool = False
    ) -> None:
        await self._send("modifier", side=side, reason=reason, value=value, hidden=hidden)

    async def configure(self, /, *, title: str | None = None, **options: object) -> None:
        await self._send("configure", title=title, options=options)

    async def odds(self, *, rough: bool = False) -> Odds:
        """`rough` gives only the chances, at once, with a wider margin."""
        return required((await self._send("odds", rough=rough or None)).odds)

    async def balance(
        self, side: Side, *, chance: float | None = None, difficulty: Difficulty | None = None
    ) -> Balanced:
        """The side's force, scaled to a `chance` for it or a `difficulty` for its enemy.

        Nothing is saved: pass its `force` to `send_force`.
        """
        answer = await self._send("balance", side=side, chance=chance, difficulty=difficulty)
        return required(answer.balanced)

    async def report(self, *, audience: Seat | None = None) -> Report:
        return required((await self._send("report", audience=audience)).report)

    async def report_markdown(self, *, audience: Seat | None = None) -> str:
        """The report, for people to read."""
        return required((await self._send("report", audience=audience, format="markdown")).markdown)

    async def export_scenario(self) -> Json:
        """The options and forces, as a scenario."""
        return required((await self._send("export_scenario")).scenario)

    def _rolled(self, dice: Numbers, new_dice: Numbers, roll_rest: bool) -> Json:
        if self._server_is_0_1 and dice is None and not roll_rest:
            return {"dice": new_dice}
        return {"dice": dice, "new_dice": new_dice, "roll_rest": roll_rest or None}


def _by_question(
    answers: Sequence[str | Mapping[str, str]], questions: Sequence[Question]
) -> dict[str, str]:
    in_order = [answer for answer in answers if isinstance(answer, str)]
    if questions and len(in_order) > len(questions):
        message = f"Too many answers: {len(in_order)} given, and {len(questions)} asked for."
        raise Refusal(ErrorCode.ILLEGAL_PICK, message, "pick")
    pick = {question.id: answer for question, answer in zip(questions, in_order, strict=False)}
    for answer in answers:
        if not isinstance(answer, str):
            pick |= answer
    return pick
