"""A battle as the server holds it.

Invariants:
- `Turn.step` never falls.
- A seal answers every question of its picker in the current play state.
- Nothing here grows without bound, so the thousandth round costs what the first did.
"""

from collections.abc import Collection
from functools import lru_cache
from typing import Literal

from msgspec import Raw, field
from msgspec.structs import replace

from warcouncil_protocol.base import Json
from warcouncil_protocol.report import DieSource
from warcouncil_protocol.scenario import Options
from warcouncil_protocol.seats import SIDES, Picker, Seat, Side
from warcouncil_protocol.view import Phase, Pick, Sealer
from warcouncil_rules.internal.caching import cached_property
from warcouncil_rules.internal.dice import Roll
from warcouncil_rules.internal.stored_struct import StoredStruct
from warcouncil_server.battle.kept_dice import KeptDice
from warcouncil_server.battle.party import Commander, Holder, OpenDeed
from warcouncil_server.battle.play_state import PlayState, decode_play_state
from warcouncil_server.battle.prepared import Prepared
from warcouncil_server.battle.recent_log import RecentLog
from warcouncil_server.battle.reveal import Reveal
from warcouncil_server.battle.room import Room
from warcouncil_server.battle.tokens import find_holder, holders_of
from warcouncil_server.battle.webhook import OwnWebhook

UNDO_DEPTH = 20

Pacing = Literal["normal", "paused", "playing out"]


class Seal(StoredStruct, frozen=True, dict=True):
    pick: Pick
    by: Sealer
    step: int = 0
    """At which it was sealed or withdrawn."""
    notices: tuple[str, ...] = ()
    """What the GM's moves have done to it since. As secret as the pick."""
    given_by: dict[str, Sealer] = field(default_factory=dict)
    """By question, where a pick was put together from parts. `by` gave the rest."""
    sealed: tuple[str, ...] = ()
    """While the pick as a whole is not sealed: the questions that are."""
    nonces: dict[str, str] = field(default_factory=dict)
    """The latest of each who has sealed."""

    @cached_property
    def givers(self) -> dict[str, Sealer]:
        return {question: self.given_by.get(question, self.by) for question in self.pick}

    @cached_property
    def sealers(self) -> dict[str, Sealer]:
        """The `givers` of the questions in `sealed`."""
        sealed = set(self.sealed)
        return {question: each for question, each in self.givers.items() if question in sealed}

    def reopened(self, withdrawn: Collection[str], sealed: Collection[str], step: int) -> "Seal":
        givers = self.givers
        left = {
            q: each
            for q, each in self.pick.items()
            if q not in withdrawn or givers[q] != "autopilot"
        }
        still_sealed = tuple(each for each in sealed if each not in withdrawn)
        return replace(self, pick=left, step=step, notices=(), sealed=still_sealed)


class MoveDice(StoredStruct, frozen=True):
    """The dice that a move will roll. An undo that keeps them also fills in how they were used."""

    seed: str
    entered: tuple[int, ...] | None = None
    """Format 1 kept table dice as bare numbers, and has no `kept`."""
    seals: dict[Picker, Seal] | None = None
    kept: KeptDice | None = None
    nonces: tuple[str, ...] | None = None
    """Once the seed has been used with these, no others count."""


class Turn(StoredStruct, frozen=True):
    """The step that is open now."""

    step: int
    step_dice: tuple[MoveDice, ...]
    """This step's, then those of any later steps that were undone with the same dice."""
    action_dice: tuple[MoveDice, ...]
    """The GM's actions roll apart from the steps, so that revealing their seed spoils no pick."""
    seals: dict[Picker, Seal] = field(default_factory=dict)
    locked: bool = False
    deadline: float | None = None
    unsealed: dict[Picker, Seal] = field(default_factory=dict)
    """The legal answers of picks that were withdrawn, or that a GM's move opened again."""
    asked_at: int | None = None
    """Set once a GM's move has raised `step`, and yet the same picks are awaited."""
    advice: dict[str, Pick] = field(default_factory=dict)
    """By commander."""

    @property
    def picking_since(self) -> int:
        return self.step if self.asked_at is None else self.asked_at

    def answers_of(self, picker: Picker) -> Seal | None:
        """Sealed or not."""
        return self.seals.get(picker) or self.unsealed.get(picker)

    def sealers(self, picker: Picker) -> dict[str, Sealer]:
        """Of the questions that are sealed."""
        if seal := self.seals.get(picker):
            return seal.givers
        left = self.unsealed.get(picker)
        return left.sealers if left else {}

    def having(self, picker: Picker, answers: Seal | None, *, sealed: bool) -> "Turn":
        seals, unsealed = dict(self.seals), dict(self.unsealed)
        (unsealed if sealed else seals).pop(picker, None)
        home = seals if sealed else unsealed
        if answers:
            home[picker] = answers
        else:
            home.pop(picker, None)
        return replace(self, seals=seals, unsealed=unsealed)


