"""The chronicle as one seat may read it. This is the only way out for a `SavedPassage`."""

from collections import Counter, deque
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from orjson import Fragment
from pydantic_core import to_json

from warcouncil_protocol.base import spelling
from warcouncil_protocol.campaign.archive import SavedDigest, SavedPassage
from warcouncil_protocol.campaign.view import Chronicle, Digest, Passage, Service, SoldierRecord
from warcouncil_protocol.seats import Seat, Side
from warcouncil_rules.wording import listed
from warcouncil_server.battle.markdown import escape
from warcouncil_server.campaign import commander_records
from warcouncil_server.campaign.state import Campaign


class _Seen(NamedTuple):
    passage: SavedPassage
    digests: list[SavedDigest]
    in_full: bool

    @property
    def text(self) -> str:
        if self.in_full:
            return self.passage.text
        names = listed([each.name for each in self.digests])
        return f"{names} fought a battle." if self.passage.battle else f"News of {names}."


def passages(campaign: Campaign, seat: Seat) -> list[Passage]:
    return [_passage(*each, seat) for each in enumerate(_readable(campaign, seat), 1)]


def latest(campaign: Campaign, seat: Seat, count: int) -> list[Fragment]:
    """The last of `passages`, encoded. One that is unchanged is the very same object."""

    def encoded(number: int, seen: _Seen) -> Fragment:
        memo, place = campaign.memo, ("passage", seat, number % count)
        json = memo.recall(
            None, place, (number, seen), lambda: to_json(_passage(number, seen, seat))
        )
        return memo.fragment(None, place, json)

    return [encoded(*each) for each in deque(enumerate(_readable(campaign, seat), 1), count)]


def chronicle(campaign: Campaign, seat: Seat) -> Chronicle:
    """A record goes by side and name, so that it follows a soldier from army to army."""
    fallen: list[SoldierRecord] = []
    living: dict[tuple[Side, str], SoldierRecord] = {}
    for seen in _readable(campaign, seat):
        for digest in seen.digests:
            _rename(living, digest)
            for deed in digest.deeds:
                key = (digest.side, spelling(deed.soldier))
                earlier = living.pop(key).service if key in living else []
                title = seen.text if seen.in_full else "A battle out of sight"
                service = Service(day=seen.passage.day, title=title, text=deed.text)
                record = SoldierRecord(
                    name=deed.soldier,
                    side=digest.side,
                    army_name=digest.name,
                    service=[*earlier, service],
                    fallen=deed.fell,
                )
                if deed.fell:
                    fallen.append(record)
                else:
                    living[key] = record
    soldiers = sorted([*living.values(), *fallen], key=lambda x: (x.side, x.name.casefold()))
    commanders = commander_records.records(campaign.commanders, _in_full(campaign, seat))
    return Chronicle(
        passages=passages(campaign, seat), soldiers=soldiers, fallen=fallen, commanders=commanders
    )


def battles_fought(campaign: Campaign, seat: Seat) -> Counter[str]:
    """By commander."""
    passages = _in_full(campaign, seat) if campaign.commanders else ()
    return Counter(each.commander for passage in passages for each in passage.services)


def as_markdown(title: str, told: Chronicle) -> str:
    return "\n".join(_lines(title, told)) + "\n"


def _rename(living: dict[tuple[Side, str], SoldierRecord], digest: SavedDigest) -> None:
    moved = [
        (living.pop((digest.side, spelling(old)), None), new) for old, new in digest.renamed.items()
    ]
    for record, name in moved:
        if record:
            namesake = living.get((digest.side, spelling(name)))
            service = [*(namesake.service if namesake else []), *record.service]
            living[digest.side, spelling(name)] = record.model_copy(
                update={"name": name, "service": service}
            )


def _readable(campaign: Campaign, seat: Seat) -> Iterator[_Seen]:
    for passage in campaign.chronicle:
        digests = [
            each
            for each in passage.digests
            if seat == "gm" or not (each.hidden or each.army in campaign.hidden)
        ]
        # The players saw a battle that was fought in the open, whoever has been hidden since.
        witnessed = passage.battle and not any(each.hidden for each in passage.digests)
        in_full = witnessed or passage.kind == "days" or len(digests) == len(passage.digests)
        if in_full or digests:
            yield _Seen(passage, digests, bool(in_full))


def _in_full(campaign: Campaign, seat: Seat) -> Iterator[SavedPassage]:
    return (seen.passage for seen in _readable(campaign, seat) if seen.in_full)


def _passage(number: int, seen: _Seen, seat: Seat) -> Passage:
    passage = seen.passage
    digests = (
        Digest(
            name=digest.name,
            side=digest.side,
            changes=[x.text for x in digest.notes if not x.private or seat in ("gm", digest.side)],
        )
        for digest in seen.digests
    )
    return Passage(
        number=number,
        day=passage.day,
        kind=passage.kind,
        text=seen.text,
        digests=[each for each in digests if each.changes],
        battle=passage.battle if seen.in_full else None,
        result=passage.result if seen.in_full else None,
        offscreen=passage.offscreen and seen.in_full,
    )


def _lines(title: str, told: Chronicle) -> Iterator[str]:
    yield f"# {escape(title)}"
    for day, of_the_day in groupby(told.passages, lambda passage: passage.day):
        yield f"\n## Day {day}\n"
        for passage in of_the_day:
            text = escape(passage.text)
            result = passage.result
            yield f"- **{text}** {escape(result.summary)}" if result else f"- {text}"
            for digest in passage.digests:
                yield f"  - {escape(digest.name)}"
                yield from (f"    - {escape(change)}" for change in digest.changes)
    yield from commander_records.as_markdown(told.commanders)
    if told.soldiers:
        yield "\n## Records\n"
    for soldier in told.soldiers:
        yield f"- **{escape(soldier.name)}**, {escape(soldier.army_name)}"
        yield from (f"  - {escape(f'Day {x.day}, {x.title}: {x.text}')}" for x in soldier.service)
    if told.fallen:
        yield "\n## Roll of the fallen\n"
    for soldier in told.fallen:
        last = soldier.service[-1]
        where = f"{soldier.army_name}: day {last.day}, {last.title}"
        yield f"- **{escape(soldier.name)}**, {escape(where)}"
