"""Pydantic models of everything that crosses the wire between War Council and its clients."""

PROTOCOL_VERSION = 1
