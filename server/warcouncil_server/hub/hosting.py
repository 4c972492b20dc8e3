"""The commands that need the host key rather than a seat."""

from warcouncil_protocol.campaign.commands import CampaignHostCommand
from warcouncil_protocol.commands import Create, Delete, HostCommand, ListBattles, ParseScenario
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.house_rules import DeleteHouseRules, SaveHouseRules
from warcouncil_protocol.library import LibraryChange
from warcouncil_protocol.messages import Listing, Ok
from warcouncil_protocol.scenario_files import parse_scenario
from warcouncil_protocol.text import text_given
from warcouncil_server.battle.muster import create
from warcouncil_server.hub.battles.kind import BATTLES, decided, links
from warcouncil_server.hub.campaigns.hosting import answer_about_campaigns
from warcouncil_server.hub.encoded import Encoded
from warcouncil_server.hub.house_rule_sets import delete_set, save_set
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.invitations import listed_invitation
from warcouncil_server.hub.journalling import commit_of, listings
from warcouncil_server.hub.library.changing import change_library
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.rules.house_rule_sets import under
from warcouncil_server.rules.registry import find_ruleset
from warcouncil_server.store.journal import AlreadyAnswered, Commit

_Change = Create | Delete | SaveHouseRules | DeleteHouseRules | LibraryChange


async def answer_host(hub: Hub, command: HostCommand) -> Ok:
    services = hub.services
    match command:
        case ListBattles():
            battles = await listings(
                BATTLES,
                services.store,
                lambda row: Listing(
                    **row,
                    link=services.link(row["token"]),
                    invitation=listed_invitation(services, row),
                ),
            )
            return await in_a_thread(Encoded.of, command.id, battles=battles)
        case ParseScenario():
            return await in_a_thread(_parse, command)
        case _ if isinstance(command, _Change):
            request = await in_a_thread(Request.of, command)
            try:
                return await _change(hub, command, request)
            except (Refusal, AlreadyAnswered) as failure:
                return await request.first_answer(services.store, otherwise=failure)
        case CampaignHostCommand():
            return await answer_about_campaigns(services, command)
        case _:
            raise NotImplementedError(command.type)


async def _change(hub: Hub, command: _Change, request: Request) -> Ok:
    match command:
        case Create():
            commit, answer = await in_a_thread(_first_commit, hub.services, command, request)
            await hub.services.store.append(commit)
            return answer
        case Delete():
            return await _delete(hub, command, request)
        case SaveHouseRules():
            return await save_set(hub.services.store, command, request)
        case DeleteHouseRules():
            return await delete_set(hub.services.store, command, request)
        case _:
            return await change_library(hub.services.store, command, request)


def _parse(command: ParseScenario) -> Ok:
    scenario = parse_scenario(text_given(command.text, command.file), command.format)
    return Ok(type="ok", id=command.id, scenario=scenario.model_dump(mode="json"))


def _first_commit(services: Services, command: Create, request: Request) -> tuple[Commit, Ok]:
    scenario = command.scenario
    rules = find_ruleset(scenario.ruleset)
    options = under(command.house_rules, rules, "battle_options", scenario.options)
    draft = create(scenario.model_copy(update={"options": options}), services.environment())
    answer = links(services, command.id, draft.battle)
    return commit_of(BATTLES, decided(draft), 0, request, answer), answer


async def _delete(hub: Hub, command: Delete, request: Request) -> Ok:
    answer = Ok(type="ok", id=command.id)
    if not await hub.services.store.delete(command.battle, request.receipt(answer)):
        message = f'There is no battle or campaign "{command.battle}".'
        raise Refusal(ErrorCode.NOT_FOUND, message, "battle")
    await hub.forget(command.battle)
    return answer
