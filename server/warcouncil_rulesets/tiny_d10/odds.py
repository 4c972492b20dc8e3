"""Exact odds: of victory, of losses, and of each named soldier's death."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from operator import mul

from warcouncil_rules import SIDES, Side, enemy
from warcouncil_rules.odds import Advantage, Estimate, Odds, Victory

from . import exposure
from .models import Fate, TinyForce
from .state import Engagement, TinySetup, roll_call
from .tables import Contest, Cost, EngagementRoll, Outcome, Rank
from .toughness import toughness_of

Chances = Mapping[int, float]
Costs = list[tuple[Cost, float]]


def forecast(state: Engagement) -> Odds:
    return _after_the_roll(state) if state.results else _before_the_roll(state)


def estimates(state: Engagement) -> Iterator[Estimate]:
    """Without the risks of death, which take nearly all the time."""
    if state.results:
        yield Estimate(_decided(state))
    else:
        ft = {side: toughness_of(state.setup, side) for side in SIDES}
        yield Estimate(_victory(ft, state.setup.options.tables.engagement))


def outcome_chances(lead: int, table: EngagementRoll) -> dict[Outcome, float]:
    """For the side whose Force Toughness is `lead` above its enemy's."""
    pairs = Counter[Outcome]()
    for difference in range(1 - table.die, table.die):
        pairs[table.outcome(lead + difference)] += table.die - abs(difference)
    return {outcome: count / table.die**2 for outcome, count in pairs.items()}


def _before_the_roll(state: Engagement) -> Odds:
    setup = state.setup
    tables, ft = setup.options.tables, {side: toughness_of(setup, side) for side in SIDES}
    risks, losses, advantage, estimated = {}, {}, {}, False
    for side, force in setup.forces.items():
        outcomes = outcome_chances(ft[side] - ft[enemy(side)], tables.engagement)
        costs = [(state.cost(side, outcome), chance) for outcome, chance in outcomes.items()]
        losses[side] = sum(p * q * n for x, p in costs for n, q in _casualties(force, x).items())
        risks[side], added, rounded = _risks(setup, force, costs, state.sway[side].hit)
        losses[side] += added
        estimated |= rounded
        raised = toughness_of(setup, side, extra=1)
        victory = _victory(ft | {side: raised}, tables.engagement)
        advantage[side] = Advantage(label=f"+1 Force Toughness (FT {raised})", victory=victory)
    return Odds(
        exact=True,
        note=_note(setup, estimated),
        strength={**ft},
        victory=_victory(ft, tables.engagement),
        advantage=advantage,
        mean_losses=losses,
        death_risk=_by_name(setup, risks),
    )


def _after_the_roll(state: Engagement) -> Odds:
    return Odds(
        exact=True,
        note=_note(state.setup),
        strength={side: state.results[side].toughness for side in SIDES},
        victory=_decided(state),
        mean_losses={side: state.results[side].casualties for side in SIDES},
        death_risk=_by_name(state.setup, {side: _risks_left(state, side) for side in SIDES}),
    )


def _decided(state: Engagement) -> Victory:
    victor = state.victor
    return {"a": float(victor == "a"), "b": float(victor == "b"), "none": float(not victor)}


def _note(setup: TinySetup, estimated: bool = False) -> str:
    notes = ["With so many casualties, the risks of death are estimates."] if estimated else []
    if setup.options.within_tier == "gm":
        notes.append("The risks of death assume that lots are drawn within a tier.")
    return " ".join(notes)


def _by_name(setup: TinySetup, risks: Mapping[Side, list[float]]) -> dict[str, float]:
    return {name: risks[side][index] for name, (side, index) in roll_call(setup).items()}


def _victory(ft: Mapping[Side, int], table: EngagementRoll) -> Victory:
    chances = outcome_chances(ft["a"] - ft["b"], table)
    # Rounding removes only the noise of adding floats.
    return {
        "a": round(sum(p for outcome, p in chances.items() if outcome < Outcome.STALEMATE), 12),
        "b": round(sum(p for outcome, p in chances.items() if outcome > Outcome.STALEMATE), 12),
        "none": chances.get(Outcome.STALEMATE, 0),
    }


def _casualties(force: TinyForce, cost: Cost) -> Chances:
    die = [0.0] + [1 / cost.die] * cost.die
    chances: defaultdict[int, float] = defaultdict(float)
    for total, chance in enumerate(reduce(exposure.convolve, [die] * cost.dice, [1.0])):
        chances[min(total, force.size)] += chance
    return chances


def _named_casualties(force: TinyForce, cost: Cost, table: Contest) -> Chances:
    """As if every casualty were rolled for, and then held to the soldiers there are."""
    chances: defaultdict[int, float] = defaultdict(float)
    named, unnamed = len(force.named), force.unnamed
    each = table.named_up_to(named, cost.modifier) / table.die
    for casualties, chance in _casualties(force, cost).items():
        for rolled, share in enumerate(exposure.binomial(casualties, each)):
            chances[min(max(rolled, casualties - unnamed), named)] += chance * share
    return chances


def _death_chance(rank: Rank, cost: Cost, table: Contest) -> float:
    """For a soldier who is already a casualty."""
    return sum(table.kills(face + 1, rank, cost.modifier) for face in range(table.die)) / table.die


def _risks(
    setup: TinySetup, force: TinyForce, costs: Costs, hit: Collection[str]
) -> tuple[list[float], float, bool]:
    """Each named soldier's, the casualties that `hit` adds, and whether these are estimates."""
    table, by_tiers = setup.options.tables.contest, setup.options.casualty_save == "tiers"
    named = [_named_casualties(force, cost, table) for cost, _ in costs]
    ranks, most = Counter(each.rank for each in force.named), max(map(max, named))
    method = exposure.under_tiers if by_tiers else exposure.under_saves
    deaths = {x: [chance * _death_chance(x, cost, table) for cost, chance in costs] for x in ranks}
    picked = {
        rank: [sum(p * among[n] for n, p in counts.items()) for counts in named]
        for rank, among in method(ranks, most, table).items()
    }
    risks, added = [], 0.0
    for soldier in force.named:
        chances = picked[soldier.rank]
        if soldier.name in hit:
            added += sum(p * (1 - q) for (_, p), q in zip(costs, chances, strict=True))
            chances = [1] * len(costs)
        risks.append(sum(map(mul, deaths[soldier.rank], chances)))
    return risks, added, by_tiers and exposure.is_too_big(ranks, most)


def _risks_left(state: Engagement, side: Side) -> list[float]:
    force, result, tables = state.setup.forces[side], state.results[side], state.tables
    if result.soldiers:
        return [float(soldier.fate is Fate.KILLED) for soldier in result.soldiers]
    return [
        (
            each.name in state.sway[side].hit
            or result.tiers_hit.count(each.rank) / len(force.of_rank(each.rank))
        )
        * _death_chance(each.rank, state.cost(side, result.outcome), tables.contest)
        for each in force.named
    ]
