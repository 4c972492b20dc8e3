"""A seat at a campaign, for asyncio."""

from collections.abc import Iterable, Mapping
from typing import Any

from warcouncil._answers import required
from warcouncil._commanders import Commanders
from warcouncil._rooms import Rooms
from warcouncil_protocol.base import choose_at
from warcouncil_protocol.campaign.archive import unpack
from warcouncil_protocol.campaign.commands import MAX_ADVANCE_DAYS
from warcouncil_protocol.campaign.view import (
    ArmyView,
    CampaignView,
    Chronicle,
    Passage,
    ProposedArmy,
)
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.report import Report
from warcouncil_protocol.seats import Side

Fields = Mapping[str, Any]


class AsyncCampaign(Commanders[CampaignView], Rooms[CampaignView]):
    """Joins with a campaign's link, keeps `view` current, and reconnects by itself.

    An army is given by its name or its id, and a `battle` is by default the current one. A change
    returns what it wrote in the chronicle. To fight a battle, give the same link to `AsyncBattle`.
    """

    _page = "campaign"
    _view_model = CampaignView

    def army(self, name: str) -> ArmyView:
        armies = {key: each for each in self.view.armies for key in (each.id, each.summary.name)}
        names = [each.summary.name for each in self.view.armies]
        return armies.get(name) or armies[choose_at("army", name, names, "army")]

    async def add_army(self, side: Side, force: Fields, *, hidden: bool = False) -> str:
        """Returns its id."""
        return required((await self._send("add_army", side=side, force=force, hidden=hidden)).army)

    async def edit_army(
        self,
        army: str,
        changes: Fields | None = None,
        *,
        side: Side | None = None,
        hidden: bool | None = None,
    ) -> list[Passage]:
        """Each of `changes` replaces that field of the army's `force`."""
        force = {**(self.army(army).force or {}), **changes} if changes else None
        step = self._step if changes else None  # so as not to put back what has changed since
        fields = {"army": army, "force": force, "side": side, "hidden": hidden, "step": step}
        return await self._told("edit_army", **fields)

    async def remove_army(self, army: str) -> list[Passage]:
        return await self._told("remove_army", army=army)

    async def act(self, army: str, action: Fields) -> list[Passage]:
        """Take one of the army's `actions`: its `kind` and its fields."""
        return await self._told("act_on_army", army=army, action=action)

    async def advance(self, days: int = 0, *, weeks: int = 0) -> list[Passage]:
        span = days + 7 * weeks
        if weeks and span > MAX_ADVANCE_DAYS:
            limit = f"At most {MAX_ADVANCE_DAYS} can pass at once, or {MAX_ADVANCE_DAYS // 7} weeks"
            raise Refusal(ErrorCode.INVALID, f"That is {span} days. {limit}.", "days")
        return await self._told("advance", days=span, step=self._step)

    async def start_battle(
        self,
        a: str | Fields | None = None,
        b: str | Fields | None = None,
        *,
        title: str | None = None,
        place: str | None = None,
        options: Fields | None = None,
        reveal: bool = False,
    ) -> str:
        """Returns the battle's id.

        A side is an army, or the fields of a one-off force, or `{"army": …}` with the fields that
        differ for this battle. One that is left out sends its force at the muster.
        """
        terms = {"title": title, "place": place, "options": options or {}, "reveal": reveal}
        answer = await self._send("start_battle", **_plan({"a": a, "b": b, **terms}))
        return required(answer.battle)

    async def fight_offscreen(self, battles: Iterable[Fields]) -> list[Passage]:
        """Each has the arguments of `start_battle`, and may have `days_after`."""
        plans = list(map(_plan, battles))
        return await self._told("fight_offscreen", battles=plans, step=self._step)

    async def aftermath(self, *, battle: str | None = None) -> dict[Side, ProposedArmy]:
        """What the rules propose for a battle that has ended."""
        await self._send("links")  # only for the GM, and brings the view up to date
        wanted = battle or self.view.current
        found = next((each for each in self.view.battles if each.battle == wanted), None)
        if found is None:
            raise Refusal(ErrorCode.NO_BATTLE, "No such battle is open.")
        if found.proposal is None:
            raise Refusal(ErrorCode.WRONG_PHASE, f'The battle "{found.title}" is not over.')
        return found.proposal

    async def apply_aftermath(
        self, changes: Mapping[Side, Fields] | None = None, *, battle: str | None = None
    ) -> list[Passage]:
        """Apply the aftermath. Each of a side's `changes` replaces that field of the proposal."""
        if not changes:
            return await self._told("apply_aftermath", battle=battle)
        proposed = {
            side: each.force for side, each in (await self.aftermath(battle=battle)).items()
        }
        forces = {side: {**proposed.get(side, {}), **each} for side, each in changes.items()}
        return await self._told("apply_aftermath", battle=battle, forces=forces, step=self._step)

    async def abandon_battle(self, *, battle: str | None = None) -> None:
        """Free a battle's armies, unchanged."""
        await self._send("abandon_battle", battle=battle)

    async def follow_battle(self, battle: str) -> None:
        """Move the campaign's links to another open battle."""
        await self._send("follow_battle", battle=battle)

    async def undo(self) -> str:
        """Returns what was taken back."""
        undone = self.view.undo
        await self._send("undo_campaign", step=self._step)
        return required(undone)

    async def configure(
        self,
        *,
        title: str | None = None,
        options: Fields | None = None,
        battle_options: Fields | None = None,
    ) -> None:
        await self._send(
            "configure_campaign", title=title, options=options, battle_options=battle_options
        )

    async def chronicle(self) -> Chronicle:
        return required((await self._send("chronicle")).chronicle)

    async def chronicle_markdown(self) -> str:
        """The chronicle, for people to read."""
        return required((await self._send("chronicle", format="markdown")).markdown)

    async def report(self, battle: str) -> Report:
        """Of a battle in the chronicle."""
        return required((await self._send("past_report", battle=battle)).report)

    async def report_markdown(self, battle: str) -> str:
        answer = await self._send("past_report", battle=battle, format="markdown")
        return required(answer.markdown)

    async def export(self) -> bytes:
        """The whole campaign as a JSON file, hidden armies included. It holds no link."""
        return unpack(required((await self._send("export_campaign")).archive), limit=0)

    @property
    def _step(self) -> int:
        return self.view.step or 0  # only the GM has one, and anyone else is refused first

    async def _told(self, command_type: str, **fields: object) -> list[Passage]:
        before = self.view
        await self._send(command_type, **fields)
        last = before.chronicle[-1].number if before.chronicle else 0
        return [passage for passage in self.view.chronicle if passage.number > last]


def _plan(terms: Fields) -> dict[str, Any]:
    return {**terms, "a": _contingent(terms.get("a")), "b": _contingent(terms.get("b"))}


def _contingent(given: str | Fields | None) -> Fields:
    if not isinstance(given, Mapping):
        return {"army": given}
    return {"army": given.get("army"), "force": {k: v for k, v in given.items() if k != "army"}}
