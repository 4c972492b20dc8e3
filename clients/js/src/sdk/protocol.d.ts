// Generated from schema.json by `npm run types`. Do not edit.

export type Protocol =
  | Command
  | Message
  | ErrorCode
  | AbandonBattle
  | Act
  | ActOnArmy
  | ActionMove
  | AddArmy
  | AddModifier
  | Admit
  | Advance
  | Advantage
  | Advise
  | ApplyAftermath
  | ArmyView
  | AskForSide
  | AskOdds
  | Attack
  | Autopick
  | Balance
  | Balanced
  | Beat
  | Block
  | CampaignListing
  | CampaignSettings
  | CampaignSnapshot
  | CampaignView
  | Catalogue
  | Chronicle
  | Claim
  | Commander
  | CommanderPost
  | CommanderRecord
  | CommanderService
  | CommanderView
  | Commitments
  | Configure
  | ConfigureCampaign
  | Contingent
  | Cost
  | Council
  | CouncilMember
  | Create
  | CreateCampaign
  | Creature
  | DeclareDeed
  | DeedDone
  | Delete
  | DeleteFromLibrary
  | DeleteHouseRules
  | Die
  | Diff
  | Digest
  | DiscardNarration
  | DiscordStatus
  | DismissCommander
  | DrawQr
  | EditArmy
  | EditMove
  | End
  | EndMove
  | Entry
  | Error
  | Export
  | ExportCampaign
  | ExportRoster
  | ExtractHouseRules
  | FightOffscreen
  | FollowBattle
  | GetServer
  | Headline
  | Honour
  | HouseRules
  | ImportCampaign
  | ImportRoster
  | Join
  | JudgeDeed
  | Knock
  | Leader
  | LibraryEntry
  | ListBattles
  | ListCampaigns
  | ListHouseRules
  | Listed
  | ListedHouseRules
  | Listing
  | Modifier
  | Narrate
  | Narration
  | NeededDie
  | NextBeat
  | Odds
  | Offer
  | OffscreenBattle
  | Ok
  | OpenBattleView
  | OpenDeed
  | Option
  | ParseHouseRules
  | ParseScenario
  | Passage
  | PatchOperation
  | Ping
  | PlayOut
  | PrepareNarration
  | PreparedNarration
  | Presence
  | Preview
  | PreviewArmy
  | PreviewPick
  | Proof
  | ProposedArmy
  | Question
  | ReadChronicle
  | ReadLog
  | ReadPastReport
  | ReadRecap
  | ReadReport
  | Recap
  | RecapPart
  | Record
  | Recruited
  | RemoveArmy
  | Report
  | Resolve
  | Result
  | Reveal
  | Revoke
  | RollDeed
  | Roster
  | RosterTable
  | SaveHouseRules
  | SaveToLibrary
  | SavingThrows
  | Scenario
  | Scores
  | SealPick
  | SearchLibrary
  | SeatRequest
  | SendForce
  | ServerStatus
  | Service
  | SetCommander
  | SetRoom
  | SetWebhook
  | ShareQuestions
  | ShareShelf
  | Shelf
  | Shelved
  | ShowInvitation
  | ShowLinks
  | SideView
  | Simulation
  | Snapshot
  | SoldierRecord
  | Stakes
  | StartBattle
  | StartMove
  | StartTunnel
  | Stat
  | StepMove
  | StopServer
  | StopTunnel
  | Summary
  | TrendPoint
  | TunnelService
  | TunnelStatus
  | Undo
  | UndoCampaign
  | Unit
  | View
  | WaitingKnock
  | WholeArmy
  | Withdraw;
export type Command =
  | Ping
  | Join
  | SaveHouseRules
  | DeleteHouseRules
  | CreateCampaign
  | ImportCampaign
  | ListCampaigns
  | GetServer
  | StartTunnel
  | StopTunnel
  | StopServer
  | SaveToLibrary
  | DeleteFromLibrary
  | ShareShelf
  | Create
  | ListBattles
  | Delete
  | ParseScenario
  | Narrate
  | PrepareNarration
  | DiscardNarration
  | NextBeat
  | SetWebhook
  | SetCommander
  | DismissCommander
  | ShareQuestions
  | Advise
  | RollDeed
  | Knock
  | SetRoom
  | SendForce
  | AddModifier
  | SealPick
  | Withdraw
  | Autopick
  | Resolve
  | PlayOut
  | Act
  | End
  | Undo
  | Configure
  | Revoke
  | AskForSide
  | Admit
  | ShowInvitation
  | ShowLinks
  | DrawQr
  | Claim
  | ReadLog
  | ReadReport
  | ReadRecap
  | AskOdds
  | Balance
  | Preview
  | PreviewPick
  | Export
  | ImportRoster
  | ExportRoster
  | ListHouseRules
  | ParseHouseRules
  | ExtractHouseRules
  | SearchLibrary
  | DeclareDeed
  | JudgeDeed
  | AddArmy
  | EditArmy
  | RemoveArmy
  | ActOnArmy
  | Advance
  | StartBattle
  | FightOffscreen
  | ApplyAftermath
  | AbandonBattle
  | FollowBattle
  | UndoCampaign
  | ConfigureCampaign
  | ReadChronicle
  | ReadPastReport
  | PreviewArmy
  | ExportCampaign;
export type Message = Ok | Error | Snapshot | Diff | Presence;
export type ErrorCode =
  | "bad_frame"
  | "unknown_type"
  | "invalid"
  | "unsupported_protocol"
  | "bad_key"
  | "bad_token"
  | "revoked"
  | "not_found"
  | "not_joined"
  | "forbidden"
  | "id_reused"
  | "wrong_phase"
  | "stale_step"
  | "waiting"
  | "illegal_pick"
  | "locked"
  | "conflict"
  | "dice_needed"
  | "bad_dice"
  | "nothing_to_undo"
  | "rate_limited"
  | "storage_full"
  | "no_battle"
  | "no_ruleset"
  | "unavailable"
  | "internal";

/**
 * A heartbeat, for browsers, which cannot see the WebSocket's own.
 */
export interface Ping {
  type: "ping";
  id: string;
}
/**
 * Take a seat. A snapshot comes first, then the `ok`, then diffs.
 */
export interface Join {
  type: "join";
  id: string;
  token: string;
  /**
   * Shown to the others as who is connected.
   */
  name?: string | null;
  /**
   * A campaign's token follows its current battle, unless told this.
   */
  to?: "battle" | "campaign";
  protocol?: number;
}
/**
 * Keep a set on the server.
 */
export interface SaveHouseRules {
  type: "save_house_rules";
  id: string;
  key: string;
  house_rules: HouseRules;
  /**
   * Otherwise a name that is taken is a `conflict`.
   */
  replace?: boolean;
}
/**
 * A set, as its file has it. Whatever it leaves out is as in the book.
 */
export interface HouseRules {
  name: string;
  ruleset: string;
  battle_options?: {
    [k: string]: unknown;
  };
  campaign_options?: {
    [k: string]: unknown;
  };
}
/**
 * Battles and campaigns that have used the set keep its rules.
 */
export interface DeleteHouseRules {
  type: "delete_house_rules";
  id: string;
  key: string;
  name: string;
}
/**
 * Answers with `campaign`, `tokens` and `links`.
 */
export interface CreateCampaign {
  type: "create_campaign";
  id: string;
  key: string;
  campaign: CampaignSettings;
  /**
   * A set, in place of all the house rules that there were.
   */
  house_rules?: HouseRules | null;
}
/**
 * The `ruleset` says which fields the two kinds of options have.
 */
