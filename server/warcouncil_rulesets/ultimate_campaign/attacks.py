"""Offense checks: ambushes, the attacks of a phase and parting shots."""

from warcouncil_rules import NEWS
from warcouncil_rules.wording import counted, listed

from .arithmetic import Strike
from .casualties import leave, wound
from .state import Army, Battle

_BURROWING = ("burrowing", None)
_WARY = ("defensive", "cautious")


def ambushes(battle: Battle) -> None:
    for army in battle.present:
        if not army.block.ambush:
            continue
        foes = battle.foes(army)
        strike = max((battle.strike(army, foe) for foe in foes), key=lambda x: (x.dv, -x.om))
        result = battle.dice.roll(20, f"the ambush of {army.label}") + strike.om
        outcome = "sprang an ambush" if result > strike.dv else "failed to spring an ambush"
        text = f"{army.label} {outcome}: {result} against DV {strike.dv}."
        battle.log.say("roll", text, army.side, strike.reasons)
        for foe in foes:
            foe.ambushed |= result > strike.dv


def exchange(battle: Battle, leaving: list[Army]) -> bool:
    """Every attack is worked out before any lands. Returns whether there was one."""
    for army in battle.present:
        army.idle = army.idle or _why_idle(battle, army, leaving)
        if battle.phase == "melee":
            _before_the_blows(battle, army)
    blows = []
    for army in battle.present:
        foe = battle.target(army)
        if why := army.idle or _out_of_reach(battle, army, foe):
            if battle.told:
                battle.log.say("story", f"{army.label} made no attack: {why}.", army.side)
        else:
            blows.append((army, foe, battle.strike(army, foe)))
    _note_a_standoff(battle, blows)
    for army, foe, strike in blows:
        damage = _attack(battle, army, foe, strike, "attack")
        if damage and army.tactic == "siegebreaker" and foe.engines:
            _break_an_engine(battle, army, foe, strike)
    return bool(blows)


def _note_a_standoff(battle: Battle, blows: list[tuple[Army, Army, Strike]]) -> None:
    """Such a battle could last for hundreds of phases, a scratch at a time."""
    are_wary = bool(blows) and all(army.strategy in _WARY for army in battle.present)
    battle.standoff = are_wary and all(strike.can_only_scratch for _, _, strike in blows)
    if battle.standoff and (left := battle.options.stalemate_phases - battle.stalled - 1) > 0:
        draw = f"It is a draw after {counted(left, 'more phase')} of that."
        battle.log.say("story", f"A standoff: no attack could deal more than 1 damage. {draw}")


def parting_shots(battle: Battle, routed: list[Army]) -> None:
    scene = battle.scene._replace(parting=True)
    for army in battle.present:
        if fleeing := [each for each in routed if each.side != army.side]:
            foe = next((each for each in fleeing if each.key == army.target), fleeing[0])
            _attack(battle, army, foe, battle.strike(army, foe, scene), "parting shot")
    for army in routed:
        if not army.hp:
            leave(battle, army, "defeated")


def _why_idle(battle: Battle, army: Army, leaving: list[Army]) -> str | None:
    if army.fumbled_in == battle.round:
        return "still recovering from its setback"
    if army.afraid_in == battle.round:
        return "afraid"
    if army.tactic == "false retreat":
        return "feigning a retreat"
    if battle.phase == "ranged" and "ranged" not in army.traits:
        return None if battle.target(army) in leaving else "closing the distance"
    return None


def _out_of_reach(battle: Battle, army: Army, foe: Army) -> str | None:
    if foe.fate:
        return f"{foe.label} had left the field"
    if (army.passing or foe.passing) and (_BURROWING in army.passing) != (
        _BURROWING in foe.passing
    ):
        above, below = (foe, army) if _BURROWING in army.passing else (army, foe)
        if "earth glide" not in above.traits:
            return f"{below.label} had gone underground"
    aloft = foe.idle and "flight" in foe.traits and battle.phase == "melee"
    if aloft and army.traits.isdisjoint(["flight", "ranged"]):
        return f"{foe.label} stayed aloft"
    return None


def _before_the_blows(battle: Battle, army: Army) -> None:
    """What an army does to its target in each Melee phase, whether or not it attacks."""
    if "trip" in army.traits:
        battle.target(army).passing += (("tripped", None),)
    if "siege engines" in army.traits and army.engines and (foe := battle.target(army)).walls:
        sides, before = battle.tables.powers.siege_engine_die, foe.walls
        dice = (
            battle.dice.roll(sides, f"a siege engine of {army.label}") for _ in range(army.engines)
        )
        foe.walls_lost += min(sum(dice), before)
        text = f"The engines of {army.label} battered the fortification of {foe.label}"
        battle.log.say("roll", f"{text} from {before} to {foe.walls}.", army.side)


def _attack(battle: Battle, army: Army, foe: Army, strike: Strike, kind: str) -> int:
    face, extra = battle.dice.roll(20, f"the {kind} of {army.label}"), 0
    if face + strike.om > strike.dv:
        for sides, name, halved in strike.dice:
            rolled = battle.dice.roll(sides, f"the {name} of {army.label}")
            extra += max(rolled // 2, 1) if halved else rolled
    if face == 1:
        army.fumbled_in = battle.round + 1
    if damage := strike.damage(face, extra):
        wound(foe, damage)
        foe.struck_by += (army,)
        if strike.afflicts:
            _afflict(army, foe, strike.afflicts)
    if battle.told:
        _tell(battle, army, foe, strike, kind, face, damage)
    return damage


def _afflict(army: Army, foe: Army, afflictions: set[str]) -> None:
    foe.bleeding |= "bleed" in afflictions
    foe.diseased |= "disease" in afflictions
    foe.paralysis += "paralysis" in afflictions
    foe.frightened_by += (army,) * ("fear" in afflictions)
    if "energy drain" in afflictions:
        foe.mark("drained")


def _tell(
    battle: Battle, army: Army, foe: Army, strike: Strike, kind: str, face: int, damage: int
) -> None:
    verb = ("hit" if damage else "did not harm") + f" {foe.label}"
    blow = f"{'With a parting shot, ' * (kind != 'attack')}{army.label} {verb}"
    check = f"({face + strike.om} against DV {strike.dv})"
    outcome = f"for {damage} {check}: {foe.hp} hp left." if damage else f"{check}."
    if damage and foe.hp and strike.afflicts:
        outcome += f" With it came {listed(sorted(strike.afflicts))}."
    if face == 1:
        outcome += " A natural 1 costs the next attack."
    reasons = [*strike.reasons, *(strike.damage_reasons if face + strike.om > strike.dv else ())]
    text = f"{blow} {outcome}"
    if damage:
        weight, gist = NEWS + 0.9 * damage / (damage + foe.hp), f"{blow} for {damage} damage."
        unit = army.block.name
        battle.log.say("loss", text, army.side, reasons, weight=weight, gist=gist, unit=unit)
    else:
        battle.log.say("roll", text, army.side, reasons, gist=f"{blow}.")


def _break_an_engine(battle: Battle, army: Army, foe: Army, strike: Strike) -> None:
    bonus = army.profile.level // 2 * ("trap sense" in army.traits)
    result = battle.dice.roll(20, f"the siegebreakers of {army.label}") + strike.om + bonus
    foe.engines_lost += result > strike.dv
    outcome = "destroyed a siege engine" if result > strike.dv else "failed to reach the engines"
    text = f"{army.label} {outcome} of {foe.label}: {result} against DV {strike.dv}."
    battle.log.say("roll", text, army.side, [f"{bonus:+} trap sense"] * bool(bonus))
