"""Answering the commands that only read a campaign. The long ones run off the event loop."""

from warcouncil_protocol.campaign import commands
from warcouncil_protocol.campaign.archive import pack
from warcouncil_protocol.errors import ErrorCode, Refusal, printable
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.report import Report
from warcouncil_protocol.seats import Seat
from warcouncil_server.battle.guards import require_gm
from warcouncil_server.battle.markdown import as_markdown
from warcouncil_server.campaign import chronicle, views
from warcouncil_server.campaign.exporting import Progress, export
from warcouncil_server.campaign.reports import filed_reports
from warcouncil_server.campaign.service import as_they_served
from warcouncil_server.campaign.state import Campaign
from warcouncil_server.hub.battles.kind import BATTLES
from warcouncil_server.hub.encoded import Encoded
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.journalling import read_events
from warcouncil_server.hub.session import Session
from warcouncil_server.hub.threads import in_a_thread


async def answer_query(
    hub: Hub, session: Session[Campaign], seat: Seat, query: commands.CampaignQuery
) -> Ok:
    campaign = session.document
    match query:
        case commands.ReadChronicle():
            return await in_a_thread(_chronicle, campaign, seat, query)
        case commands.ReadPastReport():
            entries = await session.services.store.entries(campaign.id, session.position)
            return await in_a_thread(_past_report, campaign, entries, seat, query)
        case commands.PreviewArmy():
            require_gm(seat, query.type)
            summary = await in_a_thread(views.preview, campaign, query)
            return Ok(type="ok", id=query.id, summary=summary)
        case commands.ExportCampaign():
            require_gm(seat, query.type)
            return Ok(type="ok", id=query.id, archive=await _export(hub, session))
        case _:
            raise NotImplementedError(query.type)


async def _export(hub: Hub, session: Session[Campaign]) -> str:
    campaign, store = session.document, session.services.store
    journal = await store.entries(campaign.id, session.position)
    under_way: dict[str, Progress] = {}
    for each in campaign.open_battles("gm"):
        if not each.ending and (live := await hub.session(BATTLES, each.id)):
            under_way[each.id] = (
                live.document,
                read_events(BATTLES, await store.entries(each.id, live.position)),
            )
    return await in_a_thread(lambda: pack(export(campaign, journal, under_way)))


def _chronicle(campaign: Campaign, seat: Seat, query: commands.ReadChronicle) -> Ok:
    told = chronicle.chronicle(campaign, seat)
    if query.format == "markdown":
        markdown = chronicle.as_markdown(campaign.settings.title, told)
        return Encoded.of(query.id, markdown=markdown)
    return Encoded.of(query.id, chronicle=told)


def _past_report(
    campaign: Campaign, entries: list[bytes], seat: Seat, query: commands.ReadPastReport
) -> Ok:
    filed = None
    if any(passage.battle == query.battle for passage in chronicle.passages(campaign, seat)):
        mentions = (entry for entry in entries if query.battle.encode() in entry)
        filed = filed_reports(mentions).get(query.battle)
    if filed is None:
        message = f'The chronicle has no report of a battle "{printable(query.battle)}".'
        raise Refusal(ErrorCode.NOT_FOUND, message, "battle")
    report = Report.model_validate_json(filed)
    if query.format == "markdown":
        commanders = as_they_served(x for x in campaign.chronicle if x.battle == query.battle)
        return Encoded.of(query.id, markdown=as_markdown(report, commanders))
    return Encoded.of(query.id, report=report)