export interface CampaignSettings {
  ruleset: string;
  title?: string;
  /**
   * For the time between battles.
   */
  options?: {
    [k: string]: unknown;
  };
  /**
   * What each battle starts from.
   */
  battle_options?: {
    [k: string]: unknown;
  };
}
/**
 * Create a campaign from an export. Answers with `campaign`, and new `tokens` and `links`.
 */
export interface ImportCampaign {
  type: "import_campaign";
  id: string;
  key: string;
  /**
   * The file, gzipped and in base64.
   */
  archive: string;
}
/**
 * Answers with `campaigns`, the latest first.
 */
export interface ListCampaigns {
  type: "list_campaigns";
  id: string;
  key: string;
}
/**
 * Answers with `server`.
 */
export interface GetServer {
  type: "server_status";
  id: string;
  key: string;
}
/**
 * In place of any other service's. Answers at once with `server`, before the tunnel is open.
 */
export interface StartTunnel {
  type: "start_tunnel";
  id: string;
  key: string;
  service: string;
}
/**
 * Answers with `server`.
 */
export interface StopTunnel {
  type: "stop_tunnel";
  id: string;
  key: string;
}
/**
 * Only a server that was started with `--open`, as the desktop program is.
 */
export interface StopServer {
  type: "stop_server";
  id: string;
  key: string;
}
/**
 * Put `entries`, or the stat blocks in `file` or `text`, on a shelf. Answers with `shelved`.
 */
export interface SaveToLibrary {
  type: "save_to_library";
  id: string;
  key: string;
  shelf: string;
  entries?: LibraryEntry[] | null;
  /**
   * In base64. It may be compressed with gzip.
   */
  file?: string | null;
  text?: string | null;
  /**
   * Otherwise a name that is taken is a `conflict`.
   */
  replace?: boolean;
}
/**
 * One of the three. A creature serves in any ruleset, and the others in their own.
 */
export interface LibraryEntry {
  creature?: Creature | null;
  unit?: {
    [k: string]: unknown;
  } | null;
  force?: {
    [k: string]: unknown;
  } | null;
  ruleset?: string | null;
}
export interface Creature {
  name: string;
  game?: ("shadowdark" | "osr" | "pathfinder" | "5e") | null;
  /**
   * A player's.
   */
  pc?: boolean;
  /**
   * Or hit dice.
   */
  level?: number | null;
  /**
   * Its challenge rating.
   */
  cr?: number | null;
  hit_die?: number | null;
  hp?: number | null;
  /**
   * Ascending.
   */
  ac?: number | null;
  /**
   * What it loses when flat-footed.
   */
  dodge?: number | null;
  /**
   * All that it makes in a round of melee, and all in a round at range.
   *
   * @maxItems 12
   */
  attacks?: Attack[];
  saves?: SavingThrows;
  scores?: Scores;
  /**
   * In feet.
   */
  speed?: number | null;
  flies?: boolean;
  /**
   * A modifier.
   */
  morale?: number | null;
  /**
   * The names of its special abilities.
   *
   * @maxItems 60
   */
  traits?: string[];
  army?: WholeArmy | null;
}
export interface Attack {
  name?: string;
  /**
   * In one round.
   */
  count?: number;
  bonus?: number | null;
  /**
   * Such as 1d8+3.
   */
  damage?: string | null;
  ranged?: boolean;
}
/**
 * Bonuses to a d20.
 */
export interface SavingThrows {
  fort?: number | null;
  ref?: number | null;
  will?: number | null;
}
/**
 * Ability scores, around 10. A game that prints only modifiers has 10 + 2 × each.
 */
export interface Scores {
  strength?: number | null;
  dexterity?: number | null;
  constitution?: number | null;
  intelligence?: number | null;
  wisdom?: number | null;
  charisma?: number | null;
}
/**
 * What a VTT's sheet of an army has. The creature's `cr` is then that of the whole army.
 */
export interface WholeArmy {
  soldiers: number;
  wounds?: number;
  /**
   * @maxItems 60
   */
  tactics?: string[];
  /**
   * @maxItems 60
   */
  resources?: string[];
  siege_engines?: number;
  commander?: Leader | null;
}
export interface Leader {
  name: string;
  cha?: number;
  soldier?: number;
  leadership?: number | null;
  /**
   * @maxItems 60
   */
  boons?: string[];
}
/**
 * Forces that were made from it stay as they are.
 */
export interface DeleteFromLibrary {
  type: "delete_from_library";
  id: string;
  key: string;
  shelf: string;
  /**
   * An id. Or else the whole shelf.
   */
  entry?: string | null;
}
/**
 * Let the players of every battle on this server see a shelf, or stop them.
 */
export interface ShareShelf {
  type: "share_shelf";
  id: string;
  key: string;
  shelf: string;
  shared?: boolean;
}
/**
 * Answers with `battle`, `tokens` and `links`.
 */
export interface Create {
  type: "create";
  id: string;
  key: string;
  scenario: Scenario;
  /**
   * A set, in place of all the house rules that there were.
   */
  house_rules?: HouseRules | null;
}
/**
 * The `ruleset` says which fields `options` and the forces `a` and `b` have.
 */
export interface Scenario {
  ruleset: string;
  title?: string;
  options?: {
    [k: string]: unknown;
  };
  a?: {
    [k: string]: unknown;
  } | null;
  b?: {
    [k: string]: unknown;
  } | null;
  /**
   * @maxItems 50
   */
  narration?: Narration[];
}
/**
 * Narration for later. With neither `when` nor `round`, it waits for the GM.
 */
export interface Narration {
  text: string;
  /**
   * The only side to hear it.
   */
  to?: ("a" | "b") | null;
  when?: ("start" | "end" | "a wins" | "b wins") | null;
  /**
   * It is spoken after the first step of this round.
   */
  round?: number | null;
}
/**
 * Answers with `battles`, the latest first.
 */
export interface ListBattles {
  type: "list_battles";
  id: string;
  key: string;
}
/**
 * Remove a battle or a campaign, and its journal, for good.
 */
export interface Delete {
  type: "delete";
  id: string;
  key: string;
  battle: string;
}
/**
 * Read a scenario from its `text`, or its `file` in base64. Answers with `scenario`.
 */
export interface ParseScenario {
  type: "parse_scenario";
  id: string;
  key: string;
  text?: string | null;
  file?: string | null;
  format: "toml" | "json" | "yaml";
}
/**
 * The GM says `text`, or one of the view's `prepared` passages.
 */
export interface Narrate {
  type: "narrate";
  id: string;
  text?: string | null;
  /**
   * The only side to hear it.
   */
  to?: ("a" | "b") | null;
  passage?: string | null;
}
/**
 * Keep a passage, which only the GM sees until it is spoken. Answers with `passage`.
 */
export interface PrepareNarration {
  text: string;
  /**
   * The only side to hear it.
   */
  to?: ("a" | "b") | null;
  when?: ("start" | "end" | "a wins" | "b wins") | null;
  /**
   * It is spoken after the first step of this round.
   */
  round?: number | null;
  type: "prepare_narration";
  id: string;
  /**
   * The id of one that this replaces.
   */
  passage?: string | null;
}
export interface DiscardNarration {
  type: "discard_narration";
  id: string;
  passage: string;
}
/**
 * Move every screen on to the next beat of a reveal that the GM holds.
 */
export interface NextBeat {
  type: "beat";
  id: string;
  /**
   * Go straight to the last beat.
   */
  rest?: boolean;
}
/**
 * Post this battle, or all of this campaign's, to a Discord channel. No `url` stops that.
 */
export interface SetWebhook {
  type: "webhook";
  id: string;
  url?: string | null;
}
/**
 * Appoint a commander, or change the one in `commander`.
 *
 * Answers with `commander`, `token` and `link`. What is left out stays as it is.
 */
