"""A new campaign from an export, which may have been edited by hand."""

from typing import Any

import msgspec
import orjson
from msgspec import Raw
from pydantic import ValidationError

from warcouncil_protocol.base import MAX_NESTING, check_shape, explain, spelling
from warcouncil_protocol.campaign.archive import Archive, Ending, SavedBattle, SavedCommander, Terms
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.party import GENERAL, MAX_COMMANDERS
from warcouncil_protocol.report import Report
from warcouncil_protocol.text import decode
from warcouncil_rules.internal.ruleset import read_setup
from warcouncil_server.battle.encoding import encode
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.json_pieces import json_pieces
from warcouncil_server.battle.party import Commander
from warcouncil_server.battle.play_state import decode_play_state
from warcouncil_server.battle.posts import having
from warcouncil_server.campaign import commanders
from warcouncil_server.campaign.aftermath import proposal
from warcouncil_server.campaign.armies import require_free, require_own_name
from warcouncil_server.campaign.books import checked
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import ArmySaved, BattleOpened, EncodedReport, ReportFiled
from warcouncil_server.campaign.formats import up_to_date
from warcouncil_server.campaign.founding import found
from warcouncil_server.campaign.moves import create_battle
from warcouncil_server.campaign.state import Campaign, OpenBattle, Realm

_NO_CAMPAIGN = "The file is not an exported campaign."
_LEVELS = 2 * MAX_NESTING
"""Forces lie deep in the file."""


def import_campaign(document: bytes, environment: Environment) -> Draft:
    archive, reports = _read(document)
    realm = Realm(day=archive.day, removed_hidden=archive.removed_hidden)
    draft = found(archive.settings, environment, realm, archive.chronicle)
    for index, given in enumerate(archive.armies):
        if given.id in draft.campaign.realm.armies:
            raise invalid(f"armies[{index}].id", "is already the id of another army")
        force = checked(draft.campaign, given.force, f"armies[{index}]", "force")
        army = given.model_copy(update={"force": force})
        require_own_name(draft.campaign, army, f"armies[{index}].force.name")
        draft.emit(ArmySaved(army))
    for index, commander in enumerate(archive.commanders):
        _appoint(draft, commander, f"commanders[{index}]")
    for index, saved in enumerate(archive.battles):
        _reopen(draft, saved, f"battles[{index}]")
    for index, report in enumerate(reports):
        _file(draft, report, index)
    return draft


def _read(document: bytes) -> tuple[Archive, list[Raw]]:
    """With its reports apart and unread. The format comes first: a newer one may differ in all."""
    written = _parts(decode(document).text)
    reports = _items(written["reports"]) if "reports" in written else None
    if reports is not None:
        written["reports"] = Raw(b"[]")
    loaded = {name: _loaded(each) for name, each in written.items()}
    if "format" not in loaded:
        raise Refusal(ErrorCode.INVALID, _NO_CAMPAIGN)
    check_shape(loaded, levels=_LEVELS, values=len(document))
    loaded = up_to_date(loaded)
    if "chronicle" not in loaded:
        raise Refusal(ErrorCode.INVALID, _NO_CAMPAIGN)
    return Archive.parse(loaded), reports or []


def _parts(text: str) -> dict[str, Raw]:
    """Reading the whole file in one call would hold the GIL too long."""
    try:
        return msgspec.json.decode(text, type=dict[str, Raw])
    except (msgspec.DecodeError, RecursionError):
        _json(text)  # which says at what line
        raise Refusal(ErrorCode.INVALID, _NO_CAMPAIGN) from None


def _items(part: Raw) -> list[Raw] | None:
    is_list = memoryview(part)[0] == ord("[")
    return msgspec.json.decode(part, type=list[Raw]) if is_list else None


def _loaded(part: Raw) -> Any:
    items = _items(part)
    return _json(memoryview(part)) if items is None else [_json(memoryview(x)) for x in items]


def _json(text: str | memoryview) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise Refusal(ErrorCode.INVALID, f"The file is not valid JSON: {error}.") from None


def _file(draft: Draft, written: Raw, index: int) -> None:
    loaded = _json(memoryview(written))
    check_shape({"report": loaded}, levels=_LEVELS, values=len(written) + 1)
    try:
        report = Report.model_validate(loaded)
    except ValidationError as error:
        raise explain(error, f"reports[{index}]") from None
    if report.ruleset != draft.campaign.rules.id:
        raise invalid(f"reports[{index}].ruleset", "is not the campaign's")
    draft.emit(EncodedReport(Raw(b"".join(json_pieces(report)))))


def _appoint(draft: Draft, saved: SavedCommander, path: str) -> None:
    party = draft.campaign.commanders
    if saved.id in (GENERAL, *(each.id for each in party)):
        raise invalid(f"{path}.id", "is taken")
    if spelling(saved.name) in (GENERAL, *(spelling(each.name) for each in party)):
        raise invalid(f"{path}.name", "is taken")
    if sum(each.side == saved.side for each in party) >= MAX_COMMANDERS:
        raise invalid(path, f"is one too many: a side can have {MAX_COMMANDERS} commanders")
    new = Commander(**vars(saved), token=draft.environment.token(draft.campaign.id))
    commanders.enter(draft, having(party, new))


def _reopen(draft: Draft, saved: SavedBattle, path: str) -> None:
    """Under a new id, since the battle that it was may be on this server, in another campaign."""
    terms = Terms(**{name: getattr(saved, name) for name in Terms.model_fields})
    _check_terms(draft.campaign, terms, path)
    if saved.ending:
        _reopen_ended(draft, terms, saved.ending, f"{path}.ending")
        return
    battle = OpenBattle(
        draft.environment.new_id(), terms, draft.environment.seed(), moves=saved.moves
    )
    try:
        create_battle(draft.campaign, battle, draft.environment)
    except Refusal as refusal:
        problem = f"cannot be played. Remove them to start from the muster. {refusal}"
        raise invalid(f"{path}.moves", problem.removesuffix(".")) from None
    draft.emit(BattleOpened(battle))


def _reopen_ended(draft: Draft, terms: Terms, saved: Ending, path: str) -> None:
    try:
        ending = decode_play_state(encode(saved.situation))
        battle = OpenBattle(
            draft.environment.new_id(),
            terms,
            saved.seed,
            created=True,
            ending=ending,
            services=saved.services,
        )
        proposal(draft.campaign, battle, ending)
    except Exception:  # an edited state can fail anywhere in the rules
        ending = None
    if not (ending and ending.result and saved.report.ruleset == draft.campaign.rules.id):
        raise invalid(path, "is damaged. Remove it to fight that battle again")
    draft.emit(BattleOpened(battle))
    draft.emit(ReportFiled(saved.report.model_copy(update={"battle": battle.id})))


def _check_terms(campaign: Campaign, terms: Terms, path: str) -> None:
    if terms.scenario.ruleset != campaign.rules.id:
        raise invalid(f"{path}.scenario.ruleset", "is not the campaign's")
    read_setup(campaign.rules, terms.scenario.options, terms.scenario.forces)
    for side, army_id in terms.armies.items():
        army = campaign.realm.armies.get(army_id)
        if army is None or army.side != side:
            raise invalid(f"{path}.armies.{side}", "is not the id of an army of that side")
        require_free(campaign, army, f"{path}.armies.{side}")
