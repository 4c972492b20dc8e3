"""Losing and regaining hit points, and leaving the field."""

from warcouncil_rules import MOMENTOUS, NEWS
from warcouncil_rules.wording import listed

from .names import SIZES
from .profile import experience
from .state import Army, Battle, Fate

_EXITS = {
    "defeated": "fell",
    "routed": "broke and ran",
    "surrendered": "surrendered",
    "withdrawn": "left the field",
}


def wound(army: Army, damage: int) -> None:
    army.hurt |= damage > 0 < army.hp
    army.hp = max(army.hp - damage, 0)


def heal(battle: Battle, army: Army, amount: int, means: str) -> int:
    if gained := min(amount, army.profile.hp - army.hp):
        army.hp += gained
        if battle.told:
            text = f"{army.label} regained {gained} hp by {means}: now {army.hp}."
            battle.log.say("story", text, army.side)
    return gained


def linger(battle: Battle) -> None:
    """The damage with which a phase begins."""
    tolls = [(battle.tables.conditions.row(x).toll, x) for x in battle.scene.conditions]
    for army in battle.present:
        suffered = tolls
        if army.bleeding:
            army.bleeding, sides = False, battle.tables.powers.bleed_die
            suffered = [
                (battle.dice.roll(sides, f"the bleeding of {army.label}"), "bleeding"),
                *tolls,
            ]
        for damage, cause in suffered:
            if damage:
                wound(army, damage)
                text = f"{army.label} lost {damage} hp to {cause}: {army.hp} left."
                gist = f"{army.label} took {damage} damage from {cause}."
                battle.log.say(
                    "loss", text, army.side, weight=NEWS + 0.9 * (not army.hp), gist=gist
                )


def recover(battle: Battle, armies: list[Army]) -> bool:
    """The healing of a phase. Returns whether there was any."""
    gained, standing = 0, {army.side for army in battle.present if army.hp}
    for army in armies:
        block = army.profile.block
        if not (army.healing or block.fast_healing or block.regeneration):
            continue
        sources = list(army.healing) if army.hp else []
        if army.hp and block.fast_healing:
            sources.append((max(block.fast_healing // 2, 1), "fast healing"))
        spared = standing <= {army.side} and not (army.fate or army.doom)
        if block.regeneration and (army.hp or spared):
            sources.append((max(block.regeneration // 2, 1), "regeneration"))
        gained += sum(heal(battle, army, *source) for source in sources)
    return gained > 0


def defeats(battle: Battle) -> None:
    for army in [each for each in battle.present if not each.hp]:
        fall(battle, army, "defeated")


def fall(battle: Battle, army: Army, fate: Fate) -> None:
    """Ferocity puts a fate off until a Melee phase has ended."""
    if "ferocity" not in army.traits:
        leave(battle, army, fate)
        return
    if not army.doom:
        army.doomed_after = battle.melee_done + 1
        army.mark("last stand")
        battle.log.say(
            "story", f"{army.label} made a last stand, in ferocity.", army.side, weight=NEWS + 0.5
        )
    army.doom = fate


def leave(battle: Battle, army: Army, fate: Fate) -> None:
    beaten = fate != "withdrawn" and not army.fate
    army.fate, army.doom = fate, None
    battle.line_up([each for each in battle.present if each is not army])
    if battle.told:
        worth = [f"Worth {experience(army.profile.acr):,} XP"] * beaten
        text, gist = f"{fate.title()}: {army.label}.", f"{army.label} {_EXITS[fate]}."
        if fate == "defeated" and (foes := [*dict.fromkeys(x.label for x in army.struck_by)]):
            gist = (
                f"{army.label} fell to {listed(foes) if len(foes) < 3 else f'{len(foes)} armies'}."
            )
        battle.log.say("loss", text, army.side, worth, weight=MOMENTOUS, gist=gist)
    if fate == "defeated" and "unliving" not in army.traits:
        for foe in army.struck_by:
            if foe.hp and "create spawn" in foe.traits:
                _spawn(battle, foe, army)


def _spawn(battle: Battle, army: Army, victim: Army) -> None:
    amount = army.profile.share(battle.tables.healing.spawn)
    if not (army.block.size and victim.block.size):
        battle.remind(army, f"its spawn give back {amount} hp, unless {victim.label} had fewer")
    elif SIZES.index(victim.block.size) >= SIZES.index(army.block.size):
        gained = heal(battle, army, amount, "creating spawn")
        battle.remind(army, f"in place of {gained} hp, it may raise an army two sizes smaller")
