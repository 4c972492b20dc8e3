"""The commanders whom a campaign keeps. Like its links, they are beyond the reach of an undo."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from warcouncil_protocol.campaign.archive import Army, SavedCommander
from warcouncil_protocol.errors import ErrorCode, Refusal
from warcouncil_protocol.party import DismissCommander, SetCommander
from warcouncil_protocol.scenario import Options
from warcouncil_protocol.seats import Seat, Side
from warcouncil_rules.internal.identity import Renames
from warcouncil_rules.internal.ruleset import read_setup
from warcouncil_rules.wording import listed
from warcouncil_server.battle import commanders as in_battle
from warcouncil_server.battle.draft import Draft as BattleDraft
from warcouncil_server.battle.ownership import known_name
from warcouncil_server.battle.party import Commander, Holder
from warcouncil_server.battle.play_state import People, mustering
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
    posted = _posted(subject, people(draft.campaign, holder.seat, subject.side), command)
    if holder.seat != "gm" and (holder.commander or not command.commander):
        _require_free(party, posted)
    enter(draft, having(party, posted))


def enter(draft: Draft, commanders: Iterable[Commander]) -> None:
    if (party := tuple(commanders)) != draft.campaign.commanders:
        draft.emit(CommandersChanged(party))


def having(party: Iterable[Commander], new: Commander) -> list[Commander]:
    """With `new` in their place, or at the end. Whatever they hold, the others give up."""
    by_id = {each.id: in_battle.yielding_to(new, each) for each in party}
    return list((by_id | {new.id: new}).values())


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


def _posted(commander: Commander, known: People, command: SetCommander) -> Commander:
    if command.commands is not None:
        names = (
            known_name(each, known.troops, "army or unit", f"commands[{n}]")
            for n, each in enumerate(command.commands)
        )
        commander = replace(commander, commands=tuple(dict.fromkeys(names)))
    if (given := command.character) is not None:
        name = given and known_name(given, known.characters, "character", "character")
        commander = replace(commander, character=name or None)
    return commander


def _require_free(party: Iterable[Commander], new: Commander) -> None:
    for other in party:
        if other.side == new.side and other.id != new.id:
            taken = [each for each in new.commands if each in other.commands]
            taken += [new.character] if new.character and new.character == other.character else []
            if taken:
                message = f"{other.name} has taken {listed(taken)}."
                raise Refusal(ErrorCode.CONFLICT, message, "commands")
