"""A siege week by week: the Siege Machine."""

from collections.abc import Mapping
from math import ceil

from warcouncil_rules import NEWS, SIDES, Dice, Secret, Side, enemy, invalid
from warcouncil_rules.wording import counted, number

from . import engines, narration
from .field import send
from .models import Engines, MachineForce
from .modifiers import Body, Ground
from .play import Additions, Play, added
from .results import Outcome
from .state import MachineSetup
from .terms import percent_of

WITH_ARTILLERY = " with artillery"
_NO_ENGINES = Engines()
_BROKEN = ("routs", "destroyed")


def require_one_army_a_side(setup: MachineSetup) -> None:
    for side in SIDES:
        if setup.options.weekly and len(setup.forces[side].armies) > 1:
            raise invalid(f"{side}.armies", "should list one army, for a siege by weeks")


def rations_needed(force: MachineForce, troops: int, mount_rations: int) -> int:
    """Each week, when `troops` of the force are left."""
    mounts = sum(x.mounted for x in force.armies) * troops / sum(x.troops for x in force.armies)
    return max(troops + mount_rations * ceil(mounts) - force.fed, 0)


class Camp:
    """One side of the siege."""

    def __init__(self, play: Play, side: Side) -> None:
        self.play, self.side, self.defends = play, side, side == play.options.siege
        self.force, self.host = play.setup.forces[side], play.hosts[side]
        self.condition, self.mustered = self.host.armies[0], self.force.armies[0].troops
        self.engines = self.force.engines or _NO_ENGINES
        self._ballistas = engines.ballistas(self.engines, play.tables.engines)
        self._artillery = engines.artillery(self.engines, play.tables.engines)

    @property
    def troops(self) -> int:
        return max(self.mustered - self.condition.lost, 0)

    def body(self) -> Body:
        return self.play.body(self.side, 0, self.troops)

    @property
    def rations(self) -> int | None:
        stored = self.force.rations
        return None if stored is None else max(stored - self.host.eaten, 0)

    @property
    def ammunition(self) -> int | None:
        stored = self.force.ammunition
        return None if stored is None else max(stored - self.host.fired, 0)

    def loaded(self) -> tuple[int, int]:
        """What its ballistas and its artillery are worth this week."""
        return (0, 0) if self.ammunition == 0 else (self._ballistas, self._artillery)

    def bombardment(self) -> int:
        ballistas, artillery = self.loaded()
        return artillery + percent_of(ballistas, 50)

    def shot(self, action: str) -> Additions:
        """The part of its additions that spends ammunition."""
        ballistas, artillery = self.loaded()
        if action == "sally":
            return []
        if action.startswith("assault"):
            ballistas *= 2
        if self.defends:
            artillery *= 2 if action.startswith("harass") else 0
        elif not action.endswith(WITH_ARTILLERY):
            artillery = 0
        return [(ballistas, "ballistas"), (artillery, "artillery")]

    def additions(self, action: str, body: Body) -> Additions:
        """To its rating, in a week that the besieger's pick or a sally decides."""
        sheet, tables = self.play.sheet, self.play.tables
        if action == "sally":
            return [
                (percent_of(sheet.br(body.standing), tables.siege.sally) * self.defends, "sally")
            ]
        if self.defends or not body.troops:
            return self.shot(action)
        harassing = action.startswith("harass")
        screens = engines.screens(self.engines, tables.engines, body.troops, harassing=harassing)
        if harassing:
            return [*self.shot(action), (screens, "screens")]
        return [
            *self.shot(action),
            (screens, "screens"),
            (engines.gear(self.engines, tables.engines, body.troops), "siege gear"),
            (percent_of(sheet.br(body.standing), tables.siege.assault), "assault"),
        ]

    def eat(self) -> None:
        play, stored = self.play, self.rations
        if stored is None:
            self.host.short_weeks = 0
            return
        needed = rations_needed(self.force, self.troops, play.tables.siege.mount_rations)
        self.host.eaten += min(stored, needed)
        self.host.short_weeks = self.host.short_weeks + 1 if stored < needed else 0
        if stored >= needed:
            return
        heads = 0 if stored else play.wound(self.body(), play.tables.siege.starvation)
        if play.log:
            name = play.sheet.army_name(self.side, 0)
            weeks = counted(self.host.short_weeks, "week")
            text = f"{name}: {weeks} short of food" + f", and {heads:,} starved" * bool(heads)
            larder = Secret((self.side,), f"{stored:,} rations, of {needed:,} needed")
            play.log.say("loss", f"{text}.", self.side, [larder], weight=NEWS + 0.2)

    def lose_hit_dice(self, hit_dice: int) -> int:
        """Returns the heads lost."""
        level = max(self.force.armies[0].troop_level, 1)
        heads = min(ceil(round(hit_dice / level, 6)), self.troops)
        self.condition.lost += heads
        self.condition.toll += heads
        return heads


