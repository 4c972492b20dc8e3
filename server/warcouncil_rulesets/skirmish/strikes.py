"""Success percentages, and what an attack or an ability does at the round's start."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from warcouncil_rules import Dice

from .arithmetic import Exact, Sum, Term, Working, percent, portion
from .effects import FEAR, Effect, EffectKind, last_round
from .models.fields import SAVE_NAMES, SaveName
from .profile import hit_damage
from .state import FieldedArmy
from .statistics import Statistics
from .tables import Success


@lru_cache(maxsize=4096)
def to_hit(attacker: Statistics, target: Statistics, defending: bool = False) -> Working:
    armour = target.ranged_ac if attacker.army.ranged else target.melee_ac
    tables = attacker.profile.tables
    if defending:
        armour = armour.plus(Term(tables.total_defence, "total defence"))
    chance = _d20("attack", attacker.attack, "AC", armour, tables.success)
    blinded, invisible = tables.other_effects.blinded_miss, tables.other_effects.invisible_miss
    chance = _missing(chance, blinded, attacker.profile.share("blinded"), "blinded")
    chance = _missing(chance, invisible, target.profile.share("invisible"), "invisible")
    for effect, share in target.profile.sustained.items():
        chance = _missing(chance, effect.miss_chance, share, effect.name)
    return _restrained(chance, attacker)


def to_get_through(
    target: Statistics, save: SaveName | None, dc: int | None, kind: EffectKind | None
) -> Working:
    """An effect succeeds where the save fails, unless it is fear and the soldier knows none."""
    if save and dc:
        bonus, limits = target.save(save), target.profile.tables.success
        saved = _restrained(_d20(SAVE_NAMES[save], bonus, "DC", Sum.of(dc), limits), target)
        chance = saved.then(100 - saved.value, "so {}% fail the save", 100 - saved.value)
    else:
        chance = Working(0).then(100, "no save")
    if kind in FEAR:
        immune = Fraction(target.army.fear_immune, target.army.size)
        chance = _missing(chance, 100, immune, "immune to fear")
    return chance


@lru_cache(maxsize=4096)
def to_affect(user: Statistics, ability_id: str, target: Statistics) -> Working:
    ability = user.profile.abilities[ability_id]
    chance = to_get_through(target, ability.save, ability.dc, ability.condition)
    if ability.spoken:
        failure = user.profile.tables.other_effects.deafened_failure
        chance = _missing(chance, failure, user.profile.share("deafened"), "deafened")
    return _restrained(chance, user)


def _d20(roll: str, bonus: Sum, goal: str, target: Sum, limits: Success) -> Working:
    raw = 5 * (21 - target.value + bonus.value)
    chance = Working(0).then(0, "{} {} against {} {}", roll, bonus, goal, target)
    sign = "+" if bonus.value >= 0 else "−"
    template = "5 × (21 {} {} − {}) = {}%"
    chance = chance.then(raw, template, sign, abs(bonus.value), target.value, raw)
    held = min(max(raw, limits.lowest), limits.highest)
    return chance if held is raw else chance.then(held, "held to {}%", held)


def _missing(chance: Working, miss: int, share: Exact, cause: str) -> Working:
    if not (miss and share):
        return chance
    left = chance.value * (1 - Fraction(miss, 100) * share)
    return chance.then(left, "× (1 − {}% × {} {}) = {}%", miss, percent(share), cause, left)


def _restrained(chance: Working, army: Statistics) -> Working:
    if not (points := army.profile.restraint):
        return chance
    left = max(0, chance.value - points)
    return chance.then(left, "− {} points for mind control = {}%", points, left)


class Successes(Struct, frozen=True, gc=False):
    count: int
    attempts: int
    chance: Working
    roll: int | None = None

    def working(self) -> Working:
        attempts, chance, count = self.attempts, self.chance.value, self.count
        if self.roll is None:
            return self.chance.then(count, "{} × {}% = {}", attempts, chance, count)
        whole, rest = divmod(attempts * chance.numerator, 100 * chance.denominator)
        exact = whole + rest / chance.denominator / 100
        template = "{} × {}% = {:.6g}, and a d100 of {} makes that {}"
        return self.chance.then(count, template, attempts, chance, exact, self.roll, count)


def successes(attempts: int, chance: Working, dice: Dice, purpose: str, hidden: bool) -> Successes:
    """One d100 settles the fraction. `hidden` rolls it regardless, so as to tell nothing."""
    percentage, parts = chance.value.as_integer_ratio()
    whole, rest = divmod(attempts * percentage, 100 * parts)
    if not (rest or hidden):
        return Successes(whole, attempts, chance)
    roll = dice.roll(100, purpose)
    return Successes(whole + (roll * parts <= rest), attempts, chance, roll)


class Strike(Struct, frozen=True, gc=False):
    hits: Successes
    dangerous: bool
    """It could have hurt someone, whether or not it did."""
    damage: int = 0
    killed: int = 0
    each: Sum | None = None
    """The damage of one hit."""
    effect: Effect | None = None


def attack(army: FieldedArmy, actions: int, target: FieldedArmy, dice: Dice) -> Strike:
    statistics = army.statistics
    defending = target.order == "defend" and target.actions > 0
    chance = to_hit(statistics, target.statistics, defending)
    hits = _roll(statistics.profile.attacks(actions), chance, army, target, dice)
    return _wound(hits, statistics.profile.damage, target)


def use(
    army: FieldedArmy, ability_id: str, target: FieldedArmy, round_number: int, dice: Dice
) -> Strike:
    ability = army.profile.abilities[ability_id]
    chance = to_affect(army.statistics, ability_id, target.statistics)
    hits = _roll(army.actions * ability.targets, chance, army, target, dice)
    count = min(hits.count, target.size)
    if ability.death:
        return Strike(hits, chance.value > 0, count * target.block.hp, count)
    strike = Strike(hits, False)
    if ability.damage:
        strike = _wound(hits, hit_damage(ability.damage), target)
    if ability.condition and (count := susceptible(count, ability.condition, target)):
        last = last_round(round_number + 1, ability.rounds)
        share = Fraction(count, target.size)
        effect = Effect(ability.condition, share, last, ability.amount or 1, ability.ability)
        strike = replace(strike, effect=effect)
    return strike


def susceptible(count: int, kind: EffectKind, target: FieldedArmy) -> int:
    """As many of `count` soldiers as can have the effect."""
    immune = target.block.fear_immune if kind in FEAR else 0
    return min(count, target.size - immune * target.size // target.block.size)


def _roll(
    attempts: int, chance: Working, army: FieldedArmy, target: FieldedArmy, dice: Dice
) -> Successes:
    purpose = f"one more success for {army.label} against {target.label}"
    hidden = army.troops.block.hidden or target.troops.block.hidden
    return successes(attempts, chance, dice, purpose, hidden)


def _wound(hits: Successes, each: Sum, target: FieldedArmy) -> Strike:
    damage = portion(hits.count, each.value)
    kills = damage and (not target.hp or each.floor >= target.troops.profile.lethal_hit)
    killed = min(hits.count, target.size) if kills else 0
    return Strike(hits, bool(damage or (hits.chance.value and each.value)), damage, killed, each)