class Checkpoint(StoredStruct, frozen=True):
    """How things stood before a move."""

    kind: Literal["start", "step", "edit", "action", "end"]
    stored_play_state: Raw = field(name="stored_situation")
    """Encoded, since it is seldom wanted and would be most of a battle's memory."""
    turn: Turn
    entered: tuple[int, ...] | None
    entries: tuple[int, int]
    """The numbers of the first log entry that the move wrote, and of the one after its last."""
    rolls: tuple[Roll, ...] | None = None
    """Format 1 has none."""
    sources: tuple[DieSource, ...] | None = None
    nonces: tuple[str, ...] = ()
    deed: OpenDeed | None = None
    """The one that the move rolled."""
    passages: tuple[str, ...] = ()
    """The ids of those that it set off. Their entries count as its own."""

    @property
    def play_state(self) -> PlayState:
        return decode_play_state(self.stored_play_state)


class Applicant(StoredStruct, frozen=True):
    """One who knocked, or who asked for `side`. `digest` is the SHA-256 of their secret."""

    digest: str
    name: str
    side: Side | None = None
    token: str | None = None
    """Set once the GM has admitted them. `side` is then theirs, or None for the audience."""
    commander: str | None = None

    @property
    def code(self) -> str:
        return self.digest[:6]


class Battle(StoredStruct, frozen=True):
    id: str
    title: str
    tokens: dict[Seat, str]
    table: Options
    play_state: PlayState = field(name="situation")
    turn: Turn
    secret: bool = False
    """It began with a campaign's hidden army in it, so it is announced nowhere."""
    pacing: Pacing = field(default="normal", name="drive")
    revoked: tuple[str, ...] = ()
    applicants: tuple[Applicant, ...] = ()
    checkpoints: tuple[Checkpoint, ...] = ()
    log: RecentLog = RecentLog()
    trend: list[Json] = field(default_factory=list)
    """Never changed in place: every view holds this very list."""
    revealed: str | None = None
    """The seed that was used last."""
    revealed_nonces: tuple[str, ...] = ()
    reveal: Reveal | None = None
    """How screens present the last move."""
    commanders: tuple[Commander, ...] = ()
    sharing: tuple[Side, ...] = ()
    """The sides that deal their spare questions round their commanders."""
    deeds: tuple[OpenDeed, ...] = ()
    campaign: str | None = None
    """The id of the one that started it."""
    room: Room | None = None
    webhook: OwnWebhook | None = None
    """In a campaign's battle, these two are copies of the campaign's."""
    campaign_knocks: tuple[Applicant, ...] = ()
    """Copied too, so that the GM sees them from the console."""
    reminded: float | None = None
    """The deadline of which the players were last reminded."""
    prepared: tuple[Prepared, ...] = ()

    @property
    def phase(self) -> Phase:
        return self.play_state.phase

    @property
    def options(self) -> Json:
        return _as_json(self.table) | self.play_state.house_rules

    @property
    def waiting(self) -> list[Picker]:
        play_state, seals = self.play_state, self.turn.seals
        if play_state.state is None:
            return [side for side in SIDES if side not in play_state.forces]
        return [picker for picker in play_state.questions if picker not in seals]

    @property
    def ready(self) -> list[Picker]:
        return sorted(self.play_state.forces if self.phase == "muster" else self.turn.seals)

    @property
    def gm_picks_as(self) -> Picker:
        """A GM who plays one side, and has no question of their own, picks for that side."""
        played = [side for side in SIDES if self.table.control.of(side) == "gm"]
        return played[0] if len(played) == 1 and "gm" not in self.play_state.questions else "gm"

    @property
    def open_room(self) -> Room | None:
        """A campaign's outlasts the battle."""
        is_over = self.phase == "ended" and not self.campaign
        return None if is_over or self.play_state.read_only else self.room

    def is_played_from(self, seat: Seat) -> bool:
        """The link of a side that the GM or the autopilot plays may be in an enemy's hands."""
        return seat == "gm" or (seat != "watch" and self.table.control.of(seat) == "players")

    def party(self, picker: Picker) -> list[Commander]:
        return [each for each in self.commanders if each.side == picker]

    @property
    def holders(self) -> dict[Holder, str]:
        return holders_of(self.tokens, self.commanders)

    def holder_of(self, token: str) -> Holder:
        return find_holder(token, self.holders, self.revoked)


@lru_cache(maxsize=64)
def _as_json(table: Options) -> Json:
    return table.model_dump(mode="json")
