"""What effects do to an army, through the chapter's six channels, and to its command."""

import re
from fractions import Fraction
from functools import cache, lru_cache
from typing import get_args

from warcouncil_rules.models import average
from warcouncil_rules.wording import by_slug

from .arithmetic import Exact, Sum, Term, Working, in_words, portion, rounded
from .caching import lazy
from .effects import Effect, Shares, affected, by_kind, mind_controlled, share_with, with_any
from .models.fields import SCORE_NAMES, ConditionName, ScoreName, SustainedEffect
from .models.forces import StatBlock
from .tables import Modifiers, Rule, SkirmishTables

Statistic = tuple[str, ...]
"""The fields of `Modifiers` that add up to it, the widest first: `("ac", "melee_ac")`."""


def _modifier(row: Modifiers, statistic: Statistic) -> int:
    return sum(map(vars(row).__getitem__, statistic))


@lru_cache(maxsize=64)
def _rules(tables: SkirmishTables) -> dict[ConditionName, Rule]:
    rows = vars(tables.conditions)
    names = get_args(ConditionName)
    return {name: rule for name in names if (rule := rows.get(re.sub("[ -]", "_", name)))}


def hit_damage(expression: str, *modifiers: Term) -> Sum:
    """Any weapon deals at least 1. Only `"0"`, which is no weapon, deals nothing."""
    if expression == "0":
        return Sum.of(0, "unarmed")
    damage = _average(expression).plus(*modifiers)
    return damage if damage.value >= 1 else damage.moved_to(1, "to the minimum of 1")


@lru_cache(maxsize=512)
def _average(expression: str) -> Sum:
    return Sum.of(average(expression), f"average of {expression}")


class Baseline:
    """A stat block under the tables: what no effect changes. Unlike them, it is quick to hash."""

    def __init__(self, army: StatBlock, tables: SkirmishTables) -> None:
        self.army, self.tables, self.rules = army, tables, _rules(tables)
        slugs = by_slug(ability.name for ability in army.abilities)
        self.abilities = dict(zip(slugs, army.abilities, strict=True))
        self.modifiers, self.having = cache(self._modifiers), cache(self._having)

    def _having(self, field: str, value: object) -> set[ConditionName]:
        return {name for name, rule in self.rules.items() if getattr(rule, field) == value}

    def _modifiers(self, statistic: Statistic) -> dict[ConditionName, int]:
        """Of the conditions that bear on it."""
        return {name: n for name, rule in self.rules.items() if (n := _modifier(rule, statistic))}


