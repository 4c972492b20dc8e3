"""What a character does in a battle. The server runs a deed; a ruleset says what it is worth."""

from dataclasses import dataclass, replace
from typing import Any

from warcouncil_protocol.scenario import Modifier
from warcouncil_protocol.seats import Side
from warcouncil_rules.internal.state import Setup


@dataclass(frozen=True)
class Doer:
    """A commander, as the rules may know them."""

    side: Side
    name: str
    character: str | None = None
    """Who they are in the force: one of `Ruleset.characters`, unless an edit has removed them."""
    troops: tuple[str, ...] = ()

    @property
    def person(self) -> str:
        """The name that the force would know them by."""
        return self.character or self.name


@dataclass(frozen=True)
class Stakes:
    """One kind of deed. Its doer's side reads the words, so they must keep the enemy's secrets."""

    id: str
    suggestion: str
    """As a player might say it: "I hold the line"."""
    success: str
    failure: str
    difficulty: int
    names_the_enemy: bool = False
    """If so, it is not offered while the enemy's force is sealed."""


@dataclass(frozen=True)
class Deed:
    doer: Doer
    stakes: str
    """The id of one of the `Stakes` on offer."""
    succeeded: bool
    at_risk: bool
    secret: bool
    """Say what follows from it, but not what it was."""

    @property
    def sign(self) -> int:
        return 1 if self.succeeded else -1

    @property
    def backfired(self) -> bool:
        """Whether `Ruleset.risk` befalls its doer."""
        return self.at_risk and not self.succeeded


def with_modifier(setup: Setup[Any, Any], side: Side, deed: Deed, value: int) -> Setup[Any, Any]:
    """For a force that has `modifiers`. The new one is named for the deed's doer."""
    force = setup.forces[side]
    outcome = "deed" if deed.succeeded else "failed deed"
    modifier = Modifier(reason=f"{deed.doer.name}'s {outcome}", value=value, hidden=deed.secret)
    changed = force.parse({**vars(force), "modifiers": (*force.modifiers, modifier)}, side)
    return replace(setup, forces={**setup.forces, side: changed})
