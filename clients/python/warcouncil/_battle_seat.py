"""What every command at a battle builds on: the step, the log, and what the server knows."""

import secrets
from collections.abc import AsyncGenerator

from warcouncil._seat import AsyncSeat
from warcouncil_protocol.view import Entry, View

_LOG_PAGE = 1000


class BattleSeat(AsyncSeat[View]):
    _page = "battle"
    _view_model = View

    async def feed(self, *, after: int = 0) -> AsyncGenerator[Entry, None]:
        """Every log entry numbered above `after`, once and in order, until the battle ends."""
        battle = self.view.battle
        async for view in self.views():
            if view.battle != battle:  # a campaign's link has moved on
                battle, after = view.battle, 0
            for entry in await self._entries_after(after, view):
                after = entry.number
                yield entry
            if view.phase == "ended":
                return

    async def log(self, *, after: int = 0) -> list[Entry]:
        """The log so far, from the entry that follows number `after`."""
        return await self._entries_after(after, self.view)

    @property
    def _server_is_0_1(self) -> bool:
        """It would refuse a field that has been added since."""
        return "commanders" not in self.view.model_fields_set

    def _nonce(self) -> str | None:
        return None if self._server_is_0_1 else secrets.token_hex(16)

    def _step(self, step: int | None) -> int:
        return self.view.step if step is None else step

    async def _logged(self, command_type: str, **fields: object) -> list[Entry]:
        before = self.view.log
        await self._send(command_type, **fields)
        return await self.log(after=before[-1].number if before else 0)

    async def _entries_after(self, after: int, view: View) -> list[Entry]:
        """A view holds only the recent entries, so any that it lacks are fetched."""
        entries = [entry for entry in view.log if entry.number > after]
        while entries and (missing := entries[0].number - after - 1) > 0:
            page = await self._send("log", before=entries[0].number, limit=min(missing, _LOG_PAGE))
            if not page.entries:  # a campaign's link has moved on to another battle
                break
            entries[:0] = page.entries
        return entries
