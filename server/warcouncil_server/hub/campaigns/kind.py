"""Campaigns, as a kind of document."""

from collections.abc import Callable

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.commands import (
    AbandonBattle,
    AddArmy,
    ApplyAftermath,
    StartBattle,
)
from warcouncil_protocol.commands import Change, Revoke
from warcouncil_protocol.discord import SetWebhook
from warcouncil_protocol.links import Link
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.party import SetCommander
from warcouncil_protocol.rooms import SetRoom
from warcouncil_server.battle.encoding import decoder
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.party import Holder
from warcouncil_server.campaign import decide, events
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.state import Campaign
from warcouncil_server.campaign.views import Views
from warcouncil_server.hub.document import Decision, DocumentKind
from warcouncil_server.hub.invitations import in_a_listing, invitation
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.session import Session


def decided(draft: Draft) -> Decision[Campaign]:
    return Decision(draft.campaign, draft.events, draft.environment.now, subject=draft.subject)


async def amend(session: Session[Campaign], note: Callable[[Draft], None]) -> None:
    def noted(campaign: Campaign, environment: Environment) -> Decision[Campaign]:
        draft = Draft(campaign, environment)
        note(draft)
        return decided(draft)

    await session.amend(noted)


def page_link(services: Services, token: str) -> str:
    return Link(services.address, token).to("campaign")


def links(services: Services, command_id: str, campaign: Campaign) -> Ok:
    tokens = campaign.tokens
    pages = {seat: page_link(services, token) for seat, token in tokens.items()}
    answer = Ok(type="ok", id=command_id, campaign=campaign.id, tokens=tokens, links=pages)
    own = {each.id: page_link(services, each.token) for each in campaign.commanders}
    return answer.model_copy(update={"commander_links": own}) if own else answer


class Campaigns(DocumentKind[Campaign]):
    noun = "campaign"
    finishing = (ApplyAftermath, AbandonBattle, Revoke, SetRoom, SetWebhook)
    snapshots = decoder(Campaign)
    entries = decoder(list[events.Event])

    def decide(
        self, campaign: Campaign, holder: Holder, command: Change, environment: Environment
    ) -> Decision[Campaign]:
        return decided(decide.decide(campaign, holder, command, environment))

    def answer(self, decision: Decision[Campaign], command: Change, services: Services) -> Ok:
        campaign = decision.document
        match command:
            case Revoke():
                return links(services, command.id, campaign)
            case SetCommander():
                [made] = (each for each in campaign.commanders if each.id == decision.subject)
                link = page_link(services, made.token)
                return Ok(type="ok", id=command.id, commander=made.id, token=made.token, link=link)
            case SetRoom(open=True):
                return invitation(services, command.id, campaign.room)
            case AddArmy():
                return Ok(type="ok", id=command.id, army=list(campaign.realm.armies)[-1])
            case StartBattle():
                return Ok(type="ok", id=command.id, battle=list(campaign.realm.battles)[-1])
            case _:
                return Ok(type="ok", id=command.id)

    def evolve(self, campaign: Campaign, event: events.Event) -> Campaign:
        return events.evolve(campaign, event)

    def views(self, campaign: Campaign, earlier: Views | None) -> Views:
        return Views(campaign)

    def is_heavy(self, campaign: Campaign) -> bool:
        return True  # even two armies can be sent to fight whole battles

    def listing(self, campaign: Campaign) -> Json:
        return {
            "campaign": campaign.id,
            "title": campaign.settings.title,
            "ruleset": campaign.settings.ruleset,
            "day": campaign.realm.day,
            "armies": len(campaign.realm.armies),
            "token": campaign.tokens["gm"],
            **in_a_listing(campaign.room),
        }


CAMPAIGNS = Campaigns()
