"""A battle in the field, or a siege by the short rule.

A round runs split, pair, fight, mercy, stay. A phase that has nothing to decide is skipped.
"""

from collections.abc import Collection, Mapping
from functools import reduce

from msgspec.structs import astuple

from warcouncil_rules import NEWS, SIDES, Dice, Side, enemy
from warcouncil_rules.wording import counted, listed, number

from . import narration
from .lines import Wishes, lines, pair_off, splitter
from .modifiers import Body
from .play import Play
from .results import Outcome
from .state import Condition, Defeat, Place
from .tables import Effect
from .terms import percent_of, worse

_NO_TACTIC = Effect()


def begin_round(play: Play) -> None:
    play.split = play.lines = None
    if splitter(play, lines(play)):
        play.phase, play.pairs = "split", ()
    else:
        _draw_up(play)


def split(play: Play, how: str) -> None:
    play.split, play.lines = how, None
    _draw_up(play)
    if play.log:
        parts = [body for side in SIDES for body in lines(play)[side] if body.part]
        name = play.sheet.army_name(parts[0].side, parts[0].place)
        sizes = listed([f"{part.troops:,}" for part in parts])
        gist = f"{name} split into {len(parts)} parts."
        play.log.say("story", f"{name}: split into {sizes}.", parts[0].side, weight=NEWS, gist=gist)


def _draw_up(play: Play) -> None:
    line = lines(play)
    possible = len(line["a"]) * len(line["b"])
    play.phase = "pair" if possible > 1 else "fight"
    play.pairs = ((0, 0),) if possible == 1 else ()


def pair(play: Play, wishes: Wishes, dice: Dice) -> None:
    line = lines(play)
    play.phase, play.pairs = "fight", pair_off(play, line, wishes, dice)
    narration.pairings(play, line)


def fight(play: Play, tactics: Mapping[Side, str], dice: Dice) -> None:
    """`tactics` is empty when the battle is fought without them."""
    effects = dict.fromkeys(SIDES, _NO_TACTIC)
    if tactics:
        effects = {x: play.tables.tactics.effect(tactics[x], tactics[enemy(x)]) for x in SIDES}
    if effects["a"].stop or effects["b"].stop:
        play.end(None, "Neither side attacked, so there was no battle and no winner.")
        return
    additions = [
        [(effects[x].br, f"{tactics[x]} against {tactics[enemy(x)]}")] if tactics else []
        for x in SIDES
    ]
    line, fought = lines(play), list[tuple[Body, Outcome]]()
    for a, b in ((line["a"][a], line["b"][b]) for a, b in play.pairs):
        rolled = play.contest(a, b, play.sheet.ground, additions, dice)
        for body, foe, by_table in zip((a, b), (b, a), rolled, strict=True):
            outcome = adjusted(play, body.side, by_table, effects[body.side], tactics)
            _suffer(play, body, foe, outcome, by_table.percent, effects[body.side])
            fought.append((body, outcome))
    _rejoin(play, fought)
    for side, host in play.hosts.items():
        host.wins = sum(body.side == side and outcome.won for body, outcome in fought)
    play.phase, play.split, play.pairs, play.lines = "mercy", None, (), None
    if not fought:
        _end_round(play)


def adjusted(
    play: Play,
    side: Side,
    outcome: Outcome,
    effect: Effect = _NO_TACTIC,
    tactics: Mapping[Side, str] | None = None,
) -> Outcome:
    """What tactics and walls make of the table's result."""
    if not (tactics or play.options.siege):
        return outcome
    won, percent, fatigue, place, distance = astuple(outcome)
    percent = min(max(percent + effect.casualties, 0), 100)
    if side == play.options.siege:
        return Outcome(won, percent * play.tables.siege.casualties / 100, fatigue, "holds", 0)
    if tactics and tactics[side] == "withdraw" and place in ("holds", "retreats"):
        distance = distance * (place == "retreats") + (tactics[enemy(side)] != "overrun")
        place = "retreats"
    return Outcome(won, percent, fatigue, place, distance)


