"""What a character's deed is worth. The chapter has no heroes, so this is all ours.

An army's deeds add up to one sustained effect, which lasts for the coming round.
"""

from fractions import Fraction

from warcouncil_rules import Deed, Dice, Doer, Log, Stakes, enemy

from . import narration
from .actions import fell
from .casualties import with_effects
from .effects import Effect
from .models.fields import SustainedEffect
from .state import Battlefield, FieldedArmy

_EFFECT = "Deeds"
_STATISTICS = {"tide": "attack", "line": "ac", "duel": "attack", "rally": "morale"}
_WORDS = {"attack": "attack", "ac": "AC", "morale": "morale"}


def stakes(state: Battlefield, doer: Doer) -> list[Stakes]:
    if fate(state, doer) or not (army := _army_of(state, doer)):
        return []
    table, offered = army.tables.deeds, []

    def worth(kind: str, sign: int, army: FieldedArmy = army) -> str:
        change = f"{sign * table.modifier:+} {_WORDS[_STATISTICS[kind]]}"
        return f"{change} for {army.block.name} this round (deeds give at most {table.most})"

    if army.nerve != "in flight":
        offered.append(
            Stakes("tide", "I lead the charge", worth("tide", 1), worth("tide", -1), table.dc)
        )
    offered.append(Stakes("line", "I hold the line", worth("line", 1), worth("line", -1), table.dc))
    for own in _loyal(state, doer):
        if own.routing:
            words = f"I raise the banner of {own.label}", f"The rout of {own.label} ends"
            offered.append(
                Stakes(f"rally:{own.id}", *words, worth("rally", -1, own), table.hard_dc)
            )
    for foe in state.of(enemy(doer.side)):
        if foe.fighting and foe.leader and not foe.block.hidden:
            slain = f"{foe.leader.name} is killed, with the leadership of {foe.label}"
            words = f"I seek out {foe.leader.name}", slain
            cost = worth("duel", -1)
            offered.append(
                Stakes(f"duel:{foe.id}", *words, cost, table.hard_dc, names_the_enemy=True)
            )
    return offered


def risk(state: Battlefield, doer: Doer) -> str | None:
    if not any(army.leader and army.leader.name == doer.person for army in state.of(doer.side)):
        return None
    return f"{doer.person} is struck down, and leads no army for the rest of the battle"


def fate(state: Battlefield, doer: Doer) -> str | None:
    for army in state.of(doer.side):
        leads = army.block.commander and army.block.commander.name == doer.person
        in_person = army.own_fall if army.block.name == doer.person else None
        if fall := (army.troops.fall if leads else None) or in_person:
            return f"{doer.person} was {fall}"
    return None


def settle(state: Battlefield, deed: Deed, dice: Dice, log: Log) -> Battlefield:
    doer, (kind, _, target) = deed.doer, deed.stakes.partition(":")
    named = next((army for army in state.armies if army.id == target), None)
    army = named if kind == "rally" else _army_of(state, doer)
    assert army
    if deed.succeeded and kind == "duel":
        assert named
        assert named.leader
        return fell(state, named.side, named.leader.name, "killed", dice, log)
    if deed.succeeded and kind == "rally":
        narration.event(log, army, "the army stands again")
        return state.having(army.but(routing=False, exit_round=None))
    state = state.having(_swayed(army, _STATISTICS[kind], deed.sign, state.round))
    if deed.backfired and risk(state, doer):
        return fell(state, doer.side, doer.person, "struck down", dice, log)
    return state


def _swayed(army: FieldedArmy, statistic: str, sign: int, round_number: int) -> FieldedArmy:
    table, effects = army.tables.deeds, army.troops.effects
    old = next((x for x in effects if (x.name, x.last_round) == (_EFFECT, round_number)), None)
    so_far = old.kind if old else SustainedEffect(name=_EFFECT)
    assert isinstance(so_far, SustainedEffect)
    total = min(max(getattr(so_far, statistic) + sign * table.modifier, -table.most), table.most)
    new = Effect(so_far.model_copy(update={statistic: total}), Fraction(1), round_number)
    return with_effects(army, [*(each for each in effects if each is not old), new])


def _loyal(state: Battlefield, doer: Doer) -> list[FieldedArmy]:
    return [army for army in state.of(doer.side) if army.fighting and army.master == doer.side]


def _army_of(state: Battlefield, doer: Doer) -> FieldedArmy | None:
    """The largest that they lead, or else that they hold, or else of their side."""

    def closeness(army: FieldedArmy) -> tuple[bool, bool, int]:
        leads = army.leader is not None and army.leader.name == doer.person
        return leads, army.block.name in doer.troops, army.block.size

    return max(_loyal(state, doer), key=closeness, default=None)
