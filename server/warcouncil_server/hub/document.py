"""What a session needs to know about the kind of document that it holds."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from msgspec.json import Decoder

from warcouncil_protocol.base import Json
from warcouncil_protocol.commands import Change
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.party import Holder
from warcouncil_server.hub.services import Services


class Document(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def holders(self) -> dict[Holder, str]:
        """Every token that is valid now."""

    def holder_of(self, token: str) -> Holder:
        """Raises a `Refusal` unless `token` is valid now."""


class Views(Protocol):
    def of(self, holder: Holder) -> Sequence[Json]:
        """The view's fields, always split in the same way. A part that is reused is not diffed."""


D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class Decision(Generic[D]):
    """Events to commit, and the document as they leave it."""

    document: D
    events: Sequence[object]
    at: float
    refusal: Refusal | None = None
    """Set when the command fails and yet its events must be committed."""
    subject: str | None = None
    """The id of what the command made or named, for its answer."""


class DocumentKind(ABC, Generic[D]):
    """Every method is pure."""

    noun: ClassVar[str]
    finishing: ClassVar[tuple[type[Change], ...]]
    """What the GM may still send once their quota is used up: ways to end, and to shut out."""
    snapshots: Decoder[D]
    entries: Decoder[list[Any]]

    @abstractmethod
    def decide(
        self, document: D, holder: Holder, command: Change, environment: Environment
    ) -> Decision[D]: ...

    @abstractmethod
    def answer(self, decision: Decision[D], command: Change, services: Services) -> Ok:
        """The `ok` for the command that led to `decision`."""

    @abstractmethod
    def evolve(self, document: D, event: Any) -> D: ...

    @abstractmethod
    def views(self, document: D, earlier: Any) -> Views:
        """`earlier` is what this last gave for the document, or None. Its parts may be reused."""

    @abstractmethod
    def listing(self, document: D) -> Json:
        """Its row in the host's list."""

    @abstractmethod
    def is_heavy(self, document: D) -> bool:
        """Whether its changes and views can take so long that they must be made in a thread."""

    def bookmark(self, document: D) -> int | None:
        """A number that never falls, by which a reader can find this place in the journal."""
        return None

    def due(self, document: D) -> float | None:
        """When `advance_unasked` next has something to do, if no command comes first."""
        return None

    def advance_unasked(self, document: D, environment: Environment) -> Decision[D]:
        return Decision(document, (), environment.now)
