import pytest


@pytest.fixture
async def opened(server):
    """The border war after its checks: side a has two picks to make, and side b one."""
    table = await server.table()
    await table.gm.now("resolve", dice=[15, 15, 2])
    return table


@pytest.fixture
async def sealed(server):
    """The border war with its picks in. The reveal will cost side b 30%, and morale checks."""
    table = await server.table()
    await table.gm.now("resolve", dice=[20, 15, 2])
    await table.a.now("pick", pick={"pick-1": "decimate", "pick-2": "decimate"})
    await table.b.now("pick", pick={"pick-1": "plunder:the-greyhold-banner"})
    return table
