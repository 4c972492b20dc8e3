"""A campaign's settings and its first event."""

from warcouncil_protocol.campaign.archive import CampaignSettings, SavedPassage
from warcouncil_protocol.house_rules import HouseRules
from warcouncil_protocol.seats import SEATS
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.room import new_room
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import Created
from warcouncil_server.campaign.state import ID_PREFIX, Campaign, Realm
from warcouncil_server.rules.house_rule_sets import under
from warcouncil_server.rules.registry import find_ruleset


def checked_settings(given: CampaignSettings) -> CampaignSettings:
    rules = find_ruleset(given.ruleset)
    options = rules.campaign_rules.options_model.parse(given.options, "options")
    battle_options = rules.options_model.parse(given.battle_options, "battle_options")
    return CampaignSettings(
        ruleset=rules.id,
        title=given.title,
        options=options.model_dump(mode="json"),
        battle_options=battle_options.model_dump(mode="json"),
    )


def under_set(house_rules: HouseRules | None, settings: CampaignSettings) -> CampaignSettings:
    rules = find_ruleset(settings.ruleset)
    options = under(house_rules, rules, "campaign_options", settings.options)
    battle_options = under(house_rules, rules, "battle_options", settings.battle_options)
    return settings.model_copy(update={"options": options, "battle_options": battle_options})


def found(
    settings: CampaignSettings,
    environment: Environment,
    realm: Realm | None = None,
    chronicle: tuple[SavedPassage, ...] = (),
) -> Draft:
    campaign_id = f"{ID_PREFIX}-{environment.new_id()}"
    tokens = {seat: environment.token(campaign_id) for seat in SEATS}
    room = new_room(campaign_id, tokens["gm"])
    campaign = Campaign(
        campaign_id, tokens, checked_settings(settings), realm or Realm(), chronicle, room=room
    )
    draft = Draft(campaign, environment)
    draft.emit(Created(campaign))
    return draft
