"""Our own conversions between games. Each says in `how` when it has converted or assumed.

They are fitted to the monsters that public bestiaries have in common: see docs/gm/stat-blocks.md.
"""

from fractions import Fraction

from warcouncil_protocol.creatures import GAMES, Attack, Creature


def as_printed(rating: float) -> str:
    return str(Fraction(rating).limit_denominator(8))


def level_of(creature: Creature, how: list[str]) -> float:
    """Its level or hit dice as the older games count them. Newer ones give many more dice."""
    if creature.cr is not None and (creature.game != "shadowdark" or creature.level is None):
        level = max(int(creature.cr) + (creature.game == "5e"), 1) if creature.cr else 0
        source = f"{GAMES[creature.game]} " if creature.game else ""
        how.append(f"Our conversion: {source}CR {as_printed(creature.cr)} is level {level}.")
        return level
    if creature.level is None:
        how.append("It gives no level, so it is taken as level 1.")
        return 1
    return creature.level


def challenge_of(creature: Creature, how: list[str]) -> float:
    """Its challenge rating as Pathfinder counts it."""
    if creature.cr is not None:
        if creature.game == "5e":
            how.append("Our conversion: a 5e CR is taken as it is.")
        return creature.cr
    level = level_of(creature, how)
    rating = int(level) - 1 if level >= 2 else 1 / 2 if level >= 1 else 1 / 4
    how.append(f"Our conversion: level {as_printed(level)} is CR {as_printed(rating)}.")
    return rating


def routine_of(creature: Creature) -> list[Attack]:
    """The harmful attacks of one round: in melee, unless it hits harder or more often at range."""
    ways = [
        [each for each in creature.attacks if each.damage and each.ranged == ranged]
        for ranged in (False, True)
    ]
    # Against AC 11, an attack hits on 10 faces of a d20, and on one more for each point of bonus.
    return max(
        ways, key=lambda way: sum(x.count * x.mean_damage * (10 + (x.bonus or 0)) for x in way)
    )
