"""Two battles that differ only in side A's secrets look the same to everyone else."""

import json
from random import Random

import pytest

from tests.support.antics import probes, random_pick
from tests.support.scenarios import EXAMPLE_NAMES, example
from tests.support.server import Server
from tests.support.wire import ids


class Twins:
    """The same battle on two servers, with the same clock, seeds and ids."""

    def __init__(self, servers):
        self.servers = servers

    async def create(self, *scenarios):
        pairs = zip(self.servers, scenarios, strict=True)
        self.tables = [await server.table(scenario) for server, scenario in pairs]

    async def give_command(self, side, name):
        """From now on, this commander's own link stands for the side's."""
        token = (await self.both("gm", "commander", side=side, name=name, general=True))["token"]
        for server, table in zip(self.servers, self.tables, strict=True):
            table.tokens[side] = token
            setattr(table, side, await server.join(token))

    async def view(self, seat):
        return [await table.seats[seat].synced() for table in self.tables][0]  # noqa: RUF015

    async def both(self, seat, command_type, **fields):
        command_id = f"twin-{next(ids)}"
        for table in self.tables:
            answer = await table.seats[seat].ask(command_type, id=command_id, **fields)
        return answer

    async def assert_alike_to(self, *seats):
        for seat in seats:
            for command_type, fields in probes(await self.view(seat)):
                await self.both(seat, command_type, **fields)
            for table in self.tables:
                await table.seats[seat].ok("join", id="again", token=table.tokens[seat])
            assert self._frames(0, seat) == self._frames(1, seat)

    async def play_a_step_alike(self, random):
        for picker in ("a", "b", "gm"):
            if (view := await self.view(picker))["questions"]:
                pick = random_pick(view["questions"], random)
                await self.both(picker, "pick", step=view["step"], pick=pick)
        assert (await self.both("gm", "resolve", step=view["step"]))["type"] == "ok"

    def _frames(self, twin, seat):
        """Since the first join was answered. Presence is left out, as it comes on a timer."""
        frames = [f for f in self.tables[twin].seats[seat].frames if f["type"] != "presence"]
        del frames[1]
        return [json.dumps(frame).replace(self.servers[twin].url, "") for frame in frames]


@pytest.fixture
async def twins(tmp_path):
    def server(name):
        return Server(tmp_path / name, clock=lambda: 1e9, random=Random(4))

    async with server("one") as one, server("two") as two:
        yield Twins([one, two])


async def pick_differently(twins, random):
    """One twin even changes its mind, which the others must not be able to count."""
    view = await twins.view("a")
    picks = [random_pick(view["questions"], random)] * 2
    while picks[0] == picks[1]:
        picks[1] = random_pick(view["questions"], random)
    for table, pick in zip(twins.tables, picks, strict=True):
        await table.a.ok("pick", step=view["step"], pick=picks[0])
        if pick != picks[0]:
            await table.a.ok("pick", step=view["step"], pick=pick)


async def reach_a_question_for_side_a(twins, random):
    while not (view := await twins.view("a"))["questions"]:
        if view["result"]:
            await twins.both("gm", "undo", step=view["step"], dice="fresh", reopen=True)
            if (view := await twins.view("gm"))["phase"] == "fighting":
                await twins.both("gm", "undo", step=view["step"], dice="fresh")
        await twins.play_a_step_alike(random)


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_nobody_else_learns_a_pick_before_the_reveal(twins, name):
    random = Random(name)
    await twins.create(example(name), example(name))
    for _ in range(2):
        await reach_a_question_for_side_a(twins, random)
        await pick_differently(twins, random)
        force = (await twins.view("gm"))["sides"]["b"]["force"]
        await twins.both("gm", "force", side="b", force=force | {"name": "Renamed"})
        await twins.assert_alike_to("b", "watch", "gm")
        await twins.play_a_step_alike(random)


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_nobody_else_learns_a_councils_parts_advice_or_deeds(twins, name):
    random = Random(name)
    await twins.create(example(name), example(name))
    made = [await twins.both("gm", "commander", side="a", name=each) for each in ("Mira", "Bob")]
    await twins.give_command("b", "Grusk")
    await reach_a_question_for_side_a(twins, random)
    for twin, (server, table) in enumerate(zip(twins.servers, twins.tables, strict=True)):
        busy, idle = [await server.join(each["token"]) for each in made]
        await busy.ok("commander", general=True)
        questions = (await table.a.synced())["questions"]
        [(question, option), *_] = random_pick(questions, random).items()
        await idle.now("advise", question=question, option=option)
        await busy.ok("deed", text=f"Plan {twin}", secret=True)
        await busy.now("pick", pick=random_pick(questions, random), nonce=f"twins-nonce-{twin}")
    await twins.assert_alike_to("b", "watch")


