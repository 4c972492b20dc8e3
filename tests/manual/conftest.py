import pytest

from tests.support.browser import browser, devices
from tests.support.server import HOST_KEY
from tests.vtt.conftest import council, foundry, stand_in

__all__ = ["browser", "council", "devices", "foundry", "stand_in"]


@pytest.fixture(autouse=True)
def _empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WARCOUNCIL_HOST_KEY", HOST_KEY)
