from tests.support.rules import Fight

# Faces of a unit die against a target of 2, which is what `TARGET` rolls on open ground.
TARGET = 2
LOST, TIE, SAFE = 1, 2, 6


def force(name, units):
    """`units` is a number of Spears, or the count of each line by name."""
    lines = units if isinstance(units, dict) else {"Spears": units}
    return {"name": name, "units": [{"name": unit, "count": n} for unit, n in lines.items()]}


def clash(a=3, b=3, **options):
    return Fight("bcr", force("Red", a), force("Blue", b), options)


def quiet_round(a, b):
    """The dice of a round in which nothing happens, if Red rolls `a` dice and Blue `b`."""
    return (TARGET, *[SAFE] * (a + b))


def with_moves(fight, movers="a"):
    """Roll a round without losses, in which each of `movers` ties."""
    faces = [
        TIE if side in movers else SAFE
        for side, size in zip("ab", sizes(fight), strict=True)
        for _ in range(min(size, fight.state.width))
    ]
    return fight.step(TARGET, *faces)


def sizes(fight):
    return tuple(fight.summary(side).standing.value for side in "ab")


def remaining(fight, side):
    return {unit.name: unit.stats[0].value for unit in fight.summary(side).units}


def stat(fight, side, stat_id):
    return next(each for each in fight.summary(side).stats if each.id == stat_id)


def offered(fight, side):
    return [option.id for question in fight.questions(side) for option in question.options]
