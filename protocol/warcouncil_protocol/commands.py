"""What a client sends. Each command gets exactly one `ok` or `error` with the same `id`."""

from typing import Annotated, Literal, get_args

from pydantic import Field, StringConstraints

from warcouncil_protocol import PROTOCOL_VERSION
from warcouncil_protocol.balance import Chance, DifficultyChoice
from warcouncil_protocol.base import AnySpelling, Between, Json, Name, check_shape
from warcouncil_protocol.campaign.commands import CAMPAIGN_COMMANDS
from warcouncil_protocol.command_kinds import MAX_ID_LENGTH as MAX_ID_LENGTH
from warcouncil_protocol.command_kinds import Change as Change
from warcouncil_protocol.command_kinds import Command as Command
from warcouncil_protocol.command_kinds import Credential, Step
from warcouncil_protocol.command_kinds import HostCommand as HostCommand
from warcouncil_protocol.command_kinds import Query as Query
from warcouncil_protocol.creatures import MAX_CREATURES, Count, Creature
from warcouncil_protocol.discord import SetWebhook
from warcouncil_protocol.errors import ErrorCode, Refusal, unknown
from warcouncil_protocol.hosting import ServerCommand
from warcouncil_protocol.house_rules import HouseRulesQuery, InPlaceOfOthers
from warcouncil_protocol.library import Entries, SearchLibrary
from warcouncil_protocol.narration import NARRATION_COMMANDS
from warcouncil_protocol.party import PARTY_COMMANDS, CommanderName, Nonce
from warcouncil_protocol.rooms import ROOM_COMMANDS, OwnSecret
from warcouncil_protocol.rosters import RosterFormat
from warcouncil_protocol.scenario import Modifier, Scenario, SideChoice
from warcouncil_protocol.scenario_files import ScenarioFormat
from warcouncil_protocol.seats import Seat
from warcouncil_protocol.staging import NextBeat

__all__ = ()

MAX_ANSWERS = 500

SeatChoice = Annotated[Seat, AnySpelling]
Answers = Annotated[dict[str, str], Field(max_length=MAX_ANSWERS)]
ForSide = Annotated[SideChoice | None, Field(description="For the GM: the side to act for.")]
TableDice = Annotated[
    Annotated[tuple[Annotated[int, Between(-1000, 1000)], ...], Field(max_length=10_000)] | None,
    Field(description="Numbers rolled at the table, in place of the server's dice."),
]
NewDice = Annotated[
    TableDice, Field(description="As `dice`, but only for those that an undo has not kept.")
]
ForCommander = Annotated[
    CommanderName, Field(description="Only this commander's questions, or the \"general\"'s.")
]
RollRest = Annotated[
    bool, Field(description="With `new_dice`: the server rolls when they run out.")
]


class Ping(Command):
    """A heartbeat, for browsers, which cannot see the WebSocket's own."""

    type: Literal["ping"]


class Join(Command):
    """Take a seat. A snapshot comes first, then the `ok`, then diffs."""

    type: Literal["join"]
    token: Credential
    name: Name | None = Field(None, description="Shown to the others as who is connected.")
    to: Literal["battle", "campaign"] = Field(
        "battle", description="A campaign's token follows its current battle, unless told this."
    )
    protocol: Annotated[int, Between(1, 2**31)] = PROTOCOL_VERSION


class Create(HostCommand):
    """Answers with `battle`, `tokens` and `links`."""

    type: Literal["create"]
    scenario: Scenario
    house_rules: InPlaceOfOthers = None


class ListBattles(HostCommand):
    """Answers with `battles`, the latest first."""

    type: Literal["list_battles"]


class Delete(HostCommand):
    """Remove a battle or a campaign, and its journal, for good."""

    type: Literal["delete"]
    battle: Name


class ParseScenario(HostCommand):
    """Read a scenario from its `text`, or its `file` in base64. Answers with `scenario`."""

    type: Literal["parse_scenario"]
    text: str | None = None
    file: str | None = None
    format: Annotated[ScenarioFormat, AnySpelling]


