"""What the clients were told, against what the database holds in the end."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from warcouncil_protocol.base import Json
from warcouncil_protocol.report import Record, Report
from warcouncil_server.battle.verify import verify
from warcouncil_server.store.location import Location

Sent = tuple[str, Json]
"""Who sent it, and the command without its id."""

ROLLS_FROM = {"resolve": "step", "roll_deed": "action"}


@dataclass
class Story:
    battle: str
    acknowledged: list[Sent] = field(default_factory=list)
    rolls_shown: set[tuple[int, tuple[int, ...]]] = field(default_factory=set)
    """The number and the dice of every log entry that the spectator was ever shown."""
    commitments_shown: set[tuple[int, str, str]] = field(default_factory=set)
    """The length of the log, "step" or "action", and the hash of the seed for the next such."""
    report: Report | None = None

    def note(self, view: Json) -> None:
        for entry in view["log"]:
            self.rolls_shown.add((entry["number"], tuple(die["value"] for die in entry["dice"])))
        length = view["log"][-1]["number"] if view["log"] else 0
        for seed, commitment in view["commitments"].items():
            self.commitments_shown.add((length, seed, commitment))


async def read_journals(database: Location) -> dict[str, list[Sent]]:
    """The commands of each battle after its `create`, in order."""
    entries = defaultdict(list)
    async with database.dump() as dump:
        async for table, rows in dump.rows:
            if table == "journal":
                for document, position, _format, _at, seat, command, *_ in rows:
                    entries[document].append((position, seat, command))
    return {
        document: [(seat, json.loads(command)) for _, seat, command in sorted(rows)[1:]]
        for document, rows in entries.items()
    }


def audit(stories: Sequence[Story], journals: dict[str, list[Sent]]) -> Iterator[str]:
    for battle in journals.keys() - {story.battle for story in stories}:
        yield f"{battle}: nobody was told of this battle, so a create was done twice"
    for story in stories:
        for fault in _faults(story, journals.get(story.battle)):
            yield f"{story.battle}: {fault}"


def _faults(story: Story, journal: list[Sent] | None) -> Iterator[str]:
    assert story.report
    records = story.report.records
    if journal != story.acknowledged:
        yield "the journal is not the acknowledged commands, once each and in order"
    commands = [command for _, command in story.acknowledged]
    rolled = [record for record in records if record.proof]
    # The start comes of the resolve at step 0, or of approving a deed in the muster.
    asked_for = [ROLLS_FROM.get(each["type"]) for each in commands if each.get("step") != 0]
    if [each.kind for each in rolled if each.kind != "start"] != list(filter(None, asked_for)):
        yield "the moves rolled are not one for each acknowledged resolve and deed"
    for length, seed, commitment in story.commitments_shown:
        later = (each for each in rolled if _seed_of(each) == seed and each.log[0].number > length)
        if (move := next(later, None)) and move.proof and move.proof.commitment != commitment:
            yield "a move was not rolled from the seed that was announced for it"
    mixed_in = {nonce for each in rolled if each.proof for nonce in each.proof.nonces}
    if mixed_in != {each["nonce"] for each in commands if "nonce" in each}:
        yield "the nonces in the proofs are not those that were acknowledged"
    log = [entry for record in records for entry in record.log]
    if not story.rolls_shown <= {(e.number, tuple(die.value for die in e.dice)) for e in log}:
        yield "a spectator saw dice that are not in the report"
    yield from verify(story.report).alterations


def _seed_of(record: Record) -> str:
    return "action" if record.kind == "action" else "step"
