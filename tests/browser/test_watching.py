"""The spectator's page, the overlay and the replay."""

import hmac
import re

from playwright.async_api import expect

from tests.support.browser import LAN_NAME, button, in_the_browsers_loop
from tests.support.scenarios import example

pytestmark = in_the_browsers_loop


async def played_out(server, name, **options):
    table = await server.table(name, **options)
    await table.gm.now("play_out")
    await table.watch.until(lambda view: view["result"])
    return table


async def test_sealed_cards_turn_over_on_the_overlay_unless_motion_is_reduced(server, devices):
    table = await server.table("gatehouse-skirmish")
    await table.gm.now("resolve")
    link = table.links["watch"].replace("/battle", "/overlay")
    page = await devices.open(link, {"width": 800, "height": 600}, reduced_motion="no-preference")
    card = page.get_by_role("group", name="Pick of City watch")
    await expect(card.get_by_text("Picking…")).to_be_visible()
    await table.a.now("pick", pick={"order:halberdiers": "defend"})
    await table.b.now("autopick")
    await expect(card.get_by_text("Pick sealed")).to_be_visible()
    assert "Total defence" not in await page.content()

    await table.gm.now("resolve")
    await expect(card.get_by_text("Total defence")).to_be_visible()
    await expect(card.locator(".card")).to_have_css("animation-name", "turn-over")
    await page.emulate_media(reduced_motion="reduce")
    await expect(card.locator(".card")).to_have_css("animation-name", "none")
    await expect(page.locator("body")).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    for width, height in ((800, 600), (1920, 1080)):
        await page.set_viewport_size({"width": width, "height": height})
        top, foot = [await page.locator(part).bounding_box() for part in (".banners", ".table")]
        assert foot["y"] + foot["height"] <= height
        assert foot["y"] - top["y"] - top["height"] > height / 2

    await page.goto(table.links["gm"].replace("/battle", "/overlay"))
    await expect(page.get_by_role("heading")).to_contain_text("needs the spectators’ link")


async def test_a_finished_battle_is_replayed_and_its_dice_checked_on_plain_http(server, devices):
    table = await played_out(server, "song-in-the-marsh")
    report = (await table.watch.ok("report"))["report"]
    entries = [entry for record in report["records"] for entry in record["log"]]
    moves = [record for record in report["records"] if record["summaries"]]
    page = await devices.open(table.links["watch"].replace("127.0.0.1", LAN_NAME))
    shown = len(table.watch.view["log"])
    await expect(page.locator(".entry")).to_have_count(shown)
    await button(page, "Show earlier").click()
    await expect(page.locator(".entry")).to_have_count(min(len(entries), shown + 100))

    await button(page, "Replay").click()
    rolled = sum(len(entry["dice"]) for entry in entries)
    await expect(page.get_by_text(f"{rolled} dice checked")).to_be_visible()
    for move in moves[:3]:
        strength = move["summaries"]["b"]["strength"]["value"]
        await expect(page.locator(".side-b .strength b")).to_have_text(str(strength))
        await button(page, "Next").click()
    await expect(page.get_by_role("region", name="Result")).to_be_hidden()
    await page.get_by_role("slider").press("End")
    await expect(page.get_by_role("region", name="Result")).to_be_visible()

    check = "async records => (await import('./ui/reports/fairness.js')).checkDice(records).faults"
    record = next(move for move in moves if any(entry["dice"] for entry in move["log"]))
    die = next(die for entry in record["log"] for die in entry["dice"])
    die["value"] = die["value"] % die["sides"] + 1
    [fault] = await page.evaluate(check, [record])
    assert f"{die['purpose']} shows {die['value']}" in fault
    record["proof"]["seed"] += "0"
    [fault] = await page.evaluate(check, [record])
    assert "does not match its published hash" in fault

    digests = await page.evaluate("""async () => {
        const { hmac } = await import('./ui/reports/sha256.js');
        const bytes = (length) => Uint8Array.from({ length }, (_, index) => index);
        return Array.from({ length: 140 }, (_, length) => [...hmac(bytes(length), bytes(length))]);
    }""")
    keys = [bytes(range(length)) for length in range(140)]
    assert digests == [list(hmac.digest(key, key, "sha256")) for key in keys]


async def test_a_replay_shows_an_undone_step_no_sooner_than_its_replacement(server, devices):
    table = await server.table("gatehouse-skirmish", control={"a": "autopilot", "b": "autopilot"})
    for command in ("resolve", "resolve", "undo", "play_out"):
        await table.gm.now(command)
    await table.watch.until(lambda view: view["result"])
    page = await devices.open(table.links["watch"])
    await button(page, "Replay").click()
    await expect(page.get_by_text("Move 1 of")).to_be_visible()
    await expect(page.locator(".banners")).to_contain_text(re.compile(r"Round\s*1"))
    assert await page.locator(".undone").count() == 0
    await button(page, "Next").click()
    await expect(page.locator(".undone").first).to_be_attached()


async def test_the_element_follows_its_connection_to_another_battle(server, devices):
    first = await played_out(server, "border-war")
    second = await server.table("fog-on-the-hills")
    page = await devices.open(first.links["watch"])
    await button(page, "Replay").click()
    await page.locator("wc-battle").evaluate(
        """async (element, link) => {
            element.connection = (await import('./sdk/warcouncil.js')).join(link);
        }""",
        second.links["a"],
    )
    await expect(page.get_by_role("heading", level=1)).to_have_text("Fog on the hills")
    await expect(page.get_by_text("Your force is mustered")).to_be_visible()


async def test_cards_are_shown_after_a_round_too_long_for_the_view(server, devices):
    scenario = example("gatehouse-skirmish")
    for side in "ab":
        [army, *_] = scenario[side]["armies"]
        scenario[side]["armies"] = [army | {"name": f"{army['name']} {n}"} for n in range(12)]
    table = await server.table(scenario)
    await table.gm.now("resolve")
    for shift in range(2):
        for wire in (table.a, table.b):
            # Many targets, and then new tactics, each of which writes an entry.
            pick = {
                each["id"]: each["options"][(index // 3 + shift) % len(each["options"])]["id"]
                for index, each in enumerate((await wire.synced())["questions"])
            }
            await wire.now("pick", pick=pick)
        await table.gm.now("resolve")
    assert "reveal" not in [entry["kind"] for entry in table.gm.view["log"]]
    page = await devices.open(table.links["watch"])
    await expect(page.get_by_role("group", name="Pick of City watch")).to_contain_text("iers 11:")


async def test_a_blocks_figure_and_its_toll_add_up_when_the_loss_is_a_share(server, devices):
    table = await server.table("border-war")
    await table.gm.now("resolve", dice=[15, 15, 2])
    tv = await devices.open(table.links["watch"])
    label = tv.locator(".block", has_text="Heavy melee").locator("small")
    await expect(label).to_have_text("16")
    await table.b.now("pick", pick={"pick-1": "decimate"})
    await table.a.now("autopick")
    await table.gm.now("resolve")
    await expect(label).to_have_text("−2" + "14")
