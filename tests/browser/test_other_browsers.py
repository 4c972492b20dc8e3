"""One short battle in Firefox, and one in WebKit."""

import pytest
from playwright.async_api import expect

from tests.support.browser import PHONE, button, in_the_browsers_loop
from tests.support.campaigns import Council
from tests.support.webdriver import BROWSERS, opened

pytestmark = in_the_browsers_loop


@pytest.mark.parametrize("name", BROWSERS)
async def test_a_player_knocks_and_picks_and_the_gm_resolves(server, tmp_path, name):
    table = await server.table("gatehouse-skirmish")
    async with opened(name, tmp_path) as browser:
        console = await browser.open(table.links["gm"])
        phone = await browser.open(server.url, PHONE)
        await phone.fill("Room code", table.gm.view["room_code"])
        await phone.fill("Your name", "Mira")
        await phone.press("Ask to join")
        await console.press("Whole side")
        await phone.find("h2", "Your force is mustered")
        await console.press("Start the battle")

        await phone.press("Total defence", ".option")
        await phone.press("Seal the pick")
        await phone.find(".sealed", "Halberdiers: Total defence")
        await table.b.now("autopick")
        await console.press("Every pick is in")
        await table.gm.until(lambda view: view["round"] == 2)
        await table.gm.now("play_out")
        await table.gm.until(lambda view: view["result"])

        winner = table.gm.view["sides"][table.gm.view["result"]["winner"]]["name"]
        for page in (console, phone):
            await page.find(".result", f"Victory to {winner}")
            await page.find(".recap", "City watch met Cult of the Ash.")
            await page.assert_sound()
        await phone.find("[data-narrow] .banners")
        await console.goto(table.links["watch"].replace("/battle", "/overlay"))
        await console.find(".result", f"Victory to {winner}")
        await console.assert_sound()


async def test_a_safari_that_cannot_unzip_says_how_else_to_export(server, devices):
    council = await Council.found(server)
    page = await devices.open(f"{server.url}/campaign#{council.tokens['gm']}")
    await page.evaluate("delete window.DecompressionStream")
    await button(page, "Export").click()
    await expect(page.get_by_role("alert")).to_contain_text("Use Safari 16.4 or later")
