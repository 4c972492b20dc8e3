"""permessage-deflate, with nothing kept from one message to the next.

So an idle socket holds no compressor, and a message is compressed once for its whole audience.
"""

from collections.abc import Sequence
from functools import lru_cache

from websockets.extensions import Extension, ServerExtensionFactory
from websockets.extensions.permessage_deflate import (
    PerMessageDeflate,
    ServerPerMessageDeflateFactory,
)
from websockets.frames import Frame, Opcode

COMPRESSED_SIZES = range(2**10, 2**18)
"""A smaller message fits in one packet as it is, and a larger would hold the event loop."""
_QUICKLY = {"level": 3, "memLevel": 5}
_OFFER = [ServerPerMessageDeflateFactory(True, True, server_max_window_bits=13)]


def offer_to(user_agent: str) -> Sequence[ServerExtensionFactory]:
    """Apple's browsers have mishandled these settings before, and the tests cannot run them."""
    return () if "AppleWebKit" in user_agent and "Chrome/" not in user_agent else _OFFER


def window_bits(agreed: Sequence[Extension]) -> int | None:
    """None if the client takes no compression."""
    deflates = (each for each in agreed if isinstance(each, PerMessageDeflate))
    return next((each.local_max_window_bits for each in deflates), None)


@lru_cache(maxsize=2)
def shared_frame(message: bytes, window: int | None) -> bytes:
    """Servers do not mask, so the same bytes serve every socket with that window."""
    deflate = [PerMessageDeflate(True, True, 15, window, _QUICKLY)] if window else None
    return Frame(Opcode.TEXT, message).serialize(mask=False, extensions=deflate)
