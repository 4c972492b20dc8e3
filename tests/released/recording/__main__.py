"""Leaves in `versions/VERSION` what this version stores, exports and says on the wire."""

import asyncio
import shutil
import sys
from importlib.metadata import version
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.released.recording import parties, stored, transcript
from tests.released.samples import SAMPLES
from tests.support import wire
from tests.support.discord import MockDiscord
from tests.support.server import Server
from warcouncil_server.gateway.logs import configure_logging


async def record(scratch, folder):
    async with Server(scratch / "wire", random=Random("wire")) as server:
        await transcript.record(server, folder)
    with MockDiscord() as discord:
        settings, clock = {"discord_address": discord.address}, parties.Clock()
        async with Server(
            scratch / "stored", settings, random=Random("stored"), clock=clock
        ) as server:
            await stored.record(server, clock, folder)


released = SAMPLES / version("warcouncil")
if released.exists():
    sys.exit(f"{released} is never rewritten. Raise the version in pyproject.toml first.")
configure_logging("warning")
wire.ids = count(10**9)  # the database remembers them, so no test may reach them
with TemporaryDirectory() as temporary:
    unfinished = Path(temporary, "samples")
    unfinished.mkdir()
    asyncio.run(record(Path(temporary), unfinished))
    shutil.copytree(unfinished, released)
