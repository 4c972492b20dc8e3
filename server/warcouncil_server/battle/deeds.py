"""A deed from its declaration, by way of the GM's word, to its roll."""

from msgspec.structs import replace

from warcouncil_protocol.base import spelling
from warcouncil_protocol.errors import ErrorCode, Refusal, invalid, unknown
from warcouncil_protocol.party import DeclareDeed, DeedTerms, JudgeDeed, RollDeed
from warcouncil_protocol.report import ActionMove
from warcouncil_rules.internal.deeds import Stakes
from warcouncil_server.battle import steps
from warcouncil_server.battle.deed_moves import DeedAction
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.events import DeedsChanged
from warcouncil_server.battle.guards import require_phase, require_played_from
from warcouncil_server.battle.ownership import find_commander
from warcouncil_server.battle.party import Commander, Holder, OpenDeed
from warcouncil_server.battle.rolling import NewDice
from warcouncil_server.battle.state import Battle


def declare(draft: Draft, holder: Holder, command: DeclareDeed) -> None:
    """It takes the place of any deed that the commander has open."""
    doer = _doer(draft.battle, holder, command.commander)
    if holder.seat != "gm" and (command.outcome or command.difficulty is not None):
        raise Refusal(ErrorCode.FORBIDDEN, "Only the GM sets a deed's difficulty or its outcome.")
    if not (command.text or command.stakes):
        raise invalid("text", "is required, unless the stakes are named", missing=True)
    if holder.seat == "gm":
        steps.take_the_field(draft)
    stakes = _stakes(draft.battle, doer, command.stakes)
    deed_id = draft.subject = draft.environment.new_id()
    usual = OpenDeed(
        deed_id, doer.id, stakes.suggestion, stakes.id, stakes.difficulty, secret=command.secret
    )
    deed = _on_terms(draft.battle, doer, usual, command)
    if command.outcome:
        steps.intervene(draft, _move(doer, deed, command.outcome))
    else:
        _enter(draft, doer, replace(deed, status="approved") if holder.seat == "gm" else deed)


def judge(draft: Draft, holder: Holder, command: JudgeDeed) -> None:
    doer, deed = _find(draft.battle, holder, command.deed)
    if holder.seat != "gm":
        if command.approve:
            raise Refusal(ErrorCode.FORBIDDEN, "Only the GM approves a deed.")
        _enter(draft, doer, None)
    elif command.approve:
        steps.take_the_field(draft)
        deed = _on_terms(draft.battle, doer, deed, command)
        _enter(draft, doer, replace(deed, status="approved", reason=None))
    else:
        _enter(draft, doer, replace(deed, status="declined", reason=command.reason))


def roll(draft: Draft, holder: Holder, command: RollDeed) -> None:
    doer, deed = _find(draft.battle, holder, command.deed)
    if deed.status != "approved":
        raise Refusal(ErrorCode.WAITING, "The GM has not approved this deed.")
    require_phase(draft.battle, "fighting")
    _stakes(draft.battle, doer, deed.stakes)  # a campaign may have taken its doer away since
    by_hand = None if command.die is None else NewDice((command.die,), roll_rest=True)
    nonces = (command.nonce,) if command.nonce else ()
    steps.intervene(draft, _move(doer, deed), new=by_hand, nonces=nonces)


def lapse(draft: Draft) -> None:
    """Decline each open deed whose stakes are no longer on offer, and so tell its player."""
    battle = draft.battle
    if not battle.deeds or battle.phase == "ended":
        return
    doers = {each.id: each for each in battle.commanders}
    for deed in battle.deeds:
        offered = battle.play_state.stakes(doers[deed.commander])
        if deed.status != "declined" and deed.stakes not in [each.id for each in offered]:
            lapsed = replace(deed, status="declined", reason="The moment for it has passed.")
            _enter(draft, doers[deed.commander], lapsed)


def _doer(battle: Battle, holder: Holder, named: str | None) -> Commander:
    require_phase(battle, "muster", "fighting")
    doer = find_commander(battle, holder, named)
    require_played_from(battle, holder.seat, doer.side)
    return doer


def _find(battle: Battle, holder: Holder, named: str | None) -> tuple[Commander, OpenDeed]:
    own = {each.id for each in battle.commanders if holder.seat in ("gm", each.side)}
    by_id = [each.commander for each in battle.deeds if each.id == named and each.commander in own]
    try:
        doer = _doer(battle, holder, by_id[0] if by_id else named)
        return doer, next(each for each in battle.deeds if each.commander == doer.id)
    except (StopIteration, Refusal) as error:
        if isinstance(error, Refusal) and error.code != ErrorCode.NOT_FOUND:
            raise
        message = "There is no such deed. It may have been rolled, or changed by its player."
        raise Refusal(ErrorCode.NOT_FOUND, message, "deed") from None


def _stakes(battle: Battle, doer: Commander, named: str | None) -> Stakes:
    offered = battle.play_state.stakes(doer)
    if not offered:
        raise Refusal(ErrorCode.WRONG_PHASE, f"No deed is open to {doer.name} just now.")
    for each in offered:
        if named is None or spelling(named) in (spelling(each.id), spelling(each.suggestion)):
            return each
    raise invalid("stakes", unknown("stakes", named, (each.id for each in offered)))


def _on_terms(battle: Battle, doer: Commander, deed: OpenDeed, terms: DeedTerms) -> OpenDeed:
    stakes = _stakes(battle, doer, terms.stakes or deed.stakes)
    if stakes.id != deed.stakes:
        deed = replace(deed, stakes=stakes.id, difficulty=stakes.difficulty)
    given = terms.model_dump(include={"text", "bonus", "at_risk", "difficulty"}, exclude_none=True)
    return replace(deed, **given)


def _enter(draft: Draft, doer: Commander, deed: OpenDeed | None) -> None:
    others = [each for each in draft.battle.deeds if each.commander != doer.id]
    draft.emit(DeedsChanged(tuple([*others, deed] if deed else others)))


def _move(doer: Commander, deed: OpenDeed, outcome: str | None = None) -> ActionMove:
    terms = ("text", "stakes", "difficulty", "bonus", "at_risk", "secret")
    action = {
        **{name: getattr(deed, name) for name in terms},
        "side": doer.side,
        "name": doer.name,
        "character": doer.character,
        "deed": deed.id,
        "troops": doer.commands,
        "outcome": outcome,
    }
    return ActionMove(action=DeedAction.parse(action).model_dump(mode="json"))
