import asyncio

import pytest

from tests.support.campaigns import FORT, RAIDERS, STALEMATE, Council
from tests.support.relay import Relay
from tests.support.server import HOST_KEY
from warcouncil import AsyncBattle, Refusal

SECRET = "a secret of sixteen letters"


async def test_a_link_waits_for_a_battle_follows_it_and_waits_again(council):
    player = await council.link("a")
    assert (player.view["idle"], player.view["title"]) == (True, "The marches: no battle now")
    await player.refused("no_battle", "force", force=FORT)
    for title in ("First", "Second"):
        await council.fight(STALEMATE if title == "First" else None, title=title)
        view = await player.until(lambda view: view["result"])
        assert (view["title"], view["seat"], view["idle"]) == (title, "a", False)
        await council.gm.ok("apply_aftermath")
        await player.until(lambda view: view["idle"])


async def test_a_link_keeps_its_seats_limits(council):
    await council.start()
    await (await council.link("a")).refused("forbidden", "resolve", step=0)
    await (await council.link("watch")).refused("forbidden", "links")
    assert (await council.link("b")).view["sides"]["a"]["summary"] is None


async def test_the_gm_chooses_which_open_battle_the_links_follow(council):
    first = await council.start(b=RAIDERS)
    second = await council.start(a=FORT)
    spectator = await council.link("watch")
    assert spectator.view["battle"] == second
    await council.gm.ok("follow_battle", battle=first)
    await spectator.until(lambda view: view["battle"] == first)
    await council.gm.ok("abandon_battle")
    await spectator.until(lambda view: view["battle"] == second)


@pytest.mark.parametrize("through", ["page", "link"])
async def test_revoking_cuts_a_link_off_from_the_battle_and_the_campaign(council, server, through):
    await council.start()
    old = [await council.link("a"), await council.page("a")]
    answer = await (await getattr(council, through)("gm")).ok("revoke", seat="a")
    assert [(await wire.close_frame())[0] for wire in old] == [4001, 4001]
    await (await server.dial()).refused("revoked", "join", token=council.tokens["a"])
    assert not (await server.join(answer["tokens"]["a"])).view["idle"]


async def test_a_gm_stays_on_past_their_own_revoke(council):
    await council.start()
    gm = await council.link("gm")
    await gm.ok("revoke", seat="gm")
    await gm.now("resolve", dice=STALEMATE)
    assert (await council.gm.close_frame())[0] == 4001


async def test_a_battle_hands_out_the_campaigns_links(council):
    await council.start()
    answer = await (await council.link("gm")).ok("links")
    assert answer["tokens"] == council.tokens
    assert answer["links"]["a"].endswith(f"/battle#{council.tokens['a']}")


async def test_a_spectator_who_is_admitted_gets_the_lasting_link_until_it_is_revoked(council):
    await council.start()
    spectator, gm = await council.link("watch"), await council.link("gm")
    await spectator.ok("ask", side="a", name="Ann", secret=SECRET)
    await gm.ok("admit", code=(await gm.synced())["requests"][0]["code"])
    assert (await spectator.ok("claim", secret=SECRET))["tokens"] == {"a": council.tokens["a"]}
    fresh = (await council.gm.ok("revoke", seat="a"))["tokens"]["a"]
    assert fresh not in str(await spectator.ask("claim", secret=SECRET))


async def test_a_link_outlives_a_deleted_battle_but_not_its_campaign(council, server):
    battle, host = await council.start(), await server.dial()
    player = await council.link("a")
    await host.ok("delete", key=HOST_KEY, battle=battle)
    await player.until(lambda view: view["idle"])
    await host.ok("delete", key=HOST_KEY, battle=council.id)
    assert [(await wire.close_frame())[0] for wire in (player, council.gm)] == [4004, 4004]


async def test_a_command_for_the_other_kind_of_seat_says_how_to_join(council, server):
    table = await server.table()
    await table.gm.refused("not_joined", "advance", step=0, days=1)
    await table.gm.refused("bad_token", "join", token=table.tokens["gm"], to="campaign")
    await council.gm.refused("not_joined", "resolve", step=0)


async def test_battles_and_campaigns_are_listed_apart(council, server):
    host = await server.dial()
    [listed] = (await host.ok("list_campaigns", key=HOST_KEY))["campaigns"]
    assert (listed["campaign"], listed["armies"]) == (council.id, 2)
    assert (await host.ok("list_battles", key=HOST_KEY))["battles"] == []


async def test_a_side_can_send_its_own_force_to_a_campaigns_battle(server):
    council = await Council.found(server, b=None)
    await council.gm.ok("start_battle", a={"army": "Fort patrol"})
    await (await council.link("b")).ok("force", force=RAIDERS)
    await (await council.link("gm")).now("resolve", dice=STALEMATE)
    await council.gm.ok("apply_aftermath")
    assert council.force()["size"] == 11


async def test_a_retry_does_not_land_on_the_next_battle(council, server):
    await council.start()
    link = f"{server.url}/battle#{council.tokens['gm']}"
    async with Relay(server.port) as relay, AsyncBattle(relay.reroute(link)) as gm:
        relay.restored.clear()
        relay.cut()
        resolving = asyncio.create_task(gm.resolve())
        await council.gm.ok("abandon_battle")
        await council.start()
        relay.restored.set()
        with pytest.raises(Refusal, match="moved on"):
            await resolving
        await gm.links()
        assert gm.view.phase == "muster"
