import gc
import os

import pytest
from hypothesis import HealthCheck, settings

from tests.support.postgres import Postgres
from tests.support.process import ServerProcess
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk all that the tests have imported
    gc.set_threshold(50_000)  # tests make many objects, and few cycles


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    """Keeps tests away from the settings and the battles of whoever runs them."""
    for name in list(os.environ):
        if name.startswith("WARCOUNCIL_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("WARCOUNCIL_HOST", "127.0.0.1")
    monkeypatch.setenv("WARCOUNCIL_DATA", str(tmp_path / "data"))


@pytest.fixture
async def server(tmp_path):
    """A real server, on a real port and database, in the test's own event loop."""
    async with Server(tmp_path / "data") as started:
        yield started


@pytest.fixture
def process(tmp_path):
    """`warcouncil serve` as a process of its own."""
    with ServerProcess(tmp_path / "data") as started:
        yield started


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as started:
        yield started


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path):
    """The URL of an empty database, of each kind in turn."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'battles.db'}"
    return request.getfixturevalue("postgres").new_database()
