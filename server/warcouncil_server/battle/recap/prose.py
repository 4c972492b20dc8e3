"""The recap's words. A force's name may be singular or plural, so no verb depends on one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from warcouncil_protocol.recap import Recap, RecapPart
from warcouncil_protocol.report import Report
from warcouncil_protocol.seats import SIDES, Side, enemy
from warcouncil_protocol.view import Result
from warcouncil_rules.internal.log import NEWS
from warcouncil_rules.internal.state import told_apart
from warcouncil_rules.wording import listed
from warcouncil_server.battle.headlines import in_prose, in_units, subject_of, victory_to
from warcouncil_server.battle.party import Commander
from warcouncil_server.battle.recap.chances import Chances
from warcouncil_server.battle.recap.digest import Digest, DoneDeed, Moment
from warcouncil_server.battle.recap.honours import honour
from warcouncil_server.rules.registry import RULESETS

MOST_WORDS = 300
_EVEN = 0.15
"""Chances that differ by less are even, and a smaller swing turns nothing."""
_LIKELY = 0.65
"""The last blow is no turning point for a side that had such a chance before it."""
_SURE = 0.85
_FATES = {
    "fallen": "lost {}",
    "fleeing": "saw {} put to flight",
    "gone": "ended the day with {} out of the fight",
}


class _Detail(NamedTuple):
    listed: int
    """How many units, deeds or falls a list names."""
    with_reasons: bool = True
    part_words: int = MOST_WORDS
    name_words: int = MOST_WORDS


_DETAILS = (
    *(_Detail(4), _Detail(3), _Detail(2), _Detail(1)),
    *(_Detail(2, with_reasons=False), _Detail(1, with_reasons=False)),
    _Detail(1, with_reasons=False, part_words=25, name_words=3),  # fits the longest of names
)


def recap(
    report: Report,
    digest: Digest,
    commanders: Sequence[Commander] = (),
    chances: Chances | None = None,
) -> Recap:
    """All but the records comes from `report`. Without `chances`, losses show where it turned."""
    assert report.result
    teller = _Teller(report, report.result, digest, chances)
    winner = report.result.winner
    honours = [honour(each, digest, winner) for each in commanders]
    outcome = victory_to(teller.names[winner]).removesuffix(".") if winner else "No winner"
    for detail in _DETAILS:
        told = Recap(
            title=_clipped(report.title, 4 * detail.name_words),
            winner=winner,
            outcome=_clipped(outcome, 4 * detail.name_words),
            parts=[
                RecapPart(heading=heading, text=_clipped(text, detail.part_words))
                for heading, sentences in teller.parts(detail.listed)
                if (text := teller.in_prose(sentences))
            ],
            honours=[
                each.model_copy(
                    update={
                        "commander": _clipped(each.commander, detail.name_words),
                        "reason": teller.in_prose([each.reason] * detail.with_reasons),
                    }
                )
                for each in honours
            ],
        )
        if word_count(told) <= MOST_WORDS:
            break
    return told


def word_count(told: Recap) -> int:
    texts = [told.title, told.outcome, *(text for pair in told.paragraphs for text in pair)]
    return len(" ".join(texts).split())


class _Teller:
    def __init__(
        self, report: Report, result: Result, digest: Digest, chances: Chances | None
    ) -> None:
        self._rules = RULESETS.get(report.ruleset)
        self._result, self._digest, self._chances = result, digest, chances
        given = {side: digest.last[side].name for side in SIDES}
        self.names = {side: told_apart(given, side) for side in SIDES}
        self._unit_names = [x.name for force in digest.last.values() for x in force.units]
        self._turn = self._turning_point()

    def parts(self, most: int) -> list[tuple[str, list[str]]]:
        turn, end = list(self._turning()), list(self._ending())
        beginning = list(self._beginning(most))
        return [
            ("How it began", beginning),
            ("The turning point", turn),
            ("Deeds", list(self._deeds(most))),
            ("How it ended", end),
            ("The fallen", list(self._fallen(most, " ".join([*beginning, *turn, *end])))),
        ]

    def _beginning(self, most: int) -> Iterator[str]:
        yield f"{self.names['a']} met {self.names['b']}."
        units = {side: some for side in SIDES if (some := self._units(side, most))}
        if len(units) == len(SIDES):
            yield f"{units['a']} took the field against {units['b']}."
        else:
            yield from (f"{some} fought for {self.names[side]}." for side, some in units.items())
        if self._chances:
            opening = self._chances[0]
            favourite = max(SIDES, key=opening.__getitem__)
            name, chance = self.names[favourite], opening[favourite]
            if chance - opening[enemy(favourite)] < _EVEN or round(10 * chance) == 5:
                yield "It could have gone either way."
            elif chance >= _SURE:
                yield f"Few would have bet against {name}."
            else:
                yield f"The odds gave {name} {_odds(chance)}."
        moments = self._digest.moments
        for moment in moments[: len(moments) - 1 if self._turn is None else self._turn]:
            if moment.headline.weight > NEWS and not moment.deed:
                yield moment.headline.text
                break

    def _units(self, side: Side, most: int) -> str:
        units = [x.name for x in self._digest.first[side].units]
        adds_nothing = all(name in self.names[side] for name in units)
        return "" if adds_nothing or most <= 1 else _some(units, most - 1)

    def _turning_point(self) -> int | None:
        """The moment that did most for the winner or, with none, that moved the odds most."""
        moments, winner = self._digest.moments, self._result.winner
        if self._chances:
            leads = [(each["a"] - each["b"]) / 2 for each in self._chances]
        else:
            leads = [0, *(each.lead for each in moments)]
        gains = {}
        for index, moment in enumerate(moments):
            swing = leads[index + 1] - leads[index]
            is_last = index == len(moments) - 1
            was_expected = (
                is_last and winner and self._chances and self._chances[index][winner] > _LIKELY
            )
            if not (moment.by_the_gm or was_expected):
                gains[index] = {"a": swing, "b": -swing, None: abs(swing)}[winner]
        best = max(gains, key=gains.__getitem__, default=None)
        return best if best is not None and gains[best] >= _EVEN * 2 / 3 else None

    def _turning(self) -> Iterator[str]:
        moments, winner, at = self._digest.moments, self._result.winner, self._turn
        if at is None:
            if winner and self._chances and min(x[winner] for x in self._chances) > 1 / 2:
                yield f"There was none: the odds were with {self.names[winner]} throughout."
            return
        moment, is_last = moments[at], at == len(moments) - 1
        if is_last and len(moments) > 1:
            yield "It came at the very end."
        elif moments[-1].round > 1:
            yield f"It came {'around' if moment.is_run else 'in'} round {max(moment.round, 1)}."
        yield (told := self._retold(moment))
        if winner and (blow := moment.blows.get(winner)) and not moment.deed:
            striker = subject_of(blow, self._unit_names)
            if striker.lower() not in told.lower():  # or the winner seems to gain by a beating
                yield blow
        if not self._chances:
            return
        before, after = self._chances[at : at + 2]
        side = winner or max(SIDES, key=lambda each: after[each] - before[each])
        name, had = self.names[side], _odds(before[side])
        if not is_last:
            yield f"That took {name} from {had} to {_odds(after[side])}."
        elif winner and at > 0:
            yield f"Until then, {name} had {had}."

    def _deeds(self, most: int) -> Iterator[str]:
        moments = self._digest.moments
        told = [moments[at].deed for at in (self._turn, -1) if moments and at is not None]
        deeds = [each for each in self._digest.deeds if not any(each is x for x in told)]
        best = sorted(deeds, key=lambda each: (not each.succeeded, -each.action.difficulty))[:most]
        yield from dict.fromkeys(_deed(each) for each in deeds if each in best)
        if (others := len(deeds) - len(best)) > 0:
            yield f"The log tells of {others} more."

    def _ending(self) -> Iterator[str]:
        moments, ending = self._digest.moments, self._digest.ending or self._result.summary
        last = self._retold(moments[-1]) if moments else ""
        if self._turn != len(moments) - 1:
            yield last
        if ending.lower() != last.lower():
            yield ending

    def _fallen(self, most: int, told: str) -> Iterator[str]:
        untold = [each for each in self._falls(most + 1) if each.lower() not in told.lower()]
        yield from untold
        for side in SIDES:
            yield from self._absent(side, most, " ".join(untold))
        yield from self._cost()

    def _falls(self, most: int) -> Iterator[str]:
        """The latest. Of a unit only its last line counts, and only if it stayed out."""
        forces = self._digest.last
        latest: dict[object, str] = {}
        for entry in self._digest.falls:
            is_out = {x.name: x.out for x in forces[entry.side].units} if entry.side else {}
            unit = subject_of(text := entry.gist or entry.text, is_out)
            latest.pop(key := (entry.side, unit or text), None)
            if not unit or (entry.kind == "loss" and is_out[unit]):
                latest[key] = text
        return _grouped([*latest.values()][-most:], self._unit_names)

    def _absent(self, side: Side, most: int, named: str) -> Iterator[str]:
        force = self._digest.last[side]
        bearings = {block.name: block.bearing for block in force.line}
        by_fate: dict[str, list[str]] = {}
        for unit in force.units:
            if unit.out and unit.name not in named:
                fate = _FATES.get(bearings.get(unit.name, ""), _FATES["gone"])
                by_fate.setdefault(fate, []).append(unit.name)
        if fates := [fate.format(_some(names, most)) for fate, names in by_fate.items()]:
            yield f"{self.names[side]} {', and '.join(fates)}."

    def _cost(self) -> Iterator[str]:
        unit = self._rules.loss_unit if self._rules else "troops"
        losses, is_share = self._result.losses, unit == "percent"
        worse, better = sorted(SIDES, key=lambda side: -losses.get(side, 0))
        more, less = losses.get(worse, 0), losses.get(better, 0)
        left = {side: self._digest.last[side].standing for side in SIDES}
        gone = {side: (each.max or 0) - float(each.value) for side, each in left.items()}
        is_whole_tale = is_share or gone == losses  # the dead may be few, and the hurt many
        if more:
            first = _share(more) if is_share else in_units(more, unit)
            second = (_share(less) if is_share else f"{less:,}") if less else "none"
            yield f"The battle cost {self.names[worse]} {first}, and {self.names[better]} {second}."
        elif is_whole_tale:
            yield "Neither side took losses."
        if not is_whole_tale:
            counts = [f"{left[side].amount} for {self.names[side]}" for side in SIDES]
            yield f"{left['a'].label} at the end: {listed(counts)}."

    def in_prose(self, sentences: Sequence[str]) -> str:
        names = (*self.names.values(), *self._unit_names)
        return in_prose(" ".join(filter(None, sentences)), names)

    def _retold(self, moment: Moment) -> str:
        """Its headline, less the result. A deed, even a secret one, is told outright."""
        winner, text = self._result.winner, moment.headline.text
        if moment.deed:
            return _deed(moment.deed)
        ending = in_prose(self._digest.ending, self.names.values())
        close = victory_to(self.names[winner]) if winner else ending
        return text.removesuffix(f" {close}")


def _grouped(falls: Sequence[str], units: Sequence[str]) -> Iterator[str]:
    """Units that met one fate share a sentence."""
    by_fate: dict[str, list[str]] = {}
    for fall in falls:
        unit = subject_of(fall, units)
        by_fate.setdefault(fall.removeprefix(unit), []).append(unit)
    for fate, names in by_fate.items():
        yield listed(names) + (re.sub("^ was ", " were ", fate) if len(names) > 1 else fate)


def _deed(deed: DoneDeed) -> str:
    action = deed.action
    how = "did it" if deed.succeeded else "failed"
    secretly = " in secret" * action.secret
    words = action.text if action.text.endswith(("!", "?")) else f"{action.text.rstrip('.,')},"
    return f"“{words}” vowed {action.name}{secretly}, and {how}."


def _odds(chance: float) -> str:
    tenths = round(10 * chance)
    words = {0: "hardly a chance", 1: "1 chance in 10", 5: "an even chance", 10: "near certainty"}
    return words.get(tenths, f"{tenths} chances in 10")


def _share(lost: float) -> str:
    return f"{lost:.{0 if lost >= 1 else 2}f}%"


def _some(names: Sequence[str], most: int) -> str:
    is_all = len(names) <= most + 1
    return listed(names if is_all else [*names[:most], f"{len(names) - most} more"])


def _clipped(text: str, most: int) -> str:
    words = text.split()
    return text if len(words) <= most else " ".join(words[:most]) + "…"
