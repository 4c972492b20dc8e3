"""Real pages in Firefox and WebKit. Playwright drives only its own builds of those, so this speaks
WebDriver to the ones that people install.

    async with opened("firefox", tmp_path) as browser:
        page = await browser.open(link, PHONE)
        await page.press("Seal the pick")
"""

import asyncio
import os
import shutil
import signal
import socket
from contextlib import asynccontextmanager, contextmanager, suppress

import httpx

from tests.support.browser import DESKTOP, NEXT_PAINT
from tests.support.programs import missing

_PATIENCE = 60
_DOUBLE_CLICK_SECONDS = 0.7
_FIREFOX_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.download.alwaysOpenPanel": False,
    "browser.download.folderList": 2,
    "browser.region.network.url": "",
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
    "toolkit.telemetry.enabled": False,
    "ui.prefersReducedMotion": 1,
}
_FIND = """
    if (!window.errors) {
        window.errors = [];
        for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
            addEventListener(type, (x) => errors.push(`${x.message ?? x.reason ?? x.blockedURI}`));
    }
    const [selector, text] = arguments;
    const within = (root) => [...root.querySelectorAll("*")].flatMap(
        (each) => each.shadowRoot ? [each, ...within(each.shadowRoot)] : each);
    const all = within(document);
    const dialog = all.findLast((each) => each.matches("dialog[open]"));
    const found = (dialog ? within(dialog) : all).find((each) =>
        each.matches(selector) && each.getClientRects().length > 0
        && !each.closest("details:not([open]) > :not(summary), [aria-disabled=true], :disabled")
        && `${each.getAttribute("aria-label")} ${each.textContent}`.includes(text));
    return found?.control?.matches("[type=text], textarea") ? found.control : found;
"""


class DriverError(Exception):
    pass


class Page:
    def __init__(self, browser, window):
        self._browser, self._window = browser, window

    async def send(self, path, body=None):
        await self._browser.send("/window", {"handle": self._window})
        return await self._browser.send(path, body)

    async def run(self, script, *arguments):
        return await self.send("/execute/sync", {"script": script, "args": arguments})

    async def goto(self, link):
        await self.send("/url", {"url": link})

    async def find(self, selector, text=""):
        """Waits for it to be shown, in any shadow root. A text box is found by its label."""
        try:
            async with asyncio.timeout(_PATIENCE):
                while not (found := await self.run(_FIND, selector, text)):
                    await asyncio.sleep(0.1)
        except TimeoutError:
            raise AssertionError(f"No {selector} says {text!r}") from None
        return found

    async def press(self, text, selector="button"):
        await asyncio.sleep(_DOUBLE_CLICK_SECONDS)  # the pages drop a second click
        element = await self.find(selector, text)
        await self.run("arguments[0].scrollIntoView({ block: 'center' })", element)
        move = {"type": "pointerMove", "origin": element, "x": 0, "y": 0}
        click = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": [move, *click]}
        await self.send("/actions", {"actions": [mouse]})

    async def fill(self, label, text):
        box = await self.find("label, input, textarea", label)
        await self.run("arguments[0].focus(); arguments[0].select()", box)
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        await self.send("/actions", {"actions": [{"type": "key", "id": "keys", "actions": keys}]})

    async def assert_sound(self):
        """Nothing has been thrown since the first `find`, and nothing spills sideways."""
        await self.run(f"return {NEXT_PAINT}")
        spill = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
        assert await self.run(f"return [errors, {spill}]") == [[], 0]


class Browser:
    def __init__(self, http, session):
        self._http, self._session = http, session

    async def send(self, path, body=None):
        return await _ask(self._http, f"/session/{self._session}{path}", body)

    async def open(self, link, viewport=DESKTOP):
        page = Page(self, (await self.send("/window/new", {"type": "window"}))["handle"])
        await page.send("/window/rect", viewport)
        await page.goto(link)
        return page


async def _ask(http, path, body=None):
    response = await (http.get(path) if body is None else http.post(path, json=body))
    value = response.json()["value"]
    if response.is_error:
        raise DriverError(f"{path}: {value['error']}: {value['message']}")
    return value


def _program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    return found or missing(f"{names[0]} is not on PATH")


def _firefox(folder):
    options = {
        "binary": _program("firefox", "firefox-esr"),
        "args": ["-headless"],
        "prefs": _FIREFOX_PREFERENCES | {"browser.download.dir": str(folder)},
    }
    return [_program("geckodriver")], {"moz:firefoxOptions": options}


def _webkit(folder):
    screen = "--server-args=-screen 0 1920x1200x24 -nolisten tcp"
    return [_program("xvfb-run"), "--auto-servernum", screen, _program("WebKitWebDriver")], {}


BROWSERS = {"firefox": _firefox, "webkit": _webkit}


@contextmanager
def _closed_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@asynccontextmanager
async def _running(command, folder):
    with _closed_port() as port:
        pass
    home = {"HOME": str(folder), "TMPDIR": str(folder)}
    driver = await asyncio.create_subprocess_exec(
        *command, f"--port={port}", env=os.environ | home, start_new_session=True
    )
    try:
        address = f"http://127.0.0.1:{port}"
        async with httpx.AsyncClient(base_url=address, trust_env=False, timeout=_PATIENCE) as http:
            async with asyncio.timeout(_PATIENCE):
                while not await _answers(http):
                    await asyncio.sleep(0.1)
            yield http
    finally:
        os.killpg(driver.pid, signal.SIGTERM)
        await driver.wait()


async def _answers(http):
    with suppress(httpx.TransportError):
        return await http.get("/status")


@asynccontextmanager
async def opened(name, folder):
    """Downloads go to `folder`. All but loopback goes to a proxy that takes no connections."""
    command, capabilities = BROWSERS[name](folder)
    with _closed_port() as port:
        nowhere = f"127.0.0.1:{port}"
        proxy = {"proxyType": "manual", "httpProxy": nowhere, "sslProxy": nowhere}
        wanted = capabilities | {"proxy": proxy | {"noProxy": ["127.0.0.1"]}}
        async with _running(command, folder) as http:
            session = await _ask(http, "/session", {"capabilities": {"alwaysMatch": wanted}})
            try:
                yield Browser(http, session["sessionId"])
            finally:
                await http.delete(f"/session/{session['sessionId']}")