export interface SetCommander {
  type: "commander";
  id: string;
  /**
   * A commander's id or name.
   */
  commander?: string | null;
  side?: ("a" | "b") | null;
  name?: string | null;
  /**
   * Armies, units or questions, by name.
   */
  commands?: string[] | null;
  /**
   * Owns the questions that nobody holds.
   */
  general?: boolean | null;
  /**
   * One of the side's `characters`, or "" for none.
   */
  character?: string | "" | null;
  /**
   * For the GM.
   */
  played_by?: ("players" | "gm" | "autopilot") | null;
  /**
   * Whom posts mention, or "" for nobody.
   */
  discord_id?: string | null;
  /**
   * For the GM: revoke their link.
   */
  new_link?: boolean;
}
/**
 * Their link stops working, and their commands go to the general.
 */
export interface DismissCommander {
  type: "dismiss";
  id: string;
  commander: string;
}
/**
 * Deal the questions that nobody holds round the side's commanders, or stop doing so.
 */
export interface ShareQuestions {
  type: "share";
  id: string;
  share?: boolean;
  side?: ("a" | "b") | null;
}
/**
 * A commander marks an option for the question's owner. No `option` takes the mark back.
 */
export interface Advise {
  type: "advise";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
  question: string;
  option?: string | null;
}
export interface RollDeed {
  type: "roll_deed";
  id: string;
  /**
   * As in `judge_deed`. By default, the sender's.
   */
  deed?: string | null;
  /**
   * If rolled by hand.
   */
  die?: number | null;
  /**
   * Random, and mixed into the seed, so that the host cannot foresee the dice.
   */
  nonce?: string | null;
}
/**
 * Needs no `join`. Answers with `code` and `at`, and `claim` then tells how it stands.
 */
export interface Knock {
  type: "knock";
  id: string;
  /**
   * The room code, or what follows # in the invitation.
   */
  room: string;
  name: string;
  /**
   * Random; the asker keeps it.
   */
  secret: string;
}
/**
 * Replace the room code and the invitation, or close the room. Waiting knocks are turned away.
 *
 * Unless it closes, it answers as `invitation` does.
 */
export interface SetRoom {
  type: "room";
  id: string;
  open?: boolean;
}
/**
 * A side may send its force until the battle starts. The GM may edit one at any time.
 */
export interface SendForce {
  type: "force";
  id: string;
  force: {
    [k: string]: unknown;
  };
  /**
   * For the GM: the side to act for.
   */
  side?: ("a" | "b") | null;
  /**
   * The force that was edited. What others have changed since is kept.
   */
  based_on?: {
    [k: string]: unknown;
  } | null;
}
export interface AddModifier {
  /**
   * Shown beside the number it changes.
   */
  reason: string;
  /**
   * Usually 1 or 2, up or down.
   */
  value: number;
  /**
   * The enemy and spectators see only the total until the battle ends.
   */
  hidden?: boolean;
  type: "modifier";
  id: string;
  side: "a" | "b";
}
export interface SealPick {
  type: "pick";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
  pick: {
    [k: string]: string;
  };
  /**
   * For the GM: the side to act for.
   */
  side?: ("a" | "b") | null;
  /**
   * Only this commander's questions, or the "general"'s.
   */
  commander?: string | null;
  /**
   * Random, and mixed into the seed, so that the host cannot foresee the dice.
   */
  nonce?: string | null;
  /**
   * The questions that the sender chose in. The rest keep a sealed answer.
   */
  changed?: string[] | null;
}
/**
 * Take a sealed pick back.
 */
export interface Withdraw {
  type: "withdraw";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
  /**
   * For the GM: the side to act for.
   */
  side?: ("a" | "b") | null;
  /**
   * Only this commander's questions, or the "general"'s.
   */
  commander?: string | null;
}
/**
 * Have the autopilot make this one pick.
 */
export interface Autopick {
  type: "autopick";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
  /**
   * For the GM: the side to act for.
   */
  side?: ("a" | "b") | null;
  /**
   * Only this commander's questions, or the "general"'s.
   */
  commander?: string | null;
}
export interface Resolve {
  type: "resolve";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
  /**
   * Numbers rolled at the table, in place of the server's dice.
   */
  dice?: number[] | null;
  /**
   * As `dice`, but only for those that an undo has not kept.
   */
  new_dice?: number[] | null;
  /**
   * With `new_dice`: the server rolls when they run out.
   */
  roll_rest?: boolean;
}
/**
 * Have the autopilot play everyone to the end.
 */
export interface PlayOut {
  type: "play_out";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
}
/**
 * Take one of the view's `actions`.
 */
export interface Act {
  type: "act";
  id: string;
  action: {
    [k: string]: unknown;
  };
  /**
   * Whom the log names for it, in place of the GM.
   */
  by?: string | null;
  step?: number | null;
  /**
   * Numbers rolled at the table, in place of the server's dice.
   */
  dice?: number[] | null;
  /**
   * As `dice`, but only for those that an undo has not kept.
   */
  new_dice?: number[] | null;
  /**
   * With `new_dice`: the server rolls when they run out.
   */
  roll_rest?: boolean;
}
export interface End {
  type: "end";
  id: string;
  winner?: ("a" | "b") | null;
  step?: number | null;
  /**
   * Numbers rolled at the table, in place of the server's dice.
   */
  dice?: number[] | null;
  /**
   * As `dice`, but only for those that an undo has not kept.
   */
  new_dice?: number[] | null;
  /**
   * With `new_dice`: the server rolls when they run out.
   */
  roll_rest?: boolean;
}
export interface Undo {
  type: "undo";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
  dice?: "same" | "fresh";
  /**
   * Clear the picks. Needs fresh dice.
   */
  reopen?: boolean;
}
/**
 * Change the title, or some of the options.
 */
export interface Configure {
  type: "configure";
  id: string;
  title?: string | null;
  options?: {
    [k: string]: unknown;
  };
  /**
   * A set, in place of all the house rules that there were.
   */
  house_rules?: HouseRules | null;
}
/**
 * Replace a seat's link and disconnect its devices. Answers with `tokens` and `links`.
 */
export interface Revoke {
  type: "revoke";
  id: string;
  seat: "gm" | "a" | "b" | "watch";
}
/**
 * A spectator asks the GM for a side. `claim` then tells how the request stands.
 */
export interface AskForSide {
  type: "ask";
  id: string;
  side: "a" | "b";
  name: string;
  /**
   * Random; the asker keeps it.
   */
  secret: string;
}
/**
 * Answer one of the view's `requests` or `knocks`.
 */
export interface Admit {
  type: "admit";
  id: string;
  code: string;
  allow?: boolean;
  /**
   * By default, the side that they asked for.
   */
  seat?: ("a" | "b" | "watch") | null;
  /**
   * A commander's id or name.
   */
  commander?: string | null;
  /**
   * For a knock: make them a new commander.
   */
  appoint?: boolean;
}
/**
 * Answers with `room_code`, and the `link` that knocks without it.
 */
export interface ShowInvitation {
  type: "invitation";
  id: string;
}
/**
 * Answers with `tokens` and `links`, and at a battle `commander_links`.
 */
export interface ShowLinks {
  type: "links";
  id: string;
}
/**
 * Answers the GM with `qr`: the rows of the link's QR code, where "1" is a dark square.
 */
export interface DrawQr {
  type: "qr";
  id: string;
  link: string;
}
/**
 * Answers with the request's `code` and, once admitted, its `seat`, `tokens` and `links`.
 *
 * It then also has `token`, `link` and, for one who was given a command, `commander`.
 */
