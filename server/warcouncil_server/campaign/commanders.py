"""The commanders whom a campaign keeps. Like its links, they are beyond the reach of an undo."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from warcouncil_protocol.campaign.archive import Army, SavedCommander
from warcouncil_protocol.party import DismissCommander, SetCommander
from warcouncil_protocol.scenario import Options
from warcouncil_protocol.seats import Seat, Side
from warcouncil_rules.internal.identity import Renames
from warcouncil_rules.internal.ruleset import read_setup
from warcouncil_server.battle import commanders as in_battle
from warcouncil_server.battle.draft import Draft as BattleDraft
from warcouncil_server.battle.party import Commander, Holder
from warcouncil_server.battle.play_state import People, mustering
from warcouncil_server.battle.posts import having, posted, require_free
from warcouncil_server.battle.state import Battle, MoveDice, Turn
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import CommandersChanged
from warcouncil_server.campaign.sheets import known_armies
from warcouncil_server.campaign.state import Campaign


def change(draft: Draft, holder: Holder, command: SetCommander | DismissCommander) -> None:
    """Who may do what is as in a battle. Only the troops on offer differ: those of every army."""
    table = Options(control=draft.campaign.battle_options.control)
    between = BattleDraft(replace(empty_muster(draft.campaign), table=table), draft.environment)
    if isinstance(command, DismissCommander):
        in_battle.dismiss(between, holder, command)
        enter(draft, between.battle.commanders)
        return
    unposted = command.model_copy(update={"commands": None, "character": None})
    in_battle.set_commander(between, holder, unposted)
    party, draft.subject = between.battle.commanders, between.subject
    [subject] = (each for each in party if each.id == draft.subject)
    new = posted(subject, command, people(draft.campaign, holder.seat, subject.side))
    if holder.seat != "gm" and (holder.commander or not command.commander):
        require_free(party, new)
    enter(draft, having(party, new))


def enter(draft: Draft, commanders: Iterable[Commander]) -> None:
    if (party := tuple(commanders)) != draft.campaign.commanders:
        draft.emit(CommandersChanged(party))


def empty_muster(campaign: Campaign) -> Battle:
    """Stands in for a battle while there is none."""
    rules, no_dice = campaign.rules, (MoveDice(""),)
    nobody, turn = mustering(rules, read_setup(rules, {}, {})), Turn(0, no_dice, no_dice)
    title = f"{campaign.settings.title}: no battle now"
    return replace(
        Battle(campaign.id, title, campaign.tokens, Options(), nobody, turn),
        commanders=campaign.commanders,
        room=campaign.room,
        applicants=campaign.applicants,
        webhook=campaign.webhook,
    )


def people(campaign: Campaign, seat: Seat, side: Side) -> People:
    """Of all the side's armies that `seat` may know of."""
    each_army = [
        campaign.memo.recall(army.id, "people", army.force, partial(_people, campaign, army))
        for army in known_armies(campaign, seat)
        if army.side == side
    ]
    return People(
        list(dict.fromkeys(name for each in each_army for name in each.troops)),
        list(dict.fromkeys(name for each in each_army for name in each.characters)),
    )


def follow_renames(draft: Draft, before: Campaign) -> None:
    """Troops and characters that are renamed keep their commander, also when that is undone."""
    campaign = draft.campaign
    for army in campaign.realm.armies.values() if campaign.commanders else ():
        if (old := before.realm.armies.get(army.id, army)).force != army.force:
            names = campaign.army_rules.renames(campaign.booked(old), campaign.booked(army))
            troops, characters = people(campaign, "gm", army.side)
            # A name that another army still has stays with its commander.
            gone = {
                then: now
                for then, now in {old.name: army.name, **names}.items()
                if then not in (*troops, *characters)
            }
            party = draft.campaign.commanders
            enter(draft, (under_names(x, gone) if x.side == army.side else x for x in party))


def under_names(commander: Commander, names: Renames) -> Commander:
    commands = tuple(dict.fromkeys(names.get(each, each) for each in commander.commands))
    character = commander.character and names.get(commander.character, commander.character)
    return replace(commander, commands=commands, character=character)


def saved(commander: Commander) -> SavedCommander:
    return SavedCommander(**{x: getattr(commander, x) for x in SavedCommander.model_fields})


def _people(campaign: Campaign, army: Army) -> People:
    """Its characters include those who are off the field for now."""
    rules, booked = campaign.rules, campaign.booked(army)
    living = list(campaign.army_rules.named_soldiers(booked))
    if (fielded := campaign.army_rules.fielded(booked)) is None:
        return People([], living)
    force = rules.force_model.parse(fielded)
    return People(list(rules.troops(force)), [*rules.characters(force), *living])
