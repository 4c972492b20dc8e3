"""A working copy of a battle, and the roll that both the field and the siege are decided by."""

from collections.abc import Iterator, Mapping, Sequence

from warcouncil_rules import NEWS, SIDES, Dice, Log, Side, Verdict

from .modifiers import Body, Ground, Standing, sheet_of
from .results import Outcome
from .state import Battle, Condition
from .terms import Fatigue, percent_of, worse

Lines = Mapping[Side, Sequence[Body]]
Additions = Sequence[tuple[int, str]]

_HUNGER: tuple[Fatigue, ...] = ("none", "moderate", "serious")


class Play:
    """Without a `log` it tells nothing, and so is quick enough for the odds."""

    def __init__(self, state: Battle, log: Log | None = None) -> None:
        self.setup, self.log = state.setup, log
        self.sheet = sheet_of(state.setup)
        self.options, self.tables = self.sheet.options, self.sheet.tables
        self.hosts = {side: host.copy() for side, host in state.hosts.items()}
        self.round, self.phase, self.verdict = state.round, state.phase, state.verdict
        self.split, self.pairs = state.split, state.pairs
        self.lines: Lines | None = None
        """Kept by `lines.lines`, until a split or a fight changes them."""

    def state(self) -> Battle:
        return Battle(
            setup=self.setup,
            hosts=self.hosts,
            round=self.round,
            phase=self.phase,
            verdict=self.verdict,
            split=self.split,
            pairs=self.pairs,
        )

    def condition(self, body: Body) -> Condition:
        return self.hosts[body.side].armies[body.place]

    def left(self, side: Side, place: int) -> int:
        return max(self.sheet.armies[side][place].troops - self.hosts[side].armies[place].lost, 0)

    def fatigue(self, side: Side, place: int) -> Fatigue:
        host = self.hosts[side]
        fatigue = host.armies[place].fatigue
        return worse(fatigue, _HUNGER[min(host.short_weeks, 2)]) if host.short_weeks else fatigue

    def body(self, side: Side, place: int, troops: int) -> Body:
        host = self.hosts[side]
        ally_routed = host.broke and not self.sheet.one_a_side
        feats, starved = host.armies[place].feats, host.short_weeks >= len(_HUNGER)
        standing = Standing(side, place, self.fatigue(side, place), feats, ally_routed, starved)
        return Body(side, place, troops, standing)

    def in_the_field(self, side: Side) -> list[Body]:
        counts = enumerate(self._standing_fast(side))
        return [self.body(side, place, troops) for place, troops in counts if troops > 0]

    def holds(self, side: Side) -> bool:
        return any(troops > 0 for troops in self._standing_fast(side))

    def _standing_fast(self, side: Side) -> Iterator[int]:
        for army, each in zip(self.sheet.armies[side], self.hosts[side].armies, strict=True):
            yield army.troops - each.lost - each.retreated - each.routed

    def losses(self, side: Side) -> float:
        """In percent of its starting troops."""
        armies = zip(self.sheet.armies[side], self.hosts[side].armies, strict=True)
        lost = sum(x.troops if each.lost >= x.troops else each.toll for x, each in armies)
        return 100 * lost / sum(army.troops for army in self.sheet.armies[side])

    def wound(self, body: Body, percent: float) -> int:
        """Returns the heads lost."""
        condition, heads = self.condition(body), percent_of(body.troops, percent)
        condition.lost += heads
        condition.toll += body.troops * percent / 100
        return heads

    def end(self, winner: Side | None, summary: str) -> None:
        """`summary` may name the {winner} and the {loser}."""
        names = {side: self.setup.name(side) for side in SIDES}
        ranked = (names["a"], names["b"]) if winner == "a" else (names["b"], names["a"])
        self.verdict = Verdict(winner, summary.format(winner=ranked[0], loser=ranked[1]))

    def contest(
        self, a: Body, b: Body, ground: Ground, additions: Sequence[Additions], dice: Dice
    ) -> tuple[Outcome, Outcome]:
        """Both roll until one is higher."""
        while True:
            ours = self._roll(a, b, ground, additions[0], dice)
            if difference := ours - self._roll(b, a, ground, additions[1], dice):
                break
            if self.log:
                self.log.say("story", "A tie, so both roll again.")
        if self.log:
            winner, loser = (a, b) if difference > 0 else (b, a)
            margin, name = min(abs(difference) / self.tables.combat.die, 1), self.sheet.name
            verb = "crushed" if margin > 0.6 else "beat" if margin > 0.15 else "narrowly beat"
            gist, weight = f"{name(winner)} {verb} {name(loser)}.", NEWS + 0.6 + 0.3 * margin
            unit = self.sheet.army_name(winner.side, winner.place)
            text = f"A win by {abs(difference)} for {self.sheet.name(winner)}."
            self.log.say("story", text, winner.side, weight=weight, gist=gist, unit=unit)
        return self.sheet.outcomes(difference)

    def _roll(self, body: Body, foe: Body, ground: Ground, more: Additions, dice: Dice) -> int:
        sheet, die = self.sheet, self.tables.combat.die
        rating = sheet.modified(body, foe, ground) + added(more)
        if not self.log:
            return rating + dice.roll(die, body.side)
        name, key = sheet.name(body), f"combat {body.side} {body.place} {body.part}"
        roll = dice.roll(die, f"the combat roll of {name}", key=key)
        text = f"{name}: {rating} + {roll} = {rating + roll}."
        self.log.say("roll", text, body.side, sheet.reasons(body, foe, ground, more))
        return rating + roll


def added(additions: Additions) -> int:
    return sum([value for value, _ in additions])