export interface Claim {
  type: "claim";
  id: string;
  secret: string;
  /**
   * From the answer to a `knock`. Needs no `join`.
   */
  at?: string | null;
}
/**
 * Answers with `entries`: the last `limit` of those numbered below `before`.
 */
export interface ReadLog {
  type: "log";
  id: string;
  before?: number | null;
  limit?: number;
}
/**
 * Answers with `report` or `markdown`.
 */
export interface ReadReport {
  type: "report";
  id: string;
  format?: "json" | "markdown";
  /**
   * The GM may ask for another seat's.
   */
  audience?: ("gm" | "a" | "b" | "watch") | null;
}
/**
 * Answers with `recap`, once the battle is over. The first can take seconds.
 */
export interface ReadRecap {
  type: "recap";
  id: string;
}
/**
 * Answers with `odds`. A force given here stands in for the battle's, and is not saved.
 */
export interface AskOdds {
  type: "odds";
  id: string;
  a?: {
    [k: string]: unknown;
  } | null;
  b?: {
    [k: string]: unknown;
  } | null;
  /**
   * Only the chances, at once, with a wider margin.
   */
  rough?: boolean;
}
/**
 * Answers the GM with `balanced`: the side's force, scaled. It is not saved.
 */
export interface Balance {
  type: "balance";
  id: string;
  side: "a" | "b";
  /**
   * That this side wins.
   */
  chance?: number | null;
  /**
   * For the other side.
   */
  difficulty?: ("easy" | "fair" | "hard" | "desperate") | null;
  /**
   * Stands in for the battle's, as in `odds`.
   */
  a?: {
    [k: string]: unknown;
  } | null;
  b?: {
    [k: string]: unknown;
  } | null;
}
/**
 * Answers with the `summary` of a force, and under a budget its `cost`. Saves nothing.
 */
export interface Preview {
  type: "preview";
  id: string;
  force: {
    [k: string]: unknown;
  };
  /**
   * For the GM: the side to act for.
   */
  side?: ("a" | "b") | null;
}
/**
 * Answers with the `questions`, their help worded for these answers. Seals nothing.
 */
export interface PreviewPick {
  type: "preview_pick";
  id: string;
  pick: {
    [k: string]: string;
  };
  /**
   * For the GM: the side to act for.
   */
  side?: ("a" | "b") | null;
  /**
   * Only this commander's questions, or the "general"'s.
   */
  commander?: string | null;
}
/**
 * Answers with the battle's options and forces as a `scenario`.
 */
export interface Export {
  type: "export_scenario";
  id: string;
}
/**
 * Read a force from `file`, `text`, `creatures` or `entries`. Answers with `roster`.
 */
export interface ImportRoster {
  type: "import_roster";
  id: string;
  key?: string | null;
  ruleset: string;
  /**
   * A sheet or stat blocks, in base64.
   */
  file?: string | null;
  /**
   * Cells or stat blocks, as pasted.
   */
  text?: string | null;
  creatures?: Creature[] | null;
  /**
   * From the library.
   */
  entries?: LibraryEntry[] | null;
  /**
   * How many of each creature, in order. 0 leaves one out.
   *
   * @maxItems 5000
   */
  counts?: (number | null)[];
  /**
   * Creatures join the units of `onto`, not replace them.
   */
  add?: boolean;
  /**
   * For a force that the sheet does not name.
   */
  name?: string | null;
  /**
   * One of a roster's `sheets`.
   */
  sheet?: string | null;
  /**
   * A force or an army, complete or not, for the sheet to be laid over.
   */
  onto?: {
    [k: string]: unknown;
  } | null;
}
/**
 * Answers with `file`: the force as a spreadsheet, or without one a blank sheet.
 */
export interface ExportRoster {
  type: "export_roster";
  id: string;
  key?: string | null;
  ruleset: string;
  force?: {
    [k: string]: unknown;
  } | null;
  format?: "csv" | "tsv" | "xlsx";
}
/**
 * Answers with the host's `sets`, by name.
 */
export interface ListHouseRules {
  type: "list_house_rules";
  id: string;
  key?: string | null;
}
/**
 * Read a set from its `text`, or its `file` in base64. Answers with `house_rules`.
 */
export interface ParseHouseRules {
  type: "parse_house_rules";
  id: string;
  key?: string | null;
  text?: string | null;
  file?: string | null;
  format: "toml" | "json" | "yaml";
}
/**
 * Answers with `house_rules`: a set of those among these options that are house rules.
 */
export interface ExtractHouseRules {
  name: string;
  ruleset: string;
  battle_options?: {
    [k: string]: unknown;
  };
  campaign_options?: {
    [k: string]: unknown;
  };
  type: "extract_house_rules";
  id: string;
  key?: string | null;
}
/**
 * Answers with a `catalogue`. For any seat but a spectator's, or with the host key.
 */
export interface SearchLibrary {
  type: "search_library";
  id: string;
  key?: string | null;
  /**
   * Each must be in the name, or the shelf's.
   */
  words?: string;
  /**
   * Only what serves in it, with its own units.
   */
  ruleset?: string | null;
  limit?: number;
}
/**
 * Answers with `deed`. One that the GM declares needs no approval.
 */
export interface DeclareDeed {
  type: "deed";
  id: string;
  /**
   * By default, the stakes' suggestion.
   */
  text?: string | null;
  /**
   * One of the commander's `stakes`.
   */
  stakes?: string | null;
  /**
   * The character's own, added to the die.
   */
  bonus?: number | null;
  /**
   * Whether a failure also befalls the character.
   */
  at_risk?: boolean | null;
  /**
   * For the GM: the total to reach.
   */
  difficulty?: number | null;
  /**
   * A commander's id or name.
   */
  commander?: string | null;
  secret?: boolean;
  /**
   * For the GM: record a deed that was played out elsewhere.
   */
  outcome?: ("success" | "failure") | null;
}
/**
 * The GM approves a deed, perhaps on other terms, or declines it. Its doer may withdraw it.
 */
export interface JudgeDeed {
  type: "judge_deed";
  id: string;
  /**
   * By default, the stakes' suggestion.
   */
  text?: string | null;
  /**
   * One of the commander's `stakes`.
   */
  stakes?: string | null;
  /**
   * The character's own, added to the die.
   */
  bonus?: number | null;
  /**
   * Whether a failure also befalls the character.
   */
  at_risk?: boolean | null;
  /**
   * For the GM: the total to reach.
   */
  difficulty?: number | null;
  /**
   * Its id, or its commander's id or name.
   */
  deed: string;
  approve?: boolean;
  /**
   * Why it is declined.
   */
  reason?: string | null;
}
/**
 * Answers with the id of the `army`.
 */
export interface AddArmy {
  type: "add_army";
  id: string;
  step?: number | null;
  side: "a" | "b";
  /**
   * The ruleset's army, of which a force is the simplest case.
   */
  force: {
    [k: string]: unknown;
  };
  hidden?: boolean;
}
export interface EditArmy {
  type: "edit_army";
  id: string;
  step?: number | null;
  /**
   * An army's id or name.
   */
  army: string;
  force?: {
    [k: string]: unknown;
  } | null;
  side?: ("a" | "b") | null;
  hidden?: boolean | null;
  /**
   * The force that was edited. What has changed in it since is kept.
   */
  based_on?: {
    [k: string]: unknown;
  } | null;
}
export interface RemoveArmy {
  type: "remove_army";
  id: string;
  step?: number | null;
  /**
   * An army's id or name.
   */
  army: string;
}
/**
 * Take one of an army's `actions`.
 */
