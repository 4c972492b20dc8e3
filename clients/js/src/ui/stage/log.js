/** The log, oldest first. It stays scrolled to its end, and fetches older pages on request. */

/** @import { Entry } from "../../sdk/protocol.js" */
/** @import { Connection } from "../../sdk/warcouncil.js" */
/** @import { Move } from "./moves.js" */
/** @import { Side } from "../base/words.js" */
import { Component, define } from "../base/component.js";
import { h } from "../base/dom.js";
import { attempt } from "../base/feedback.js";
import { dice } from "./dice.js";
import { alsoNews, byMove, MOMENTOUS, says } from "./moves.js";
import { lastRound } from "./recent-log.js";

const MOST_DICE = 60;
const MOST_NEWS = 3;
const MOST_NEWS_DICE = 8;

/** @typedef {{log: Entry[], connection: Connection}} Props */

/** @extends {Component<Props>} */
export class Log extends Component {
  /** Everything shown, once the reader has asked for more than the view holds. @type {Entry[]} */
  #unrolled = [];
  #isUnfolded = false;

  /** @override */
  draw() {
    const entries = this.#entries();
    const first = entries[0]?.number ?? 1;
    const more = () => attempt(this, () => this.#fetchBefore(first));
    const moves = byMove(entries);
    const roundOf = (/** @type {Move=} */ told) => told?.entries.at(-1)?.round ?? 0;
    const onclick = () => {
      this.#isUnfolded = !this.#isUnfolded;
      this.update();
    };
    return h(
      "section.panel",
      h(
        "header",
        h("h3", "Log"),
        h("button.small.quiet.unfold", { onclick, "aria-pressed": this.#isUnfolded }, "Workings"),
      ),
      h(
        "div.scroll",
        { role: "log", tabindex: 0, "aria-label": "Log" },
        h(
          "div",
          first > 1 && h("button.quiet", { onclick: more }, "Show earlier"),
          moves.map((each, index) =>
            h(
              "div",
              { key: each.entries.at(-1)?.number },
              roundOf(each) > roundOf(moves[index - 1]) && h("p.round", `Round ${roundOf(each)}`),
              move(each, this.#isUnfolded),
            ),
          ),
        ),
      ),
    );
  }

  /** Older entries are dropped if a gap opens, or if the GM may have struck some out. */
  #entries() {
    const { log } = this.props;
    const [first, last] = [log[0]?.number ?? 1, this.#unrolled.at(-1)?.number ?? -1];
    const outdated =
      last < first - 1 || log.some((each) => each.number > last && each.kind === "gm");
    this.#unrolled = outdated
      ? []
      : [...this.#unrolled.filter((each) => each.number < first), ...log];
    return outdated ? log : this.#unrolled;
  }

  /** @param {number} before */
  async #fetchBefore(before) {
    const page = (await this.props.connection.send("log", { before })).entries ?? [];
    this.#unrolled = [...page, ...this.#entries().filter((each) => each.number >= before)];
    this.update();
  }
}

/**
 * The last few entries without their workings, for where the log is out of sight.
 * @param {Entry[]} log
 * @param {Side[]} [ours] Nothing that befell these in the last round is left out, nor any deed.
 */
export function news(log, ours = []) {
  // What was arranged before the first round, such as who joined, is no news.
  const told = log.filter(
    ({ undone, kind, round }) => !undone && kind !== "reveal" && (kind !== "gm" || round > 0),
  );
  const since = lastRound(log);
  const latest = told.filter(
    ({ kind, side, round, folded }, index) =>
      index >= told.length - MOST_NEWS ||
      (kind === "deed" && ours.length > 0 && round >= since) ||
      (side && ours.includes(side) && round >= since && !folded),
  );
  const line = (/** @type {Entry} */ { number, kind, side, text, dice: rolled }) =>
    h(
      `p.entry.of-${kind}`,
      { key: number, class: side && `side-${side}` },
      text,
      dice(rolled, MOST_NEWS_DICE),
    );
  const lead = told.findLast((each) => each.headline)?.headline;
  const isNews = lead && !latest.some(({ text }) => says(text, lead.text));
  return (
    latest.length > 0 && h("div.panel.news", isNews && h("p.lead", lead.text), latest.map(line))
  );
}

/** @param {Move} told @param {boolean} open */
export function move(told, open = false) {
  const { headline, entries } = told;
  if (!headline) return entries.map(entry);
  const [{ undone, kind }] = entries;
  const marks = [
    headline.side && `side-${headline.side}`,
    headline.weight >= MOMENTOUS && "momentous",
    kind === "deed" && "a-deed",
    undone && "undone",
  ];
  return h(
    "details.move",
    { open, class: marks.filter(Boolean).join(" ") },
    h(
      "summary",
      h("span.lead", headline.text),
      undone ? h("span.tag", "undone") : alsoNews(told).map((text) => h("span.also", text)),
    ),
    entries.map(entry),
  );
}

/** @param {Entry} entry */
export function entry({ kind, side, text, reasons, dice: rolled, entered, folded, undone }) {
  const line = [
    h("span.text", text),
    kind === "narration" && side && h("span.tag", "to this side alone"),
    undone && h("span.tag", "undone"),
  ];
  const workings = h(
    "p.workings",
    rolled.length > 0 && dice(rolled, MOST_DICE),
    reasons.length > 0 && h("span.reasons", reasons.join(kind === "reveal" ? "\n" : " · ")),
    entered && h("span.tag", "rolled at the table"),
  );
  return h(
    `div.entry.of-${kind}`,
    { class: [side && `side-${side}`, undone && "undone"].filter(Boolean).join(" ") },
    folded ? h("details", h("summary", line), workings) : [h("p", line), workings],
  );
}

define("wc-log", Log);
