"""The council and the deeds of a battle's commanders. A commander is given by name or by id."""

from typing import Literal, TypedDict, Unpack

from warcouncil._answers import required
from warcouncil._battle_seat import BattleSeat
from warcouncil._commanders import Commanders
from warcouncil_protocol.base import choose
from warcouncil_protocol.errors import ErrorCode, field_refusal
from warcouncil_protocol.seats import Side
from warcouncil_protocol.view import Commander, Entry, OpenDeed, View


class Terms(TypedDict, total=False):
    stakes: str | None
    """One of the commander's `stakes`, by its id or its suggestion. By default, the first."""
    bonus: int | None
    at_risk: bool | None
    difficulty: int | None
    """For the GM."""


class Party(BattleSeat, Commanders[View]):
    def commander(self, name: str) -> Commander:
        everyone = self.view.commanders
        known = {each.name: each for each in everyone}
        if by_id := [each for each in everyone if each.id == name]:
            return by_id[0]
        try:
            return known[choose(name, known, "commander")]
        except ValueError as error:
            raise field_refusal(ErrorCode.NOT_FOUND, "commander", str(error)) from None

    async def share(self, share: bool = True, *, side: Side | None = None) -> None:
        """Deal the questions that nobody holds round the side's commanders, or stop doing so."""
        await self._send("share", share=share, side=side)

    async def advise(self, question: str, option: str | None, *, step: int | None = None) -> None:
        """Mark an option for the teammate who owns the question. None takes the mark back."""
        await self._send("advise", question=question, option=option, step=self._step(step))

    def deeds(self) -> list[OpenDeed]:
        """Those that have yet to be rolled, of this seat's side or, for the GM, of both."""
        councils = (side.council for side in self.view.sides.values())
        return [deed for council in councils if council for deed in council.deeds]

    async def declare_deed(
        self,
        text: str | None = None,
        *,
        commander: str | None = None,
        secret: bool = False,
        **terms: Unpack[Terms],
    ) -> str:
        """Returns the deed's id. One that the GM declares needs no approval."""
        answer = await self._send("deed", text=text, commander=commander, secret=secret, **terms)
        return required(answer.deed)

    async def approve_deed(
        self, deed: str, *, text: str | None = None, **terms: Unpack[Terms]
    ) -> None:
        """`deed` is its id, or its commander."""
        await self._send("judge_deed", deed=deed, text=text, **terms)

    async def decline_deed(self, deed: str, *, reason: str | None = None) -> None:
        await self._send("judge_deed", deed=deed, approve=False, reason=reason)

    async def withdraw_deed(self, deed: str | None = None) -> None:
        """By default, that of the commander whose link this is."""
        await self._send("judge_deed", deed=self._own(deed), approve=False)

    async def roll_deed(self, deed: str | None = None, *, die: int | None = None) -> list[Entry]:
        """Returns its log. Give the `die` if it was rolled by hand."""
        return await self._logged("roll_deed", deed=deed, die=die, nonce=self._nonce())

    async def record_deed(
        self,
        commander: str,
        text: str | None = None,
        *,
        outcome: Literal["success", "failure"],
        secret: bool = False,
        **terms: Unpack[Terms],
    ) -> list[Entry]:
        """For the GM: a deed that was played out elsewhere. Returns its log."""
        return await self._logged(
            "deed", commander=commander, text=text, outcome=outcome, secret=secret, **terms
        )