export interface ActOnArmy {
  type: "act_on_army";
  id: string;
  step?: number | null;
  /**
   * An army's id or name.
   */
  army: string;
  action: {
    [k: string]: unknown;
  };
}
export interface Advance {
  type: "advance";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
  days: number;
}
/**
 * The campaign's links move to it. Answers with `battle`.
 */
export interface StartBattle {
  a?: Contingent;
  b?: Contingent;
  title?: string | null;
  /**
   * A hex or a place name, for the records.
   */
  place?: string | null;
  /**
   * On top of the campaign's `battle_options`.
   */
  options?: {
    [k: string]: unknown;
  };
  /**
   * Stop hiding its armies, so that players see it.
   */
  reveal?: boolean;
  type: "start_battle";
  id: string;
  step?: number | null;
}
/**
 * What one side sends: an army, a one-off force, an army with changes, or nothing yet.
 */
export interface Contingent {
  army?: string | null;
  /**
   * With `army`, only the fields that differ for this battle.
   */
  force?: {
    [k: string]: unknown;
  };
}
/**
 * Have the autopilot fight each in turn, and apply each aftermath. One undo takes all back.
 */
export interface FightOffscreen {
  type: "fight_offscreen";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
  /**
   * @minItems 1
   * @maxItems 20
   */
  battles: OffscreenBattle[];
}
export interface OffscreenBattle {
  a?: Contingent;
  b?: Contingent;
  title?: string | null;
  /**
   * A hex or a place name, for the records.
   */
  place?: string | null;
  /**
   * On top of the campaign's `battle_options`.
   */
  options?: {
    [k: string]: unknown;
  };
  /**
   * Stop hiding its armies, so that players see it.
   */
  reveal?: boolean;
  /**
   * To pass before the next.
   */
  days_after?: number;
}
export interface ApplyAftermath {
  type: "apply_aftermath";
  id: string;
  step?: number | null;
  /**
   * An open battle's id. By default, the current one.
   */
  battle?: string | null;
  /**
   * In place of the proposal's.
   */
  forces?: {
    [k: string]: {
      [k: string]: unknown;
    };
  };
}
/**
 * Free its armies, unchanged.
 */
export interface AbandonBattle {
  type: "abandon_battle";
  id: string;
  step?: number | null;
  /**
   * An open battle's id. By default, the current one.
   */
  battle?: string | null;
}
/**
 * Move the campaign's links to another open battle.
 */
export interface FollowBattle {
  type: "follow_battle";
  id: string;
  step?: number | null;
  battle: string;
}
export interface UndoCampaign {
  type: "undo_campaign";
  id: string;
  /**
   * The view's `step`, as last seen.
   */
  step: number;
}
/**
 * Change the title, or some of the options.
 */
export interface ConfigureCampaign {
  type: "configure_campaign";
  id: string;
  step?: number | null;
  title?: string | null;
  options?: {
    [k: string]: unknown;
  };
  battle_options?: {
    [k: string]: unknown;
  };
  /**
   * A set, in place of all the house rules that there were.
   */
  house_rules?: HouseRules | null;
}
/**
 * Answers with `chronicle` or `markdown`.
 */
export interface ReadChronicle {
  type: "chronicle";
  id: string;
  format?: "json" | "markdown";
}
/**
 * Answers with the `report` or `markdown` of a battle in the chronicle.
 */
export interface ReadPastReport {
  type: "past_report";
  id: string;
  battle: string;
  format?: "json" | "markdown";
}
/**
 * For the GM. Answers with the `summary` of an army, without saving it.
 */
export interface PreviewArmy {
  type: "preview_army";
  id: string;
  side: "a" | "b";
  force: {
    [k: string]: unknown;
  };
}
/**
 * For the GM. Answers with the `archive`: the campaign's file, gzipped and in base64.
 */
export interface ExportCampaign {
  type: "export_campaign";
  id: string;
}
/**
 * A command was carried out. Each command says which other fields its answer has.
 */
export interface Ok {
  type: "ok";
  id: string;
  battle?: string | null;
  seat?: ("gm" | "a" | "b" | "watch") | null;
  code?: string | null;
  at?: string | null;
  room_code?: string | null;
  tokens?: {
    [k: string]: string;
  } | null;
  links?: {
    [k: string]: string;
  } | null;
  commander?: string | null;
  token?: string | null;
  link?: string | null;
  /**
   * By the commander's id.
   */
  commander_links?: {
    [k: string]: string;
  } | null;
  deed?: string | null;
  passage?: string | null;
  qr?: string[] | null;
  battles?: Listing[] | null;
  scenario?: {
    [k: string]: unknown;
  } | null;
  entries?: Entry[] | null;
  report?: Report | null;
  markdown?: string | null;
  recap?: Recap | null;
  odds?: Odds | null;
  balanced?: Balanced | null;
  summary?: Summary | null;
  cost?: Cost | null;
  questions?: Question[] | null;
  roster?: Roster | null;
  catalogue?: Catalogue | null;
  shelved?: Shelved | null;
  /**
   * In base64.
   */
  file?: string | null;
  campaign?: string | null;
  campaigns?: CampaignListing[] | null;
  army?: string | null;
  chronicle?: Chronicle | null;
  archive?: string | null;
  house_rules?: {
    [k: string]: unknown;
  } | null;
  sets?: ListedHouseRules[] | null;
  server?: ServerStatus | null;
  /**
   * In every answer while the server has a tunnel: what links start with.
   */
  address?: string | null;
}
export interface Listing {
  battle: string;
  title: string;
  ruleset: string;
  phase: "muster" | "fighting" | "ended";
  round: number;
  result: string | null;
  /**
   * Unix time.
   */
  updated: number;
  /**
   * The GM's.
   */
  token: string;
  /**
   * The GM's.
   */
  link: string;
  room_code: string | null;
  /**
   * The link that knocks, if the room is open.
   */
  invitation: string | null;
}
export interface Entry {
  /**
   * Counts from 1, without gaps.
   */
  number: number;
  round: number;
  /**
   * A later version may add more.
   */
  kind: ("story" | "roll" | "reveal" | "loss" | "result" | "gm" | "deed" | "narration") | string;
  text: string;
  side: ("a" | "b") | null;
  reasons: string[];
  dice: Die[];
  /**
   * It has dice that were rolled at the table.
   */
  entered: boolean;
  /**
   * Show the reasons and dice only on request.
   */
  folded: boolean;
  undone: boolean;
  /**
   * Of a deed: its commander's name.
   */
  who: string | null;
  /**
   * Below 1 is detail. From 1 is news, from 2 momentous.
   */
  weight: number;
  /**
   * What it tells, without the arithmetic.
   */
  gist: string | null;
  /**
   * The unit that did this to the enemy.
   */
  unit: string | null;
  /**
   * On the last entry of each move.
   */
  headline: Headline | null;
}
export interface Die {
  sides: number;
  value: number;
  purpose: string;
}
/**
 * A whole move in one plain line, which is the same for every seat.
 */
export interface Headline {
  text: string;
  /**
   * Whom it is chiefly about.
   */
  side: ("a" | "b") | null;
  /**
   * As an entry's. The end of a battle is 3.
   */
  weight: number;
  /**
   * The number of the move's first entry.
   */
  first: number;
}
export interface Report {
  format: number;
  battle: string;
  title: string;
  ruleset: string;
  /**
   * The oldest version that any move was played under.
   */
  rules_version: number;
  audience: "gm" | "a" | "b" | "watch";
  phase: "muster" | "fighting" | "ended";
  records: Record[];
  result: Result | null;
}
/**
 * One thing that happened. An undo takes back the latest move that still stands.
 */
