"""Take the manual's pictures of one live battle: the console beside a phone, and the TV."""

import asyncio
import io
import shutil
import tempfile
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from random import Random

from PIL import Image
from playwright.async_api import Browser, Page, async_playwright

from warcouncil import AsyncBattle, AsyncHost
from warcouncil_protocol.seats import SIDES, Seat
from warcouncil_server.gateway.server import running
from warcouncil_server.gateway.settings import Settings
from warcouncil_server.hub.services import Services
from warcouncil_server.rules.registry import EXAMPLES

DOCS = Path(__file__).parents[1] / "docs"
SIDE_BY_SIDE = """
<body style="display: flex; gap: 24px; margin: 0; padding-right: 24px; background: #0f1218">
<iframe src="{gm}" width="1440" height="940" style="border: 0"></iframe>
<iframe src="{phone}" width="390" height="860"
    style="margin: auto; border: 10px solid #313747; border-radius: 28px"></iframe>
"""


async def fight_two_rounds(links: Mapping[Seat, str], tv: Page) -> None:
    async with AsyncBattle(links["gm"]) as gm:
        await gm.configure(deadline=120)
        await gm.resolve()
        for played in (1, 2):
            for side in SIDES:
                async with AsyncBattle(links[side]) as player:
                    await player.autopick()
            await gm.resolve()
            await tv.get_by_text(f"Picked in round {played}").first.wait_for()


async def new_page(browser: Browser, width: int, height: int) -> Page:
    return await browser.new_page(
        viewport={"width": width, "height": height}, color_scheme="dark", reduced_motion="reduce"
    )


async def side_by_side(browser: Browser, gm: str, player: str) -> Page:
    page = await new_page(browser, 1900, 940)
    await page.set_content(SIDE_BY_SIDE.format(gm=gm, phone=player))
    console, phone = (page.frame_locator("iframe").nth(index) for index in range(2))
    await phone.get_by_label("Your name").fill("Ada")
    await phone.get_by_label("Your name").blur()
    await console.get_by_text("Ada connected").wait_for()
    await console.locator(".odds[data-shown=full]").wait_for()
    return page


async def photograph(page: Page, name: str) -> None:
    with Image.open(io.BytesIO(await page.screenshot())) as image:
        colours = image.convert("RGB")
    colours.quantize(kmeans=3).save(DOCS / name, optimize=True)


async def main(data: Path) -> None:
    settings = Settings(host="127.0.0.1", port=0, data=data)
    services = partial(Services, random=Random(3))
    async with running(settings, services) as server, async_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = await playwright.chromium.launch(executable_path=chromium)
        async with AsyncHost(server.local.to("host")) as host:
            links = (await host.create(EXAMPLES["song-in-the-marsh"])).links
        tv = await new_page(browser, 1600, 900)
        await tv.goto(links["watch"])
        await fight_two_rounds(links, tv)
        await photograph(tv, "tv.png")
        async with AsyncBattle(links["a"], name="Noor") as enemy:
            await enemy.autopick()
            await photograph(await side_by_side(browser, links["gm"], links["b"]), "screenshot.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
