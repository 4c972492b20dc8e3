"""A battle as it is stored between steps, and as it is worked on within one."""

from copy import copy
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple, Self

from warcouncil_rules import SIDES, Dice, Log, Setup, Side, State, Verdict, enemy
from warcouncil_rules.odds import SilentLog
from warcouncil_rules.wording import by_slug

from .arithmetic import Fixture, Mark, Phase, Posture, Scene, Strike, defense, morale, offense
from .models import StatBlock, UltimateForce, UltimateOptions
from .names import STANDARD
from .profile import Profile, total, with_what_they_bring

Fate = Literal["defeated", "routed", "surrendered", "withdrawn"]
UltimateSetup = Setup[UltimateForce, UltimateOptions]
_REMEMBERED = 4096


@dataclass(slots=True)
class Record:
    """What has happened to one army. Those in a state are copied, never changed."""

    key: int
    side: Side
    hp: int
    lowest_hp: int
    fate: Fate | None = None
    doom: Fate | None = None
    """The fate that ferocity puts off, until Melee phase `doomed_after` is over."""
    doomed_after: int = 0
    ambushed: bool = False
    tactic: str = STANDARD
    strategy: str | None = None
    target: int | None = None
    marks: tuple[Mark, ...] = ()
    """For the rest of the battle."""
    passing: tuple[Mark, ...] = ()
    """For one phase."""
    spent: tuple[str, ...] = ()
    """An entry for each use of a limited tactic or ability."""
    shape: str | None = None
    fumbled_in: int = -1
    """The round in which it cannot attack."""
    afraid_in: int = -1
    bleeding: bool = False
    diseased: bool = False
    paralysis: int = 0
    taunts_resisted: int = 0
    walls_lost: int = 0
    engines_lost: int = 0
    sway: int = 0
    adjusted_om: int = 0
    adjusted_dv: int = 0
    commander_fell: Literal["slain", "struck down"] | None = None


@dataclass(frozen=True, kw_only=True)
class Battlefield(State):
    setup: UltimateSetup
    armies: tuple[Record, ...]
    """Side A's and then side B's, in the order of their stat blocks."""
    last_key: int
    """No key is given twice, since a mark may name an army that the GM has struck out."""
    phase: Phase = "ambush"
    ranged_done: int = 0
    melee_done: int = 0
    sandstorm: bool = False
    stalled: int = 0

    @cached_property
    def seen(self) -> "Battle":
        """To read. `seen.played_with` gives one to change."""
        return Battle(self)

    @cached_property
    def groundwork(self) -> "Groundwork":
        return Groundwork(self.setup)

    def __getstate__(self) -> dict[str, object]:
        return {each.name: getattr(self, each.name) for each in fields(self)}


# Several times quicker than `copy` or `dataclasses.replace`.
_record_values = attrgetter(*(each.name for each in fields(Record)))


class Choice(NamedTuple):
    """One army's picks. What is left out stays as it is."""

    tactic: str | None = None
    strategy: str | None = None
    target: int | None = None
    order: str | None = None


@dataclass(kw_only=True, eq=False, slots=True)
class Army(Record):
    """A record, with all that follows from its stat block and all that one step forgets."""

    label: str
    id: str
    fixture: Fixture
    profile: Profile
    traits: frozenset[str] = frozenset()
    hurt: bool = False
    idle: str | None = None
    """Why it gives up its attack."""
    breaking: bool = False
    healing: tuple[tuple[int, str], ...] = ()
    struck_by: tuple["Army", ...] = field(default=(), repr=False)
    frightened_by: tuple["Army", ...] = field(default=(), repr=False)

    __eq__ = object.__eq__

    @property
    def block(self) -> StatBlock:
        return self.profile.block

    @property
    def walls(self) -> int:
        return max(self.profile.block.fortification - self.walls_lost, 0)

    @property
    def engines(self) -> int:
        return max(self.profile.engines - self.engines_lost, 0)

    @property
    def starting_hp(self) -> int:
        return starting_hp(self.profile.block, self.profile.hp)

    @property
    def lost(self) -> int:
        return max(self.starting_hp - self.hp, 0)

    def posture(self) -> Posture:
        profile = self.profile
        return Posture(
            self.fixture,
            self.traits,
            self.tactic,
            self.strategy,
            self.marks + self.passing,
            profile.block.fortification and self.walls,
            self.paralysis,
            0 < profile.engines <= self.engines_lost,
            "bloodied but unbroken" in profile.boons and self.hp * 2 <= profile.hp,
            self.sway,
        )

    def mark(self, name: str, against: int | None = None) -> None:
        if (name, against) not in self.marks:
            self.marks += ((name, against),)

    def take_shape(self, shape: str | None) -> None:
        self.shape, self.traits = shape, self.profile.traits
        if shape:
            self.traits = self.traits - {"spellcasting"} | with_what_they_bring([shape])


