"""A deed brings about one of the book's circumstances, for the army that its doer is with."""

from warcouncil_rules import Deed, Dice, Doer, Log, Stakes

from .field import both_hold
from .modifiers import that_count
from .play import Play
from .state import Battle, Feat
from .terms import Circumstance

_KINDS = {
    "heroics": ("I take on their champion, for all to see", "hero triumphed", "hero failed"),
    "scout": ("I scout their lines", "good scouting", "misinformed"),
    "officer": ("I strike down one of their officers", "foe officer removed", "hero failed"),
    "raid": ("I raid their camp by night", "camp raid", "hero failed"),
    "leader": ("I go after their leader", "foe leader removed", "hero failed"),
    "plan": ("I steal their plan of battle", "enemy plan", "misinformed"),
}


def stakes(state: Battle, doer: Doer) -> list[Stakes]:
    play = Play(state)
    place = _army_of(play, doer)
    if place is None or (play.phase == "mercy" and not both_hold(play)):
        return []
    name, offered = play.sheet.armies[doer.side][place].name, []
    for kind, (suggestion, *_) in _KINDS.items():
        gain, cost = (_worth(play, doer, place, x) for x in _outcomes(play, doer, place, kind))
        if gain > 0:
            failure = f"{cost:+} battle rating for {name}" if cost else "Nothing is gained"
            difficulty = getattr(play.tables.deeds, kind)
            success = f"{gain:+} battle rating for {name}"
            offered.append(Stakes(kind, suggestion, success, failure, difficulty))
    return offered


def settle(state: Battle, deed: Deed, dice: Dice, log: Log) -> Battle:
    play, side = Play(state), deed.doer.side
    place = _army_of(play, deed.doer)
    assert place is not None
    success, failure = _outcomes(play, deed.doer, place, deed.stakes)
    circumstance = success if deed.succeeded else failure
    if worth := _worth(play, deed.doer, place, circumstance):
        play.hosts[side].armies[place].feats += (Feat(circumstance, deed.secret),)
        reasons = [] if deed.secret else [circumstance.value]
        log.say("story", f"{play.sheet.army_name(side, place)}: {worth:+} BR.", side, reasons)
    return play.state()


def _army_of(play: Play, doer: Doer) -> int | None:
    """The one that they lead, or else one that they command, or else the largest."""

    def closeness(place: int, troops: int) -> tuple[bool, bool, int]:
        commands = play.sheet.armies[doer.side][place].name in doer.troops
        return _leads(play, doer, place), commands, troops

    bodies = play.in_the_field(doer.side)
    return max(bodies, key=lambda x: closeness(x.place, x.troops)).place if bodies else None


def _leads(play: Play, doer: Doer, place: int) -> bool:
    leader = play.sheet.armies[doer.side][place].leader
    return leader is not None and leader.name == doer.person


def _outcomes(play: Play, doer: Doer, place: int, kind: str) -> list[Circumstance]:
    who = "leader" if _leads(play, doer, place) else "hero"
    return [Circumstance(each.replace("hero", who)) for each in _KINDS[kind][1:]]


def _worth(play: Play, doer: Doer, place: int, circumstance: Circumstance) -> int:
    """On top of what the army has already."""
    table, feats = play.tables.circumstances, play.hosts[doer.side].armies[place].feats
    held = play.sheet.ticked(doer.side, place, play.sheet.ground) | {x for x, _ in feats}
    before, after = (
        sum(map(table.worth, that_count(x, table))) for x in (held, held | {circumstance})
    )
    return after - before
