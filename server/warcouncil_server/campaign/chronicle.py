"""The chronicle as one seat may read it. This is the only way out for a `Happening`."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from warcouncil_protocol.base import spelling
from warcouncil_protocol.campaign.archive import Account, Happening
from warcouncil_protocol.campaign.view import Chronicle, Digest, Passage, Service, SoldierRecord
from warcouncil_protocol.seats import Seat, Side
from warcouncil_server.battle.markdown import escape
from warcouncil_server.campaign.state import Campaign
from warcouncil_server.rules.wording import listed


class _Seen(NamedTuple):
    happening: Happening
    accounts: list[Account]
    in_full: bool

    @property
    def text(self) -> str:
        if self.in_full:
            return self.happening.text
        names = listed([each.name for each in self.accounts])
        return f"{names} fought a battle." if self.happening.battle else f"News of {names}."


def passages(campaign: Campaign, seat: Seat, last: int | None = None) -> list[Passage]:
    numbered = list(enumerate(_readable(campaign, seat), 1))
    return [_passage(number, seen, seat) for number, seen in numbered[-(last or 0) :]]


def chronicle(campaign: Campaign, seat: Seat) -> Chronicle:
    """A soldier is known by side and name, so a record follows one from army to army."""
    fallen: list[SoldierRecord] = []
    living: dict[tuple[Side, str], SoldierRecord] = {}
    for seen in _readable(campaign, seat):
        for account in seen.accounts:
            for deed in account.deeds:
                key = (account.side, spelling(deed.soldier))
                earlier = living.pop(key).service if key in living else []
                battle = seen.text if seen.in_full else "A battle out of sight"
                service = Service(day=seen.happening.day, battle=battle, text=deed.text)
                record = SoldierRecord(
                    name=deed.soldier,
                    side=account.side,
                    army=account.name,
                    service=[*earlier, service],
                    fallen=deed.fell,
                )
                if deed.fell:
                    fallen.append(record)
                else:
                    living[key] = record
    soldiers = sorted([*living.values(), *fallen], key=lambda x: (x.side, x.name.casefold()))
    return Chronicle(passages=passages(campaign, seat), soldiers=soldiers, fallen=fallen)


def as_markdown(title: str, told: Chronicle) -> str:
    return "\n".join(_lines(title, told)) + "\n"


def _readable(campaign: Campaign, seat: Seat) -> Iterator[_Seen]:
    for happening in campaign.chronicle:
        accounts = [
            each
            for each in happening.accounts
            if seat == "gm" or not (each.hidden or each.army in campaign.hidden)
        ]
        # The players saw a battle that was fought in the open, whoever has been hidden since.
        witnessed = happening.battle and not any(each.hidden for each in happening.accounts)
        in_full = witnessed or happening.kind == "days" or len(accounts) == len(happening.accounts)
        if in_full or accounts:
            yield _Seen(happening, accounts, bool(in_full))


def _passage(number: int, seen: _Seen, seat: Seat) -> Passage:
    happening = seen.happening
    digests = (
        Digest(
            army=account.name,
            side=account.side,
            changes=[
                x.text for x in account.notes if not x.private or seat in ("gm", account.side)
            ],
        )
        for account in seen.accounts
    )
    return Passage(
        number=number,
        day=happening.day,
        kind=happening.kind,
        text=seen.text,
        digests=[each for each in digests if each.changes],
        battle=happening.battle if seen.in_full else None,
        result=happening.result if seen.in_full else None,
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
                yield f"  - {escape(digest.army)}"
                yield from (f"    - {escape(change)}" for change in digest.changes)
    if told.soldiers:
        yield "\n## Records\n"
    for soldier in told.soldiers:
        yield f"- **{escape(soldier.name)}**, {escape(soldier.army)}"
        yield from (f"  - {escape(f'Day {x.day}, {x.battle}: {x.text}')}" for x in soldier.service)
    if told.fallen:
        yield "\n## Roll of the fallen\n"
    for soldier in told.fallen:
        last = soldier.service[-1]
        where = f"{soldier.army}: day {last.day}, {last.battle}"
        yield f"- **{escape(soldier.name)}**, {escape(where)}"
