from random import Random

import pytest_asyncio

from tests.support.browser import browser, devices
from tests.support.server import Server

__all__ = ["browser", "devices"]


@pytest_asyncio.fixture(loop_scope="session")
async def server(tmp_path):
    """In the browser's event loop, and with the same dice every time."""
    async with Server(tmp_path / "data", random=Random(7)) as started:
        yield started
