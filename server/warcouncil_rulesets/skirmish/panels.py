"""A force and its armies on screen, each figure with its arithmetic."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from warcouncil_rules import Block, Figure, Panel, Row, Side, Wording
from warcouncil_rules.wording import counted, listed, number

from .arithmetic import Sum, Term, Working, percent, portion
from .models.fields import SAVE_NAMES
from .models.forces import Ability
from .narration import effect_words
from .orders import uses_left
from .profile import hit_damage
from .state import Battlefield, FieldedArmy, owners, veil
from .strikes import to_hit
from .tables import STANDARD, STRATEGIES, TACTICS


def strength(armies: Sequence[FieldedArmy]) -> int:
    return sum(army.hp for army in armies if army.on_field)


def force_panel(state: Battlefield, side: Side) -> Panel:
    armies = state.of(side)
    present = [army for army in armies if army.on_field]
    return Panel(
        name=state.setup.forces[side].name,
        strength=Figure(
            "strength", "Total HP", strength(armies), [f"{a.hp} {a.label}" for a in present]
        ),
        standing=Figure(
            "standing",
            "Soldiers standing",
            sum(army.standing for army in present),
            [f"{army.standing} {army.label}" for army in present],
            max=sum(army.block.size for army in armies),
        ),
        figures=list(_not_standing(armies)),
        rows=[_row(state, army) for army in armies],
        notices=[notice for army in armies if army.fighting for notice in _notices(army)],
        line=[_block(army) for army in armies],
        score=sum(army.hp for army in armies if army.fighting and not army.routing),
    )


def _block(army: FieldedArmy) -> Block:
    block = Block(army.label, army.hp, army.starting_hp, single=army.block.size == 1)
    if army.hp and (army.left or army.routing):
        return replace(block, bearing="gone" if army.left else "fleeing")
    return block


def _not_standing(armies: Sequence[FieldedArmy]) -> Iterator[Figure]:
    """With the standing, these add up to all who were mustered."""
    for figure_id, label, counts in (
        ("dead", "Dead", [army.dead for army in armies]),
        ("down", "Down, but alive", [0 if a.left else a.size - a.standing for a in armies]),
        ("gone", "Off the field", [a.fled + a.abandoned + a.size * a.left for a in armies]),
    ):
        reasons = [f"{n} of {army.label}" for n, army in zip(counts, armies, strict=True) if n]
        yield Figure(figure_id, label, sum(counts), reasons)


def _row(state: Battlefield, army: FieldedArmy) -> Row:
    figures = list(_totals(army))
    tags: list[Wording] = [*_status(army)]
    if army.fighting:
        figures += [replace(figure, owners=owners(army)) for figure in _statistics(army)]
        if target := state.first_enemy(army):
            chance = to_hit(army.statistics, target.statistics)
            figure = _figure("success", f"To hit {target.label}", chance, "%")
            figures.append(replace(figure, owners=owners(army, target)))
    if army.on_field:
        tags += veil(_effects(army, state.round), army)
    return Row(army.label, figures, tags, out=not army.fighting)


def _figure(figure_id: str, label: str, worked: Sum | Working, unit: str = "") -> Figure:
    reasons = worked.reasons()
    unmodified = len(reasons) == 1 and reasons[0].endswith(" base")
    return Figure(figure_id, label, number(worked.value), () if unmodified else reasons, unit=unit)


def _totals(army: FieldedArmy) -> Iterator[Figure]:
    block = army.block
    drained = Term(-portion(army.size, army.profile.hp_drained) if army.hp else 0, "drained")
    hp = Sum.of(army.starting_hp, f"({block.size} × {block.hp})").plus(drained)
    reasons = veil(hp.moved_to(army.hp, "lost").reasons(), army)
    yield Figure("hp", "Total Army HP", army.hp, reasons, army.starting_hp)
    reasons = veil([f"{army.hp} HP ÷ {block.hp}, rounded up"], army)
    yield Figure("standing", "Standing", army.standing, reasons, army.size)
    losses = (Term(-getattr(army, how), how) for how in ("dead", "fled", "abandoned"))
    yield _figure("size", "Size", Sum.of(block.size, "mustered").plus(*losses))


def _statistics(army: FieldedArmy) -> Iterator[Figure]:
    statistics, profile = army.statistics, army.profile
    yield _figure("actions", "Actions", _actions(army))
    attacks = Sum.of(army.actions * army.block.attacks, f"({army.actions} × {army.block.attacks})")
    attacks = attacks.moved_to(profile.attacks(army.actions), "as some can only move or act")
    yield _figure("attacks", "Attacks", attacks)
    kind = "Ranged" if army.block.ranged else "Melee"
    yield _figure("attack", f"{kind} attack", statistics.attack)
    yield _figure("damage", "Damage", profile.damage)
    yield _figure("ac", "AC", statistics.melee_ac)
    if statistics.ranged_ac.value != statistics.melee_ac.value:
        yield _figure("ranged-ac", "AC against ranged", statistics.ranged_ac)
    for save, label in SAVE_NAMES.items():
        yield _figure(save, label, statistics.save(save))
    yield _figure("speed", "Speed", profile.speed, " ft")
    yield _figure("leadership", "Leadership", statistics.leadership)
    yield _figure("morale", "Morale", statistics.morale)
    at_most = f"at most, from {counted(army.actions, 'action')}"
    for ability_id, ability in profile.abilities.items():
        measure, most = reach(ability, army.actions)
        reasons = [ability_words(army, ability_id), at_most]
        yield Figure(f"{measure}:{ability_id}", ability.name, most, reasons, unit=f" {measure}")


def _actions(army: FieldedArmy) -> Sum:
    profile, standing = army.profile, army.standing
    causes, cost = profile.having("actions", "none"), army.tables.other_effects.confused_actions
    confused = portion(standing, profile.share("confused"))
    actions = Sum.of(standing, "standing").plus(
        Term(-portion(standing, profile.stopped), f"{listed(causes)} ({percent(profile.stopped)})"),
        Term(-cost * confused, f"for {confused} confused and those who restrain them"),
    )
    return actions.moved_to(army.actions, "to the minimum of 0")


def reach(ability: Ability, actions: int) -> tuple[str, int]:
    """The most that one use can do: so much damage, or so many targets."""
    targets = actions * ability.targets
    if ability.damage and not ability.death:
        return "damage", portion(targets, hit_damage(ability.damage).value)
    return "targets", targets


def ability_words(army: FieldedArmy, ability_id: str) -> str:
    """`Will DC 13: frightened for 2 rounds; 2 uses left`."""
    ability = army.profile.abilities[ability_id]
    results = ["death"] * ability.death + [f"{ability.damage} damage"] * bool(ability.damage)
    if ability.condition:
        lasting = ability.rounds and f"for {counted(ability.rounds, 'round')}"
        parts = (ability.condition, ability.amount, (ability.ability or "").title(), lasting)
        results.append(" ".join(str(part) for part in parts if part))
    save = f"{SAVE_NAMES[ability.save]} DC {ability.dc}" if ability.save else "No save"
    left = uses_left(army, ability_id)
    uses = "" if left is None else f"; {counted(left, 'use')} left"
    return f"{save}: {listed(results)}{uses}"


def _status(army: FieldedArmy) -> list[str]:
    """What anyone on the field can see."""
    # Whether a hidden army is in flight or at bay would tell of its speed.
    in_order = army.fighting and (army.nerve != "in flight" or army.block.hidden)
    marks = {
        "destroyed": army.destroyed,
        "defeated": army.defeated,
        "disbanded": army.disbanded,
        "left the field": army.left,
        "routing": army.routing,
        "withdrawing": army.fighting and army.exit_round and not army.routing,
        "cornered": army.fighting and army.cornered,
        "under enemy control": army.fighting and army.profile.controlled,
        "bloodied for its next battle": army.bloodied and not army.destroyed,
        STRATEGIES[army.strategy]: in_order and army.strategy != STANDARD,
        TACTICS[army.tactic]: in_order and army.tactic != STANDARD,
    }
    return [mark for mark, applies in marks.items() if applies]


def _effects(army: FieldedArmy, round_number: int) -> Iterator[str]:
    if army.block.hidden:
        yield "hidden"
    if army.block.bloodied:
        yield "bloodied"
    for effect in army.troops.effects:
        tag = f"{effect_words(effect)} on {percent(effect.share)}"
        left = effect.last_round and effect.last_round - round_number + 1
        yield f"{tag}, {counted(left, 'round')} left" if left else tag


def _notices(army: FieldedArmy) -> list[Wording]:
    profile, notices = army.profile, []
    applied = {effect.name for effect in profile.effects}
    notices += [
        f"{percent(share)} are {name}, where conditions overlap"
        for name, share in profile.shares.items()
        if name not in applied and name != "grappled"
    ]
    if profile.percent_controlled:
        if profile.resisting or profile.controlled:
            result = f"costs {number(profile.restraint)} points of every success percentage"
        else:
            result = "has the whole army grappled with itself"
        notices.append(f"mind control of {number(profile.percent_controlled)}% {result}")
    if army.troops.fall and (commander := army.block.commander):
        notices.append(f"{commander.name} is {army.troops.fall}, so it has no leadership")
    if cause := army.leader and profile.leadership_lost_to:
        notices.append(f"{cause}, so the commander's leadership is lost")
    if army.routing and not army.can_leave:
        penalty = army.tables.morale.cornered
        notices.append(f"routing with no way out, so it fights on at {penalty:+} on every d20")
    if profile.tactics_fixed_by:
        notices.append(f"{profile.tactics_fixed_by}, so strategy and tactic are fixed")
    return veil((f"{army.label}: {notice}." for notice in notices), army)
