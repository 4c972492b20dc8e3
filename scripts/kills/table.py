"""A GM, a side of two commanders, a plain side and a spectator, who fight battle after battle."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Sequence
from functools import partial
from random import Random

from kills.audit import Story
from kills.node import HOST_KEY, Client, Node
from warcouncil_protocol.base import Json
from warcouncil_protocol.report import Report
from warcouncil_protocol.scenario_files import read_scenario
from warcouncil_server.rules.registry import EXAMPLES


class Table:
    def __init__(self, nodes: Sequence[Node], random: Random, tally: Counter[str]) -> None:
        self.stories: list[Story] = []
        self.last_battle = False
        self._random = random
        self._tally = tally
        self._client = partial(Client, nodes, random, tally)
        self._players: dict[str, Client] = {}
        """By seat, or by "a:" and a commander's id, as the journal names them."""

    @property
    def _view(self) -> Json:
        return self._players["gm"].view

    async def play(self) -> None:
        while not self.last_battle:
            host = self._client()
            scenario = read_scenario(EXAMPLES[self._random.choice(sorted(EXAMPLES))])
            created = await host.ask(
                {"type": "create", "key": HOST_KEY, "scenario": scenario.model_dump(mode="json")}
            )
            await host.close()
            await self._fight(created["battle"], created["tokens"])
            self._tally["battles"] += 1

    async def _fight(self, battle: str, tokens: dict[str, str]) -> None:
        self.stories.append(story := Story(battle))
        self._players = {seat: self._client(tokens[seat]) for seat in ("gm", "b")}
        spectator = self._client(tokens["watch"], story.note)
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(spectator.watch_to_the_end())
            await self._appoint("Mira", general=True)
            await self._appoint("Tom", commands=self._view["sides"]["a"]["troops"][:1])
            await self._do_a_deed()
            while not self._view["result"]:
                await self._play_a_step()
                if not self._view["result"] and self._random.random() < 0.5:
                    await self._do_a_deed()
        story.report = Report.model_validate((await spectator.ask({"type": "report"}))["report"])
        await asyncio.gather(*(each.close() for each in (*self._players.values(), spectator)))

    async def _appoint(self, name: str, **post: object) -> None:
        post = {field: value for field, value in post.items() if value}
        made = await self._send("gm", "commander", side="a", name=name, **post)
        self._players["a:" + made["commander"]] = self._client(made["token"])

    async def _do_a_deed(self) -> None:
        doer = self._random.choice(self._view["sides"]["a"]["council"]["members"])
        if not doer["stakes"]:
            return
        player = "a:" + doer["id"]
        secret = {"secret": True} if self._random.random() < 0.5 else {}
        deed = (await self._send(player, "deed", text="I dare", **secret))["deed"]
        await self._send("gm", "judge_deed", deed=deed)
        await self._send(player, "roll_deed", nonce=secrets.token_hex(8))
        await self._players["gm"].ask({"type": "log"})  # a read brings the GM's node up to date
        self._tally["deeds"] += 1

    async def _play_a_step(self) -> None:
        step, side = self._view["step"], self._view["sides"]["a"]
        parts: dict[str, Json] = {}
        for question in side["questions"]:
            part = parts.setdefault("a:" + side["council"]["owners"][question["id"]], {})
            part[question["id"]] = self._random.choice(question["options"])["id"]
        others = [seat for seat in self._view["waiting"] if seat != "a"]
        for player, part in parts.items():
            await self._send(player, "pick", step=step, pick=part, nonce=secrets.token_hex(8))
        for seat in others:
            await self._send(seat, "autopick", step=step)
        await self._send("gm", "resolve", step=step)
        self._tally["steps"] += 1

    async def _send(self, player: str, command_type: str, **fields: object) -> Json:
        """Fields are left out at their defaults, as they are in the journal."""
        command = {"type": command_type, **fields}
        answer = await self._players[player].ask(command)
        self.stories[-1].acknowledged.append((player, command))
        self._tally["commands acknowledged"] += 1
        return answer
