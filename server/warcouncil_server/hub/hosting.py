"""The commands that need the host key rather than a seat."""

from warcouncil_protocol.campaign.commands import CreateCampaign, ImportCampaign, ListCampaigns
from warcouncil_protocol.commands import Create, Delete, HostCommand, ListBattles, ParseScenario
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.house_rules import DeleteHouseRules, SaveHouseRules
from warcouncil_protocol.library import LibraryChange
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.scenario_files import parse_scenario
from warcouncil_protocol.text import text_given
from warcouncil_server.hub.battles.hosting import create_battle, list_battles
from warcouncil_server.hub.campaigns.hosting import create_campaign, list_campaigns
from warcouncil_server.hub.house_rule_sets import delete_set, save_set
from warcouncil_server.hub.hub import Hub
from warcouncil_server.hub.library.changing import change_library
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.store.journal import AlreadyAnswered

_Change = (
    Create
    | CreateCampaign
    | ImportCampaign
    | Delete
    | SaveHouseRules
    | DeleteHouseRules
    | LibraryChange
)


async def answer_host(hub: Hub, command: HostCommand) -> Ok:
    services = hub.services
    match command:
        case ListBattles():
            return await list_battles(services, command)
        case ListCampaigns():
            return await list_campaigns(services, command)
        case ParseScenario():
            return await in_a_thread(_parse, command)
        case _ if isinstance(command, _Change):
            request = await in_a_thread(Request.of, command)
            try:
                return await _change(hub, command, request)
            except (Refusal, AlreadyAnswered) as failure:
                return await request.first_answer(services.store, otherwise=failure)
        case _:
            raise NotImplementedError(command.type)


async def _change(hub: Hub, command: _Change, request: Request) -> Ok:
    match command:
        case Create():
            return await create_battle(hub.services, command, request)
        case CreateCampaign() | ImportCampaign():
            return await create_campaign(hub.services, command, request)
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


async def _delete(hub: Hub, command: Delete, request: Request) -> Ok:
    answer = Ok(type="ok", id=command.id)
    if not await hub.services.store.delete(command.battle, request.receipt(answer)):
        message = f'There is no battle or campaign "{command.battle}".'
        raise Refusal(ErrorCode.NOT_FOUND, message, "battle")
    await hub.forget(command.battle)
    return answer
