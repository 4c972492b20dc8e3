import pytest

from warcouncil_server.store.location import locate


@pytest.fixture
async def open_store(tmp_path):
    stores = []

    async def opened(url):
        stores.append(await locate(url, tmp_path).open())
        return stores[-1]

    yield opened
    for store in stores:
        await store.close()


@pytest.fixture
async def store(open_store, database):
    return await open_store(database)
