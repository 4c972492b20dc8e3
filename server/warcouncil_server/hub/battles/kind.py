"""Battles, as a kind of document."""

from warcouncil_protocol.base import Json
from warcouncil_protocol.commands import Change, End, PlayOut, Revoke
from warcouncil_protocol.discord import SetWebhook
from warcouncil_protocol.messages import Ok
from warcouncil_protocol.narration import PrepareNarration
from warcouncil_protocol.party import DeclareDeed, SetCommander
from warcouncil_protocol.rooms import SetRoom
from warcouncil_protocol.staging import NextBeat
from warcouncil_server.battle import decide, events, pace
from warcouncil_server.battle.draft import Draft
from warcouncil_server.battle.encoding import decoder
from warcouncil_server.battle.environment import Environment
from warcouncil_server.battle.party import Holder
from warcouncil_server.battle.state import Battle
from warcouncil_server.battle.views import Views
from warcouncil_server.hub.document import Decision, DocumentKind
from warcouncil_server.hub.invitations import in_a_listing, invitation
from warcouncil_server.hub.services import Services

HEAVY_SETUP_BYTES = 3072
"""Every ready-made battle has fewer."""


def decided(draft: Draft) -> Decision[Battle]:
    return Decision(draft.battle, draft.events, draft.environment.now, draft.refusal, draft.subject)


def links(services: Services, command_id: str, battle: Battle) -> Ok:
    pages = {seat: services.link(token) for seat, token in battle.tokens.items()}
    answer = Ok(type="ok", id=command_id, battle=battle.id, tokens=battle.tokens, links=pages)
    own = {each.id: services.link(each.token) for each in battle.commanders}
    return answer.model_copy(update={"commander_links": own}) if own else answer


class Battles(DocumentKind[Battle]):
    noun = "battle"
    finishing = (End, NextBeat, PlayOut, Revoke, SetRoom, SetWebhook)
    snapshots = decoder(Battle)
    entries = decoder(list[events.Event])

    def decide(
        self, battle: Battle, holder: Holder, command: Change, environment: Environment
    ) -> Decision[Battle]:
        return decided(decide.decide(battle, holder, command, environment))

    def answer(self, decision: Decision[Battle], command: Change, services: Services) -> Ok:
        battle = decision.document
        if isinstance(command, SetCommander):
            [made] = (each for each in battle.commanders if each.id == decision.subject)
            link = services.link(made.token)
            return Ok(type="ok", id=command.id, commander=made.id, token=made.token, link=link)
        if isinstance(command, DeclareDeed):
            return Ok(type="ok", id=command.id, deed=decision.subject)
        if isinstance(command, PrepareNarration):
            return Ok(type="ok", id=command.id, passage=decision.subject)
        if isinstance(command, SetRoom) and command.open:
            return invitation(services, command.id, battle.room)
        if isinstance(command, Revoke):
            return links(services, command.id, battle)
        return Ok(type="ok", id=command.id)

    def evolve(self, battle: Battle, event: events.Event) -> Battle:
        return events.evolve(battle, event)

    def views(self, battle: Battle, earlier: Views | None) -> Views:
        return Views(battle, earlier)

    def is_heavy(self, battle: Battle) -> bool:
        return battle.play_state.setup_bytes > HEAVY_SETUP_BYTES

    def listing(self, battle: Battle) -> Json:
        result = battle.play_state.result
        return {
            "battle": battle.id,
            "title": battle.title,
            "ruleset": battle.play_state.ruleset,
            "phase": battle.phase,
            "round": battle.play_state.round,
            "result": result.summary if result else None,
            "token": battle.tokens["gm"],
            **in_a_listing(None if result else battle.open_room),
        }

    def bookmark(self, battle: Battle) -> int:
        return battle.log.next_number

    def due(self, battle: Battle) -> float | None:
        return pace.due(battle)

    def advance_unasked(self, battle: Battle, environment: Environment) -> Decision[Battle]:
        draft = Draft(battle, environment)
        pace.advance_unasked(draft)
        return decided(draft)


BATTLES = Battles()
