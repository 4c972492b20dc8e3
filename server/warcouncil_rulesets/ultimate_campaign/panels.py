"""A force and its armies on screen, each figure with its arithmetic."""

from collections.abc import Iterator

from warcouncil_rules import Bearing, Block, Figure, Panel, Row, Side
from warcouncil_rules.wording import counted, number

from .arithmetic import defense, morale, offense
from .names import NEEDS_A_NUMBER, STANDARD
from .play import phase_name, reminders
from .printed import book_name
from .profile import Profile, most_boons, reasons, total
from .state import Army, Battle, Battlefield

_BEARINGS: dict[str, Bearing] = {"defeated": "fallen", "routed": "fleeing"}


def force_panel(state: Battlefield, side: Side) -> Panel:
    battle = state.seen
    armies = battle.of(side)
    present = [army for army in armies if not army.fate]
    under_way = battle.phase != "ambush" and not state.verdict
    return Panel(
        name=state.setup.forces[side].name,
        strength=Figure(
            "strength", "Strength", battle.strength(side), [f"{x.hp} {x.label}" for x in present]
        ),
        standing=Figure(
            "standing",
            "Hit points",
            battle.strength(side),
            max=sum(max(army.starting_hp, army.hp) for army in armies),
        ),
        figures=[Figure("phase", "Now", phase_name(battle))] * under_way,
        rows=[
            Row(army.label, list(_figures(battle, army)), list(tags(battle, army)), bool(army.fate))
            for army in armies
        ],
        notices=[f"{army.label}: {text}." for army in present for text in _notices(battle, army)],
        line=[_block(battle, army) for army in armies],
        score=battle.strength(side),
    )


def _block(battle: Battle, army: Army) -> Block:
    unnerved: Bearing | None = "wavering" if army.afraid_in == battle.round else None
    bearing = _BEARINGS.get(army.fate, "gone") if army.fate else unnerved
    left = 0 if bearing == "fallen" else army.hp
    return Block(army.label, left, army.starting_hp, bearing, single=army.block.size == "fine")


def _notices(battle: Battle, army: Army) -> Iterator[str]:
    block = army.block
    yield from _beyond_the_book(army.profile)
    for moment in () if battle.verdict else ("attacks", "melee"):
        yield from (f"for the GM, {text}" for text in reminders(battle, army, moment))
    for given in block.abilities:
        if not (name := book_name(given)):
            yield f'"{given}" is not an ability in the book, so it is left to the GM'
        elif name in NEEDS_A_NUMBER and not getattr(block, NEEDS_A_NUMBER[name]):
            yield f"give a number for its {NEEDS_A_NUMBER[name].replace('_', ' ')}"


def _beyond_the_book(profile: Profile) -> Iterator[str]:
    block, tables = profile.block, profile.tables
    if len(profile.learned) > profile.most_tactics:
        known = counted(len(profile.learned), "tactic")
        yield f"it has {known}, and the book allows it {profile.most_tactics}"
    for tactic in profile.learned:
        if need := profile.lacks(tactic):
            yield f"it is not {need}, so it cannot use {tactic}"
    if commander := block.commander:
        if len(commander.boons) > (most := most_boons(commander, tables)):
            yield f"{commander.name} has {len(commander.boons)} boons, and the book allows {most}"
        for name, row in tables.boons.by_name().items():
            if name in commander.boons and commander.leadership < row.needs:
                yield f"the book asks Leadership {row.needs} of {commander.name} for {name}"


def _figures(battle: Battle, army: Army) -> Iterator[Figure]:
    profile, block, posture = army.profile, army.block, army.posture()
    worked_out = [f"ACR {profile.acr} × the average of a d{block.hit_die}"] * bool(block.hit_die)
    yield Figure("hp", "HP", army.hp, worked_out, profile.hp)
    creatures = [f"A {block.size} army of CR {block.cr}"] * bool(block.cr)
    yield Figure("acr", "ACR", profile.level or str(profile.acr), creatures)
    if army.fate:
        return
    for name, worked in (("om", offense), ("dv", defense)):
        figure = worked(posture, None, battle.scene)
        why = [*reasons(figure.terms), *figure.modifiers]
        yield Figure(name, name.upper(), number(figure.value), why)
    terms = morale(posture)
    yield Figure("morale", "Morale checks", total(terms), reasons(terms))
    if army.engines:
        yield Figure("engines", "Siege engines", army.engines, max=profile.engines)


def tags(battle: Battle, army: Army) -> Iterator[str]:
    if army.fate:
        yield army.fate
    if commander := army.block.commander:
        yield (
            f"{commander.name} {army.commander_fell}"
            if army.commander_fell
            else f"under {commander.name}"
        )
    if army.fate:
        return
    statuses = {
        f"tactic: {army.tactic}": army.tactic != STANDARD,
        f"strategy: {army.strategy}": army.strategy not in (None, STANDARD),
        "ambushed": army.ambushed and battle.phase == "tactics",
        "in ambush": army.block.ambush and battle.phase == "ambush",
        "cannot attack": battle.round in (army.fumbled_in, army.afraid_in),
        "afraid": army.afraid_in == battle.round,
        "bleeding": army.bleeding,
        "diseased": army.diseased,
        "cornered": army.block.cornered,
        f"wild shape: {army.shape}": army.shape,
    }
    yield from (name for name, holds in statuses.items() if holds)
    for name, against in (*army.marks, *army.passing):
        yield f"{name}: {battle.armies[against].label}" if against in battle.armies else name
    shown = ("ranged", "mounted", "spellcasting")
    yield from dict.fromkeys([*(x for x in shown if x in army.traits), *army.block.abilities])
