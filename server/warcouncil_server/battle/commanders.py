"""Appointing and dismissing commanders, and moving commands between them."""

from collections.abc import Iterable

from msgspec.structs import replace

from warcouncil_protocol.base import spelling
from warcouncil_protocol.errors import ErrorCode, Refusal, field_refusal, invalid
from warcouncil_protocol.party import (
    GENERAL,
    MAX_COMMANDERS,
    DismissCommander,
    SetCommander,
    ShareQuestions,
)
from warcouncil_protocol.seats import SIDES
from warcouncil_rules.wording import listed
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import PartyChanged
from warcouncil_server.battle.guards import acting_side, require_played_from
from warcouncil_server.battle.ownership import find_commander, subject, troops
from warcouncil_server.battle.party import Commander, Holder
from warcouncil_server.battle.picks import take_over
from warcouncil_server.battle.play_state import People, PlayState
from warcouncil_server.battle.posts import having, posted, require_free
from warcouncil_server.battle.renames import renamer
from warcouncil_server.battle.state import Battle


def set_commander(draft: Draft, holder: Holder, command: SetCommander) -> None:
    battle = draft.battle
    if holder.seat != "gm" and (command.played_by or command.new_link):
        raise Refusal(ErrorCode.FORBIDDEN, "Only the GM says who plays, or revokes a link.")
    is_new = not (command.commander or holder.commander)
    old = (
        _newcomer(draft, holder, command)
        if is_new
        else find_commander(battle, holder, command.commander)
    )
    require_played_from(battle, holder.seat, old.side)
    if command.side not in (None, old.side):
        raise invalid("side", "cannot change: dismiss the commander, and appoint them again")
    new = _changed(draft, old, command)
    if not (is_new or holder.seat == "gm" or battle.phase == "muster"):
        _require_the_same_person(old, new)
    # Two players may reach for the same troops at once. Only moving them on purpose takes them.
    if holder.seat != "gm" and (is_new or holder.commander):
        require_free(battle.commanders, new)
    _enter(draft, having(battle.commanders, new))
    draft.subject = new.id
    # In the muster, the names in a force are as sealed as the force.
    post = [] if battle.phase == "muster" else _post(new)
    if is_new:
        draft.note(f"{new.name} joins {battle.play_state.name(new.side)}.", new.side, post)
    elif post and post != _post(old):
        draft.note(f"{new.name} has a new command.", new.side, post)
    if old.played_by == "autopilot" != new.played_by:
        take_over(draft, new.side, new.id)


def dismiss(draft: Draft, holder: Holder, command: DismissCommander) -> None:
    battle = draft.battle
    leaving = find_commander(battle, holder, command.commander)
    require_played_from(battle, holder.seat, leaving.side)
    _enter(draft, (each for each in battle.commanders if each is not leaving))
    draft.note(f"{leaving.name} leaves {battle.play_state.name(leaving.side)}.", leaving.side)


def share(draft: Draft, holder: Holder, command: ShareQuestions) -> None:
    battle, side = draft.battle, acting_side(holder.seat, command.side)
    require_played_from(battle, holder.seat, side)
    if holder.commander and any(
        each.general and each.id != holder.commander for each in battle.party(side)
    ):
        raise Refusal(ErrorCode.FORBIDDEN, "The general decides whether to share the questions.")
    sharing = (
        each for each in SIDES if (command.share if each == side else each in battle.sharing)
    )
    draft.emit(PartyChanged(battle.commanders, tuple(sharing)))


def follow_renames(draft: Draft, before: Battle) -> None:
    """An army or a character that is renamed keeps its commander."""
    old, new = before.play_state.forces, draft.battle.play_state.forces
    if not draft.battle.commanders or old is new:
        return
    followed, renamers = [], {side: renamer(old.get(side), new.get(side)) for side in SIDES}
    for each in draft.battle.commanders:
        renamed = renamers[each.side]
        commands = tuple(map(renamed, each.commands))
        followed.append(
            replace(each, commands=commands, character=each.character and renamed(each.character))
        )
    _enter(draft, followed)


def introduce(draft: Draft, started: PlayState) -> None:
    """Once the forces are no secret, the log says who holds what."""
    for side in SIDES:
        if party := draft.battle.party(side):
            posts = [f"{each.name}: {'; '.join(post)}" for each in party if (post := _post(each))]
            leaders = listed([each.name for each in party])
            draft.note(f"{started.name(side)} is led by {leaders}.", side, posts)


def _enter(draft: Draft, commanders: Iterable[Commander]) -> None:
    if (party := tuple(commanders)) != draft.battle.commanders:
        draft.emit(PartyChanged(party, draft.battle.sharing))


def _newcomer(draft: Draft, holder: Holder, command: SetCommander) -> Commander:
    battle, side = draft.battle, acting_side(holder.seat, command.side)
    if command.name is None:
        raise invalid("name", "is required", missing=True)
    if len(battle.party(side)) >= MAX_COMMANDERS:
        raise Refusal(ErrorCode.INVALID, f"A side can have {MAX_COMMANDERS} commanders.")
    environment = draft.environment
    return Commander(environment.new_id(), side, command.name, environment.token(battle.id))


def _changed(draft: Draft, old: Commander, command: SetCommander) -> Commander:
    battle, name = draft.battle, command.name or old.name
    taken = [GENERAL, *(each.name for each in battle.commanders if each.id != old.id)]
    if spelling(name) in map(spelling, taken):
        problem = "is taken. If that is you, choose it among the commanders"
        raise field_refusal(ErrorCode.CONFLICT, "name", problem)
    new = replace(old, name=name, played_by=command.played_by or old.played_by)
    new = posted(new, command, _on_offer(battle.play_state, old))
    if command.discord_id is not None:
        new = replace(new, discord_id=command.discord_id or None)
    if command.general is not None:
        new = replace(new, general=command.general)
    return replace(new, token=draft.environment.token(battle.id)) if command.new_link else new


def _on_offer(play_state: PlayState, commander: Commander) -> People:
    """What they hold already stays on offer, though it may have left the field."""
    side = commander.side
    asked_about = map(subject, play_state.questions.get(side, []))
    return People(
        [*commander.commands, *troops(play_state, side), *asked_about],
        [*filter(None, [commander.character]), *play_state.people(side).characters],
    )


def _require_the_same_person(old: Commander, new: Commander) -> None:
    """The rules know a character by name, so another name would shake off their fate."""
    for field in ("name", "character"):
        if getattr(old, field) != getattr(new, field):
            problem = "can be changed only by the GM, now that the battle has started"
            raise field_refusal(ErrorCode.FORBIDDEN, field, problem)


def _post(commander: Commander) -> list[str]:
    parts = [
        commander.general and "general",
        commander.character not in (None, commander.name) and f"as {commander.character}",
        commander.commands and f"commands {listed(commander.commands)}",
    ]
    return [each for each in parts if isinstance(each, str)]
