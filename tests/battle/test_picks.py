DEFEND = {"pick-1": "defend"}


async def test_devices_on_one_side_see_each_others_pick_and_the_rest_only_readiness(server, opened):
    teammate = await server.join(opened.tokens["b"])
    await opened.b.now("pick", pick=DEFEND)
    assert (await teammate.synced())["pick"] == DEFEND
    for seat in ("gm", "a", "watch"):
        view = await opened.seats[seat].synced()
        assert (view["pick"], view["sides"]["b"]["pick"], view["ready"]) == (None, None, ["b"])


async def test_a_pick_can_be_changed_or_withdrawn_until_its_step_resolves(sealed):
    await sealed.b.now("withdraw")
    await sealed.gm.refused("waiting", "resolve", step=1)
    await sealed.b.now("pick", pick={"pick-1": "protect"})
    await sealed.b.now("pick", pick={" Pick-1": "DEFEND "})
    await sealed.gm.now("resolve")
    assert sealed.gm.view["result"]["losses"]["b"] == 20
    await sealed.b.refused("stale_step", "pick", step=1, pick=DEFEND)


async def test_everyone_sees_the_reveal_the_losses_and_the_morale_checks(sealed):
    await sealed.gm.now("resolve")
    for view in (await sealed.views()).values():
        reveals = [entry["reasons"] for entry in view["log"] if entry["kind"] == "reveal"]
        assert reveals == [["Decimate", "Decimate"], ["Plunder The Greyhold banner"]]
        assert view["result"]["losses"] == {"a": 0, "b": 30}
        dice = [die for entry in view["log"] for die in entry["dice"]]
        assert sum(die["purpose"].startswith("morale") for die in dice) == 4
        assert view["trend"] == [{"round": 0, "a": 100, "b": 100}, {"round": 1, "a": 100, "b": 70}]


async def test_the_gm_picks_for_an_absent_side_and_the_log_says_so(opened):
    await opened.gm.now("pick", side="b", pick=DEFEND)
    assert opened.gm.view["sides"]["b"]["pick"] == DEFEND
    assert (await opened.a.synced())["log"][-1]["text"] == "The GM picked for Red Fang horde."
    await opened.b.now("pick", pick={"pick-1": "protect"})
    assert (await opened.gm.synced())["sides"]["b"]["pick"] is None


async def test_a_gm_who_plays_a_side_gets_its_questions(opened):
    await opened.gm.ok("configure", options={"control": {"b": "gm"}})
    assert [question["id"] for question in opened.gm.view["questions"]] == ["pick-1"]
    await opened.b.refused("forbidden", "pick", step=1, pick=DEFEND)
    log = opened.gm.view["log"]
    await opened.gm.now("pick", pick=DEFEND)
    assert (opened.gm.view["pick"], opened.gm.view["log"]) == (DEFEND, log)


async def test_taking_a_side_over_does_not_show_the_gm_its_pick(sealed):
    await sealed.gm.ok("configure", options={"control": {"b": "gm"}})
    assert sealed.gm.view["pick"] is sealed.gm.view["sides"]["b"]["pick"] is None


async def test_picks_made_after_each_roll_are_revealed_together(server):
    table = await server.table(picks="after each roll")
    for number, result in enumerate(["decimate", "defend", "protect"], 1):
        await table.gm.now("resolve", dice=[15])
        await table.a.now("pick", pick={f"pick-{number}": result})
    await table.gm.now("resolve")
    reveals = [entry["reasons"] for entry in table.gm.view["log"] if entry["kind"] == "reveal"]
    assert reveals == [["Decimate", "Defend", "Protect"]]
