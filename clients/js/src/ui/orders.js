/** The middle of the table: each side's card, sealed or turned over, and the last dice. */

/** @import { Entry, View } from "../sdk/protocol.js" */
/** @import { Child } from "./dom.js" */
/** @import { Side } from "./words.js" */
import { Component, define } from "./component.js";
import { dice } from "./dice.js";
import { h } from "./dom.js";
import { waxSeal } from "./heraldry.js";

/** Time to read a card, even if its side seals the next one at once. */
const READING_MS = 5000;
const MOST_DICE = 8;
/** Orders of up to this many characters get large type. */
const TERSE = 50;

/** @typedef {{view: View, chart?: Child}} Props */

/** @extends {Component<Props>} */
export class Orders extends Component {
  /** @type {Map<Side, number>} */
  #lastReveal = new Map();
  /** @type {Map<Side, number>} */
  #beingRead = new Map();

  /** @override */
  draw() {
    const log = this.props.view.log.filter((entry) => !entry.undone);
    const rolled = log.findLast((entry) => entry.dice.length > 0);
    const tray =
      rolled &&
      h("div.tray", { key: rolled.number }, dice(rolled.dice, MOST_DICE), h("p", rolled.text));
    return h(
      "div.table",
      this.#card("a", log),
      h("div.middle", tray, this.props.chart),
      this.#card("b", log),
    );
  }

  /**
   * @param {Side} side
   * @param {Entry[]} log
   */
  #card(side, log) {
    const { view } = this.props;
    const reveal = log.findLast((entry) => entry.kind === "reveal" && entry.side === side);
    this.#noteReveal(side, reveal?.number ?? 0);
    const sealed = view.ready.includes(side);
    const choosing = view.waiting.includes(side);
    const faceDown = sealed && !(reveal && this.#beingRead.has(side));
    const now = sealed ? "next sealed" : choosing && "choosing again";
    const front = reveal
      ? h(
          "div.front",
          h("p.eyebrow", [`Round ${reveal.round}`, now].filter(Boolean).join(" · ")),
          h(
            "ul",
            { class: reveal.reasons.join("").length > TERSE && "lengthy" },
            reveal.reasons.map((label) => h("li", label)),
          ),
        )
      : h("div.front.blank", { class: !choosing && "idle" }, choosing ? "Choosing…" : "No orders");
    const card = h(
      "div.card",
      { key: reveal?.number, class: faceDown ? "face-down" : reveal && "revealed" },
      front,
      h("div.back", waxSeal(), "Orders sealed"),
    );
    const label = `Orders of ${view.sides[side].name}`;
    return h(`div.orders.side-${side}`, { role: "group", "aria-label": label }, card);
  }

  /**
   * @param {Side} side
   * @param {number} number
   */
  #noteReveal(side, number) {
    const isNews = number > (this.#lastReveal.get(side) ?? number);
    this.#lastReveal.set(side, number);
    if (!isNews) return;
    clearTimeout(this.#beingRead.get(side));
    const done = () => this.#beingRead.delete(side) && this.update();
    this.#beingRead.set(side, window.setTimeout(done, READING_MS));
  }
}

define("wc-orders", Orders);
