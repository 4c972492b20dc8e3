"""A campaign's commanders in its open battles, where they can be changed too.

The campaign notes each battle's party as it last saw it. Whatever differs from that note was
changed in the battle, and `take_in` copies it. Only a battle with nothing left to tell is brought
into line by `send_in`. Both can be repeated. Where both have changed a thing, the campaign stands.

In a battle, a commander's token follows from their lasting one. So a battle that has revoked that
token has revoked the lasting link, and a new lasting link revokes the token.
"""

from hashlib import sha256
from typing import TypeVar

from msgspec.structs import replace

from warcouncil_protocol.base import spelling
from warcouncil_protocol.party import MAX_COMMANDERS, MAX_COMMANDS
from warcouncil_protocol.seats import Side
from warcouncil_rules.internal.identity import Renames, renames
from warcouncil_server.battle.draft import Draft as BattleDraft
from warcouncil_server.battle.events import PartyChanged
from warcouncil_server.battle.ownership import troops
from warcouncil_server.battle.party import Commander
from warcouncil_server.battle.picks import take_over
from warcouncil_server.battle.posts import having
from warcouncil_server.battle.state import Battle
from warcouncil_server.campaign.commanders import enter, under_names
from warcouncil_server.campaign.draft import Draft
from warcouncil_server.campaign.events import PartySeen
from warcouncil_server.campaign.state import Campaign, OpenBattle

T = TypeVar("T")
Party = tuple[Commander, ...]


def token_in(battle_id: str, lasting_token: str) -> str:
    return f"{battle_id}.{sha256(f'{battle_id}:{lasting_token}'.encode()).hexdigest()[:32]}"


def is_in_step(campaign: Campaign, battle: Battle) -> bool:
    noted = campaign.realm.battles.get(battle.id)
    if noted is None or not (campaign.commanders or battle.commanders or noted.party):
        return True
    if any(token_in(battle.id, each.token) in battle.revoked for each in campaign.commanders):
        return False
    return campaign.is_secret(noted) or (
        _as_the_campaign_names(campaign, noted, battle) == noted.party
        and _as_the_battle_needs(campaign, noted, battle) == battle.commanders
    )


def take_in(draft: Draft, battle: Battle, position: int) -> None:
    """Of a hidden battle, only that a link was revoked: its names may be secrets."""
    noted = draft.campaign.realm.battles.get(battle.id)
    if noted is None or position < noted.party_seen:
        return
    _take_in_revocations(draft, battle)
    if draft.campaign.is_secret(noted):
        return
    heard = _as_the_campaign_names(draft.campaign, noted, battle)
    if heard == noted.party:
        return
    before = {each.id: each for each in noted.party}
    for now in heard:
        party = draft.campaign.commanders
        if kept := next((each for each in party if each.id == now.id), None):
            merged = _merged(kept, before.get(now.id, now), now)
            name = kept.name if _is_taken(party, merged) else merged.name
            enter(draft, having(party, replace(merged, name=name)))
        elif now.id not in before and _has_room_for(draft.campaign, battle.id, now):
            token = draft.environment.token(draft.campaign.id)
            enter(draft, having(party, replace(now, token=token)))
    draft.emit(PartySeen(battle.id, position, heard))


def send_in(draft: BattleDraft, campaign: Campaign) -> None:
    battle = draft.battle
    noted = campaign.realm.battles.get(battle.id)
    if noted and _as_the_campaign_names(campaign, noted, battle) == noted.party:
        seat_commanders(draft, campaign, noted)


def seat_commanders(draft: BattleDraft, campaign: Campaign, noted: OpenBattle) -> None:
    """No player's link opens a hidden battle, so it would wait for their commanders in vain."""
    battle = draft.battle
    if campaign.is_secret(noted):
        return
    party = _as_the_battle_needs(campaign, noted, battle)
    if party != battle.commanders:
        draft.emit(PartyChanged(party, battle.sharing))
    allies = {each.id for each in battle.commanders if each.played_by == "autopilot"}
    for each in party:
        if each.id in allies and each.played_by != "autopilot":
            take_over(draft, each.side, each.id)


