from tests.support.rules import Fight

# Engagement rolls for Red and Blue when Red has as much Force Toughness as Blue.
STALEMATE, MARGINAL, CLEAR, ROUT = (5, 5), (7, 5), (9, 5), (9, 3)
SURVIVES, DIES, NO_COMPLICATION = 1, 10, 2
NAMED, UNNAMED, STAYS = 1, 10, 1
HIT = (SURVIVES, STAYS)


def force(size=20, **fields):
    return {"name": "Force", "size": size} | fields


def named(**ranks):
    return [{"name": name, "rank": rank} for name, rank in ranks.items()]


def band(size=20, **ranks):
    """A force whose veteran bonus is cancelled, so that it is at FT 1 like a plain one."""
    veterans = [rank for rank in ranks.values() if rank >= 3]
    bonus = 2 if 5 in veterans or len(veterans) >= 3 else min(len(veterans), 1)
    return force(size, named=named(**ranks), modifiers=[{"reason": "even", "value": -bonus}])


def clash(a=None, b=None, **options):
    red, blue = (a or force()) | {"name": "Red"}, (b or force()) | {"name": "Blue"}
    return Fight("tiny-d10", red, blue, options)


def brush(rolls, *then, a=None, b=None, **options):
    """Forces with no named soldiers, where every casualty die shows 1 and every casualty lives."""
    loser_dice = max(min(abs(rolls[0] - rolls[1]) // 2, 3), 1)
    return clash(a, b, **options).step(*rolls, *[1] * 2 * (1 + loser_dice), *then)


def contest(red, casualties, *red_dice, **options):
    """A stalemate in which Red's Death Contest takes `red_dice`."""
    return clash(red, **options).step(*STALEMATE, casualties, 1, *red_dice, SURVIVES)


def fates(fight, side="a"):
    return {soldier.name: soldier.fate for soldier in fight.state.results[side].soldiers}


def fallen(fight, side="a"):
    return [name for name, fate in fates(fight, side).items() if fate != "unhurt"]


def stats(fight, side):
    return {stat.id: stat.value for stat in fight.summary(side).stats}
