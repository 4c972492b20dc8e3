"""The host's sets of house rules. Any GM may read them, and only the host may change them."""

from warcouncil_protocol.base import spelling
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.house_rules import (
    MAX_SET_BYTES,
    MAX_SETS,
    DeleteHouseRules,
    ExtractHouseRules,
    HouseRules,
    HouseRulesQuery,
    ListedHouseRules,
    ParseHouseRules,
    SaveHouseRules,
)
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.scenario_files import parse_document
from warcouncil_protocol.text import text_given
from warcouncil_server.battle.house_rules import in_words
from warcouncil_server.hub.receipts import Request
from warcouncil_server.hub.threads import in_a_thread
from warcouncil_server.rules.house_rule_sets import checked, extracted, options_in
from warcouncil_server.rules.registry import RULESETS, why_missing
from warcouncil_server.store.journal import LibraryFull, NameTaken, Store

_KIND = "house rules"


async def save_set(store: Store, command: SaveHouseRules, request: Request) -> Ok:
    house_rules = await in_a_thread(checked, command.house_rules, "house_rules")
    body = house_rules.model_dump_json().encode()
    if len(body) > MAX_SET_BYTES:
        raise invalid("house_rules", f"should take at most {MAX_SET_BYTES // 1000} kB")
    answer = Ok(type="ok", id=command.id)
    items, receipt = {spelling(house_rules.name): body}, request.receipt(answer)
    try:
        await store.save_items(_KIND, items, receipt, replace=command.replace, most=MAX_SETS)
    except NameTaken:
        message = f'There is a set called "{house_rules.name}" already.'
        raise Refusal(ErrorCode.CONFLICT, message, "house_rules.name") from None
    except LibraryFull:
        message = f"A server keeps {MAX_SETS} sets of house rules. Delete one first."
        raise Refusal(ErrorCode.INVALID, message) from None
    return answer


async def delete_set(store: Store, command: DeleteHouseRules, request: Request) -> Ok:
    answer = Ok(type="ok", id=command.id)
    if not await store.delete_items(_KIND, [spelling(command.name)], request.receipt(answer)):
        raise Refusal(ErrorCode.NOT_FOUND, f'There is no set called "{command.name}".', "name")
    return answer


async def answer_about_sets(store: Store, command: HouseRulesQuery) -> Ok:
    match command:
        case ParseHouseRules():
            house_rules = await in_a_thread(_parsed, command)
        case ExtractHouseRules():
            house_rules = await in_a_thread(extracted, command)
        case _:
            bodies = await store.items(_KIND)
            sets = await in_a_thread(lambda: [_listed(body) for body in bodies])
            return Ok(type="ok", id=command.id, sets=sets)
    return Ok(type="ok", id=command.id, house_rules=house_rules.model_dump(mode="json"))


def _parsed(command: ParseHouseRules) -> HouseRules:
    document = parse_document(text_given(command.text, command.file), command.format)
    return checked(HouseRules.parse(document))


def _listed(body: bytes) -> ListedHouseRules:
    """Its ruleset may have changed or gone since it was saved."""
    saved = HouseRules.model_validate_json(body)
    words: list[str] = []
    try:
        for _, options in options_in(checked(saved)):
            words += in_words(options)
        problem = None
    except Exception as error:  # a plug-in's validator may raise anything
        misfit = f"It no longer fits its ruleset: {error}"
        problem = misfit if saved.ruleset in RULESETS else why_missing(saved.ruleset)
    return ListedHouseRules(
        name=saved.name,
        ruleset=saved.ruleset,
        set=saved.model_dump(mode="json"),
        changes=words,
        problem=problem,
    )
