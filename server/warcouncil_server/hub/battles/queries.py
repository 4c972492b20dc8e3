"""Answering the commands that only read. They take no place in a battle's queue."""

import asyncio

import segno

from warcouncil_protocol import commands
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle import admission, history, queries
from warcouncil_server.battle.guards import require_gm
from warcouncil_server.battle.markdown import as_markdown
from warcouncil_server.battle.state import Applicant, Battle
from warcouncil_server.hub.audience import Member
from warcouncil_server.hub.battles.kind import BATTLES, links
from warcouncil_server.hub.journalling import read_events
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.session import Session


async def answer_query(session: Session[Battle], member: Member, query: commands.Query) -> Ok:
    await session.refresh()
    battle, services = session.document, session.services
    seat = session.seat_of(member)
    if isinstance(query, commands.ShowLinks | commands.DrawQr | commands.AskOdds | commands.Export):
        require_gm(seat, query.type)
    match query:
        case commands.ShowLinks():
            return links(services, query.id, battle)
        case commands.DrawQr():
            return await draw_qr(query)
        case commands.Claim():
            return _standing(admission.claim(battle, query), query, services)
        case commands.Export():
            return Ok(type="ok", id=query.id, scenario=queries.export(battle))
        case commands.Preview():
            return Ok(type="ok", id=query.id, summary=queries.preview(battle, seat, query))
        case commands.AskOdds():
            state = queries.state_to_forecast(battle, query)
            odds = await services.forecaster.odds(battle.situation.rules, state)
            return Ok(type="ok", id=query.id, odds=odds)
        case commands.ReadLog() | commands.ReadReport():
            entries = await services.store.entries(battle.id, session.position)
            return await asyncio.to_thread(_from_history, battle, entries, seat, query)
        case _:
            raise NotImplementedError(query.type)


async def draw_qr(query: commands.DrawQr) -> Ok:
    return Ok(type="ok", id=query.id, qr=await asyncio.to_thread(_qr_rows, query.link))


def _qr_rows(link: str) -> list[str]:
    code = segno.make(link, error="L", micro=False)
    return ["".join(map(str, row)) for row in code.matrix]


def _standing(applicant: Applicant, query: commands.Claim, services: Services) -> Ok:
    side, token, code = applicant.side, applicant.token, applicant.code
    if token is None:
        return Ok(type="ok", id=query.id, code=code)
    link = services.link(token)
    return Ok(
        type="ok", id=query.id, code=code, seat=side, tokens={side: token}, links={side: link}
    )


def _from_history(
    battle: Battle, entries: list[bytes], seat: Seat, query: commands.ReadLog | commands.ReadReport
) -> Ok:
    events = read_events(BATTLES, entries)
    if isinstance(query, commands.ReadLog):
        return Ok(type="ok", id=query.id, entries=history.log_page(battle, events, seat, query))
    audience = query.audience or seat
    if seat != "gm" and audience not in (seat, "watch"):
        message = "Only the GM can ask for another seat's report."
        raise Refusal(ErrorCode.FORBIDDEN, message, "audience")
    report = history.report(battle, events, audience)
    if query.format == "markdown":
        return Ok(type="ok", id=query.id, markdown=as_markdown(report))
    return Ok(type="ok", id=query.id, report=report)
