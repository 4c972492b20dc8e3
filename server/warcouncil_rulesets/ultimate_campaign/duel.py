"""Exact odds for one army against one, where each Melee phase is like the next."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import compress, product
from typing import NamedTuple

from warcouncil_rules import Side
from warcouncil_rules.odds import Victory

from .arithmetic import morale
from .profile import total
from .state import Army, Battle

_MOST_EXACT_HP = 60
_UNSTEADY = frozenset([
    "bloodied but unbroken", "breath weapon", "channel negative energy", "channel positive energy",
    "create spawn", "fast healing", "ferocity", "flight", "flurry of blows", "grab", "regeneration",
    "siege engines", "trip",
])  # fmt: skip
"""With these, or with an affliction, one Melee phase is not like the next."""

_Fumbles = tuple[bool, bool]
_EITHER = [(a, b) for a in (False, True) for b in (False, True)]
_ARRIVALS = [(hurt_a, hurt_b, fumbles) for hurt_a, hurt_b in _EITHER for fumbles in _EITHER]
"""How a pair of hit points may be reached: whether a was hurt, whether b was, and the fumbles."""


class Forecast(NamedTuple):
    victory: Victory
    losses: dict[Side, float]


def applies(battle: Battle) -> bool:
    def is_plain(army: Army) -> bool:
        troubled = army.bleeding or army.passing or army.sway or army.afraid_in == battle.round
        lurking = army.block.ambush and battle.phase == "ambush"
        shoots = "ranged" in army.traits and battle.ranged_done < battle.options.ranged_phases
        unsteady = army.profile.afflicts or army.traits & _UNSTEADY
        closing = shoots and battle.phase != "melee"
        return army.hp <= _MOST_EXACT_HP and not (troubled or lurking or closing or unsteady)

    if battle.phase == "ranged" or battle.scene.conditions or battle.stalled:
        return False
    return len(battle.present) == 2 and all(map(is_plain, battle.present))


class _Duellist:
    """One army's chances against the other, which are the same in every phase."""

    def __init__(self, battle: Battle, army: Army, foe: Army, bonus: int) -> None:
        keener = copy(army)
        keener.fixture = replace(army.fixture, om=army.fixture.om + bonus)
        scene = battle.scene._replace(phase="melee")
        strike, parting = (
            battle.strike(keener, foe, scene._replace(parting=each)) for each in (False, True)
        )
        blows = Counter((strike.damage(face), face == 1) for face in range(1, 21))
        self.blows = {
            False: [(*blow, faces / 20) for blow, faces in blows.items()],
            True: [(0, False, 1.0)],
        }
        """By whether it has fumbled: each damage, whether that is a fumble, and its chance."""
        self.parting = [0 if foe.block.cornered else parting.damage(x) for x in range(1, 21)]
        self.acr = army.profile.level
        needed = battle.tables.checks.rout - total(morale(army.posture(), nerve=True))
        self.routs = 0 if "never routs" in army.traits else min(max(needed - 1, 0), 20) / 20
        if "hold the line" in army.traits and ("raging", None) not in army.marks:
            self.routs **= 2


def forecast(battle: Battle, favoured: Side | None = None) -> Forecast:
    """Follows the chance of each pair of hit points down from where the armies stand."""
    a, b = battle.present
    first, second = (
        _Duellist(battle, a, b, favoured == "a"),
        _Duellist(battle, b, a, favoured == "b"),
    )
    harms = _harms(first, second)
    start = a.fumbled_in == battle.round, b.fumbled_in == battle.round
    reached = [[[0.0] * len(_ARRIVALS) for _ in range(b.hp + 1)] for _ in range(a.hp + 1)]
    reached[a.hp][b.hp][_ARRIVALS.index((False, False, start))] = 1
    endings: dict[tuple[str, int, int], float] = defaultdict(float)
    for hp_a, hp_b in product(range(a.hp, -1, -1), range(b.hp, -1, -1)):
        going_on: dict[_Fumbles, float] = defaultdict(float)
        chances = reached[hp_a][hp_b]
        for (hurt_a, hurt_b, fumbles), chance in compress(
            zip(_ARRIVALS, chances, strict=True), chances
        ):
            if not (hp_a and hp_b):
                endings["a" if hp_a else "b" if hp_b else "none", hp_a, hp_b] += chance
                continue
            rout_a = first.routs * (hurt_a and hp_a <= first.acr)
            rout_b = second.routs * (hurt_b and hp_b <= second.acr)
            going_on[fumbles] += chance * (1 - rout_a) * (1 - rout_b)
            endings["none", hp_a, hp_b] += chance * rout_a * rout_b
            for shot in second.parting if rout_a else ():
                endings["b", max(hp_a - shot, 0), hp_b] += chance * rout_a * (1 - rout_b) / 20
            for shot in first.parting if rout_b else ():
                endings["a", hp_a, max(hp_b - shot, 0)] += chance * rout_b * (1 - rout_a) / 20
        for fumbles, chance in _through_the_misses(going_on, harms).items():
            for to_a, to_b, arrival, likelihood in harms[fumbles].hits:
                row = reached[hp_a - to_a if hp_a > to_a else 0]
                row[hp_b - to_b if hp_b > to_b else 0][arrival] += chance * likelihood
    return _summed(battle, endings)


class _Phase(NamedTuple):
    hits: list[tuple[int, int, int, float]]
    """The damage to a and to b, its place in `_ARRIVALS`, and its chance."""
    visits: dict[_Fumbles, float]
    """How many phases, on average, begin with each pair of fumbles until someone is hurt."""


def _harms(first: _Duellist, second: _Duellist) -> dict[_Fumbles, _Phase]:
    def outcomes(fumbles: _Fumbles) -> Iterator[tuple[int, int, _Fumbles, float]]:
        for (to_b, slip_a, x), (to_a, slip_b, y) in product(
            first.blows[fumbles[0]], second.blows[fumbles[1]]
        ):
            yield to_a, to_b, (slip_a, slip_b), x * y

    misses = {x: [each[2:] for each in outcomes(x) if each[:2] == (0, 0)] for x in _EITHER}
    phases = {}
    for start in _EITHER:
        visits, waiting = dict.fromkeys(_EITHER, 0.0), {start: 1.0}
        while sum(waiting.values()) > 1e-14:
            before, waiting = waiting, defaultdict(float)
            for fumbles, chance in before.items():
                visits[fumbles] += chance
                for after, likelihood in misses[fumbles]:
                    waiting[after] += chance * likelihood
        hits = [
            (x, y, _ARRIVALS.index((x > 0, y > 0, after)), p)
            for x, y, after, p in outcomes(start)
            if x or y
        ]
        phases[start] = _Phase(hits, visits)
    return phases


def _through_the_misses(
    going_on: dict[_Fumbles, float], phases: dict[_Fumbles, _Phase]
) -> dict[_Fumbles, float]:
    return {
        fumbles: sum(chance * phases[start].visits[fumbles] for start, chance in going_on.items())
        for fumbles in (phases if going_on else ())
    }


def _summed(battle: Battle, endings: dict[tuple[str, int, int], float]) -> Forecast:
    victory: Victory = {"a": 0, "b": 0, "none": 0}
    for winner in victory:
        victory[winner] = sum(chance for end, chance in endings.items() if end[0] == winner)
    losses: dict[Side, float] = {}
    for place, army in enumerate(battle.present):
        earlier = sum(each.lost for each in battle.of(army.side) if each is not army)
        lost = (max(army.starting_hp - hp[place], 0) * p for (_, *hp), p in endings.items())
        losses[army.side] = earlier + sum(lost)
    return Forecast(victory, losses)
