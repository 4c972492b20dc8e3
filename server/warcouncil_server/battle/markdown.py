"""A report for people to read."""

import re
from collections.abc import Iterator

from warcouncil_protocol.report import Report
from warcouncil_protocol.view import Entry, Stat, Summary
from warcouncil_server.rules.registry import RULESETS

_AUDIENCES = {"gm": "the GM", "a": "side A", "b": "side B", "watch": "spectators"}
_MARKUP = re.compile(
    r"[\\`*_\[\]<>|~&#@$]"  # anywhere
    r"|:(?=//)|(?<=www)\."  # would become a link
    r"|^[-+](?=[-\s])|^\d+[.)](?= )"  # would start a list or a rule
)


def escape(text: str) -> str:
    return _MARKUP.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def as_markdown(report: Report) -> str:
    return "\n".join(_lines(report)) + "\n"


def _lines(report: Report) -> Iterator[str]:
    yield f"# {escape(report.title)}"
    yield f"\n{RULESETS[report.ruleset].name}, as seen by {_AUDIENCES[report.audience]}."
    yield f"\n**{escape(report.result.summary)}**" if report.result else "\nNot yet decided."
    standing = [record for record in report.records if record.summaries and not record.undone]
    for summary in standing[-1].summaries.values() if standing else ():
        yield from _force(summary)
    heading = None
    for entry in (entry for record in report.records for entry in record.log):
        if entry.round != heading:
            heading = entry.round
            yield f"\n## Round {heading}\n" if heading else "\n## Before the battle\n"
        yield from _entry(entry)
    if proofs := [(record.kind, record.proof) for record in report.records if record.proof]:
        yield "\n## Seeds\n\n`warcouncil verify` checks these, given the report as JSON.\n"
        yield "| Move | SHA-256, published before | Seed, revealed after |\n|---|---|---|"
        yield from (f"| {kind} | `{proof.commitment}` | `{proof.seed}` |" for kind, proof in proofs)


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
    yield f"- ~~{text}~~ (undone)" if entry.undone else f"- {text}"
    yield from (f"  - {escape(reason)}" for reason in entry.reasons)
    if entry.dice:
        dice = ", ".join(f"d{die.sides}: {die.value}" for die in entry.dice)
        yield f"  - {'The GM entered' if entry.entered else 'Rolled'} {dice}"
