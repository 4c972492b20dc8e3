"""The journal in PostgreSQL, for any number of nodes. Importing this needs the `postgres` extra."""

from warcouncil_server.store.postgres.store import PostgresStore

__all__ = ["PostgresStore"]
