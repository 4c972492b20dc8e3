from tests.support.browser import browser, devices
from tests.vtt.conftest import council, foundry, stand_in

__all__ = ["browser", "council", "devices", "foundry", "stand_in"]
