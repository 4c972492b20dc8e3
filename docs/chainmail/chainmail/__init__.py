"""The mass melee of Chainmail, by Gary Gygax and Jeff Perren: two units already in contact."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil
from random import Random
from typing import Annotated, Literal, get_args

import warcouncil_rules as kit
from warcouncil_rules import SIDES, Side, enemy, models
from warcouncil_rules.models import AnySpelling, Between, about

TroopType = Literal[
    "light foot", "heavy foot", "armored foot", "light horse", "medium horse", "heavy horse"
]
TYPES = get_args(TroopType)
MELEE = (  # the row strikes the column: d6s for each figure, and the lowest roll that kills
    ("1 6", "1/2 6", "1/3 6", "1/2 6", "1/3 6", "1/4 6"),
    ("1 5", "1 6", "1/2 6", "1/2 6", "1/3 6", "1/4 6"),
    ("1 4", "1 5", "1 6", "1 6", "1/2 6", "1/3 6"),
    ("2 5", "2 6", "1 6", "1 6", "1/2 6", "1/3 6"),
    ("2 4", "2 5", "2 6", "1 5", "1 6", "1/2 6"),
    ("4 5", "3 5", "2 5", "2 5", "1 5", "1 6"),
)
MORALE = dict(zip(TYPES, (4, 5, 7, 6, 7, 8), strict=True))
REACTIONS = ("fell back two moves", "fell back one move", "retreated", "routed", "surrendered")
BEARINGS: dict[str, kit.Bearing] = dict.fromkeys(REACTIONS[:2], "wavering")
BEARINGS |= {"retreated": "fleeing", "routed": "fleeing", "surrendered": "gone", "yielded": "gone"}


class Unit(models.Force):
    type: Annotated[TroopType, AnySpelling, about("Type")]
    figures: Annotated[int, Between(1, 200), about("Figures"), models.QUANTITY]
    morale: Annotated[Annotated[int, Between(0, 20)] | None, about("Morale", "If unusual.")] = None
    charging: Annotated[bool, about("Charging")] = False
    attacking: Annotated[Literal["front", "flank", "rear"], AnySpelling, about("Attacks")] = "front"


class Tables(models.Tables):
    band: Annotated[int, Between(1, 100), about("Gap for each worse reaction")] = 20
    small_unit: Annotated[int, Between(0, 200), about("The gap doubles below", "Figures.")] = 20


class Options(models.Options):
    tables: Tables = Tables()


Setup = kit.Setup[Unit, Options]


@dataclass(frozen=True, kw_only=True)
class Melee(kit.State):
    setup: Setup
    killed: dict[Side, int] = field(default_factory=lambda: {"a": 0, "b": 0})
    bearings: dict[Side, kit.Bearing | None] = field(default_factory=dict)

    def left(self, side: Side) -> int:
        return max(self.setup.forces[side].figures - self.killed[side], 0)

    def blows(self, side: Side) -> tuple[int, int]:
        """How many dice it rolls this round, and the lowest roll that kills."""
        unit, foe, first = self.setup.forces[side], self.setup.forces[enemy(side)], self.round == 1
        flanks = first and unit.attacking != "front"
        is_heaviest = unit.type in ("armored foot", "heavy horse")
        row = TYPES.index(unit.type) + (flanks and not is_heaviest)
        rate, kills_on = MELEE[row][TYPES.index(foe.type)].split()
        charge = first and unit.charging and unit.type != "light foot"
        dice = ceil(self.left(side) * (Fraction(rate) + charge))
        is_helpless = first and foe.attacking == "rear"
        return 0 if is_helpless else dice, int(kills_on) - (flanks and is_heaviest)

    def lost_by(self, losers: list[Side], how: str) -> "Melee":
        over = replace(self, bearings=dict.fromkeys(losers, BEARINGS.get(how)))
        if len(losers) == len(SIDES):
            return replace(over, verdict=kit.Verdict(None, f"Both sides {how}."))
        [loser], name = losers, self.setup.name
        summary = f"{name(enemy(loser))} won: {name(loser)} {how}."
        return replace(over, verdict=kit.Verdict(enemy(loser), summary))


class Chainmail(kit.Ruleset[Unit, Options, Melee]):
    id = "chainmail"
    name = "Chainmail melee"
    blurb = "Two units trade handfuls of d6 until the morale of one gives way."
    loss_unit = "figures"
    force_model, options_model, state_type = Unit, Options, Melee

    def opening(self, setup: Setup) -> Melee:
        return Melee(setup=possible(setup), round=1)

    def revise(self, state: Melee, setup: Setup, log: kit.Log) -> Melee:
        return replace(state, setup=possible(setup))

    def questions(self, state: Melee, picker: kit.Picker) -> list[kit.Question]:
        if picker == "gm":
            return []
        blows = "Roll {}d6, and kill on {} or more.".format(*state.blows(picker))
        fight = kit.Option(id="fight", label="Fight", help=blows)
        give_up = kit.Option(id="yield", label="Yield", help="Lose at once, unharmed.")
        return [kit.Question(id="order", label="Order", options=[fight, give_up])]

    def autopilot(self, view: kit.AutopilotView, random: Random) -> kit.Pick:
        return {"order": "fight"}

    def step(self, state: Melee, picks: kit.Picks, dice: kit.Dice, log: kit.Log) -> Melee:
        if yielding := [side for side in SIDES if picks[side]["order"] == "yield"]:
            return state.lost_by(yielding, "yielded")
        fallen = {enemy(side): strike(state, side, dice, log) for side in SIDES}
        after = replace(state, killed={side: state.killed[side] + fallen[side] for side in SIDES})
        if gone := [side for side in SIDES if not after.left(side)]:
            return after.lost_by(gone, "fell to the last figure")
        scores = {side: morale(after, side, fallen, dice, log) for side in SIDES}
        tables = state.setup.options.tables
        is_small = min(map(state.left, SIDES)) < tables.small_unit
        gap = abs(scores["a"] - scores["b"]) * (2 if is_small else 1)
        log.say("story", f"The gap in morale is {gap}.", None, ["doubled: a small unit"] * is_small)
        if reaction := min(gap // tables.band, len(REACTIONS)):
            return after.lost_by([min(SIDES, key=scores.__getitem__)], REACTIONS[reaction - 1])
        return replace(after, round=state.round + 1)

    def panel(self, state: Melee, side: Side) -> kit.Panel:
        unit = state.setup.forces[side]
        tags = ["charging"] * unit.charging + [f"attacking the {unit.attacking}"]
        return kit.Panel(
            unit.name,
            strength=kit.Figure("strength", "Figures", unit.figures),
            standing=kit.Figure("standing", "Figures left", state.left(side), max=unit.figures),
            rows=[kit.Row(unit.type.capitalize(), tags=tags if state.round == 1 else [])],
            line=[kit.Block(unit.name, state.left(side), unit.figures, state.bearings.get(side))],
        )


def possible(setup: Setup) -> Setup:
    a, b = (setup.forces[side] for side in SIDES)
    if a is not b and "front" not in (a.attacking, b.attacking):  # alone, a force faces itself
        raise kit.invalid("b.attacking", "only one side can attack a flank or the rear")
    return setup


def strike(state: Melee, side: Side, dice: kit.Dice, log: kit.Log) -> int:
    (count, kills_on), name = state.blows(side), state.setup.name(side)
    rolls = [dice.roll(6, f"a blow by {name}", key=f"{side} {n}") for n in range(count)]
    kills = min(sum(roll >= kills_on for roll in rolls), state.left(enemy(side)))
    log.say("roll", f"{name} killed {kills}.", side, [f"{count}d6, killing on {kills_on} or more"])
    return kills


def morale(state: Melee, side: Side, fallen: dict[Side, int], dice: kit.Dice, log: kit.Log) -> int:
    unit, name, left = state.setup.forces[side], state.setup.name(side), state.left(side)
    rating = MORALE[unit.type] if unit.morale is None else unit.morale
    parts = {f"{left} figures at morale {rating}": left * rating}
    if (more := left - state.left(enemy(side))) > 0:
        parts["more survivors"] = more
    if (fewer := fallen[enemy(side)] - fallen[side]) > 0:
        parts[f"{fewer} fewer lost, times a d6"] = fewer * dice.roll(6, f"morale of {name}")
    score = sum(parts.values())
    log.say("roll", f"{name}: morale {score}.", side, [f"+{n} {why}" for why, n in parts.items()])
    return score