class Profile:
    """A stat block under a set of effects. Each figure is worked out once, when asked for."""

    def __init__(self, baseline: Baseline, effects: tuple[Effect, ...]) -> None:
        self.baseline, self.effects = baseline, effects
        self.army, self.tables, self.abilities = baseline.army, baseline.tables, baseline.abilities
        self._kinds = by_kind(effects)
        self.last_rounds = {effect.last_round for effect in effects}
        self.wastes_away = "bleed" in self._kinds or "disabled" in self._kinds
        self.percent_controlled = 100 * mind_controlled(effects)
        self.controlled = self.percent_controlled >= self.tables.mind_control.controlled_from
        self.resisting = self.percent_controlled <= self.tables.mind_control.restrained_up_to

    @lazy
    def shares(self) -> Shares:
        shares = affected(self._kinds)
        if not (self.controlled or self.resisting):
            shares["grappled"] = 1
        return shares

    def having(self, field: str, value: object) -> list[ConditionName]:
        """Its conditions whose rule has that value."""
        return list(filter(self.baseline.having(field, value).__contains__, self.shares))

    def share(self, name: ConditionName) -> Exact:
        return self.shares.get(name, 0)

    @lazy
    def sustained(self) -> dict[SustainedEffect, Exact]:
        kinds = self._kinds.items()
        return {kind: share_with(each) for kind, each in kinds if not isinstance(kind, str)}

    # Action reduction

    @lazy
    def stopped(self) -> Exact:
        return with_any(self.having("actions", "none"), self.shares)

    @lazy
    def slowed(self) -> Exact:
        """Those who can move or act, and so make one attack at most."""
        return with_any(self.having("actions", "one attack"), self.shares)

    def actions(self, standing: int) -> int:
        if not self._is_hampered:
            return standing
        confused = portion(standing, self.share("confused"))
        lost = confused * self.tables.other_effects.confused_actions
        return max(0, standing - portion(standing, self.stopped) - lost)

    @lazy
    def _is_hampered(self) -> bool:
        return bool(self.stopped or self.share("confused"))

    def attacks(self, actions: int) -> int:
        if self.army.attacks == 1:
            return actions
        return actions + (actions - portion(actions, self.slowed)) * (self.army.attacks - 1)

    # Die rolls. Miss chances come into play in `strikes`.

    def _effect_modifiers(self, statistic: Statistic) -> list[Term]:
        modifiers, terms = self.baseline.modifiers(statistic), []
        for name, share in self.shares.items():
            if name not in modifiers:
                continue
            if name == "energy drained":
                terms += [Term(modifiers[name] * e.amount, name, e.share) for e in self._of(name)]
            else:
                terms.append(Term(modifiers[name], name, share))
        for effect, share in self.sustained.items():
            terms.append(Term(getattr(effect, statistic[0]), effect.name, share))
        return terms

    def modifiers(self, *statistic: str) -> list[Term]:
        """Each modifier counts by its affected percentage, unrounded."""
        return self._effect_modifiers(statistic) + self._ability_penalties(statistic)

    # Movement rate

    @lazy
    def speed(self) -> Working:
        """That of the slowest soldier, who has every condition that any soldier has."""
        speed = Working(0).then(self.army.speed, "{} ft base", self.army.speed)
        crawl = self.tables.other_effects.crawl_speed
        for pace, words in (("half", "halved"), ("crawl", "a crawl"), ("none", "none")):
            for name in self.having("speed", pace):
                slower = {"half": speed.value // 2, "crawl": crawl, "none": 0}[pace]
                speed = speed.then(min(slower, speed.value), "{}: some are {}", words, name)
        return speed

    @lazy
    def immobile(self) -> Exact:
        return with_any(self.having("speed", "none"), self.shares)

    # Hit points, for the average soldier

    @lazy
    def hp_drained(self) -> Exact:
        if not ("energy drained" in self._kinds or "ability damage" in self._kinds):
            return 0
        per_level, table = self.tables.other_effects.drained_hp, self.tables.ability_damage
        losses = [(e.amount * per_level, e.share) for e in self._of("energy drained")]
        losses += [
            (effect.amount // table.points * table.hp * self.army.hit_dice, effect.share)
            for effect in self._of("ability damage", "con")
        ]
        return min(self.army.hp, sum(min(loss, self.army.hp) * share for loss, share in losses))

    @lazy
    def bleeding(self) -> Exact:
        """A soldier with several wounds bleeds from the worst."""
        loss: Exact = 0
        spared: Exact = 1
        for effect in sorted(self._of("bleed"), key=lambda effect: -effect.amount):
            loss += effect.amount * effect.share * spared
            spared *= 1 - effect.share
        return loss

    # Statistics

    def _ability_damage(self, score: ScoreName) -> int:
        return rounded(sum(e.amount * e.share for e in self._of("ability damage", score)))

    def _ability_penalties(self, statistic: Statistic) -> list[Term]:
        table, terms = self.tables.ability_damage, []
        for score, name in SCORE_NAMES.items() if "ability damage" in self._kinds else ():
            if (row := vars(table).get(name.lower())) and (points := self._ability_damage(score)):
                penalty = _modifier(row, statistic) * (points // table.points)
                terms.append(Term(penalty, f"for {points} {score.title()} damage"))
        return terms

    def _armour(self, *against: str) -> Sum:
        dexless = with_any(self.having("no_dex", True), self.shares)
        lost_dex = Term(-max(self.army.dex, 0), "Dex lost", dexless)
        exact = Sum.of(self.army.ac).plus(*self._effect_modifiers(against), lost_dex)
        whole = exact.moved_to(self.army.ac + rounded(exact.value - self.army.ac), "rounding")
        return whole.plus(*self._ability_penalties(against))

    @lazy
    def melee_ac(self) -> Sum:
        return self._armour("ac", "melee_ac")

    @lazy
    def ranged_ac(self) -> Sum:
        return self._armour("ac", "ranged_ac")

    @lazy
    def attack(self) -> Sum:
        kind = "ranged" if self.army.ranged else "melee"
        return Sum.of(self.army.attack).plus(*self.modifiers("attack", kind))

    @lazy
    def damage(self) -> Sum:
        kind = ("damage",) if self.army.ranged else ("damage", "melee_damage")
        return hit_damage(self.army.damage, *self.modifiers(*kind))

    @lazy
    def lethal_hit(self) -> int:
        return self.army.hp + max(0, self.army.con - self._ability_damage("con"))

    # Command

    @lazy
    def leadership_lost_to(self) -> str | None:
        return self._cut_off("blinded", "deafened", telepathic=self.army.telepathic)

    @lazy
    def tactics_fixed_by(self) -> str | None:
        return self._cut_off("deafened")

    def _cut_off(self, *senses: ConditionName, telepathic: int = 0) -> str | None:
        """Why too many cannot follow the commander, as in `over half are blinded`."""
        limits = self.tables.command
        for sense in filter(self.share, senses):
            out_of_contact = self.share(sense) * (1 - Fraction(telepathic, self.army.size))
            if 100 * out_of_contact > (limit := getattr(limits, sense)):
                return f"over {in_words(limit)} are {sense}"
        if 100 * (self.share("frightened") + self.share("panicked")) > limits.afraid:
            return f"over {in_words(limits.afraid)} are frightened or panicked"
        return None

    # Mind control

    @lazy
    def controlled_for_good(self) -> bool:
        if not self.controlled:
            return False
        lasting = mind_controlled(e for e in self.effects if not e.last_round)
        return 100 * lasting >= self.tables.mind_control.controlled_from

    @lazy
    def restraint(self) -> Exact:
        """Points off any success percentage."""
        table = self.tables.mind_control
        if self.controlled:
            return table.control_cost * (100 - self.percent_controlled)
        return table.restraint_cost * self.percent_controlled if self.resisting else 0

    def _of(self, name: ConditionName, score: ScoreName | None = None) -> list[Effect]:
        return [e for e in self._kinds.get(name, ()) if e.ability == score]


baseline_of = lru_cache(maxsize=512)(Baseline)
profile_of = lru_cache(maxsize=2048)(Profile)
