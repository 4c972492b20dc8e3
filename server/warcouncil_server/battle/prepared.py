"""Narration that the GM has prepared."""

from warcouncil_protocol.narration import Occasion
from warcouncil_protocol.seats import Side
from warcouncil_rules.internal.stored_struct import StoredStruct


class Prepared(StoredStruct, frozen=True):
    id: str
    text: str
    to: Side | None = None
    when: Occasion | None = None
    round: int | None = None
    spoken: bool = False
