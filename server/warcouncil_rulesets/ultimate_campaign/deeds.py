"""What a character's deed is worth. Turning the tide is the book's, and the rest are ours."""

from warcouncil_rules import MOMENTOUS, Deed, Dice, Doer, Log, Stakes, enemy

from .casualties import heal
from .questions import edge_words
from .revision import with_deed
from .state import Army, Battle, Battlefield


def stakes(state: Battlefield, doer: Doer) -> list[Stakes]:
    battle = state.seen
    if fate(state, doer) or not (army := _army_of(battle, doer)):
        return []
    table, effects, offered = battle.tables.deeds, battle.tables.effects, []
    gain, cost = (
        f"{sign * table.sway:+} attack and defence for {army.block.name}"
        f" in the next phase of fighting (deeds give at most {table.most})"
        for sign in (1, -1)
    )
    if army.sway < table.most:
        offered.append(Stakes("charge", "I lead the charge", gain, cost, table.difficulty))
    if state.setup.forces[doer.side].deed != "won":
        won, lost = (
            f"{edge_words(row)} for all your armies, until another such fight replaces it"
            for row in (effects.deed_won, effects.deed_lost)
        )
        offered.append(Stakes("tide", "We take on their champions", won, lost, table.hard))
    if 0 < army.hp < army.profile.hp:
        most = army.profile.share(battle.tables.healing.rally)
        mended = f"Up to {most} hp back for {army.block.name}"
        offered.append(Stakes("rally", "I rally the stragglers", mended, cost, table.difficulty))
    for foe in battle.of(enemy(doer.side)):
        if (leader := foe.profile.commander) and not foe.fate:
            how = "struck down" if leader.pc else "slain"
            words = f"I seek out {leader.name}", f"{leader.name} is {how}, and leads no more"
            offered.append(Stakes(f"duel:{foe.id}", *words, cost, table.hard, names_the_enemy=True))
    return offered


def risk(state: Battlefield, doer: Doer) -> str | None:
    if not _led_by(state.seen, doer):
        return None
    return f"{doer.person} is struck down, and leads no army for the rest of the battle"


def fate(state: Battlefield, doer: Doer) -> str | None:
    for army in state.seen.of(doer.side):
        if army.commander_fell and (leader := army.block.commander) and leader.name == doer.person:
            return f"{doer.person} was {army.commander_fell}"
    return None


def settle(state: Battlefield, deed: Deed, dice: Dice, log: Log) -> Battlefield:
    battle, doer = state.seen.played_with(dice, log), deed.doer
    army, table = _army_of(battle, doer), battle.tables.deeds
    assert army
    kind, _, target = deed.stakes.partition(":")
    if deed.succeeded and kind == "rally":
        heal(battle, army, army.profile.share(battle.tables.healing.rally), "rallying")
    elif deed.succeeded and kind == "duel":
        _fell(battle, next(foe for foe in battle.present if foe.id == target), for_good=True)
    elif kind != "tide":
        army.sway = min(max(army.sway + deed.sign * table.sway, -table.most), table.most)
    for led in _led_by(battle, doer) if deed.backfired else ():
        _fell(battle, led, for_good=False)
    if kind == "tide":
        return with_deed(battle.stored(), doer.side, "won" if deed.succeeded else "lost")
    return battle.stored()


def _fell(battle: Battle, army: Army, *, for_good: bool) -> None:
    leader = army.block.commander
    assert leader
    army.commander_fell = "slain" if for_good and not leader.pc else "struck down"
    text = f"{leader.name} was {army.commander_fell}, leaving {army.label} with no commander."
    battle.log.say("loss", text, army.side, weight=MOMENTOUS + 0.5)


def _led_by(battle: Battle, doer: Doer) -> list[Army]:
    own = (army for army in battle.present if army.side == doer.side)
    return [x for x in own if x.profile.commander and x.profile.commander.name == doer.person]


def _army_of(battle: Battle, doer: Doer) -> Army | None:
    """The strongest that they lead, or else that they hold, or else of their side."""
    led = _led_by(battle, doer)
    own = (army for army in battle.present if army.side == doer.side)
    return max(own, key=lambda x: (x in led, x.block.name in doer.troops, x.hp), default=None)
