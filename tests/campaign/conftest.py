import pytest

from tests.support.campaigns import Council


@pytest.fixture
async def council(server):
    """A Tiny d10 campaign with an army on each side."""
    return await Council.found(server)
