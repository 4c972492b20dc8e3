"""Real pages in Chromium. Import both fixtures into a folder's conftest.py, then:

    pytestmark = in_the_browsers_loop

    async def test_something(process, devices):
        page = await devices.open(link, PHONE)

Each page has a context of its own. An uncaught error or a breach of the CSP fails the test.
"""

import shutil

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

from tests.support.programs import missing
from tests.support.scenarios import ROOT

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1440, "height": 900}
LAN_NAME = "table.test"
"""Chromium resolves it to loopback, but does not trust it as it does localhost."""
AXE = ROOT / "clients/js/node_modules/axe-core/axe.min.js"
NEXT_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
"""The layout follows a new width only then."""
_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
_PATIENCE_MS = 30_000

in_the_browsers_loop = pytest.mark.asyncio(loop_scope="session")
expect.set_options(timeout=_PATIENCE_MS)


def find_chromium():
    """The headless shell opens a page for a fifth of the CPU, since it draws no window for it."""
    names = ["chromium-headless-shell", "chromium", "chromium-browser"]
    return next(filter(None, map(shutil.which, names)), None)


async def launch(playwright):
    return await playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)


class Devices:
    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.errors = []

    async def open(self, link, viewport=DESKTOP, **options):
        options = {"reduced_motion": "reduce"} | options
        context = await self._browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(_PATIENCE_MS)
        self._contexts.append(context)
        page = await context.new_page()
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._note_breach)
        await page.goto(link)
        return page

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    async def close(self):
        for context in self._contexts:
            await context.close()


async def assert_accessible(page):
    if not AXE.exists():
        missing("axe-core is not installed: run `npm install` in clients/js")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    found = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
    serious = [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in found["violations"]
        for node in violation["nodes"]
        if violation["impact"] in ("serious", "critical")
    ]
    assert serious == [], serious


async def assert_fits_every_screen(page):
    for viewport, scheme in ((PHONE, "light"), (DESKTOP, "dark")):
        await page.set_viewport_size(viewport)
        await page.emulate_media(color_scheme=scheme)
        await page.evaluate(NEXT_PAINT)
        assert await page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
        await assert_accessible(page)


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browser():
    if not find_chromium():
        missing("Chromium is not on PATH")
    async with async_playwright() as playwright:
        launched = await launch(playwright)
        yield launched
        await launched.close()


@pytest_asyncio.fixture(loop_scope="session")
async def devices(browser):
    opened = Devices(browser)
    yield opened
    await opened.close()
    assert opened.errors == []


def button(within, name):
    return within.get_by_role("button", name=name).first


async def double_tap(target, by):
    """Twice on one spot, whatever is there by then. For "touch", open the page with `has_touch`."""
    await target.click(trial=True)
    box, page = await target.bounding_box(), target.page
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    if by == "mouse":
        await page.mouse.dblclick(*spot, delay=40)
    else:
        await page.touchscreen.tap(*spot)
        await page.touchscreen.tap(*spot)


async def submit(page, name):
    dialog = page.get_by_role("dialog").last
    opened = await dialog.element_handle()
    await button(dialog, name).click()
    await opened.wait_for_element_state("hidden")


async def saved(page, name):
    async with page.expect_download() as download:
        await button(page, name).click()
    return (await (await download.value).path()).read_text(encoding="utf-8")
