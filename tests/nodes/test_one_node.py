from warcouncil_server.store.sqlite import SqliteStore


async def test_one_node_on_sqlite_joins_and_plays_without_reading(server, monkeypatch):
    table = await server.table()
    for read in ("load", "since", "entries", "receipt"):
        monkeypatch.delattr(SqliteStore, read)
    await server.join(table.tokens["watch"])
    await table.gm.ok("resolve", step=0, dice=[15, 15, 2])
    await table.a.now("autopick")
    await table.gm.ok("links")