@pytest.mark.parametrize("name", {example(n)["ruleset"]: n for n in EXAMPLE_NAMES}.values())
async def test_nobody_else_learns_the_terms_of_a_secret_deed_that_is_rolled(twins, name):
    await twins.create(example(name), example(name))
    await twins.give_command("a", "Mira")
    await twins.give_command("b", "Grusk")
    for twin, table in enumerate(twins.tables):
        await table.a.ok("deed", text=f"Plan {twin}", bonus=10 + twin, secret=True)
        await table.gm.ok("judge_deed", deed="Mira", difficulty=2 + twin)
        await table.a.ok("roll_deed", die=4)
    await twins.assert_alike_to("b", "watch")
    await twins.both("gm", "undo", step=(await twins.view("gm"))["step"])
    await twins.assert_alike_to("b", "watch")
    for table in twins.tables:
        await table.a.ok("roll_deed")
    await twins.play_a_step_alike(Random(name))
    if not (await twins.view("gm"))["result"]:
        await twins.assert_alike_to("b", "watch")
        await twins.tables[1].gm.ok("end")
    assert "Plan 1" in json.dumps(await twins.tables[1].b.ok("report"))


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_nobody_else_learns_a_force_before_the_battle_starts(twins, name):
    scenario = example(name)
    forces = scenario.pop("a"), scenario["b"]
    await twins.create(scenario, scenario)
    for table, force in zip(twins.tables, forces, strict=True):
        await table.a.ok("force", force=force)
    await twins.tables[0].a.ok("force", force=forces[0] | {"name": "Second thoughts"})
    await twins.both("gm", "resolve", step=0, dice=[1000])
    await twins.assert_alike_to("b", "watch")


@pytest.mark.parametrize("name", [n for n in EXAMPLE_NAMES if "modifiers" in example(n)["a"]])
async def test_the_enemy_learns_only_the_total_of_hidden_modifiers(twins, name):
    def with_hidden(**values):
        scenario = example(name)
        for reason, value in values.items():
            scenario["a"]["modifiers"].insert(0, {"reason": reason, "value": value, "hidden": True})
        return scenario

    await twins.create(with_hidden(spy=2), with_hidden(tunnel=3, plague=-1))
    await twins.both("gm", "resolve", step=0)
    assert (await twins.view("b"))["phase"] == "fighting"
    for table, reason in zip(twins.tables, ("omens", "bribes"), strict=True):
        await table.gm.ok("modifier", side="a", reason=reason, value=1, hidden=True)
    await twins.assert_alike_to("b", "watch")
    await twins.tables[0].gm.ok("end")
    assert "spy" in json.dumps(await twins.tables[0].watch.synced())


async def test_the_enemy_learns_no_statistic_of_a_hidden_army(twins):
    def hiding(**statistics):
        scenario = example("gatehouse-skirmish")
        scenario["a"]["armies"][0] |= {"hidden": True, **statistics}
        return scenario

    saves = {"fort": 9, "ref": 9, "will": 9}
    await twins.create(hiding(), hiding(ac=25, attack=11, damage="3d6", morale=4, saves=saves))
    await twins.both("gm", "resolve", step=0)
    damage = {"kind": "damage", "army": "Halberdiers", "amount": 30}
    assert (await twins.both("gm", "act", action=damage))["type"] == "ok"
    await twins.assert_alike_to("b", "watch")


async def test_table_dice_that_run_out_tell_the_others_only_that_picks_are_locked(twins):
    await twins.create(example("border-war"), example("border-war"))
    await twins.both("gm", "resolve", step=0, dice=[15, 15, 15])
    await pick_differently(twins, Random(1))
    assert (await twins.both("gm", "resolve", step=1, dice=[]))["code"] == "dice_needed"
    await twins.assert_alike_to("b", "watch", "gm")


async def test_picks_made_after_each_roll_stay_sealed_through_the_later_rolls(twins):
    await twins.create(*[example("border-war", picks="after each roll")] * 2)
    await twins.both("gm", "resolve", step=0, dice=[15])
    await pick_differently(twins, Random(1))
    await twins.both("gm", "resolve", step=1, dice=[2])
    await twins.assert_alike_to("b", "watch", "gm")
    await twins.both("gm", "undo", step=2)
    await twins.assert_alike_to("b", "watch", "gm")


async def test_the_gms_odds_ignore_sealed_picks(twins):
    await twins.create(example("fog-on-the-hills"), example("fog-on-the-hills"))
    await reach_a_question_for_side_a(twins, Random(1))
    await pick_differently(twins, Random(1))
    assert (await twins.both("gm", "odds"))["odds"]["exact"]
    await twins.assert_alike_to("gm")
