"""The `warcouncil` command."""

from warcouncil_server.cli.app import main

__all__ = ["main"]