def _suffer(
    play: Play, body: Body, foe: Body, outcome: Outcome, by_table: float, effect: Effect
) -> None:
    condition, heads = play.condition(body), play.wound(body, outcome.percent)
    condition.faced += foe.troops
    if outcome.place in ("routs", "destroyed"):
        condition.broke = play.hosts[body.side].broke = True
    send(condition, body.troops - heads, outcome.place)
    if not outcome.won:
        condition.defeats += (Defeat(body.troops, outcome.percent, outcome.place),)
    if play.log:
        reasons = [f"{number(by_table)}% by the table"]
        reasons += [f"{effect.casualties:+} points for its tactic"] * bool(effect.casualties)
        if body.side == play.options.siege:
            reasons.append(f"{play.tables.siege.casualties}% of that behind the walls")
        narration.outcome(play, body, outcome, heads, reasons)


def send(condition: Condition, troops: int, place: Place) -> None:
    """Any who outlive their army's destruction are routed."""
    if place == "retreats":
        condition.retreated += troops
    elif place != "holds":
        condition.routed += troops


def _rejoin(play: Play, fought: list[tuple[Body, Outcome]]) -> None:
    """An army is as tired as the most tired of its parts that stay, or else of them all."""
    parts: dict[tuple[Side, int], list[Outcome]] = {}
    for body, outcome in fought:
        parts.setdefault((body.side, body.place), []).append(outcome)
    for (side, place), outcomes in parts.items():
        condition = play.hosts[side].armies[place]
        staying = [each for each in outcomes if each.place == "holds"] or outcomes
        condition.fatigue = reduce(worse, (each.fatigue for each in staying), condition.fatigue)


def show_mercy(play: Play, merciful: Collection[Side]) -> None:
    for side in SIDES:
        for place, condition in enumerate(play.hosts[side].armies):
            if condition.defeats and enemy(side) in merciful:
                _spare(play, side, place)
            condition.defeats = ()
    _end_round(play)


def _spare(play: Play, side: Side, place: int) -> None:
    host, before = play.hosts[side], play.left(side, place)
    condition, host.had_mercy = host.armies[place], True
    for troops, percent, went in condition.defeats:
        softened = percent * play.tables.combat.mercy / 100
        saved = percent_of(troops, percent) - percent_of(troops, softened)
        condition.lost -= saved
        condition.toll -= troops * (percent - softened) / 100
        condition.spared += percent_of(troops, softened)
        send(condition, saved, went)
    narration.mercy(play, side, place, play.left(side, place) - before)


def both_hold(play: Play) -> bool:
    """Whether another round can follow."""
    return not play.options.siege and all(map(play.holds, SIDES))


def _end_round(play: Play) -> None:
    if both_hold(play):
        play.phase = "stay"
    else:
        _conclude(play)


def stay(play: Play, leaving: Collection[Side]) -> None:
    for side in leaving:
        for body in play.in_the_field(side):
            send(play.condition(body), body.troops, "retreats")
    if both_hold(play):
        play.round += 1
        begin_round(play)
    else:
        _conclude(play)


def _conclude(play: Play) -> None:
    wins = {side: host.wins for side, host in play.hosts.items()}
    better = None if wins["a"] == wins["b"] else max(SIDES, key=wins.__getitem__)
    holding = [side for side in SIDES if play.holds(side)]
    defender = play.options.siege
    if defender in holding and any(wins.values()):
        if better == defender:
            play.end(better, "{winner} won, and threw {loser} back from the walls.")
        elif better:
            play.end(better, "{winner} won the battle, but {loser} kept the walls.")
        else:
            play.end(None, "Neither side had the better of it, and the walls held.")
    elif len(holding) == 1:
        play.end(holding[0], "{winner} won, and held the field against {loser}.")
    elif better:
        score = f", {counted(wins[better], 'fight')} to {wins[enemy(better)]}"
        play.end(
            better, f"{{winner}} won{score * (sum(wins.values()) > 1)}, but left the field too."
        )
    else:
        play.end(None, "Both sides left the field, and neither had the better of it.")
