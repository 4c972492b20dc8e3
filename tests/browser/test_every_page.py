"""What must hold everywhere: text stays text, nothing spills sideways, and axe is content."""

from playwright.async_api import expect

from tests.support.browser import (
    assert_fits_every_screen,
    button,
    in_the_browsers_loop,
)
from tests.support.scenarios import example

pytestmark = in_the_browsers_loop

MARKUP = "<img src=x onerror=alert(1)>"


async def inspect(page):
    await expect(page.get_by_text(MARKUP).locator("visible=true").first).to_be_visible()
    assert await page.locator("img").count() == 0
    await assert_fits_every_screen(page)


async def test_every_page_with_markup_for_names(server, devices):
    scenario = example("gatehouse-skirmish", deadline=600) | {"title": MARKUP}
    scenario["a"]["name"] = scenario["a"]["armies"][0]["name"] = MARKUP
    table = await server.table(scenario)

    page = await devices.open(server.host_link)
    await inspect(page)
    await page.get_by_role("link", name=MARKUP).click()
    await expect(page.locator(".qr")).to_have_count(3)
    await inspect(page)
    await button(page, f"Edit {MARKUP}").click()
    await expect(page.locator("dialog .force")).to_be_visible()
    await inspect(page)

    await table.gm.now("resolve")
    await table.b.now("autopick")
    await page.goto(table.links["a"])
    await expect(button(page, "Seal the pick")).to_be_visible()
    await inspect(page)
    await table.gm.now("play_out")
    await table.gm.until(lambda view: view["result"])
    await page.goto(table.links["watch"])
    await button(page, "Replay").click()
    await page.get_by_role("slider").press("End")
    await inspect(page)
    await page.goto(table.links["watch"].replace("/battle", "/overlay"))
    await inspect(page)
