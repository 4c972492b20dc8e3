"""The journal in one file, for one node."""

from warcouncil_server.store.sqlite.store import SqliteStore

__all__ = ["SqliteStore"]