class Siege:
    def __init__(self, play: Play) -> None:
        assert play.options.siege
        self.play, self.table = play, play.tables.siege
        self.camps = {side: Camp(play, side) for side in SIDES}
        self.defender = self.camps[play.options.siege]
        self.besieger = self.camps[enemy(play.options.siege)]

    def ratings(self, action: str, bodies: Mapping[Side, Body] | None = None) -> tuple[int, int]:
        """The besieger's and the defender's, if the week were decided now."""
        bodies, modified = bodies or self._bodies(), self.play.sheet.modified
        ground: Ground = "sally" if action == "sally" else "walls"
        outside, inside = bodies[self.besieger.side], bodies[self.defender.side]
        return (
            modified(outside, inside, ground) + added(self.besieger.additions(action, outside)),
            modified(inside, outside, ground) + added(self.defender.additions(action, inside)),
        )

    def _bodies(self) -> dict[Side, Body]:
        return {side: camp.body() for side, camp in self.camps.items()}

    def advice(self) -> dict[Side, str]:
        """The autopilot's picks. Neither rests on the other side's rations, which are secret."""
        bodies = self._bodies()
        outside, inside = self.ratings("sally", bodies)
        desperate = self.defender.host.short_weeks > 1
        defence = "sally" if desperate or inside - outside >= _CLEAR_LEAD else "harass"
        return {self.defender.side: defence, self.besieger.side: self._attack(bodies)}

    def _attack(self, bodies: Mapping[Side, Body]) -> str:
        camp = self.besieger
        if self.play.round > self.table.patience:
            return "depart"
        if camp.host.shaken:
            return "bombard"
        guns = WITH_ARTILLERY if camp.loaded()[1] else ""
        ours, theirs = self.ratings(f"assault{guns}", bodies)
        if ours - theirs >= (0 if camp.host.short_weeks else _CLEAR_LEAD):
            return f"assault{guns}"
        if camp.host.short_weeks > 2:
            return "depart"
        return "bombard" if guns else "harass"

    def week(self, picks: Mapping[Side, str], dice: Dice) -> None:
        play = self.play
        if leaving := [side for side in SIDES if picks[side] == "depart"]:
            self._depart(leaving)
            return
        if play.round > 1:
            for camp in self.camps.values():
                camp.eat()
        if self._is_over():
            return
        action = "sally" if picks[self.defender.side] == "sally" else picks[self.besieger.side]
        self.besieger.host.shaken = False
        for side, camp in self.camps.items():
            camp.condition.faced = self.camps[enemy(side)].mustered
        if action == "bombard":
            self._bombard(dice)
        else:
            self._fight(action, dice)
        if not (play.verdict or self._is_over()):
            play.round += 1

    def _depart(self, leaving: list[Side]) -> None:
        for side in leaving:
            send(self.camps[side].condition, self.camps[side].troops, "retreats")
        if len(leaving) > 1:
            self.play.end(None, "Both sides marched away, and nobody won.")
        elif leaving == [self.defender.side]:
            self.play.end(self.besieger.side, "{winner} took the fortress, which {loser} gave up.")
        else:
            self.play.end(self.defender.side, "{winner} held out, and {loser} marched away.")

    def _is_over(self) -> bool:
        if self.besieger.troops and self.defender.troops:
            return False
        standing = [side for side, camp in self.camps.items() if camp.troops]
        if standing:
            self.play.end(standing[0], "{winner} won the siege: {loser} had no troops left.")
        else:
            self.play.end(None, "Nobody was left on either side of the walls.")
        return True

    def _bombard(self, dice: Dice) -> None:
        for camp in self.besieger, self.defender:
            camp.condition.fatigue = "none"
            if figure := camp.bombardment():
                camp.host.fired += 1
                self._shell(camp, figure, dice)
            elif self.play.log:
                name = self.play.setup.name(camp.side)
                self.play.log.say("story", f"{name} had nothing to fire.", camp.side)

    def _shell(self, camp: Camp, figure: int, dice: Dice) -> int:
        """Returns the Hit Dice destroyed."""
        play, victim = self.play, self.camps[enemy(camp.side)]
        count = self.table.defender_dice if camp.defends else self.table.besieger_dice
        purpose = f"the bombardment by {play.sheet.army_name(camp.side, 0)}"
        tenths = sum(
            dice.roll(self.table.bombard_die, purpose, key=f"bombard {camp.side} {each}")
            for each in range(count)
        )
        hit_dice = percent_of(figure, 10 * tenths)
        heads = victim.lose_hit_dice(hit_dice)
        if play.log:
            text = f"{play.sheet.army_name(victim.side, 0)} lost {heads:,} to bombardment."
            reason = f"{counted(tenths, 'tenth')} of {figure} is {hit_dice} in Hit Dice"
            play.log.say("loss", text, victim.side, [reason], weight=NEWS + 0.1 * bool(heads))
        return hit_dice

    def _fight(self, action: str, dice: Dice) -> None:
        play, bodies = self.play, self._bodies()
        ground: Ground = "sally" if action == "sally" else "walls"
        additions = [self.camps[side].additions(action, bodies[side]) for side in SIDES]
        artillery = self.besieger.loaded()[1] if action.endswith(WITH_ARTILLERY) else 0
        rolled = play.contest(bodies["a"], bodies["b"], ground, additions, dice)
        results = dict(zip(SIDES, rolled, strict=True))
        for side, camp in self.camps.items():
            camp.host.fired += bool(added(camp.shot(action)))
            self._suffer(camp, bodies[side], action, results[side])
        if artillery:
            self._stray(action, self._shell(self.besieger, artillery, dice))
        self._follow_up(action, results)

    def _suffer(self, camp: Camp, body: Body, action: str, result: Outcome) -> None:
        table, percent, fatigue = self.table, result.percent, result.fatigue
        share, shelter = 100, 0
        if action.startswith("harass"):
            share = table.harass_defender if camp.defends else table.harass_besieger
            fatigue = "serious" if result.place in _BROKEN else fatigue
        elif action.startswith("assault"):
            share = table.assault_defender if camp.defends else table.assault_besieger
            shelter = table.assault_shelter * camp.defends
        percent = max(percent - shelter, 0) * share / 100
        heads = self.play.wound(body, percent)
        camp.condition.fatigue, camp.condition.feats = fatigue, ()
        if self.play.log:
            reasons = [f"{number(result.percent)}% by the table"]
            reasons += [f"less {shelter} points for the walls"] * bool(shelter)
            reasons += [f"{share}% of that in this kind of week"] * (share < 100)
            taken = Outcome(result.won, percent, fatigue, "holds", 0)
            narration.outcome(self.play, body, taken, heads, reasons)

    def _stray(self, action: str, hit_dice: int) -> None:
        table, play, side = self.table, self.play, self.besieger.side
        share = table.harass_stray if action.startswith("harass") else table.assault_stray
        heads = self.besieger.lose_hit_dice(percent_of(hit_dice, share))
        if play.log and heads:
            text = f"{play.sheet.army_name(side, 0)} lost {heads:,} to their own artillery."
            play.log.say("loss", text, side, [f"{share}% of {hit_dice} in Hit Dice"])

    def _follow_up(self, action: str, results: Mapping[Side, Outcome]) -> None:
        besieger, defender, play = self.besieger, self.defender, self.play
        outside, inside = results[besieger.side].place, results[defender.side].place
        if action.startswith("harass"):
            return
        if action == "sally" and outside != "holds":
            besieger.condition.broke = outside in _BROKEN
            send(besieger.condition, besieger.troops, outside)
            play.end(defender.side, "{winner} sallied out, and drove {loser} off.")
        elif inside in _BROKEN:
            defender.condition.broke = True
            send(defender.condition, defender.troops, inside)
            play.end(besieger.side, "{winner} routed {loser}, and took the fortress.")
        elif outside in _BROKEN:
            besieger.host.shaken = True
            if play.log:
                text = "The assault broke. Next week the besiegers can only bombard or depart."
                play.log.say("story", text, besieger.side)
        elif action == "sally" and play.log:
            play.log.say("story", "The defenders went back inside.", defender.side)


_CLEAR_LEAD = 20
"""At which the autopilot risks an assault or a sally."""
