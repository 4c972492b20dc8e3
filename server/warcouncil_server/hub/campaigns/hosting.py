"""Creating, importing and listing campaigns, which need the host key."""

from warcouncil_protocol.campaign import commands
from warcouncil_protocol.campaign.archive import unpack
from warcouncil_protocol.campaign.view import CampaignListing
from warcouncil_protocol.errors import Refusal
from warcouncil_protocol.messages import Ok
from warcouncil_server.campaign.founding import found, under_set
from warcouncil_server.campaign.importing import import_campaign
from warcouncil_server.hub.campaigns.kind import CAMPAIGNS, decided, links, page_link
from warcouncil_server.hub.encoded import Encoded
from warcouncil_server.hub.invitations import listed_invitation
from warcouncil_server.hub.journalling import commit_of, listings
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.store.journal import AlreadyAnswered, Commit


async def answer_about_campaigns(services: Services, command: commands.CampaignHostCommand) -> Ok:
    if not isinstance(command, commands.CreateCampaign | commands.ImportCampaign):
        campaigns = await listings(
            CAMPAIGNS,
            services.store,
            lambda row: CampaignListing(
                **row,
                link=page_link(services, row["token"]),
                invitation=listed_invitation(services, row),
            ),
        )
        return await in_a_thread(Encoded.of, command.id, campaigns=campaigns)
    request = await in_a_thread(Request.of, command)
    try:
        commit, answer = await in_a_thread(_first_commit, services, command, request)
        await services.store.append(commit)
    except (Refusal, AlreadyAnswered) as failure:
        return await request.first_answer(services.store, otherwise=failure)
    return answer


def _first_commit(
    services: Services, command: commands.CreateCampaign | commands.ImportCampaign, request: Request
) -> tuple[Commit, Ok]:
    if isinstance(command, commands.ImportCampaign):
        draft = import_campaign(unpack(command.archive), services.environment())
    else:
        draft = found(under_set(command.house_rules, command.campaign), services.environment())
    answer = links(services, command.id, draft.campaign)
    return commit_of(CAMPAIGNS, decided(draft), 0, request, answer), answer
