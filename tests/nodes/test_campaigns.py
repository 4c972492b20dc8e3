from tests.support.campaigns import STALEMATE, Council


async def test_a_link_at_one_node_follows_a_campaign_that_is_run_from_another(start_nodes):
    here, there = await start_nodes()
    council = await Council.found(here)
    gm, player = [await there.join(council.tokens[seat]) for seat in ("gm", "a")]
    await council.start()
    await gm.until(lambda view: not view["idle"])
    await gm.now("resolve", dice=STALEMATE)
    await council.gm.until(lambda view: view["battles"][0]["proposal"])
    await player.until(lambda view: view["result"])
    await council.gm.ok("apply_aftermath")
    await player.until(lambda view: view["idle"])
    await council.gm.ok("revoke", seat="a")
    assert (await player.close_frame())[0] == 4001


async def test_a_node_that_missed_an_undo_does_not_apply_the_old_ending(stale_nodes):
    here, there = stale_nodes
    council = await Council.found(here)
    await council.fight(STALEMATE)
    await (await there.join(council.tokens["gm"])).now("undo")
    await council.gm.refused("wrong_phase", "apply_aftermath")


async def test_a_node_that_missed_a_revoke_takes_no_command_from_the_link(stale_nodes):
    here, there = stale_nodes
    council = await Council.found(here)
    await council.start()
    ousted = await there.join(council.tokens["gm"])
    await council.gm.ok("revoke", seat="gm")
    await ousted.socket.send('{"type": "play_out", "id": "late", "step": 0}')
    assert (await ousted.close_frame())[0] == 4001
    gm = await here.join((await council.gm.ok("links"))["tokens"]["gm"])
    assert gm.view["phase"] == "muster"
