"""Every Morale check: changes of plan, taunts, withdrawals, fear and routs."""

from collections.abc import Sequence

from .arithmetic import morale, sees_the_invisible
from .casualties import fall, leave
from .names import STRATEGIES, WITHDRAW
from .orders import BARRED_BY_RAGE, is_raging
from .profile import Term, reasons, total
from .state import Army, Battle


def change_tactic(battle: Battle, army: Army, tactic: str) -> None:
    if _too_enraged(battle, army, tactic):
        return
    flexible = [(army.profile.boons.get("flexible tactics", 0), "flexible tactics")]
    if _check(battle, army, f"to change to {tactic}", battle.tables.checks.change_tactic, flexible):
        army.tactic = tactic


def change_strategy(battle: Battle, army: Army, strategy: str) -> None:
    if _too_enraged(battle, army, strategy):
        return
    dc = battle.tables.checks.change_strategy
    if is_free(army, strategy) or _check(battle, army, f"to turn {strategy}", dc):
        army.strategy = strategy


def is_free(army: Army, strategy: str) -> bool:
    steps = abs(STRATEGIES.index(strategy) - STRATEGIES.index(army.strategy or strategy))
    return steps <= army.profile.tables.checks.free_steps


def taunt(battle: Battle, army: Army) -> None:
    foe, checks = battle.target(army), battle.tables.checks
    if foe.fate or foe.taunts_resisted >= checks.taunts_to_immunity:
        return
    if _check(
        battle, foe, f"against the taunts of {army.label}", checks.taunt + army.profile.level
    ):
        foe.taunts_resisted += 1
    else:
        foe.passing += (("taunted", army.key),)


def withdraw(battle: Battle, wishing: Sequence[Army]) -> list[Army]:
    """Returns those that leave after the attacks. Those that fail keep the tactic for a phase."""
    trying = [army for army in wishing if not _too_enraged(battle, army, WITHDRAW)]
    for army in trying:
        army.tactic = WITHDRAW
    escapes = []
    for army in trying:
        pursuers = [x for x in battle.foes(army) if x.target == army.key and x.tactic != WITHDRAW]
        escapes.append((army, [_outruns(battle, army, foe) for foe in pursuers]))
    leaving = []
    for army, beaten in escapes:
        if all(beaten):
            leave(battle, army, "withdrawn")
        elif any(beaten):
            army.idle = "withdrawing"
            leaving.append(army)
    return leaving


def fear_and_routs(battle: Battle) -> None:
    """All check at once: no army leaves before the last has rolled."""
    checks, broken = battle.tables.checks, []
    for army in battle.present:
        shaken = army.hurt and 0 < army.hp <= army.profile.level
        if not (shaken or army.frightened_by or army.breaking) or army.doom or not army.hp:
            continue
        if not any(foe.hp for foe in battle.foes(army)):
            continue
        for foe in army.frightened_by:
            dc, why = checks.fear + foe.profile.level, f"against fear of {foe.label}"
            if not (army.breaking or _check(battle, army, why, dc, nerve=True)):
                army.afraid_in = battle.round + 1
        if "never routs" not in army.traits and (
            army.breaking or (shaken and not _stands(battle, army))
        ):
            broken.append(army)
    for army in broken:
        fall(battle, army, "surrendered" if army.block.cornered else "routed")


def _stands(battle: Battle, army: Army) -> bool:
    dc, grabbed = battle.tables.checks.rout, _grabbed(battle, army)
    if _check(battle, army, "against a rout", dc, grabbed, nerve=True):
        return True
    rerolls = "hold the line" in army.traits and not is_raging(army)
    return rerolls and _check(battle, army, "to hold the line", dc, grabbed, nerve=True)


def _check(
    battle: Battle,
    army: Army,
    why: str,
    dc: int,
    extra: Sequence[Term] = (),
    *,
    nerve: bool = False,
) -> bool:
    if "mindless" in army.traits:
        return True
    terms = [*battle.morale(army.posture(), nerve=nerve), *extra]
    result = battle.dice.roll(20, f"the Morale check of {army.label} {why}") + total(terms)
    passed = result >= dc
    army.breaking |= not passed and army.afraid_in == battle.round
    if battle.told:
        outcome = f"{'passed' if passed else 'failed'} a Morale check {why}"
        text = f"{army.label} {outcome}: {result} against DC {dc}."
        battle.log.say("roll", text, army.side, reasons(terms))
    return passed


def _outruns(battle: Battle, army: Army, foe: Army) -> bool:
    unseen = "invisibility" in army.traits and not sees_the_invisible(foe.traits)
    if unseen or "slips away" in army.traits:
        return True
    own = [*morale(army.posture()), *_grabbed(battle, army)]
    own += [(battle.tables.conditions.row(x).withdraw, x) for x in battle.scene.conditions]
    if battle.melee_done == 1 or (battle.ranged_done and not battle.melee_done):
        own.append((army.profile.boons.get("hit and run", 0), "hit and run"))
    theirs = [*morale(foe.posture()), (foe.profile.boons.get("merciless", 0), "merciless")]
    theirs.append((foe.profile.level * ("track" in foe.traits), "track"))
    flight = battle.dice.roll(20, f"the withdrawal of {army.label} from {foe.label}") + total(own)
    chase = battle.dice.roll(20, f"the pursuit of {army.label} by {foe.label}") + total(theirs)
    outcome = "broke away from" if flight > chase else "failed to break from"
    why = [
        f"{x.label}: {', '.join(them)}"
        for x, y in ((army, own), (foe, theirs))
        if (them := reasons(y))
    ]
    text = f"{army.label} {outcome} {foe.label}: {flight} against {chase}."
    battle.log.say("roll", text, army.side, why)
    return flight > chase


def _grabbed(battle: Battle, army: Army) -> list[Term]:
    held = any(foe.target == army.key and "grab" in foe.traits for foe in battle.foes(army))
    return [(battle.tables.powers.grab, "grabbed")] if held else []


def _too_enraged(battle: Battle, army: Army, choice: str) -> bool:
    if barred := is_raging(army) and choice in BARRED_BY_RAGE:
        battle.log.say("story", f'{army.label}, raging, ignored "{choice}".', army.side)
    return barred
