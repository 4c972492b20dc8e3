"""Starting a battle, and keeping up with what becomes of it."""

from warcouncil_protocol.base import Json
from warcouncil_protocol.campaign.archive import Army, Unsettled
from warcouncil_protocol.campaign.commands import Encounter, StartBattle
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.report import Report
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.seats import SIDES, Side
from warcouncil_server.battle.situation import Situation
from warcouncil_server.campaign.armies import find_army, require_free, reveal
from warcouncil_server.campaign.books import open_books
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import Engaged, Filed, Marked, Opened, Released, Sighted
from warcouncil_server.campaign.state import Campaign, Engagement
from warcouncil_server.rules.scenarios import read_setup

MAX_OPEN_BATTLES = 10
_LONGEST_TITLE = 100


class NobodyFit(Refusal):
    def __init__(self, army: Army) -> None:
        message = f"{army.name} has nobody fit to take the field."
        super().__init__(ErrorCode.INVALID, message, f"{army.side}.army")
        self.army = army


def find_engagement(campaign: Campaign, battle: str | None) -> Engagement:
    found = campaign.realm.engagements.get(battle) if battle else campaign.current("gm")
    if found:
        return found
    if any(each.battle == battle for each in campaign.chronicle if battle):
        message = "The aftermath of that battle has been applied already."
        raise Refusal(ErrorCode.WRONG_PHASE, message, "battle")
    message = f'The campaign has no open battle "{battle}".' if battle else "No battle is open."
    raise Refusal(ErrorCode.NO_BATTLE, message, "battle")


def start(draft: Draft, command: StartBattle) -> None:
    if len(draft.campaign.realm.engagements) >= MAX_OPEN_BATTLES:
        raise Refusal(ErrorCode.INVALID, f"A campaign can have {MAX_OPEN_BATTLES} open battles.")
    terms = terms_of(draft.campaign, command)
    draft.emit(Marked(f"the start of {terms.scenario.title}"))
    draft.emit(Engaged(engage(draft, terms, command)))


def engage(draft: Draft, terms: Unsettled, encounter: Encounter) -> Engagement:
    for army in terms.armies.values() if encounter.reveal else ():
        reveal(draft, army)
    return Engagement(draft.world.battle_id(), terms, draft.world.seed())


def terms_of(campaign: Campaign, encounter: Encounter) -> Unsettled:
    quartermaster, books = campaign.rules.quartermaster, open_books(campaign)
    present: dict[Side, str] = {}
    forces: dict[Side, Json] = {}
    for side in SIDES:
        contingent = encounter.a if side == "a" else encounter.b
        force = contingent.force
        if contingent.army:
            army = _army_for(campaign, side, contingent.army)
            if not (fielded := quartermaster.fielded(books.armies[army.id])):
                raise NobodyFit(army)
            present[side], force = army.id, fielded | force
        if force:
            forces[side] = force
    options = campaign.settings.battle_options | quartermaster.battle_options(books, present)
    options |= encounter.options
    setup = read_setup(campaign.rules, options, forces)
    names = [setup.name(side) if side in forces else f"side {side.upper()}" for side in SIDES]
    scenario = Scenario(
        ruleset=campaign.rules.id,
        title=encounter.title or " against ".join(names)[:_LONGEST_TITLE],
        options=options,
        a=forces.get("a"),
        b=forces.get("b"),
    )
    return Unsettled(scenario=scenario, armies=present, place=encounter.place)


def _army_for(campaign: Campaign, side: Side, given: str) -> Army:
    army = find_army(campaign, given, f"{side}.army")
    if army.side != side:
        raise invalid(f"{side}.army", f"{army.name} is on side {army.side.upper()}")
    require_free(campaign, army, f"{side}.army")
    return army


def abandon(draft: Draft, battle: str | None) -> None:
    engagement = find_engagement(draft.campaign, battle)
    draft.emit(Marked(f"abandoning {engagement.terms.scenario.title}"))
    draft.emit(Released(engagement.battle))


def follow(draft: Draft, battle: str) -> None:
    engagement = find_engagement(draft.campaign, battle)
    draft.emit(Marked(f"moving the links to {engagement.terms.scenario.title}"))
    draft.emit(Engaged(engagement))


def note_opened(draft: Draft, battle: str) -> None:
    engagement = draft.campaign.realm.engagements.get(battle)
    if engagement and not engagement.opened:
        draft.emit(Opened(battle))


def note_deleted(draft: Draft, battle: str) -> None:
    """An ending that was seen can still be applied. Any other battle just lets its armies go."""
    engagement = draft.campaign.realm.engagements.get(battle)
    if engagement and not engagement.ending:
        draft.emit(Released(battle))


def is_news(campaign: Campaign, battle: str, position: int, situation: Situation) -> bool:
    """A server that is behind in the battle's journal has no news."""
    engagement = campaign.realm.engagements.get(battle)
    if engagement is None or position <= engagement.seen:
        return False
    return bool(situation.result or engagement.ending)


def note_ending(
    draft: Draft, battle: str, position: int, situation: Situation, report: Report | None
) -> None:
    """`report` comes with a situation that is over."""
    if is_news(draft.campaign, battle, position, situation):
        draft.emit(Sighted(battle, position, situation if report else None))
        if report:
            draft.emit(Filed(report))
