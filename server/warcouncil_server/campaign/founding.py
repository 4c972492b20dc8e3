"""A campaign's beginnings, from nothing or from a file, and the way back to a file."""

from collections.abc import Iterable, Mapping

import orjson

from warcouncil_protocol.campaign.archive import (
    ARCHIVE_FORMAT,
    Archive,
    CampaignSettings,
    Ending,
    SavedBattle,
    Unsettled,
)
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.report import Report
from warcouncil_protocol.seats import SEATS
from warcouncil_server.battle.draft import World
from warcouncil_server.battle.encoding import decoder, encode
from warcouncil_server.battle.situation import Situation
from warcouncil_server.campaign.aftermath import proposal
from warcouncil_server.campaign.armies import require_free, require_own_name
from warcouncil_server.campaign.books import checked
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import Engaged, Event, Filed, Founded, Posted
from warcouncil_server.campaign.state import ID_PREFIX, Campaign, Engagement, Realm
from warcouncil_server.rules.registry import find_ruleset
from warcouncil_server.rules.scenarios import read_setup

_SITUATION = decoder(Situation)


def checked_settings(given: CampaignSettings) -> CampaignSettings:
    rules = find_ruleset(given.ruleset)
    options = rules.quartermaster.options_model.parse(given.options, "options")
    battle_options = rules.options_model.parse(given.battle_options, "battle_options")
    return CampaignSettings(
        ruleset=rules.id,
        title=given.title,
        options=options.model_dump(mode="json"),
        battle_options=battle_options.model_dump(mode="json"),
    )


def found(settings: CampaignSettings, world: World) -> Draft:
    """An `Archive` brings its day and its chronicle along."""
    campaign_id = f"{ID_PREFIX}-{world.battle_id()}"
    past = settings if isinstance(settings, Archive) else None
    campaign = Campaign(
        id=campaign_id,
        tokens={seat: world.token(campaign_id) for seat in SEATS},
        settings=checked_settings(settings),
        realm=Realm(day=past.day, unseen=past.unseen) if past else Realm(),
        chronicle=past.chronicle if past else (),
    )
    draft = Draft(campaign, world)
    draft.emit(Founded(campaign))
    return draft


def restore(document: bytes, world: World) -> Draft:
    archive = _read(document)
    draft = found(archive, world)
    for index, given in enumerate(archive.armies):
        if given.id in draft.campaign.realm.armies:
            raise invalid(f"armies[{index}].id", "is already the id of another army")
        force = checked(draft.campaign, given.force, f"armies[{index}]", "force")
        army = given.model_copy(update={"force": force})
        require_own_name(draft.campaign, army, f"armies[{index}].force.name")
        draft.emit(Posted(army))
    for index, saved in enumerate(archive.unsettled):
        _reopen(draft, saved, f"unsettled[{index}]")
    for index, report in enumerate(archive.reports):
        if report.ruleset != draft.campaign.rules.id:
            raise invalid(f"reports[{index}].ruleset", "is not the campaign's")
        draft.emit(Filed(report))
    return draft


def archive(campaign: Campaign, reports: Mapping[str, Report]) -> Archive:
    realm, applied = campaign.realm, {each.battle for each in campaign.chronicle}
    return Archive(
        **vars(campaign.settings),
        format=ARCHIVE_FORMAT,
        day=realm.day,
        armies=tuple(realm.armies.values()),
        unseen=realm.unseen,
        unsettled=tuple(_saved(each, reports) for each in realm.engagements.values()),
        chronicle=campaign.chronicle,
        reports=tuple(report for battle, report in reports.items() if battle in applied),
    )


def filed_reports(events: Iterable[Event]) -> dict[str, Report]:
    return {event.report.battle: event.report for event in events if isinstance(event, Filed)}


def _saved(engagement: Engagement, reports: Mapping[str, Report]) -> SavedBattle:
    ending = None
    if engagement.ending:
        situation = orjson.loads(encode(engagement.ending))
        report = reports[engagement.battle]
        ending = Ending(situation=situation, seed=engagement.seed, report=report)
    return SavedBattle(**vars(engagement.terms), ending=ending)


def _reopen(draft: Draft, saved: SavedBattle, path: str) -> None:
    """Under a new id, since the battle that it was may be on this server, in another campaign."""
    terms = Unsettled(scenario=saved.scenario, armies=saved.armies, place=saved.place)
    _check_terms(draft.campaign, terms, path)
    battle = draft.world.battle_id()
    if saved.ending is None:
        draft.emit(Engaged(Engagement(battle, terms, draft.world.seed(), restarted=True)))
        return
    try:
        ending = _SITUATION.decode(encode(saved.ending.situation))
        engagement = Engagement(battle, terms, saved.ending.seed, opened=True, ending=ending)
        proposal(draft.campaign, engagement, ending)
    except Exception:  # an edited state can fail anywhere in the rules
        ending = None
    if not (ending and ending.result and saved.ending.report.ruleset == draft.campaign.rules.id):
        raise invalid(f"{path}.ending", "is damaged. Remove it to fight that battle again")
    draft.emit(Engaged(engagement))
    draft.emit(Filed(saved.ending.report.model_copy(update={"battle": battle})))


def _read(document: bytes) -> Archive:
    try:
        written = orjson.loads(document)
    except orjson.JSONDecodeError as error:
        raise Refusal(ErrorCode.INVALID, f"The file is not valid JSON: {error}.") from None
    if not isinstance(written, dict) or not {"format", "chronicle"} <= written.keys():
        raise Refusal(ErrorCode.INVALID, "The file is not an exported campaign.")
    if isinstance(written["format"], int) and written["format"] > ARCHIVE_FORMAT:
        message = "The file was written by a newer War Council. Upgrade this server to import it."
        raise Refusal(ErrorCode.INVALID, message, "format")
    return Archive.parse(written)


def _check_terms(campaign: Campaign, terms: Unsettled, path: str) -> None:
    if terms.scenario.ruleset != campaign.rules.id:
        raise invalid(f"{path}.scenario.ruleset", "is not the campaign's")
    read_setup(campaign.rules, terms.scenario.options, terms.scenario.forces)
    for side, army_id in terms.armies.items():
        army = campaign.realm.armies.get(army_id)
        if army is None or army.side != side:
            raise invalid(f"{path}.armies.{side}", "is not the id of an army of that side")
        require_free(campaign, army, f"{path}.armies.{side}")