class SendForce(Change):
    """A side may send its force until the battle starts. The GM may edit one at any time."""

    type: Literal["force"]
    force: Json
    side: ForSide = None
    based_on: Json | None = Field(
        None, description="The force that was edited. What others have changed since is kept."
    )


class AddModifier(Change, Modifier):
    type: Literal["modifier"]
    side: SideChoice


class SealPick(Change):
    type: Literal["pick"]
    step: Step
    pick: Answers
    side: ForSide = None
    commander: ForCommander = None
    nonce: Nonce = None
    changed: Annotated[tuple[str, ...], Field(max_length=MAX_ANSWERS)] | None = Field(
        None, description="The questions that the sender chose in. The rest keep a sealed answer."
    )


class Withdraw(Change):
    """Take a sealed pick back."""

    type: Literal["withdraw"]
    step: Step
    side: ForSide = None
    commander: ForCommander = None


class Autopick(Change):
    """Have the autopilot make this one pick."""

    type: Literal["autopick"]
    step: Step
    side: ForSide = None
    commander: ForCommander = None


class Resolve(Change):
    type: Literal["resolve"]
    step: Step
    dice: TableDice = None
    new_dice: NewDice = None
    roll_rest: RollRest = False


class PlayOut(Change):
    """Have the autopilot play everyone to the end."""

    type: Literal["play_out"]
    step: Step


class Act(Change):
    """Take one of the view's `actions`."""

    type: Literal["act"]
    action: Json
    by: Name | None = Field(None, description="Whom the log names for it, in place of the GM.")
    step: Step | None = None
    dice: TableDice = None
    new_dice: NewDice = None
    roll_rest: RollRest = False


class End(Change):
    type: Literal["end"]
    winner: SideChoice | None = None
    step: Step | None = None
    dice: TableDice = None
    new_dice: NewDice = None
    roll_rest: RollRest = False


class Undo(Change):
    type: Literal["undo"]
    step: Step
    dice: Annotated[Literal["same", "fresh"], AnySpelling] = "same"
    reopen: bool = Field(False, description="Clear the picks. Needs fresh dice.")


class Configure(Change):
    """Change the title, or some of the options."""

    type: Literal["configure"]
    title: Name | None = None
    options: Json = {}
    house_rules: InPlaceOfOthers = None


class Revoke(Change):
    """Replace a seat's link and disconnect its devices. Answers with `tokens` and `links`."""

    type: Literal["revoke"]
    seat: SeatChoice


class AskForSide(Change):
    """A spectator asks the GM for a side. `claim` then tells how the request stands."""

    type: Literal["ask"]
    side: SideChoice
    name: Name
    secret: OwnSecret


class Admit(Change):
    """Answer one of the view's `requests` or `knocks`."""

    type: Literal["admit"]
    code: Name
    allow: bool = True
    seat: Annotated[Literal["a", "b", "watch"], AnySpelling] | None = Field(
        None, description="By default, the side that they asked for."
    )
    commander: CommanderName = None
    appoint: bool = Field(False, description="For a knock: make them a new commander.")


class ShowLinks(Query):
    """Answers with `tokens` and `links`, and at a battle `commander_links`."""

    type: Literal["links"]


class DrawQr(Query):
    """Answers the GM with `qr`: the rows of the link's QR code, where "1" is a dark square."""

    type: Literal["qr"]
    link: Annotated[str, StringConstraints(min_length=1, max_length=500), Field(repr=False)]


class Claim(Query):
    """Answers with the request's `code` and, once admitted, its `seat`, `tokens` and `links`.

    It then also has `token`, `link` and, for one who was given a command, `commander`.
    """

    type: Literal["claim"]
    secret: Credential
    at: Name | None = Field(None, description="From the answer to a `knock`. Needs no `join`.")


class ReadLog(Query):
    """Answers with `entries`: the last `limit` of those numbered below `before`."""

    type: Literal["log"]
    before: Annotated[int, Between(1, 2**31)] | None = None
    limit: Annotated[int, Between(1, 1000)] = 100


class ReadReport(Query):
    """Answers with `report` or `markdown`."""

    type: Literal["report"]
    format: Annotated[Literal["json", "markdown"], AnySpelling] = "json"
    audience: SeatChoice | None = Field(None, description="The GM may ask for another seat's.")


