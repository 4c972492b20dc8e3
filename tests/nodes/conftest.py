from contextlib import AsyncExitStack

import pytest

from tests.support.server import Server
from warcouncil_server.hub import hub
from warcouncil_server.hub.follower import Follower


@pytest.fixture
async def start_nodes(postgres, tmp_path):
    """Starts two servers on one database, in the test's own event loop."""

    async def start():
        settings = {"database": postgres.new_database()}
        return [await stack.enter_async_context(Server(tmp_path / n, settings)) for n in "12"]

    async with AsyncExitStack() as stack:
        yield start


@pytest.fixture
async def stale_nodes(start_nodes, monkeypatch):
    """Neither hears of the other's work unless it asks."""
    monkeypatch.setattr(Follower, "wake", lambda *_: None)
    monkeypatch.setattr(hub, "POLL_SECONDS", 3600)
    return await start_nodes()