def _take_in_revocations(draft: Draft, battle: Battle) -> None:
    serving, party = {each.id for each in battle.commanders}, []
    for each in draft.campaign.commanders:
        if token_in(battle.id, each.token) not in battle.revoked:
            party.append(each)
        elif each.id in serving:
            party.append(replace(each, token=draft.environment.token(draft.campaign.id)))
    enter(draft, party)


def _merged(kept: Commander, before: Commander, now: Commander) -> Commander:
    def newest(in_campaign: T, was: T, in_battle: T) -> T:
        return in_battle if in_campaign == was else in_campaign

    given_up = set(before.commands) - set(now.commands)
    taken_up = [each for each in now.commands if each not in before.commands]
    commands = dict.fromkeys([*(x for x in kept.commands if x not in given_up), *taken_up])
    return replace(
        kept,
        name=newest(kept.name, before.name, now.name),
        general=newest(kept.general, before.general, now.general),
        played_by=newest(kept.played_by, before.played_by, now.played_by),
        discord_id=newest(kept.discord_id, before.discord_id, now.discord_id),
        commands=tuple(commands)[-MAX_COMMANDS:],
        # The one whom the campaign has may be absent from this battle, and so not in `before`.
        character=kept.character if now.character == before.character else now.character,
    )


def _is_taken(party: Party, new: Commander) -> bool:
    return any(x.id != new.id and spelling(x.name) == spelling(new.name) for x in party)


def _has_room_for(campaign: Campaign, battle_id: str, newcomer: Commander) -> bool:
    """Not for one whom the campaign sent in, and has dismissed since."""
    party = campaign.commanders
    return not (
        any(token_in(battle_id, each) == newcomer.token for each in campaign.revoked)
        or _is_taken(party, newcomer)
        or sum(each.side == newcomer.side for each in party) >= MAX_COMMANDERS
    )


def _as_the_campaign_names(campaign: Campaign, noted: OpenBattle, battle: Battle) -> Party:
    sides = {each.side for each in battle.commanders}
    names = {side: _booked_names(campaign, noted, battle, side) for side in sides}
    return tuple(replace(under_names(x, names[x.side]), absence=None) for x in battle.commanders)


def _as_the_battle_needs(campaign: Campaign, noted: OpenBattle, battle: Battle) -> Party:
    """Each with as much of their post as is on this field."""
    play_state, present = battle.play_state, {each.id: each for each in battle.commanders}
    names = {
        side: {now: then for then, now in _booked_names(campaign, noted, battle, side).items()}
        for side in {each.side for each in campaign.commanders}
    }
    spoken_for = {(each.side, each.character): each.id for each in campaign.commanders}
    party = []
    for kept in campaign.commanders:
        each, there = under_names(kept, names[kept.side]), present.get(kept.id)
        # A question that is no longer asked, or a character who has fallen, stays theirs.
        held = (*(there.commands if there else ()), *troops(play_state, each.side))
        character = each.character
        if character and character not in play_state.people(each.side).characters:
            had = there.character if there else None
            character = had if spoken_for.get((each.side, had), each.id) == each.id else None
        theirs = set(each.commands)
        commands = tuple(name for name in dict.fromkeys(held) if name in theirs)
        token = token_in(battle.id, each.token)
        seated = replace(each, token=token, commands=commands, character=character)
        party.append(replace(seated, absence=_absence(campaign, battle, kept, seated)))
    return tuple(party)


def _absence(campaign: Campaign, battle: Battle, kept: Commander, seated: Commander) -> str | None:
    """One whose character stays behind acts under their own name, and bears what befell that."""
    on_the_field = battle.play_state.people(kept.side).characters
    if seated.character in on_the_field:
        return None
    for name in filter(None, (kept.character, kept.name)):
        if name not in on_the_field and (state := campaign.absences.get((kept.side, name))):
            return f"{name} is {state}"
    return None


def _booked_names(campaign: Campaign, noted: OpenBattle, battle: Battle, side: Side) -> Renames:
    """What the army's books call the troops and people who have another name in the battle."""
    play_state, army_id = battle.play_state, noted.terms.armies.get(side)
    if army_id is None or play_state.read_only or side not in play_state.forces:
        return {}
    force, army = play_state.setup.forces[side], campaign.realm.armies[army_id]
    return campaign.memo.recall(
        army_id,
        "renames",
        (play_state.forces[side], army.force),
        lambda: {force.name: army.name} | renames(force, campaign.booked(army)),
    )
