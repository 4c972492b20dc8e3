"""The kinds of command, which battles and campaigns share."""

from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints

from warcouncil_protocol.base import Between, Input

__all__ = ()

MAX_ID_LENGTH = 100

Credential = Annotated[str, StringConstraints(max_length=300), Field(repr=False)]
Step = Annotated[int, Between(0, 2**31), Field(description="The view's `step`, as last seen.")]


class Command(Input):
    # Unlike a name, an id must come back exactly as it was sent.
    model_config = ConfigDict(coerce_numbers_to_str=False)

    type: str
    id: Annotated[str, StringConstraints(min_length=1, max_length=MAX_ID_LENGTH)]


class HostCommand(Command):
    key: Credential


class Change(Command):
    """A command that alters a battle or a campaign. Once accepted, repeating it changes nothing."""


class Query(Command):
    """A command that only reads."""
