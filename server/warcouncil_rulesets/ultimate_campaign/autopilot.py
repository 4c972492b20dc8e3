"""Picks for a side that nobody plays, from the figures on its own screen."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from warcouncil_rules import SIDES, AutopilotView, Pick, ShownRow, Side, enemy
from warcouncil_rules.wording import by_slug

from .arithmetic import Scene, counts
from .menus import Menu, Menus, choice, menus_of, tactic_named
from .models import UltimateOptions
from .names import STANDARD, STRATEGIES, WITHDRAW
from .orders import NO_ORDER, ORDERS
from .panels import tags
from .play import phase_name
from .state import Army, Battle, Choice
from .tables import Stance, UltimateTables

_IMPATIENCE = 0.5  # hp added to the harm that it expects, lest both sides cower
_HOPELESS = 4  # the enemy's hp for each of its own, at which a broken army withdraws
_FREE_ORDERS = (
    "rage",
    "challenge",
    "melee-specialization",
    "melee-style",
    "bond",
    "judgment-wrath",
)
_HEALING_ORDERS = ("hex", "potions", "alchemy", "channel", "triage", "judgment-healing")
_NO_CHANGE = Stance()


class Sighting(NamedTuple):
    hp: int
    full_hp: int
    acr: int
    om: int
    dv: int
    morale: int
    tags: frozenset[str]

    @classmethod
    def of(cls, unit: ShownRow) -> "Sighting":
        stats = {each.id: each for each in unit.stats}
        hp, acr, om, dv, morale = (
            0 if isinstance(value := stats[name].value, str) else int(value)
            for name in ("hp", "acr", "om", "dv", "morale")
        )
        return cls(hp, int(stats["hp"].max or hp), acr, om, dv, morale, frozenset(unit.tags))

    @classmethod
    def in_battle(cls, battle: Battle, army: Army) -> "Sighting":
        profile, figures = army.profile, battle.figures(army.posture(), battle.scene)
        return cls(army.hp, profile.hp, profile.level, *figures, frozenset(tags(battle, army)))


def standard(view: AutopilotView, random: Random) -> Pick:
    """As if there were no tactics: it keeps to its usual targets, and gives no orders."""
    return {
        each.id: STANDARD if each.id.startswith(("tactic:", "strategy:")) else each.default or ""
        for each in view.questions
    }


def pick(view: AutopilotView, random: Random) -> Pick:
    assert isinstance(view.options, UltimateOptions)
    summaries = {side: view.summary(side) for side in SIDES}
    units = [(side, unit) for side in SIDES for unit in summaries[side].units]
    own: dict[str, Sighting] = {}
    foes: dict[str, Sighting] = {}
    for army_id, (side, unit) in zip(by_slug(unit.name for _, unit in units), units, strict=True):
        if not unit.out:
            (own if side == view.picker else foes)[army_id] = Sighting.of(unit)
    phase = next(str(each.value) for each in summaries["a"].stats if each.id == "phase")
    menus: dict[str, dict[str, Menu]] = {army_id: {} for army_id in own}
    for each in view.questions:
        topic, _, army_id = each.id.partition(":")
        menus[army_id][topic] = Menu([x.id for x in each.options], each.default or STANDARD)
    planner = _Planner(view.options.tables, phase, own, foes)
    return {
        f"{topic}:{army_id}": answer
        for army_id, army in own.items()
        for topic, answer in planner.plan(army, menus[army_id]).items()
    }


def choices(battle: Battle) -> dict[int, Choice]:
    """What `pick` comes to for both sides, without the wording of questions and panels."""
    if battle.phase == "ambush":
        return {}
    seen: dict[Side, dict[str, Sighting]] = {side: {} for side in SIDES}
    for army in battle.present:
        seen[army.side][army.id] = Sighting.in_battle(battle, army)
    planners = {
        x: _Planner(battle.tables, phase_name(battle), seen[x], seen[enemy(x)]) for x in SIDES
    }
    chosen = {}
    for army in battle.present:
        plan = planners[army.side].plan(seen[army.side][army.id], menus_of(battle, army))
        chosen[army.key] = choice(battle, army, plan)
    return chosen


class _Planner:
    """Attacks where it does most good, in the stance that deals most for what it takes."""

    def __init__(
        self,
        tables: UltimateTables,
        phase: str,
        own: Mapping[str, Sighting],
        foes: Mapping[str, Sighting],
    ) -> None:
        self.tables, self.own, self.foes = tables, own, foes
        self.phase, self.first_melee = phase.split()[0].lower(), phase == "Melee phase 1"
        self.unclaimed = {name: float(foe.hp) for name, foe in foes.items()}
        self.strategies = {name: tables.strategies.row(name) for name in STRATEGIES}
        bonus = {f"strategy: {name}": row.damage for name, row in self.strategies.items()}
        self.threats = [
            (foe.om, sum(bonus.get(x, 0) for x in foe.tags))
            for foe in foes.values()
            if "cannot attack" not in foe.tags and (self.phase != "ranged" or "ranged" in foe.tags)
        ]
        """The OM and the bonus to damage of each enemy that can attack, as it stands."""

    def plan(self, army: Sighting, menus: Menus) -> dict[str, str]:
        """An answer for each of the menus."""
        target = max(self.foes, key=lambda name: self._priority(army, name))
        foe, offered = self.foes[target], _options(menus, "tactic")
        tactic, old = _default(menus, "tactic"), _default(menus, "strategy")
        bare = self._without(army, tactic, old)
        # A tactic is chosen for Melee, and one taken up for a volley might not be got rid of.
        tactics = [tactic, *(x for x in offered if x != WITHDRAW and self.phase != "ranged")]
        rows = {each: self._row(each, foe) for each in dict.fromkeys(tactics)}
        tactic = max(rows, key=lambda each: self._worth(bare, foe, rows[each], old))
        strategies = dict.fromkeys([old, *_options(menus, "strategy")])
        worth = {each: self._worth(bare, foe, rows[tactic], each) for each in strategies}
        strategy = max(worth, key=lambda x: self._likely(worth[x] - worth[old], army, old, x))
        if "cannot attack" not in army.tags:
            self.unclaimed[target] -= self._dealt(bare, foe, rows[tactic], strategy)
        if WITHDRAW in offered and self._is_hopeless(army):
            tactic = WITHDRAW
        order = self._order(army, _options(menus, "order")) if "order" in menus else NO_ORDER
        plan = {"tactic": tactic, "strategy": strategy, "target": target, "order": order}
        return {topic: answer for topic, answer in plan.items() if topic in menus}

    def _priority(self, army: Sighting, name: str) -> float:
        foe, left = self.foes[name], self.unclaimed[name]
        threat = _harm(foe.om - army.dv, 0) + 1
        return threat * _harm(army.om - foe.dv, 0) / (left if left > 0 else 1000 - left)

    def _row(self, tactic: str, foe: Sighting | None) -> Stance:
        name = tactic_named(tactic)
        scene = Scene("ranged" if self.phase == "ranged" else "melee", True, (), 0)
        if foe is None and self.phase == "tactics":
            scene = scene._replace(phase="tactics")
        theirs = foe.tags | {"enemy"} if foe else frozenset()
        if not counts(name, frozenset(), theirs, scene):
            return _NO_CHANGE
        if name == "taunt" and foe:  # which works about every other phase
            taunted = self.tables.effects.taunted
            return Stance(om=-taunted.dv // 2, dv=-taunted.om // 2)
        row: Stance = self.tables.tactics.by_name().get(name, _NO_CHANGE)
        return row

    def _without(self, army: Sighting, tactic: str, strategy: str) -> Sighting:
        one, other = self._row(tactic, None), self.strategies[strategy]
        return army._replace(om=army.om - one.om - other.om, dv=army.dv - one.dv - other.dv)

    def _dealt(self, army: Sighting, foe: Sighting, tactic: Stance, strategy: str) -> float:
        row = self.strategies[strategy]
        return _harm(army.om + tactic.om + row.om - foe.dv, tactic.damage + row.damage, foe.hp or 1)

    def _worth(self, army: Sighting, foe: Sighting, tactic: Stance, strategy: str) -> float:
        dv = army.dv + tactic.dv + self.strategies[strategy].dv
        idle = "cannot attack" in army.tags
        dealt = _IMPATIENCE if idle else self._dealt(army, foe, tactic, strategy)
        return dealt / (self._taken(dv, army.hp) + _IMPATIENCE)

    def _likely(self, gain: float, army: Sighting, old: str, new: str) -> float:
        """The gain from a change of strategy, which may fail."""
        checks, steps = self.tables.checks, abs(STRATEGIES.index(old) - STRATEGIES.index(new))
        if steps <= checks.free_steps or self.first_melee:
            return gain
        return gain * min(max(21 + army.morale - checks.change_strategy, 0), 20) / 20

    def _taken(self, dv: int, hp: int) -> float:
        """An army's share of the enemy's attacks."""
        return sum([_harm(om - dv, bonus, hp or 1) for om, bonus in self.threats]) / len(self.own)

    def _is_hopeless(self, army: Sighting) -> bool:
        own, theirs = (sum(x.hp for x in side.values()) for side in (self.own, self.foes))
        return 0 < army.hp <= army.acr and own * _HOPELESS <= theirs

    def _order(self, army: Sighting, offered: Sequence[str]) -> str:
        by_kind = {each.partition(":")[0]: each for each in reversed(offered)}
        closing = self.phase == "ranged" and "ranged" not in army.tags
        resting = closing or "cannot attack" in army.tags
        for name in _HEALING_ORDERS if army.hp else ():
            order = ORDERS[name]
            amount = max(army.acr * self.tables.healing.row(order.heals) // 100, 1)
            pressing = army.hp * 2 <= army.full_hp and (
                not order.idle or amount > self._taken(army.dv, army.hp)
            )
            if name in by_kind and army.full_hp - army.hp >= amount and (resting or pressing):
                return name
        wanted = _FREE_ORDERS if self.phase == "melee" and not resting else ()
        return next((by_kind[name] for name in wanted if name in by_kind), NO_ORDER)


def _options(menus: Menus, topic: str) -> list[str]:
    return menus[topic].options if topic in menus else []


def _default(menus: Menus, topic: str) -> str:
    return menus[topic].default if topic in menus else STANDARD


@lru_cache(maxsize=10_000)
def _harm(edge: int, bonus: int, most: int = 1000) -> float:
    """The mean damage of an attack whose OM is so far above the DV."""
    margins = [face + edge for face in range(1, 21)]
    return max(sum(min(max(each + bonus, 0), most) for each in margins if each > 0), 1) / 20
