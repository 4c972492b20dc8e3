"""Creating and listing battles, which need the host key."""

from warcouncil_protocol.base import Json
from warcouncil_protocol.commands import Create, ListBattles
from warcouncil_protocol.messages import Listing, Ok
from warcouncil_server.battle.muster import create
from warcouncil_server.hub.battles.kind import BATTLES, decided, links
from warcouncil_server.hub.encoded import Encoded
from warcouncil_server.hub.invitations import listed_invitation
from warcouncil_server.hub.journalling import commit_of, listings
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.services import Services
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.rules.house_rule_sets import under
from warcouncil_server.rules.registry import find_ruleset
from warcouncil_server.store.journal import Commit


async def list_battles(services: Services, command: ListBattles) -> Ok:
    def listing(row: Json) -> Listing:
        link, invitation = services.link(row["token"]), listed_invitation(services, row)
        return Listing(**row, link=link, invitation=invitation)

    battles = await listings(BATTLES, services.store, listing)
    return await in_a_thread(Encoded.of, command.id, battles=battles)


async def create_battle(services: Services, command: Create, request: Request) -> Ok:
    commit, answer = await in_a_thread(_first_commit, services, command, request)
    await services.store.append(commit)
    return answer


def _first_commit(services: Services, command: Create, request: Request) -> tuple[Commit, Ok]:
    scenario = command.scenario
    rules = find_ruleset(scenario.ruleset)
    options = under(command.house_rules, rules, "battle_options", scenario.options)
    draft = create(scenario.model_copy(update={"options": options}), services.environment())
    answer = links(services, command.id, draft.battle)
    return commit_of(BATTLES, decided(draft), 0, request, answer), answer
