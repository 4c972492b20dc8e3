import gzip

import pytest

from tests.released.samples import RELEASES, read_gzipped_json
from tests.support.browser import browser, devices
from tests.support.server import Server
from tests.vtt.conftest import council, foundry, stand_in
from warcouncil_server.store.backup import restore
from warcouncil_server.store.location import locate

__all__ = ["browser", "council", "devices", "foundry", "stand_in"]


@pytest.fixture(params=RELEASES, ids=lambda release: release.name)
def release(request):
    return request.param


@pytest.fixture
def seen(release):
    return read_gzipped_json(release / "seen.json.gz")


@pytest.fixture(params=["in place", "restored into postgresql"])
async def upgraded(request, release, tmp_path):
    """Today's server on the release's database."""
    settings, file = {}, tmp_path / "warcouncil.db"
    file.write_bytes(gzip.decompress((release / "warcouncil.db.gz").read_bytes()))
    if request.param != "in place":
        settings["database"] = request.getfixturevalue("postgres").new_database()
        await restore(file, locate(settings["database"], tmp_path))
    async with Server(tmp_path, settings) as server:
        yield server
