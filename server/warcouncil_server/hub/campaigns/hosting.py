"""Creating, importing and listing campaigns, which need the host key."""

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import unpack
from warcouncil_protocol.campaign.commands import CreateCampaign, ImportCampaign, ListCampaigns
from warcouncil_protocol.campaign.view import CampaignListing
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
from warcouncil_server.store.journal import Commit


async def list_campaigns(services: Services, command: ListCampaigns) -> Ok:
    def listing(row: Json) -> CampaignListing:
        link, invitation = page_link(services, row["token"]), listed_invitation(services, row)
        return CampaignListing(**row, link=link, invitation=invitation)

    campaigns = await listings(CAMPAIGNS, services.store, listing)
    return await in_a_thread(Encoded.of, command.id, campaigns=campaigns)


async def create_campaign(
    services: Services, command: CreateCampaign | ImportCampaign, request: Request
) -> Ok:
    commit, answer = await in_a_thread(_first_commit, services, command, request)
    await services.store.append(commit)
    return answer


def _first_commit(
    services: Services, command: CreateCampaign | ImportCampaign, request: Request
) -> tuple[Commit, Ok]:
    if isinstance(command, ImportCampaign):
        draft = import_campaign(unpack(command.archive), services.environment())
    else:
        draft = found(under_set(command.house_rules, command.campaign), services.environment())
    answer = links(services, command.id, draft.campaign)
    return commit_of(CAMPAIGNS, decided(draft), 0, request, answer), answer