class ReadRecap(Query):
    """Answers with `recap`, once the battle is over. The first can take seconds."""

    type: Literal["recap"]


class AskOdds(Query):
    """Answers with `odds`. A force given here stands in for the battle's, and is not saved."""

    type: Literal["odds"]
    a: Json | None = None
    b: Json | None = None
    rough: bool = Field(False, description="Only the chances, at once, with a wider margin.")


class Balance(Query):
    """Answers the GM with `balanced`: the side's force, scaled. It is not saved."""

    type: Literal["balance"]
    side: SideChoice
    chance: Chance | None = Field(None, description="That this side wins.")
    difficulty: DifficultyChoice | None = Field(None, description="For the other side.")
    a: Json | None = Field(None, description="Stands in for the battle's, as in `odds`.")
    b: Json | None = None


Forecast = AskOdds | Balance
"""These can take seconds."""


class Preview(Query):
    """Answers with the `summary` of a force, and under a budget its `cost`. Saves nothing."""

    type: Literal["preview"]
    force: Json
    side: ForSide = None


class PreviewPick(Query):
    """Answers with the `questions`, their help worded for these answers. Seals nothing."""

    type: Literal["preview_pick"]
    pick: Answers
    side: ForSide = None
    commander: ForCommander = None


class Export(Query):
    """Answers with the battle's options and forces as a `scenario`."""

    type: Literal["export_scenario"]


class RosterCommand(Command):
    """Saves nothing. For any seat but a spectator's, or with the host key."""

    key: str | None = Field(None, max_length=300, repr=False)
    ruleset: Name


class ImportRoster(RosterCommand):
    """Read a force from `file`, `text`, `creatures` or `entries`. Answers with `roster`."""

    type: Literal["import_roster"]
    file: str | None = Field(None, description="A sheet or stat blocks, in base64.")
    text: str | None = Field(None, description="Cells or stat blocks, as pasted.")
    creatures: Annotated[tuple[Creature, ...], Field(max_length=MAX_CREATURES)] | None = None
    entries: Entries | None = Field(None, description="From the library.")
    counts: Annotated[tuple[Count | None, ...], Field(max_length=MAX_CREATURES)] = Field(
        (), description="How many of each creature, in order. 0 leaves one out."
    )
    add: bool = Field(False, description="Creatures join the units of `onto`, not replace them.")
    name: Name | None = Field(None, description="For a force that the sheet does not name.")
    sheet: str | None = Field(None, max_length=100, description="One of a roster's `sheets`.")
    onto: Json | None = Field(
        None, description="A force or an army, complete or not, for the sheet to be laid over."
    )


class ExportRoster(RosterCommand):
    """Answers with `file`: the force as a spreadsheet, or without one a blank sheet."""

    type: Literal["export_roster"]
    force: Json | None = None
    format: Annotated[RosterFormat, AnySpelling] = "xlsx"


LookUp = RosterCommand | HouseRulesQuery | SearchLibrary
"""These touch no battle, so the host may ask as a GM does."""

_MODELS: list[type[Command]] = [
    Ping,
    Join,
    *HostCommand.__subclasses__(),
    *Change.__subclasses__(),
    *Query.__subclasses__(),
    *RosterCommand.__subclasses__(),
    *HouseRulesQuery.__subclasses__(),
    SearchLibrary,
    *get_args(ServerCommand),
    *PARTY_COMMANDS,
    *ROOM_COMMANDS,
    *NARRATION_COMMANDS,
    SetWebhook,
    NextBeat,
    *CAMPAIGN_COMMANDS,
]
COMMANDS = {
    name: model for model in _MODELS for name in get_args(model.model_fields["type"].annotation)
}


def parse_command(message: Json) -> Command:
    check_shape(message)
    name = message.get("type")
    if name is None:
        raise Refusal(ErrorCode.INVALID, "type: is required", "type")
    if not isinstance(name, str) or name not in COMMANDS:
        raise Refusal(ErrorCode.UNKNOWN_TYPE, unknown("type", name, COMMANDS), "type")
    return COMMANDS[name].parse(message)
