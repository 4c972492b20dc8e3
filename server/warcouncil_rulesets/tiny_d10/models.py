"""Tiny d10 mass combat: forces, house rules and the GM's actions in a battle."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from warcouncil_rules.campaign import Member
from warcouncil_rules.models import (
    UNIT_NAME,
    Action,
    AlsoCalled,
    AnySpelling,
    Between,
    Force,
    Headcount,
    Modifiers,
    Name,
    Options,
    Sentence,
    SideChoice,
    about,
    choose,
    problem,
    spelling,
)

from .tables import Amount, Positive, Rank, Size, TinyTables

_mission = partial(about, group="Mission")
_circumstance = partial(about, group="Circumstances")
_attrition = partial(about, group="Attrition")
_contest = partial(about, group="Death Contest")
_house_rule = partial(about, group="House rules")


class Fate(StrEnum):
    """The dice give the first three. Only the GM gives the others."""

    UNHURT = "unhurt"
    WOUNDED = "wounded"
    KILLED = "killed"
    CAPTURED = "captured"
    MISSING = "missing"

    @property
    def as_state(self) -> str:
        """To follow "Pell is"."""
        return {Fate.KILLED: "dead", Fate.CAPTURED: "a captive"}.get(self, self.value)


_RANK_SPELLINGS = {str(rank): rank for rank in Rank} | {rank.title: rank for rank in Rank}
_RANK_LABELS = {str(rank): f"{rank} {rank.title}" for rank in Rank}


def _read_rank(given: object) -> Rank:
    return _RANK_SPELLINGS[choose(str(given), _RANK_SPELLINGS, "rank")]


_RankOrTitle = Annotated[
    Rank,
    BeforeValidator(_read_rank),
    WithJsonSchema({"type": "integer", "minimum": 1, "maximum": 5, "x-labels": _RANK_LABELS}),
]


class NamedSoldier(Member):
    name: Annotated[
        Name,
        about("Name", "No two in a force may share one."),
        UNIT_NAME,
        AlsoCalled("Soldier", "Soldier name", "Character", "Character name"),
    ]
    rank: Annotated[
        _RankOrTitle,
        about("Combat Rank", "A high one adds to FT."),
        AlsoCalled("CR", at_a_pinch=("Level", "LV", "Lvl")),
    ] = Rank.RECRUIT
    pc: Annotated[bool, about("Player character", "Only a mark beside the name.")] = False
    rides: Annotated[
        int,
        Between(0, 10_000),
        about("Rides", "Engagements so far. They do not promote."),
        AlsoCalled("Engagements"),
    ] = 0


def refuse_namesakes(soldiers: Sequence[Member], field: str, others: Sequence[Member]) -> None:
    names = {spelling(soldier.name) for soldier in others}
    for index, soldier in enumerate(soldiers):
        if spelling(soldier.name) in names:
            raise problem("is already the name of another soldier", field, index, "name")
        names.add(spelling(soldier.name))


class TinyForce(Force):
    size: Annotated[
        Size,
        about("Size", "All who are fit to fight, named or not. It sets the Force Toughness (FT)."),
        AlsoCalled("Force size"),
        Headcount(shared={"rank": "unnamed_rank"}),
    ]
    named: Annotated[
        tuple[NamedSoldier, ...],
        Field(max_length=100),
        about("Named soldiers", "PCs and notable NPCs. Each has a fate, and can rank up."),
    ] = ()
    unnamed_rank: Annotated[
        _RankOrTitle, about("Rank of the unnamed", "The higher, the fewer of their casualties die.")
    ] = Rank.RECRUIT
    mission: Annotated[
        Literal["patrol", "sortie"],
        AnySpelling,
        _mission("Mission", "A sortie wins a gain or starts rumours. Any other fight is a patrol."),
    ] = "patrol"
    planned: Annotated[bool, _mission("Planned", "More FT for a thought-out sortie.")] = False
    defensive: Annotated[bool, _circumstance("Defensive", "More FT on prepared ground.")] = False
    mounted: Annotated[bool, _circumstance("Mounted", "More FT if the enemy is on foot.")] = False
    trained: Annotated[bool, _circumstance("Well trained", "More FT for drilled troops.")] = False
    mob: Annotated[bool, _circumstance("Mob", "Less FT for a rabble with little training.")] = False
    surprised: Annotated[bool, _circumstance("Surprised", "Less FT when caught off guard.")] = False
    modifiers: Modifiers = ()
    shaken: Annotated[bool, _attrition("Shaken", "Less FT until the force has rested.")] = False
    depleted: Annotated[
        bool, _attrition("Depleted", "Less FT after casualties, until rested or replaced.")
    ] = False
    times_depleted: Annotated[
        Positive,
        _attrition("Times depleted", "Counts only under the house rule that depletion stacks."),
    ] = 1
    rout_days: Annotated[Amount, _attrition("Days of rout left", "Less FT while any are left.")] = 0

    @property
    def unnamed(self) -> int:
        return self.size - len(self.named)

    def of_rank(self, rank: Rank) -> list[str]:
        return [soldier.name for soldier in self.named if soldier.rank is rank]

    def open_tiers(self, hit: Sequence[Rank]) -> list[Rank]:
        """Those of `hit` in tiers where somebody will be spared."""
        return [rank for rank in hit if hit.count(rank) < len(self.of_rank(rank))]

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.unnamed < 0:
            message = f"lists {len(self.named)} soldiers, but the force's size is {self.size}"
            raise problem(message, "named")
        refuse_namesakes(self.named, "named", others=())
        if self.planned and self.mission != "sortie":
            raise problem("is only for a force whose mission is a sortie", "planned")
        if self.times_depleted > 1 and not self.depleted:
            raise problem("should be 1 unless the force is depleted", "times_depleted")
        return self


class TinyOptions(Options):
    casualty_save: Annotated[
        Literal["saves", "tiers"],
        AnySpelling,
        _contest(
            "Casualty saves",
            "Saves: each named soldier rolls. Tiers: one roll for each casualty picks a rank.",
        ),
    ] = "saves"
    within_tier: Annotated[
        Literal["lot", "gm"],
        AnySpelling,
        _contest("Within a tier", "With tiers, whether a lot or the GM picks the soldier."),
    ] = "lot"
    complications: Annotated[
        Literal["roll", "always", "never"],
        AnySpelling,
        _house_rule("Complications", "Whether one follows a marginal victory."),
    ] = "roll"
    clamp: Annotated[bool, _house_rule("Clamp FT", "Keep it in the size table's range.")] = False
    depletion_stacks: Annotated[
        bool, _house_rule("Depletion stacks", "Count every fight with casualties since a rest.")
    ] = False
    tables: Annotated[TinyTables, _house_rule("Tables")] = TinyTables()

    @model_validator(mode="after")
    def _picking_needs_tiers(self) -> Self:
        if self.within_tier == "gm" and self.casualty_save != "tiers":
            raise problem("needs casualty saves by tiers", "within_tier")
        return self


class Overrule(Action):
    """Set aside what the dice gave a named soldier. The log shows that you did."""

    model_config = ConfigDict(title="Overrule a soldier's fate")

    kind: Literal["overrule"] = "overrule"
    soldier: Annotated[Sentence, about("Soldier", "A named soldier of either side.")]
    fate: Annotated[Fate, AnySpelling, about("Fate", "All but unhurt count as casualties.")]
    reason: Annotated[Sentence | None, about("Reason", "Everyone reads it in the log.")] = None


class CallComplication(Action):
    """Roll on the table of complications, whatever the outcome was."""

    model_config = ConfigDict(title="Call for a complication")

    kind: Literal["complication"] = "complication"
    side: Annotated[
        SideChoice | None,
        about("Falls on", "With no side named, the result decides. Some are always the victor's."),
    ] = None
