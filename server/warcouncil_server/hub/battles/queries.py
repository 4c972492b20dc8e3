"""Answering the commands that only read. They take no place in a battle's queue."""

import orjson
import segno

from warcouncil_protocol import commands
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.rooms import ShowInvitation
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle import admission, history, queries
from warcouncil_server.battle.guards import require_gm
from warcouncil_server.battle.state import Battle
from warcouncil_server.hub.audience import Member
from warcouncil_server.hub.battles.kind import links
from warcouncil_server.hub.battles.reading import read_journal, read_log
from warcouncil_server.hub.battles.recaps import recap_of
from warcouncil_server.hub.encoded import Encoded
from warcouncil_server.hub.invitations import invitation, standing
from warcouncil_server.hub.session import Session
from warcouncil_server.hub.threads import in_a_thread


async def answer_query(  # noqa: C901 (one flat table of queries)
    session: Session[Battle], member: Member, query: commands.Query
) -> Ok:
    await session.refresh()
    battle, services = session.document, session.services
    seat = session.seat_of(member)
    if isinstance(
        query, commands.ShowLinks | commands.DrawQr | commands.Forecast | commands.Export
    ):
        require_gm(seat, query.type)
    match query:
        case commands.ShowLinks():
            return links(services, query.id, battle)
        case commands.DrawQr():
            return await draw_qr(query)
        case commands.Claim():
            return standing(services, query.id, admission.claim(battle.applicants, query))
        case ShowInvitation():
            return invitation(services, query.id, battle.open_room)
        case commands.Export():
            return Ok(type="ok", id=query.id, scenario=queries.export(battle))
        case commands.Preview():
            summary, cost = await in_a_thread(queries.preview, battle, seat, query)
            answer = Ok(type="ok", id=query.id, summary=summary)
            return answer.model_copy(update={"cost": cost}) if cost else answer
        case commands.PreviewPick():
            questions = await in_a_thread(queries.preview_pick, battle, member.holder, query)
            return Ok(type="ok", id=query.id, questions=questions)
        case commands.AskOdds():
            state = await in_a_thread(queries.state_to_forecast, battle, query)
            forecast = services.forecaster.rough_odds if query.rough else services.forecaster.odds
            odds = await forecast(battle.id, battle.play_state.rules, state)
            return Ok(type="ok", id=query.id, odds=odds)
        case commands.Balance():
            job = await in_a_thread(queries.balancing, battle, query)
            balanced = await services.forecaster.work(battle.id, battle.play_state.rules, job)
            return Ok(type="ok", id=query.id, balanced=balanced)
        case commands.ReadLog():
            page = history.LogPage(battle, seat, query.before, query.limit)
            entries = await read_log(services.store, battle.id, session.position, page)
            return await in_a_thread(Encoded.of, query.id, entries=entries)
        case commands.ReadRecap():
            told = await recap_of(services, battle, session.position)
            return Ok(type="ok", id=query.id, recap=told)
        case commands.ReadReport():
            return await _report(session, seat, query)
        case _:
            raise NotImplementedError(query.type)


async def draw_qr(query: commands.DrawQr) -> Ok:
    return Ok(type="ok", id=query.id, qr=await in_a_thread(_qr_rows, query.link))


def _qr_rows(link: str) -> list[str]:
    code = segno.make(link, error="L", micro=False)
    return ["".join(map(str, row)) for row in code.matrix]


async def _report(session: Session[Battle], seat: Seat, query: commands.ReadReport) -> Ok:
    battle, store, position = session.document, session.services.store, session.position
    audience = query.audience or seat
    if seat != "gm" and audience not in (seat, "watch"):
        message = "Only the GM can ask for another seat's report."
        raise Refusal(ErrorCode.FORBIDDEN, message, "audience")
    if query.format == "markdown":
        markdown = history.MarkdownReport(battle, audience)
        await read_journal(store, battle.id, position, markdown)
        is_over = battle.phase == "ended"
        told = await recap_of(session.services, battle, position) if is_over else None
        return await in_a_thread(lambda: Encoded.of(query.id, markdown=markdown.text(told)))
    report = history.JsonReport(battle, audience)
    await read_journal(store, battle.id, position, report)
    opening = b'{"type":"ok","id":%s,"report":' % orjson.dumps(query.id)
    frame = await in_a_thread(lambda: b"".join([opening, *report.pieces(), b"}"]))
    return Encoded(type="ok", id=query.id, frame=frame)
