"""Pydantic models of everything that crosses the wire between War Council and its clients."""

__all__ = ["PROTOCOL_VERSION"]

PROTOCOL_VERSION = 1
MAX_COMMAND_BYTES = 2**20