export interface Record {
  kind: "start" | "step" | "edit" | "action" | "end" | "undo" | "note";
  /**
   * Left out while it would give a secret away.
   */
  move: (StartMove | StepMove | EditMove | ActionMove | EndMove) | null;
  proof: Proof | null;
  log: Entry[];
  /**
   * Both forces after a move.
   */
  summaries: {
    [k: string]: Summary;
  };
  undone: boolean;
  /**
   * One for each die, unless all follow from the seed or all were entered.
   */
  sources: ("seed" | "kept" | "table")[] | null;
  /**
   * With `sources`: how often the seed was used before.
   */
  attempt: number;
  /**
   * The version that wrote its log.
   */
  worded_by: string | null;
  /**
   * Of an undo. 0.1.0 says it in words only.
   */
  fresh_dice: boolean | null;
}
export interface StartMove {
  kind: "start";
  options: {
    [k: string]: unknown;
  };
  forces: {
    [k: string]: {
      [k: string]: unknown;
    };
  };
  /**
   * No step is played yet, so that deeds can come first.
   */
  pause: boolean;
}
export interface StepMove {
  kind: "step";
  picks: {
    [k: string]: {
      [k: string]: string;
    };
  };
  /**
   * Commanders' names, by question.
   */
  by: {
    [k: string]: {
      [k: string]: string;
    };
  };
}
export interface EditMove {
  kind: "edit";
  options: {
    [k: string]: unknown;
  } | null;
  forces: {
    [k: string]: {
      [k: string]: unknown;
    };
  };
}
export interface ActionMove {
  kind: "action";
  /**
   * The ruleset's, or one of the kind "deed".
   */
  action: {
    [k: string]: unknown;
  };
  by: string | null;
}
export interface EndMove {
  kind: "end";
  winner: ("a" | "b") | null;
}
/**
 * A seed that has been used, with the hash that was published before.
 */
export interface Proof {
  commitment: string;
  seed: string;
  /**
   * The players', which were mixed into the seed.
   */
  nonces: string[];
}
/**
 * A force, ready to display.
 */
export interface Summary {
  name: string;
  strength: Stat;
  standing: Stat;
  stats: Stat[];
  units: Unit[];
  notices: string[];
  /**
   * The force as blocks to draw.
   */
  line: Block[];
  /**
   * The side with more has the upper hand.
   */
  score: number;
}
export interface Stat {
  id: string;
  label: string;
  value: number | string;
  max: number | null;
  /**
   * Written straight after the value: "%", " ft".
   */
  unit: string;
  reasons: string[];
}
export interface Unit {
  name: string;
  tags: string[];
  stats: Stat[];
  /**
   * No longer in the fight.
   */
  out: boolean;
}
/**
 * One body of troops in a line of battle. Sizes compare across the sides of a battle.
 */
export interface Block {
  name: string;
  left: number;
  /**
   * As it took the field, or more if it has grown.
   */
  size: number;
  /**
   * A later version may add more.
   */
  bearing: ("steady" | "wavering" | "fleeing" | "gone" | "fallen") | string;
  /**
   * It is one creature, such as a hero or a dragon.
   */
  single: boolean;
}
export interface Result {
  winner: ("a" | "b") | null;
  summary: string;
  losses: {
    [k: string]: number;
  };
}
export interface Recap {
  title: string;
  winner: ("a" | "b") | null;
  /**
   * "Victory to Greyhold".
   */
  outcome: string;
  parts: RecapPart[];
  honours: Honour[];
}
export interface RecapPart {
  heading: string;
  text: string;
}
export interface Honour {
  /**
   * Their name.
   */
  commander: string;
  side: "a" | "b";
  /**
   * "the Bold".
   */
  title: string;
  /**
   * What bears it out. Empty if the words have run out.
   */
  reason: string;
}
export interface Odds {
  exact: boolean;
  /**
   * Half the 95% interval of a sampled chance.
   */
  margin: number;
  /**
   * What the figures assume.
   */
  note: string;
  strength: {
    [k: string]: number;
  };
  victory: {
    [k: string]: number;
  };
  advantage: {
    [k: string]: Advantage;
  };
  mean_losses: {
    [k: string]: number;
  };
  /**
   * By the name of a soldier.
   */
  death_risk: {
    [k: string]: number;
  };
  /**
   * Key figures, by army.
   */
  armies: {
    [k: string]: {
      [k: string]: number;
    };
  };
}
/**
 * How the battle would stand if one side had one more point in its favour.
 */
export interface Advantage {
  label: string;
  victory: {
    [k: string]: number;
  };
}
export interface Balanced {
  force: {
    [k: string]: unknown;
  };
  victory: {
    [k: string]: number;
  };
  /**
   * Half the 95% interval of a sampled chance, or 0.
   */
  margin: number;
  /**
   * Within 3 points. Otherwise the force is the nearest.
   */
  reached: boolean;
  /**
   * What was changed and what came of it, in words.
   */
  note: string;
}
export interface Cost {
  spent: number;
  budget: number;
  /**
   * What both count, such as levels.
   */
  measure: string;
}
export interface Question {
  id: string;
  label: string;
  options: Option[];
  /**
   * Taken when a pick leaves this question out.
   */
  default: string | null;
  /**
   * Questions about one army share a group.
   */
  group: string | null;
  /**
   * That army as mustered, if `group` calls it otherwise.
   */
  unit: string | null;
}
export interface Option {
  id: string;
  label: string;
  help: string;
  group: string | null;
}
export interface Roster {
  force: {
    [k: string]: unknown;
  };
  /**
   * The fields of the force that the sheet mentions.
   */
  stated: string[];
  /**
   * The force, laid out for a preview.
   */
  tables: RosterTable[];
  /**
   * What was skipped, ignored or assumed.
   */
  notices: string[];
  /**
   * The sheet read, then others that list units.
   */
  sheets: string[];
  /**
   * Unless it was a sheet.
   */
  recruits: Recruited[];
}
export interface RosterTable {
  title: string;
  /**
   * Empty where each row starts with its own label.
   */
  headings: string[];
  rows: string[][];
}
/**
 * A stat block or an entry of the library, and what became of it.
 */
export interface Recruited {
  name: string;
  creature: {
    [k: string]: unknown;
  } | null;
  count: number;
  /**
   * What that counts, such as warbands.
   */
  counted: string;
  /**
   * Whether it is in the force.
   */
  joined: boolean;
  /**
   * Its figures, in a line.
   */
  read: string;
  /**
   * The unit, and any conversion, in words.
   */
  became: string;
  /**
   * Its figures and traits that play no part.
   */
  unused: string[];
  notices: string[];
}
export interface Catalogue {
  /**
   * The best matches first.
   */
  found: Listed[];
  /**
   * How many more match.
   */
  more: number;
  /**
   * Those that the asker may see.
   */
  shelves: Shelf[];
}
export interface Listed {
  id: string;
  shelf: string;
  name: string;
  kind: "creature" | "unit" | "force";
  /**
   * Its figures, in a line.
   */
  line: string;
  /**
   * For `import_roster`, among its `entries`.
   */
  entry: {
    [k: string]: unknown;
  };
}
export interface Shelf {
  name: string;
  entries: number;
  /**
   * Whether players can see it.
   */
  shared: boolean;
}
export interface Shelved {
  saved: number;
  notices: string[];
}
export interface CampaignListing {
  campaign: string;
  title: string;
  ruleset: string;
  day: number;
  armies: number;
  /**
   * Unix time.
   */
  updated: number;
  /**
   * The GM's.
   */
  token: string;
  /**
   * The GM's.
   */
  link: string;
  room_code: string | null;
  /**
   * The link that knocks, if the room is open.
   */
  invitation: string | null;
}
export interface Chronicle {
  passages: Passage[];
  soldiers: SoldierRecord[];
  /**
   * In the order in which they fell.
   */
  fallen: SoldierRecord[];
  commanders: CommanderRecord[];
}
/**
 * One entry of the chronicle.
 */
