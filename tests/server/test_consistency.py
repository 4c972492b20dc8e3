"""Whatever a table sends, diffs, snapshots, the journal and the report tell one story."""

from random import Random

import orjson
import pytest

from tests.support.antics import any_command
from tests.support.scenarios import EXAMPLE_NAMES
from tests.support.server import Server
from warcouncil_protocol.report import Report
from warcouncil_server.battle.encoding import encode
from warcouncil_server.battle.verify import verify
from warcouncil_server.battle.views import Views
from warcouncil_server.hub.battles.kind import BATTLES


@pytest.fixture
def stale_views(monkeypatch):
    """Each link's view that was built from earlier parts, and is not as one built afresh."""
    stale = []

    def compared(_kind, battle, earlier):
        reused, fresh = Views(battle, earlier), Views(BATTLES.snapshots.decode(encode(battle)))
        stale.extend(
            (battle.turn.step, holder)
            for holder in battle.holders
            if orjson.dumps(reused.of(holder)) != orjson.dumps(fresh.of(holder))
        )
        return reused

    monkeypatch.setattr(type(BATTLES), "views", compared)
    return stale


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_a_snapshot_plus_its_diffs_equals_a_fresh_view(
    tmp_path, monkeypatch, stale_views, name
):
    monkeypatch.setattr("warcouncil_server.hub.journalling.SNAPSHOT_EVERY", 7)
    random = Random(name)
    async with Server(tmp_path, random=Random(name)) as server:
        table = await server.table(name)
        views, latecomers = await table.views(), []
        for turn in range(40):
            seat, command_type, fields = any_command(views, random)
            answer = await table.seats[seat].ask(command_type, **fields)
            before, views = views, await table.views()
            assert answer.get("code") != "internal", (command_type, fields)
            assert views["gm"]["step"] >= before["gm"]["step"]
            if answer.get("code") not in (None, "dice_needed", "bad_dice"):
                assert views == before
            seat = list(views)[turn % 4]
            latecomers.append(await server.join(table.tokens[seat]))
            assert latecomers[-1].view == views[seat]
        for wire in latecomers:
            assert await wire.synced() == views[wire.view["seat"]]
        log = (await table.watch.ok("log", limit=1000))["entries"]
        assert log[-len(views["watch"]["log"]) :] == views["watch"]["log"]
        for wire in table.seats.values():
            report = Report.model_validate((await wire.ok("report"))["report"])
            found = verify(report)
            assert (found.alterations, found.reworded) == ([], [])
            assert found.dice_checked + found.dice_entered == sum(len(e["dice"]) for e in log)
            assert found.verified or (wire is not table.gm and not views["gm"]["result"])

        await server.restart()
        table = await server.seat(table.battle, table.tokens, table.links)
        assert await table.views() == views
    assert stale_views == []
