import asyncio
import threading

import pytest

from tests.support.campaigns import FORT, RAIDERS, Council
from tests.support.scenarios import example
from warcouncil_protocol.report import Report
from warcouncil_server.battle.verify import verify
from warcouncil_server.campaign import calendar

HURT = FORT | {"shaken": True, "rout_days": 9, "wounded": [{"count": 3, "days": 2}]}
PATROL = {"a": {"army": "Fort patrol"}, "b": {"force": RAIDERS | {"name": "Bandits"}}}


async def test_a_week_at_once_comes_to_the_same_as_seven_days(server):
    weekly, daily = [await Council.found(server, a=HURT) for _ in range(2)]
    await weekly.gm.now("advance", days=7)
    for _ in range(7):
        await daily.gm.now("advance", days=1)
    assert weekly.force() == daily.force()
    [digest] = weekly.gm.view["chronicle"][-1]["digests"]
    assert digest["changes"] == [
        "Day 2. Rested: no longer shaken.",
        "Day 3. Healed: 3 unnamed soldiers.",
        "Force Toughness: 0 → 1",
        "Fit to fight: 12 → 15",
        "Days of rout left: 9 → 2",
    ]


async def test_undo_never_charges_twice(server):
    garrison = example("siege-of-greyhold")["a"] | {"treasury": 500}
    council = await Council.found(server, "shadowdark", garrison, None)
    await council.gm.now("advance", days=30)
    once = council.gm.view
    await council.gm.now("undo_campaign")
    assert (council.gm.view["day"], council.force(garrison["name"])["treasury"]) == (1, 500)
    await council.restart()
    await council.gm.now("advance", days=30)
    assert council.force(garrison["name"])["treasury"] == 400
    assert council.gm.view["chronicle"] == once["chronicle"]


async def test_undo_never_heals_twice(server):
    council = await Council.found(server, a=HURT)
    for _ in range(3):
        await council.gm.now("advance", days=2)
        assert council.force()["size"] == 15
        await council.gm.now("undo_campaign")


async def test_a_double_click_passes_one_day_and_a_retry_none(council):
    step = council.gm.view["step"]
    await council.gm.ok("advance", id="once", step=step, days=1)
    await council.gm.refused("stale_step", "advance", step=step, days=1)
    await council.restart()
    await council.gm.ok("advance", id="once", step=step, days=1)
    assert council.gm.view["day"] == 2


async def test_a_batch_of_patrols_is_one_action_with_a_checkable_report_for_each(server):
    council = await Council.found(server, a=FORT | {"size": 300})
    before = council.gm.view
    await council.gm.now("fight_offscreen", battles=[PATROL | {"days_after": 1}] * 3)
    fought = [each for each in council.gm.view["chronicle"] if each["battle"]]
    assert [each["day"] for each in fought] == [1, 2, 3]
    for each in fought:
        report = Report(**(await council.gm.ok("past_report", battle=each["battle"]))["report"])
        checked = verify(report)
        assert (checked.alterations, checked.moves_skipped_because) == ([], None)
    await council.gm.now("undo_campaign")
    assert council.gm.view | {"step": 0} == before | {"step": 0}


async def test_a_patrol_is_called_off_once_nobody_is_left_to_ride(server):
    council = await Council.found(server, a={"name": "Fort patrol", "size": 1})
    await council.gm.now("fight_offscreen", battles=[PATROL] * 2)
    assert "called off" in council.gm.view["chronicle"][-1]["text"]


async def test_one_bad_patrol_refuses_the_batch_and_says_which(server):
    council = await Council.found(server, a=FORT | {"size": 300})
    bad = PATROL | {"b": {"force": {"name": "Nobody", "size": 0}}}
    step = council.gm.view["step"]
    error = await council.gm.refused("invalid", "fight_offscreen", step=step, battles=[PATROL, bad])
    assert (error["path"], council.force()["size"]) == ("battles[1].b.size", 300)


@pytest.mark.parametrize(("command", "fields"), [("remove_army", {}), ("edit_army", {"side": "b"})])
async def test_a_siege_is_lifted_once_its_target_is_gone_or_comes_over(server, command, fields):
    keep, horde = ({"name": x, "units": [{"name": "Foot", "level": 2}]} for x in ("Keep", "Horde"))
    council = await Council.found(server, "shadowdark", keep, horde)
    await council.gm.ok("act_on_army", army="Horde", action={"kind": "besiege", "target": "Keep"})
    await council.gm.ok(command, army="Keep", **fields)
    await council.gm.now("advance", days=7)
    assert (council.force("Horde")["besieging"], council.force("Horde")["siege_days"]) == (None, 0)


async def test_the_server_answers_others_while_days_pass(council, server, monkeypatch):
    begun, answered, pass_days = threading.Event(), threading.Event(), calendar.pass_days

    def slowly(draft, days):
        begun.set()
        assert answered.wait(10)
        pass_days(draft, days)

    monkeypatch.setattr(calendar, "pass_days", slowly)
    advance = asyncio.create_task(council.gm.now("advance", days=1))
    await asyncio.to_thread(begun.wait, 10)
    await (await server.dial()).ok("ping")
    answered.set()
    await advance
    assert council.gm.view["day"] == 2
