from tests.support.campaigns import STALEMATE, Council


async def test_a_campaign_and_its_battle_are_followed_from_another_node(start_nodes):
    one, two = await start_nodes()
    council = await Council.found(one)
    second_gm = await two.join(council.tokens["gm"], to="campaign")
    player = await two.join(council.tokens["a"])
    await council.start()
    await (await two.join(council.tokens["gm"])).ok("resolve", step=0, dice=STALEMATE)
    await player.until(lambda view: view["result"])
    await council.gm.ok("apply_aftermath")
    await player.until(lambda view: view["idle"])
    assert await second_gm.until(lambda view: "aftermath" in view["undo"]) == council.gm.view
