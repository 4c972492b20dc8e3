/** The battle in large words: who is winning, what just happened, and who did it. */

/** @import { Entry } from "../../sdk/protocol.js" */
/** @import { Scene, ShownView } from "./director.js" */
import { h } from "../base/dom.js";
import { inSentence, nameOf } from "../base/words.js";
import { says } from "./moves.js";
import { pager } from "./pager.js";

/** Of both scores together. A smaller lead is none. */
const CLEAR_LEAD = 0.04;
const MOST_DETAILS = 3;
/** @type {Record<string, string>} */
const HERALDS = { picks: "The orders are unsealed", dice: "The dice are cast" };

/** A rope with its knot pulled towards the side that is winning. @param {ShownView} view */
export function upperHand(view) {
  const { sides, result } = view;
  const [a, b] = [sides.a.summary?.score ?? 0, sides.b.summary?.score ?? 0];
  const byScore = (a - b) / (Math.abs(a) + Math.abs(b) || 1);
  const lead = result ? { a: 1, b: -1, none: 0 }[result.winner ?? "none"] : byScore;
  const side = Math.abs(lead) < CLEAR_LEAD ? null : lead > 0 ? "a" : "b";
  const [ahead, level] = result
    ? ["The day goes to ", "Neither side has won"]
    : ["Upper hand: ", "It hangs in the balance"];
  return h(
    "p.upper-hand",
    { class: side && `side-${side}`, style: { "--lead": lead.toFixed(2) } },
    h("span", side ? [ahead, h("b", inSentence(nameOf(view, side)))] : level),
  );
}

/** @param {ShownView} view */
export function caption(view) {
  const { scene, log } = view;
  const standing = log.filter(({ undone }) => !undone);
  const headline = standing.findLast((entry) => entry.headline)?.headline;
  const isHeldBack = scene && scene.beat !== "outcome";
  const from = isHeldBack ? scene.since + 1 : (headline?.first ?? 0);
  const recent = standing.filter(({ number }) => number >= from);
  const voice = recent.findLast(({ kind }) => kind === "narration");
  const content = [
    !isHeldBack &&
      headline &&
      h("p.lead-line", { class: headline.side && `side-${headline.side}` }, headline.text),
    voice && h("p.voice", voice.text),
    isHeldBack ? buildUp(scene, Boolean(voice)) : !voice && details(recent, headline?.text),
  ];
  return pager(
    ".caption",
    h("div", content),
    `${from} ${isHeldBack && scene.beat} ${voice?.number}`,
  );
}

/** What the GM has narrated since the last move, for the last screen. @param {ShownView} view */
export function epilogue({ log }) {
  const standing = log.filter(({ undone }) => !undone);
  const voice = standing
    .slice(standing.findLastIndex(({ headline }) => headline) + 1)
    .findLast(({ kind }) => kind === "narration");
  return voice && h("p.voice.epilogue", voice.text);
}

/** @type {(scene: Scene, isNarrated: boolean) => import("../base/dom.js").Child} */
function buildUp({ beat, entries }, isNarrated) {
  if (beat === "losses") {
    const losses = entries.filter(({ kind }) => kind === "loss");
    return lines(losses.sort((x, y) => y.weight - x.weight));
  }
  return !isNarrated && h("p.herald", HERALDS[beat]);
}

/** @type {(recent: Entry[], headline?: string) => import("../base/dom.js").Child} */
function details(recent, headline = "") {
  const isTold = (/** @type {Entry} */ { gist, text }) =>
    says(headline, (gist ?? text).replace(/\.$/, ""));
  const isNews = (/** @type {Entry} */ { kind, round, side, weight }) => {
    // What was arranged before the first round, such as who joined, is no news.
    if (kind === "gm") return round > 0;
    return kind !== "reveal" && kind !== "result" && (side !== null || weight >= 1);
  };
  const rank = (/** @type {Entry} */ { kind, weight }) => (kind === "gm" ? Infinity : weight);
  const chief = recent
    .filter((entry) => isNews(entry) && !isTold(entry))
    .sort((x, y) => rank(y) - rank(x) || y.number - x.number)
    .slice(0, MOST_DETAILS);
  return lines(chief.sort((x, y) => x.number - y.number));
}

/** @param {Entry[]} entries */
function lines(entries) {
  const line = (/** @type {Entry} */ { number, side, gist, text }) =>
    h("li", { key: number, class: side && `side-${side}` }, gist ?? text);
  return entries.length > 0 && h("ul.tidings", entries.map(line));
}
