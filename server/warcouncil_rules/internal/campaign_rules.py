"""What a ruleset does between battles. The campaign layer is written against this alone."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import Note, RecordLine
from warcouncil_protocol.scenario import Action, Force
from warcouncil_protocol.seats import Side
from warcouncil_protocol.view import Offer
from warcouncil_rules.internal import identity
from warcouncil_rules.internal.campaign_models import CampaignOptions
from warcouncil_rules.internal.dice import Dice
from warcouncil_rules.internal.display import Figure, Row
from warcouncil_rules.wording import listed

ArmyT = TypeVar("ArmyT", bound=Force)
CampaignOptionsT = TypeVar("CampaignOptionsT", bound=CampaignOptions)
EndingT = TypeVar("EndingT")

Present = Mapping[Side, str]
"""The id of each side's army in a battle. A one-off force has none."""


@dataclass
class Books(Generic[ArmyT, CampaignOptionsT]):
    """A working copy of every army, by id, and what has been said about the changes to each."""

    armies: dict[str, ArmyT]
    sides: Mapping[str, Side]
    options: CampaignOptionsT
    battle_options: Any
    """Those that the campaign's battles start from, with their `tables`."""
    day: int
    notes: dict[str, list[Note]] = field(default_factory=lambda: defaultdict(list))
    records: dict[str, list[RecordLine]] = field(default_factory=lambda: defaultdict(list))
    """What `settle` itself decides of each army's named soldiers. It follows their `records`."""

    def change(self, army: str, /, **fields: object) -> None:
        self.armies[army] = self.armies[army].model_copy(update=fields)

    def say(self, army: str, text: str, *, private: bool = False) -> None:
        """Whoever sees `army` reads this, so it must not name another, which may be hidden."""
        self.notes[army].append(Note(text=text, private=private))

    def pass_over(self, army: str, names: Iterable[str]) -> None:
        """For those who fought with it but are not its own, such as allies."""
        if strangers := list(dict.fromkeys(names)):
            self.say(army, f"Not on its roster, so not carried over: {listed(strangers)}.")


@dataclass(frozen=True)
class ArmyExtras:
    """What an army's panel has that a mustered force's lacks. A figure replaces one of its id."""

    figures: Sequence[Figure] = ()
    rows: Sequence[Row] = ()


class CampaignRules(ABC, Generic[ArmyT, CampaignOptionsT, EndingT]):
    """Supply `army_model`, `fielded` and `settle`. The methods change armies through `books`."""

    army_model: type[ArmyT]
    """The ruleset's force, and all that is off the field. Any force is a valid army."""
    options_model: type[CampaignOptionsT] = CampaignOptions  # type: ignore[assignment]
    action_models: ClassVar[Sequence[type[Action]]] = ()
    offscreen: ClassVar[bool] = False
    """Whether its battles are so short that a batch can be played within one command."""

    @abstractmethod
    def fielded(self, army: ArmyT) -> Json | None:
        """The force that it brings to a battle, if anyone is fit to fight."""

    @abstractmethod
    def settle(
        self,
        books: Books[ArmyT, CampaignOptionsT],
        ending: EndingT,
        present: Present,
        place: str | None,
        dice: Dice,
    ) -> None:
        """Take what a battle cost off its armies, of which only a part may have fought.

        `ending` is the battle's last state. `recognise` says which of an army's members fought.
        """

    def extras(
        self, books: Books[ArmyT, CampaignOptionsT], army: str, names: Mapping[str, str]
    ) -> ArmyExtras:
        """`books` has this army alone. `names` has those that the reader may know of, by id."""
        return ArmyExtras()

    def pass_day(self, books: Books[ArmyT, CampaignOptionsT], army: str) -> None:
        """`books.day` is the day that is ending. No die is rolled, so an undo cannot reroll it."""

    def offers(self, books: Books[ArmyT, CampaignOptionsT], army: str) -> Iterable[Offer]:
        """The actions that the GM can take for it now."""
        return ()

    def act(self, books: Books[ArmyT, CampaignOptionsT], army: str, action: Action) -> None:
        """Carry out an action that is on offer, or raise `invalid`."""
        raise NotImplementedError

    def depart(self, books: Books[ArmyT, CampaignOptionsT], army: str) -> None:
        """What it means for the others that `army` leaves its side, or the campaign."""

    def battle_options(self, books: Books[ArmyT, CampaignOptionsT], present: Present) -> Json:
        """Those that follow from how the two armies stand to each other."""
        return {}

    def records(self, ending: EndingT, side: Side) -> Iterable[RecordLine]:
        """What each named soldier did or suffered in the battle."""
        return ()

    def named_soldiers(self, army: ArmyT) -> Collection[str]:
        """Those who live. One whom the GM strikes from an aftermath has fallen."""
        return ()

    def absences(self, army: ArmyT) -> Mapping[str, str]:
        """What each named soldier who cannot take the field is, by name: "a captive"."""
        return {}

    def renames(self, before: ArmyT, after: ArmyT) -> identity.Renames:
        """The names that the GM's edit changed. The campaign carries them everywhere."""
        return identity.renames(before, after)

    def amended(self, before: ArmyT, proposed: ArmyT, given: Json, *at: str) -> ArmyT:
        """Read the GM's edit of an aftermath, and bring any total that it left alone into line."""
        known = {each.id: each for each in identity.members((before, proposed))}
        return identity.identified(self.army_model.parse(given, *at), known.values())

    def at_full_strength(self, army: ArmyT) -> ArmyT:
        """For a spreadsheet, which outlasts any absence: all who are away are in the ranks."""
        return army

    def less_absentees(self, whole: ArmyT) -> ArmyT:
        """The reverse: whoever is both in the ranks and away is taken out of the ranks."""
        return whole


class KeptByHand(CampaignRules[Force, CampaignOptions, Any]):
    """For a ruleset that says nothing of campaigns: its GM enters what a battle has cost."""

    def __init__(self, force_model: type[Force]) -> None:
        self.army_model = force_model

    def fielded(self, army: Force) -> Json:
        return army.model_dump(mode="json")

    def settle(
        self,
        books: Books[Force, CampaignOptions],
        ending: Any,
        present: Present,
        place: str | None,
        dice: Dice,
    ) -> None:
        for army in present.values():
            books.say(army, "These rules carry no losses over. The GM enters any by hand.")


def as_force(army: Force, force_model: type[Force]) -> Json:
    return army.model_dump(mode="json", include=set(force_model.model_fields))
