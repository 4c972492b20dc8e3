from playwright.async_api import expect

from tests.support.browser import PHONE, assert_accessible, button, in_the_browsers_loop
from tests.support.scenarios import example
from tests.support.stat_blocks import THREE
from warcouncil_protocol.rosters import MAX_ROSTER_BYTES

pytestmark = in_the_browsers_loop


async def paste(page, counts):
    await page.get_by_text("Stat blocks or a spreadsheet").click()
    await page.get_by_label("Pasted cells or stat blocks").fill(THREE)
    for name, count in counts.items():
        await page.get_by_label(f"{name}: how many").fill(count)


async def test_a_gm_pastes_three_stat_blocks_and_asks_for_a_hard_fight(server, devices):
    created = await server.create({"ruleset": "shadowdark", "a": example("border-war")["a"]})
    wire, gm = (
        await server.join(created["tokens"]["gm"]),
        await devices.open(created["links"]["gm"]),
    )
    await button(gm, "Muster Side B").click()
    await paste(gm, {"Marl Raider": "many"})
    await expect(gm.get_by_role("alert")).to_have_text("A count should be a whole number.")
    await gm.get_by_label("Marl Raider: how many").fill("30")
    await gm.get_by_label("Thorn Ogre: how many").fill("10")
    preview = gm.get_by_role("region", name="Preview")
    await expect(preview).to_contain_text("10 warbands of level 3. Our conversion: 5e CR 2")
    await expect(preview).to_contain_text("Not used: HP, AC")
    await assert_accessible(gm)
    await button(gm, "Use this roster").click()

    await button(gm, "Hard").click()
    await expect(gm.get_by_role("region", name="Balance")).to_contain_text("goes from 93 to")
    await assert_accessible(gm)
    await button(gm, "Save the force").click()
    view = await wire.until(lambda view: view["sides"]["b"]["force"])
    assert view["sides"]["b"]["force"]["name"] == "Marl Raider company"
    assert round((await wire.ok("odds"))["odds"]["victory"]["a"], 2) == 0.28


async def test_a_players_form_shows_what_is_left_of_the_budget(server, devices):
    created = await server.create({"ruleset": "bcr", "options": {"budget": {"a": 6}}})
    gm, page = (
        await server.join(created["tokens"]["gm"]),
        await devices.open(created["links"]["a"], PHONE),
    )
    await expect(page.get_by_text("Your budget is 6 dice.")).to_be_visible()
    await paste(page, {"Marl Raider": "5"})
    await button(page, "Use this roster").click()
    await expect(page.locator("output")).to_have_text("1 over the budget of 6 dice")
    await button(page, "Muster this force").click()
    await expect(page.get_by_role("alert")).to_contain_text("its budget is 6")
    await gm.ok("configure", options={"budget": {"a": 9}})
    await expect(page.locator("output")).to_have_text("2 of 9 dice left")


async def test_the_host_shelves_a_bestiary_and_the_gm_musters_from_it(server, devices):
    page = await devices.open(server.host_link)
    await page.get_by_text("Library", exact=True).click()
    large = (THREE + "\n" * MAX_ROSTER_BYTES).encode()
    file = {"name": "Marsh foes.txt", "mimeType": "text/plain", "buffer": large}
    await page.get_by_label("Load a bestiary’s file").set_input_files(file)
    await page.get_by_role("dialog").get_by_role("button", name="Save").click()
    await button(page, "Share with players").click()
    await expect(page.locator("wc-library")).to_contain_text("3 saved · Every player")
    await page.get_by_label("Find in the library").fill("r")
    await expect(button(page, "Delete Thorn Ogre")).to_be_visible()
    await assert_accessible(page)

    await button(page, "Build your own: BattleCoreRules").click()
    await button(page, "Create the battle").click()
    await button(page, "Muster Side B").click()
    await page.get_by_text("or a spreadsheet").click()
    for words, name in (("thorn", "Thorn Ogre"), ("raid mar", "Marl Raider")):
        await page.get_by_label("Find a ready-made unit").fill(words)
        await button(page, f"Add {name}").click()
    await page.get_by_label("Thorn Ogre: how many").fill("4")
    await button(page, "Use this roster").click()
    await expect(page.locator("output")).to_contain_text("5")

    await page.get_by_text("or a spreadsheet").click()
    await button(page, "Save to the library").click()
    await page.get_by_role("button", name="Save", exact=True).click()
    await page.get_by_label("Find a ready-made unit").fill("my armies")
    await expect(page.locator("wc-library-search ul")).to_contain_text("Thorn Ogre, Marl Raider")
