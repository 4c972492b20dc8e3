// What `warcouncil/protocol` exports. The names of the other generated types may change.

export type {
  CampaignView,
  Entry,
  ErrorCode,
  Odds,
  Ok,
  Presence,
  Question,
  Report,
  Scenario,
  Summary,
  View,
} from "./protocol.js";
