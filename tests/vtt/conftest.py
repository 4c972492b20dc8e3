from random import Random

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
