"""Starting a battle, and keeping up with what becomes of it."""

from warcouncil_protocol.base import Json, laid_over
from warcouncil_protocol.campaign.archive import Army, SavedService, Terms
from warcouncil_protocol.campaign.commands import BattlePlan, StartBattle
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid
from warcouncil_protocol.report import Report
from warcouncil_protocol.scenario import Scenario
from warcouncil_protocol.seats import SIDES, Side
from warcouncil_rules.internal.ruleset import read_setup
from warcouncil_server.battle.play_state import PlayState
from warcouncil_server.campaign.armies import find_army, require_free, reveal
from warcouncil_server.campaign.books import open_books, post
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import (
    BattleClosed,
    BattleCreated,
    BattleFollowed,
    BattleGone,
    BattleOpened,
    EndingSeen,
    Marked,
    ReportFiled,
)
from warcouncil_server.campaign.state import Campaign, OpenBattle

MAX_OPEN_BATTLES = 10
_LONGEST_TITLE = 100


class NobodyFit(Refusal):
    def __init__(self, army: Army) -> None:
        message = f"{army.name} has nobody fit to take the field."
        super().__init__(ErrorCode.INVALID, message, f"{army.side}.army")
        self.army = army


def find_battle(campaign: Campaign, battle_id: str | None) -> OpenBattle:
    found = campaign.realm.battles.get(battle_id) if battle_id else campaign.current("gm")
    if found:
        return found
    if any(each.battle == battle_id for each in campaign.chronicle if battle_id):
        message = "The aftermath of that battle has been applied already."
        raise Refusal(ErrorCode.WRONG_PHASE, message, "battle")
    message = f'There is no open battle "{battle_id}".' if battle_id else "No battle is open."
    raise Refusal(ErrorCode.NO_BATTLE, message, "battle")


def start(draft: Draft, command: StartBattle) -> None:
    if len(draft.campaign.realm.battles) >= MAX_OPEN_BATTLES:
        raise Refusal(ErrorCode.INVALID, f"A campaign can have {MAX_OPEN_BATTLES} open battles.")
    terms = terms_of(draft.campaign, command)
    draft.emit(Marked(f"the start of {terms.scenario.title}"))
    draft.emit(BattleOpened(open_battle(draft, terms)))


def open_battle(draft: Draft, terms: Terms) -> OpenBattle:
    for side in terms.revealed:
        reveal(draft, terms.armies[side])
    return OpenBattle(draft.environment.new_id(), terms, draft.environment.seed())


def terms_of(campaign: Campaign, plan: BattlePlan) -> Terms:
    army_rules, books = campaign.army_rules, open_books(campaign)
    present: dict[Side, str] = {}
    forces: dict[Side, Json] = {}
    for side in SIDES:
        contingent = plan.a if side == "a" else plan.b
        force = contingent.force
        if contingent.army:
            army = _army_for(campaign, side, contingent.army)
            if not (fielded := army_rules.fielded(books.armies[army.id])):
                raise NobodyFit(army)
            present[side], force = army.id, fielded | force
        if force:
            forces[side] = force
    options = campaign.battle_options.model_dump(mode="json")
    options = laid_over(options | army_rules.battle_options(books, present), plan.options)
    setup = read_setup(campaign.rules, options, forces)
    title = f"The battle of day {campaign.realm.day}"
    if len(forces) == len(SIDES):
        title = " against ".join(map(setup.name, SIDES))[:_LONGEST_TITLE]
    scenario = Scenario(
        ruleset=campaign.rules.id,
        title=plan.title or title,
        options=options,
        a=forces.get("a"),
        b=forces.get("b"),
    )
    revealed = tuple(side for side in present if plan.reveal and present[side] in campaign.hidden)
    return Terms(scenario=scenario, armies=present, place=plan.place, revealed=revealed)


def _army_for(campaign: Campaign, side: Side, given: str) -> Army:
    army = find_army(campaign, given, f"{side}.army")
    if army.side != side:
        raise invalid(f"{side}.army", f"{army.name} is on side {army.side.upper()}")
    require_free(campaign, army, f"{side}.army")
    return army


def abandon(draft: Draft, battle_id: str | None) -> None:
    battle = find_battle(draft.campaign, battle_id)
    draft.emit(Marked(f"abandoning {battle.terms.scenario.title}"))
    _call_off(draft, battle)


def _call_off(draft: Draft, battle: OpenBattle) -> None:
    """Its armies are left as they were, so one that was revealed for it is hidden again."""
    draft.emit(BattleClosed(battle.id))
    for side, army_id in battle.terms.armies.items():
        if side in battle.terms.revealed:
            post(draft, draft.campaign.realm.armies[army_id].model_copy(update={"hidden": True}))


def follow(draft: Draft, battle_id: str) -> None:
    battle = find_battle(draft.campaign, battle_id)
    draft.emit(Marked(f"moving the links to {battle.terms.scenario.title}"))
    draft.emit(BattleFollowed(battle.id))


def note_created(draft: Draft, battle_id: str) -> None:
    battle = draft.campaign.realm.battles.get(battle_id)
    if battle and not battle.created:
        draft.emit(BattleCreated(battle_id))


def note_deleted(draft: Draft, battle_id: str) -> None:
    """An ending that was seen can still be applied. Any other battle just lets its armies go."""
    battle = draft.campaign.realm.battles.get(battle_id)
    if battle and not battle.ending:
        _call_off(draft, battle)
    elif battle and not battle.gone:
        draft.emit(BattleGone(battle_id))


def is_news(campaign: Campaign, battle_id: str, position: int, play_state: PlayState) -> bool:
    """A server that is behind in the battle's journal has no news."""
    battle = campaign.realm.battles.get(battle_id)
    if battle is None or position <= battle.seen:
        return False
    return bool(play_state.result or battle.ending)


def note_ending(
    draft: Draft,
    battle_id: str,
    position: int,
    play_state: PlayState,
    report: Report | None,
    services: tuple[SavedService, ...],
) -> None:
    """`report` and `services` come with a play state that is over."""
    if is_news(draft.campaign, battle_id, position, play_state):
        draft.emit(EndingSeen(battle_id, position, play_state if report else None, services))
        if report:
            draft.emit(ReportFiled(report))