class Groundwork:
    """The arithmetic that is done for one setup. Each step hands it on to the next."""

    def __init__(self, setup: UltimateSetup) -> None:
        self._setup, self._blocks = setup, blocks(setup)
        names = [block.name for _, block in self._blocks]
        labels = (
            f"{block.name} ({side.upper()})" if names.count(block.name) > 1 else block.name
            for side, block in self._blocks
        )
        self._labels = list(by_slug(labels).items())
        remember = lru_cache(_REMEMBERED)
        self.strike, self.morale = remember(Strike), remember(morale)
        self.figures = remember(_figures)
        self._fixture = remember(self._new_fixture)

    def army(self, place: int, record: Record) -> Army:
        adjusted, (slug, label) = (record.adjusted_om, record.adjusted_dv), self._labels[place]
        fixture = self._fixture(place, record.key, not record.commander_fell, adjusted)
        values = _record_values(record)
        army = Army(*values, label=label, id=slug, fixture=fixture, profile=fixture.profile)
        army.take_shape(record.shape)
        return army

    def _new_fixture(self, place: int, key: int, led: bool, adjusted: tuple[int, int]) -> Fixture:
        side, block = self._blocks[place]
        force, profile = (
            self._setup.forces[side],
            Profile(block, self._setup.options.tables, led=led),
        )
        return Fixture(key, side, profile, force.modifiers, force.deed, *adjusted)


class Battle:
    """A working copy of a state."""

    dice: Dice
    log: Log
    told: bool
    """Whether anyone reads the log. Sampled odds save the time of wording it."""
    standoff: bool
    """Whether, in this phase, every army holds back and can deal 1 damage at most."""

    def __init__(self, state: Battlefield) -> None:
        self.start = state
        self.options = state.setup.options
        self.tables = self.options.tables
        self.round, self.phase, self.stalled = state.round, state.phase, state.stalled
        self.ranged_done, self.melee_done = state.ranged_done, state.melee_done
        self.sandstorm, self.standoff = state.sandstorm, False
        self.verdict: Verdict | None = state.verdict
        done = state.groundwork
        self.armies = {x.key: done.army(place, x) for place, x in enumerate(state.armies)}
        self.line_up([army for army in self.armies.values() if not army.fate])
        self._strike, self.morale, self.figures = done.strike, done.morale, done.figures
        self.set_scene()

    def played_with(self, dice: Dice, log: Log) -> Self:
        """A copy to play on, which shares the arithmetic that is done."""
        other = copy(self)
        other.dice, other.log, other.told = dice, log, not isinstance(log, SilentLog)
        other.armies = {key: _twin(army) for key, army in self.armies.items()}
        other.line_up([other.armies[army.key] for army in self.present])
        return other

    def line_up(self, present: list[Army]) -> None:
        """Those on the field. A list is replaced and never changed, so a loop over it is safe."""
        self.present = present
        self._lines = {side: [army for army in present if army.side == side] for side in SIDES}

    def stored(self) -> Battlefield:
        records = (Record(*_record_values(army)) for army in self.armies.values())
        after = replace(
            self.start,
            armies=tuple(records),
            round=self.round,
            verdict=self.verdict,
            phase=self.phase,
            ranged_done=self.ranged_done,
            melee_done=self.melee_done,
            sandstorm=self.sandstorm,
            stalled=self.stalled,
        )
        vars(after)["groundwork"] = self.start.groundwork
        return after

    def set_scene(self) -> None:
        conditions = dict.fromkeys([*self.options.battlefield, *["sandstorm"] * self.sandstorm])
        self.scene = Scene(self.phase, not self.melee_done, tuple(conditions), self.options.wind)

    def strike(self, army: Army, foe: Army, scene: Scene | None = None) -> Strike:
        return self._strike(army.posture(), foe.posture(), scene or self.scene)

    def of(self, side: Side) -> list[Army]:
        return [army for army in self.armies.values() if army.side == side]

    def allies(self, army: Army) -> list[Army]:
        """Those on the field, itself among them."""
        return self._lines[army.side]

    def foes(self, army: Army) -> list[Army]:
        return self._lines[enemy(army.side)]

    def usual_target(self, army: Army) -> Army:
        """The last one, or else the enemy that stands opposite it in the list."""
        if army.target in self.armies and not (last := self.armies[army.target]).fate:
            return last
        foes = self.foes(army)
        return foes[self.allies(army).index(army) % len(foes)]

    def target(self, army: Army) -> Army:
        assert army.target is not None
        return self.armies[army.target]

    def strength(self, side: Side) -> int:
        return sum(army.hp for army in self.present if army.side == side)

    def remind(self, army: Army, text: str) -> None:
        self.log.say("gm", f"{army.label}: for the GM, {text}.", army.side)


def starting_hp(block: StatBlock, full: int) -> int:
    """A house rule can leave an army with fewer hit points than it has wounds."""
    return max(full - block.wounds, 1)


def fresh(key: int, side: Side, block: StatBlock, options: UltimateOptions) -> Record:
    hp = starting_hp(block, block.full_hp(options.tables))
    return Record(key=key, side=side, hp=hp, lowest_hp=hp)


def blocks(setup: UltimateSetup) -> list[tuple[Side, StatBlock]]:
    sides = [side for side in SIDES if side in setup.forces]
    return [(side, block) for side in sides for block in setup.forces[side].armies]


def _figures(army: Posture, scene: Scene) -> tuple[int, int, int]:
    """Its OM, DV and bonus on Morale checks, against no enemy in particular."""
    return offense(army, None, scene).value, defense(army, None, scene).value, total(morale(army))


def _twin(army: Army) -> Army:
    """Without what a step forgets."""
    return Army(
        *_record_values(army),
        label=army.label,
        id=army.id,
        fixture=army.fixture,
        profile=army.profile,
        traits=army.traits,
    )
