import io
from random import Random
from zipfile import ZipFile

import httpx
import pytest_asyncio

from tests.support.browser import browser, devices
from tests.support.server import Server
from tests.vtt.stand_in import StandIn

__all__ = ["browser", "devices"]


@pytest_asyncio.fixture(loop_scope="session")
async def stand_in():
    async with StandIn() as started:
        yield started


@pytest_asyncio.fixture(loop_scope="session")
async def council(tmp_path):
    """As `server`, but in the browser's event loop, and with the same dice every time."""
    async with Server(tmp_path / "data", random=Random(7)) as started:
        yield started


@pytest_asyncio.fixture(loop_scope="session")
async def foundry(council, stand_in, devices):
    """Logs a user in."""
    async with httpx.AsyncClient(trust_env=False) as client:
        manifest = (await client.get(f"{council.url}/foundry/module.json")).json()
        package = ZipFile(io.BytesIO((await client.get(manifest["download"])).content))
    for name in package.namelist():
        stand_in.files[f"/modules/{manifest['id']}/{name}"] = package.read(name)

    async def log_in(user, **extras):
        page = await devices.open(stand_in.page("foundry", user=user, **extras))
        await page.wait_for_function("window.standIn")
        return page

    return log_in
