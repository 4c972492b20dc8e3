"""A report for people to read."""

import re
from collections.abc import Iterable, Iterator, Sequence

from warcouncil_protocol.recap import Recap
from warcouncil_protocol.report import Record, Report
from warcouncil_protocol.view import Entry, Stat, Summary
from warcouncil_server.battle.headlines import leading
from warcouncil_server.battle.party import Commander
from warcouncil_server.battle.recap.digest import Digest
from warcouncil_server.battle.recap.prose import recap
from warcouncil_server.rules.registry import RULESETS

_AUDIENCES = {"gm": "the GM", "a": "side A", "b": "side B", "watch": "spectators"}
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|~&#@$]"  # anywhere
    r"|:(?=//)|(?<=www)\."  # would become a link
    r"|^[-+](?=[-\s])|^\d+[.)](?= )"  # would start a list or a rule
)


def escape(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def as_markdown(report: Report, commanders: Sequence[Commander] = ()) -> str:
    """Its recap has no odds, which a report cannot tell, and honours only these `commanders`."""
    markdown, digest = Markdown(), Digest()
    for record in report.records:
        markdown.add(record)
        digest.add(record)
    return markdown.text(report, recap(report, digest, commanders) if report.result else None)


def recap_paragraphs(told: Recap) -> list[str]:
    pairs = ((escape(heading), escape(text)) for heading, text in told.paragraphs)
    return [f"**{heading}.** {text}".rstrip() for heading, text in pairs]


class Markdown:
    """Takes a report's records in order, and keeps only what it will print of them."""

    def __init__(self) -> None:
        self._forces: Iterable[Summary] = ()
        self._round: int | None = None
        self._story: list[str] = []
        self._seeds: list[str] = []

    def add(self, record: Record) -> None:
        if record.summaries and not record.undone:
            self._forces = record.summaries.values()
        headlines = leading(record.log)
        for entry in record.log:
            if entry.round != self._round:
                self._round = entry.round
                heading = f"Round {entry.round}" if entry.round else "Before the battle"
                self._story.append(f"\n## {heading}\n")
            if lead := headlines.get(entry.number):
                self._story.append(f"\n**{escape(lead.text)}**\n")
            self._story += _entry(entry)
        if proof := record.proof:
            self._seeds.append(f"| {record.kind} | `{proof.commitment}` | `{proof.seed}` |")

    def text(self, report: Report, told: Recap | None) -> str:
        """All but the records comes from `report`."""
        return re.sub(r"\n{3,}", "\n\n", "\n".join(self._lines(report, told))) + "\n"

    def _lines(self, report: Report, told: Recap | None) -> Iterator[str]:
        yield f"# {escape(report.title)}"
        rules = RULESETS.get(report.ruleset)
        name = rules.name if rules else report.ruleset
        yield f"\n{name}, as seen by {_AUDIENCES[report.audience]}."
        yield f"\n**{escape(report.result.summary)}**" if report.result else "\nNot yet decided."
        if told:
            yield from (f"\n{paragraph}" for paragraph in recap_paragraphs(told))
        for summary in self._forces:
            yield from _force(summary)
        yield from self._story
        if self._seeds:
            yield "\n## Seeds\n\n`warcouncil verify` checks these, given the report as JSON.\n"
            yield "| Move | SHA-256, published before | Seed, revealed after |\n|---|---|---|"
            yield from self._seeds


def _force(summary: Summary) -> Iterator[str]:
    yield f"\n## {escape(summary.name)}\n"
    yield from (f"- {_stat(stat)}" for stat in (summary.strength, summary.standing, *summary.stats))
    for unit in summary.units:
        yield f"- **{escape(unit.name)}** {escape(', '.join(unit.tags))}".rstrip()
        yield from (f"  - {_stat(stat)}" for stat in unit.stats)
    yield from (f"- *{escape(notice)}*" for notice in summary.notices)


def _stat(stat: Stat) -> str:
    reasons = f" ({', '.join(stat.reasons)})" if stat.reasons else ""
    return escape(f"{stat.label}: {stat.amount}{reasons}")


def _entry(entry: Entry) -> Iterator[str]:
    text = escape(entry.text)
    if entry.kind == "narration" and not entry.undone:
        hearer = f"(To side {entry.side.upper()} alone.) " if entry.side else ""
        yield f"\n> {hearer}{text}\n"
        return
    yield f"- ~~{text}~~ (undone)" if entry.undone else f"- {text}"
    yield from (f"  - {escape(reason)}" for reason in entry.reasons)
    if entry.dice:
        dice = ", ".join(f"d{die.sides}: {die.value}" for die in entry.dice)
        yield f"  - {'Rolled by hand:' if entry.entered else 'Rolled'} {dice}"
