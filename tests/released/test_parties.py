"""What a party stored with a release opens whole today, and can be played on."""

import pytest

from tests.released.samples import DRAWN_FROM_THE_ARMY, RELEASES, WORDING, losses
from tests.support.knocking import Knocker
from tests.support.server import HOST_KEY
from warcouncil_protocol.report import Report
from warcouncil_server.battle.verify import verify

STAKES = {"suggestion", "success", "failure", "risk"}
"""The rules word these afresh."""


@pytest.fixture(params=[each for each in RELEASES if each.name != "0.1.0"], ids=lambda x: x.name)
def release(request):
    """The first had no commanders and no library."""
    return request.param


async def test_commanders_see_what_they_saw_and_finish_their_deeds(upgraded, seen):
    for party in seen["parties"]:
        wires = {token: await upgraded.join(token) for token in party["views"]}
        views = {token: wire.view for token, wire in wires.items()}
        assert list(losses(party["views"], views, WORDING | STAKES)) == []
        gm, *_, tam = wires.values()
        assert list(losses(party["report"], (await gm.ok("report"))["report"])) == []

        knocker = await Knocker.at(upgraded, gm.view["room_code"], "Latecomer")
        await gm.ok("admit", code=knocker.code, seat="watch")
        await gm.now("undo")  # of the deed that the release rolled
        await gm.ok("judge_deed", deed="Tam")
        await tam.ok("roll_deed")
        await gm.ok("judge_deed", deed="Mira", approve=False)
        await gm.now("play_out")
        await gm.until(lambda view: view["result"])
        assert verify(Report.model_validate((await gm.ok("report"))["report"])).verified


async def test_a_campaigns_commanders_keep_their_links_and_their_record(upgraded, seen):
    for token, then in seen["party campaign"].items():
        now = (await upgraded.join(token, to="campaign")).view
        assert list(losses(then, now, DRAWN_FROM_THE_ARMY)) == []


async def test_the_library_and_the_sets_of_house_rules_are_whole(upgraded, seen):
    host = await upgraded.dial()
    now = await host.ok("search_library", key=HOST_KEY)
    now |= await host.ok("list_house_rules", key=HOST_KEY)
    assert list(losses(seen["library"], now, {"line", "changes"})) == []