export interface Passage {
  /**
   * Counts from 1 among those that this seat may read.
   */
  number: number;
  day: number;
  /**
   * A later version may add more.
   */
  kind: ("army" | "days" | "battle") | string;
  text: string;
  digests: Digest[];
  /**
   * If there is a report that this seat may read.
   */
  battle: string | null;
  result: Result | null;
  /**
   * The autopilot fought it, with nobody watching.
   */
  offscreen: boolean;
}
/**
 * What changed for one army.
 */
export interface Digest {
  /**
   * The army's, at the time.
   */
  name: string;
  side: "a" | "b";
  changes: string[];
}
export interface SoldierRecord {
  name: string;
  side: "a" | "b";
  army_name: string;
  service: Service[];
  fallen: boolean;
}
/**
 * One named soldier's part in one battle.
 */
export interface Service {
  day: number;
  /**
   * The battle's.
   */
  title: string;
  text: string;
}
export interface CommanderRecord {
  id: string;
  name: string;
  side: "a" | "b";
  /**
   * They have not been dismissed.
   */
  serving: boolean;
  service: CommanderService[];
}
/**
 * One commander's part in one battle. `text` tells all of it but the deeds.
 */
export interface CommanderService {
  day: number;
  /**
   * The battle's.
   */
  title: string;
  text: string;
  battle: string;
  outcome: "won" | "lost" | "drawn";
  general: boolean;
  commands: string[];
  character: string | null;
  deeds: DeedDone[];
  /**
   * What became of their character.
   */
  fate: string | null;
  fell: boolean;
}
export interface DeedDone {
  text: string;
  succeeded: boolean;
}
export interface ListedHouseRules {
  name: string;
  ruleset: string;
  /**
   * What its file holds, and commands take as `house_rules`.
   */
  set: {
    [k: string]: unknown;
  };
  /**
   * How it differs from the book, in words.
   */
  changes: string[];
  /**
   * Why it cannot be used on this server.
   */
  problem: string | null;
}
export interface ServerStatus {
  tunnel: TunnelStatus | null;
  /**
   * Those that `start_tunnel` takes.
   */
  services: TunnelService[];
  /**
   * Whether `stop_server` is allowed.
   */
  can_stop: boolean;
  warnings: string[];
}
export interface TunnelStatus {
  service: string;
  /**
   * `starting`, `checking` until its address answers, `open`, or `restarting`.
   */
  state: string;
  /**
   * The last that it gave. Links start with it.
   */
  address: string | null;
  /**
   * Why it is not open, if that is known.
   */
  problem: string | null;
  /**
   * The last lines that its program printed.
   */
  output: string[];
}
export interface TunnelService {
  id: string;
  name: string;
  /**
   * Whose servers the traffic passes through, and on what terms.
   */
  about: string;
  /**
   * The address of those terms.
   */
  terms: string | null;
  /**
   * It gives the same address each time.
   */
  lasting: boolean;
  /**
   * How to install its program, if that was not found.
   */
  missing: string | null;
  /**
   * The address of a page that has its program.
   */
  download: string | null;
}
export interface Error {
  type: "error";
  /**
   * Null if the frame had no usable id.
   */
  id: string | null;
  /**
   * An `ErrorCode`. A later version may add more.
   */
  code: string;
  message: string;
  /**
   * The field at fault: `force.units[0].level`.
   */
  path?: string | null;
  /**
   * What is wrong with it, without its name.
   */
  problem?: string | null;
  /**
   * It is required, and was left out.
   */
  missing?: boolean;
  /**
   * With `dice_needed`.
   */
  need?: NeededDie | null;
}
export interface NeededDie {
  sides: number;
  purpose: string;
}
export interface Snapshot {
  type: "snapshot";
  protocol: number;
  seq: number;
  /**
   * The server's Unix time, for counting down to a deadline.
   */
  now: number;
  view: View;
}
export interface View {
  battle: string;
  title: string;
  ruleset: string;
  seat: "gm" | "a" | "b" | "watch";
  /**
   * The id of the commander whose link this is.
   */
  commander: string | null;
  commanders: Commander[];
  phase: "muster" | "fighting" | "ended";
  step: number;
  round: number;
  options: {
    [k: string]: unknown;
  };
  sides: {
    [k: string]: SideView;
  };
  waiting: ("a" | "b" | "gm")[];
  /**
   * Those whose force or pick is in.
   */
  ready: ("a" | "b" | "gm")[];
  questions: Question[];
  /**
   * What this seat has sealed.
   */
  pick: {
    [k: string]: string;
  } | null;
  /**
   * What is left of a pick that was unsealed.
   */
  unsealed: {
    [k: string]: string;
  } | null;
  /**
   * Who gave `pick` or `unsealed`.
   */
  picked_by: ("side" | "gm" | "autopilot") | null;
  /**
   * What a move of the GM's did to the pick.
   */
  pick_notices: string[];
  /**
   * The step at which these picks were first asked.
   */
  picking_since: number;
  /**
   * What is sealed can no longer be changed.
   */
  locked: boolean;
  /**
   * An undo has stopped auto pace and the deadline.
   */
  paused: boolean;
  /**
   * Unix time at which the autopilot steps in.
   */
  deadline: number | null;
  actions: Offer[];
  /**
   * What an undo would take back. For the GM.
   */
  undo: string | null;
  requests: SeatRequest[];
  /**
   * Null while the room is closed.
   */
  room_code: string | null;
  /**
   * For the GM.
   */
  knocks: WaitingKnock[];
  /**
   * Null unless a webhook is set.
   */
  discord: DiscordStatus | null;
  commitments: Commitments;
  /**
   * The seed that was revealed last.
   */
  proof: Proof | null;
  trend: TrendPoint[];
  log: Entry[];
  /**
   * Null if the last move is not staged.
   */
  reveal: Reveal | null;
  /**
   * Narration, for the GM.
   */
  prepared: PreparedNarration[];
  result: Result | null;
  /**
   * Why it cannot be played on this server.
   */
  read_only: string | null;
  /**
   * An empty stand-in: the link's campaign has no battle.
   */
  idle: boolean;
}
/**
 * As everyone knows them.
 */
export interface Commander {
  id: string;
  side: "a" | "b";
  name: string;
}
export interface SideView {
  /**
   * "Side A" or "Side B" while the force is sealed.
   */
  name: string;
  summary: Summary | null;
  /**
   * As mustered. For its own side and the GM.
   */
  force: {
    [k: string]: unknown;
  } | null;
  /**
   * What a commander can hold. As `force` is.
   */
  troops: string[];
  /**
   * Whom a commander can be. As `force` is.
   */
  characters: string[];
  council: Council | null;
  /**
   * For the GM, and for the side's council.
   */
  questions: Question[];
  /**
   * For the GM, if it was the GM who sealed it.
   */
  pick: {
    [k: string]: string;
  } | null;
  /**
   * For the GM, as `pick` is.
   */
  unsealed: {
    [k: string]: string;
  } | null;
  /**
   * For the GM, as `pick` is.
   */
  picked_by: ("side" | "gm" | "autopilot") | null;
  /**
   * For the GM, as `pick` is.
   */
  pick_notices: string[];
}
/**
 * A side that has commanders, for that side and the GM.
 */
