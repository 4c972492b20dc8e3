async def test_dice_that_run_out_name_the_next_one_and_lock_the_picks(server, sealed):
    error = await sealed.gm.refused("dice_needed", "resolve", step=1, dice=[20])
    assert error["need"] == {"sides": 20, "purpose": "morale of Goblin spears 2"}
    assert (sealed.gm.view["step"], sealed.gm.view["locked"]) == (1, True)
    await server.restart()
    table = await server.seat(sealed.battle, sealed.tokens, sealed.links)
    await table.b.refused("locked", "pick", step=1, pick={"pick-1": "defend"})
    await table.b.refused("locked", "withdraw", step=1)
    await table.gm.now("resolve", dice=[20, 20, 20, 20])
    assert all(entry["entered"] for entry in table.gm.view["log"] if entry["dice"])


async def test_a_wrong_or_a_spare_die_is_refused(server):
    table = await server.table()
    before = await table.views()
    wrong = await table.gm.refused("bad_dice", "resolve", step=0, dice=[5, 21, 5])
    spare = await table.gm.refused("bad_dice", "resolve", step=0, dice=[5, 5, 5, 5])
    assert (wrong["path"], spare["path"]) == ("dice[1]", "dice[3]")
    assert await table.views() == before
