/** The log, oldest first. It stays scrolled to its end, and fetches older pages on request. */

/** @import { Entry } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
import { Component, define } from "./component.js";
import { dice } from "./dice.js";
import { h } from "./dom.js";
import { attempt } from "./feedback.js";

/** @typedef {{log: Entry[], connection: Connection}} Props */

/** @extends {Component<Props>} */
export class Feed extends Component {
  /** Entries from before the view's own. @type {Entry[]} */
  #earlier = [];

  /** @override */
  draw() {
    const entries = this.#entries();
    const first = entries[0]?.number ?? 1;
    const more = () => attempt(this, () => this.#fetchBefore(first));
    return h(
      "section.panel",
      h("header", h("h3", "Chronicle")),
      h(
        "div.scroll",
        { role: "log", tabindex: 0, "aria-label": "Chronicle" },
        h(
          "div",
          first > 1 && h("button.quiet", { onclick: more }, "Show earlier"),
          entries.length === 0 && h("p.muted", "The tale begins when the GM starts the battle."),
          entries.map((each, index) =>
            h(
              "div",
              { key: each.number },
              each.round > (entries[index - 1]?.round ?? 0) && h("p.round", `Round ${each.round}`),
              entry(each),
            ),
          ),
        ),
      ),
    );
  }

  /** An undo may strike out an earlier entry, and a long step may leave a gap: both drop them. */
  #entries() {
    const { log } = this.props;
    const first = log[0]?.number ?? 1;
    const earlier = this.#earlier.filter((each) => each.number < first);
    const undone = log.some(
      (each) =>
        each.undone &&
        this.#earlier[each.number - (this.#earlier[0]?.number ?? 0)]?.undone === false,
    );
    const entries = earlier.at(-1)?.number === first - 1 && !undone ? [...earlier, ...log] : log;
    this.#earlier = entries === log ? [] : entries;
    return entries;
  }

  /** @param {number} before */
  async #fetchBefore(before) {
    const { entries } = await this.props.connection.send("log", { before });
    this.#earlier = [
      ...(entries ?? []),
      ...this.#entries().filter((each) => each.number >= before),
    ];
    this.update();
  }
}

/** @param {Entry} entry */
export function entry({ kind, side, text, reasons, dice: rolled, entered, folded, undone }) {
  const line = [h("span.text", text), undone && h("span.tag", "undone")];
  const workings = [
    rolled.length > 0 && h("p", dice(rolled, 60), entered && h("span.tag", "rolled at the table")),
    reasons.length > 0 && h("p.reasons", reasons.join(" · ")),
  ];
  return h(
    `div.entry.${kind}`,
    { class: [side && `side-${side}`, undone && "undone"].filter(Boolean).join(" ") },
    folded ? h("details", h("summary", line), workings) : [h("p", line), workings],
  );
}

define("wc-feed", Feed);
