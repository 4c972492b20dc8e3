"""Creating, listing and deleting battles, for asyncio."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from warcouncil._answers import links_for, required
from warcouncil._rosters import Rosters
from warcouncil._socket import Socket
from warcouncil_protocol.links import Link
from warcouncil_protocol.messages import Listing, Ok
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_protocol.seats import Seat


@dataclass(frozen=True)
class Created:
    battle: str
    tokens: dict[Seat, str]
    links: dict[Seat, str]


class AsyncHost(Rosters):
    """Connects with the host link that `warcouncil serve` prints."""

    def __init__(self, link: str, *, timeout: float = 30) -> None:
        self._link = Link.parse(link)
        self._socket = Socket(self._link, timeout, lambda: {"type": "ping"})

    async def __aenter__(self) -> Self:
        await self._socket.open()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._socket.close()

    async def create(self, scenario: Scenario | Mapping[str, Any] | Path | str) -> Created:
        """From a scenario, or the path of its file."""
        if isinstance(scenario, Path | str):
            scenario = read_scenario(scenario)
        answer = await self._send("create", scenario=scenario)
        links = links_for(answer, self._link)
        return Created(required(answer.battle), required(answer.tokens), links)

    async def battles(self) -> list[Listing]:
        """The latest first."""
        return required((await self._send("list")).battles)

    async def delete(self, battle: str) -> None:
        await self._send("delete", battle=battle)

    async def _send(self, command_type: str, **fields: object) -> Ok:
        key = self._link.secret
        return await self._socket.request({"type": command_type, "key": key, **fields})
