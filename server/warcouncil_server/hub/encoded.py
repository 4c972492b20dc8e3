"""An answer that is too large to be held as models."""

from typing import Self

from warcouncil_protocol.messages import Ok
from warcouncil_server.battle.json_pieces import json_pieces


class Encoded(Ok):
    frame: bytes
    """The whole message, as it is to be sent."""

    @classmethod
    def of(cls, command_id: str, **fields: object) -> Self:
        """Slow, so for a thread. `fields` are as in `Ok`, and go to `json_pieces`."""
        frame = b"".join(json_pieces({"type": "ok", "id": command_id, **fields}))
        return cls(type="ok", id=command_id, frame=frame)