export interface Council {
  members: CouncilMember[];
  sharing: boolean;
  /**
   * By question: a commander's id, or "general".
   */
  owners: {
    [k: string]: string;
  };
  /**
   * The owners who have yet to seal.
   */
  waiting: string[];
  /**
   * By question. Null if the GM may not see it.
   */
  sealed: {
    [k: string]: string | null;
  };
  /**
   * By commander. Empty for the GM.
   */
  advice: {
    [k: string]: {
      [k: string]: string;
    };
  };
  deeds: OpenDeed[];
  deed_die: number | null;
}
export interface CouncilMember {
  id: string;
  name: string;
  commands: string[];
  general: boolean;
  character: string | null;
  played_by: "players" | "gm" | "autopilot";
  discord_id: string | null;
  stakes: Stakes[];
  /**
   * What a failure costs a character who is at risk.
   */
  risk: string | null;
  /**
   * What has befallen their character, in this battle or earlier in its campaign.
   */
  fate: string | null;
}
/**
 * A kind of deed that is open to a commander, and what it is worth.
 */
export interface Stakes {
  id: string;
  suggestion: string;
  success: string;
  failure: string;
  difficulty: number;
}
export interface OpenDeed {
  id: string;
  commander: string;
  text: string;
  stakes: string;
  difficulty: number;
  bonus: number;
  at_risk: boolean;
  secret: boolean;
  status: "declared" | "approved" | "declined";
  reason: string | null;
}
/**
 * An action that the GM can take now. The ruleset's schema has its fields.
 */
export interface Offer {
  kind: string;
  label: string;
  /**
   * The values that a field can take now.
   */
  choices: {
    [k: string]: string[];
  };
}
/**
 * A spectator who is waiting for the GM to admit them to a side.
 */
export interface SeatRequest {
  /**
   * The asker is told it too, so the GM can check who it is.
   */
  code: string;
  side: "a" | "b";
  /**
   * For the GM.
   */
  name: string | null;
}
/**
 * Someone who has given the room code, and sees nothing until the GM admits them.
 */
export interface WaitingKnock {
  /**
   * They are told it too, so the GM can check who it is.
   */
  code: string;
  name: string;
}
/**
 * The webhook's URL is a secret, even from the GM.
 */
export interface DiscordStatus {
  /**
   * For the GM: why the last post failed.
   */
  problem: string | null;
}
/**
 * The SHA-256 of the seeds that the next step, and the GM's next action, will roll from.
 */
export interface Commitments {
  step: string;
  action: string;
}
/**
 * The percentage of each force that was left after a round.
 */
export interface TrendPoint {
  round: number;
  a: number;
  b: number;
}
/**
 * How to present the last move. The rest of the view already has its outcome.
 */
export interface Reveal {
  /**
   * The number of the move's first log entry.
   */
  first: number;
  last: number;
  /**
   * The last of them is the battle as it stands.
   */
  beats: Beat[];
  /**
   * The index of the GM's beat. Null if it runs by itself.
   */
  held: number | null;
}
export interface Beat {
  /**
   * A later version may add more.
   */
  name: ("picks" | "dice" | "losses" | "outcome" | "recap") | string;
  /**
   * How long it lasts, unless the GM holds it.
   */
  seconds: number;
}
export interface PreparedNarration {
  id: string;
  text: string;
  to: ("a" | "b") | null;
  /**
   * A later version may add more.
   */
  when: ("start" | "end" | "a wins" | "b wins") | string | null;
  round: number | null;
  spoken: boolean;
}
/**
 * RFC 6902, to apply to the view. `seq` is one more than the last; if not, join again.
 */
export interface Diff {
  type: "diff";
  seq: number;
  patch: PatchOperation[];
}
export interface PatchOperation {
  op: "add" | "remove" | "replace";
  path: string;
  value?: {
    [k: string]: unknown;
  };
}
export interface Presence {
  type: "presence";
  connected: {
    [k: string]: number;
  };
  /**
   * Of those who gave one, spectators apart.
   */
  names: {
    [k: string]: string[];
  };
}
export interface ArmyView {
  id: string;
  side: "a" | "b";
  hidden: boolean;
  summary: Summary;
  /**
   * It has someone fit to take the field.
   */
  ready: boolean;
  /**
   * The open battle that it is in.
   */
  battle: string | null;
  /**
   * All that is on its books. For the GM.
   */
  force: {
    [k: string]: unknown;
  } | null;
  /**
   * For the GM.
   */
  actions: Offer[];
}
/**
 * Takes the place of a `Snapshot` after a `join` to the campaign itself.
 */
export interface CampaignSnapshot {
  type: "snapshot";
  protocol: number;
  seq: number;
  now: number;
  view: CampaignView;
}
export interface CampaignView {
  campaign: string;
  title: string;
  ruleset: string;
  seat: "gm" | "a" | "b" | "watch";
  /**
   * Rises with every change. For the GM.
   */
  step: number | null;
  /**
   * Counts from 1.
   */
  day: number;
  options: {
    [k: string]: unknown;
  };
  /**
   * What each battle starts from. For the GM.
   */
  battle_options: {
    [k: string]: unknown;
  } | null;
  armies: ArmyView[];
  /**
   * The id of the one whose link this is.
   */
  commander: string | null;
  commanders: CommanderView[];
  /**
   * What a side's commanders can hold.
   */
  troops: {
    [k: string]: string[];
  };
  /**
   * Whom they can be.
   */
  characters: {
    [k: string]: string[];
  };
  battles: OpenBattleView[];
  /**
   * The battle that this seat's link follows.
   */
  current: string | null;
  /**
   * What an undo would take back. For the GM.
   */
  undo: string | null;
  /**
   * Its latest passages.
   */
  chronicle: Passage[];
  /**
   * Null while the room is closed.
   */
  room_code: string | null;
  /**
   * For the GM.
   */
  knocks: WaitingKnock[];
  /**
   * Null unless a webhook is set.
   */
  discord: DiscordStatus | null;
}
export interface CommanderView {
  id: string;
  side: "a" | "b";
  name: string;
  /**
   * For their side and the GM.
   */
  post: CommanderPost | null;
  /**
   * How many are in their record.
   */
  battles: number;
}
export interface CommanderPost {
  commands: string[];
  general: boolean;
  character: string | null;
  played_by: "players" | "gm" | "autopilot";
  discord_id: string | null;
}
/**
 * A battle that holds its armies until its aftermath is applied, or it is abandoned.
 */
export interface OpenBattleView {
  battle: string;
  title: string;
  /**
   * A one-off force has no entry.
   */
  armies: {
    [k: string]: string;
  };
  /**
   * An army in it is hidden, so only the GM knows of it.
   */
  hidden: boolean;
  /**
   * It is over, and its aftermath waits.
   */
  ended: boolean;
  /**
   * It was deleted or imported after its end.
   */
  gone: boolean;
  /**
   * For the GM.
   */
  result: Result | null;
  /**
   * For the GM, once it has ended.
   */
  proposal: {
    [k: string]: ProposedArmy;
  } | null;
}
export interface ProposedArmy {
  army: string;
  /**
   * As the battle would leave it.
   */
  force: {
    [k: string]: unknown;
  };
  summary: Summary;
  changes: string[];
}
export interface Modifier {
  /**
   * Shown beside the number it changes.
   */
  reason: string;
  /**
   * Usually 1 or 2, up or down.
   */
  value: number;
  /**
   * The enemy and spectators see only the total until the battle ends.
   */
  hidden?: boolean;
}
export interface Simulation {
  battles: number;
  victory: {
    [k: string]: number;
  };
  mean_losses: {
    [k: string]: number;
  };
  mean_rounds: number;
  /**
   * Each amount that a side lost, rising, with the number of battles it did so in.
   */
  losses: {
    [k: string]: unknown[][];
  };
}
