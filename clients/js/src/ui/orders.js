/** The middle of the table: each side's card, sealed or turned over, and the last dice. */

/** @import { Entry, View } from "../sdk/protocol.js" */
/** @import { Side } from "./words.js" */
import { Component, define } from "./component.js";
import { dice } from "./dice.js";
import { h } from "./dom.js";
import { waxSeal } from "./heraldry.js";

/** Time to read a card, even if its side seals the next one at once. */
const READING_MS = 5000;

/** @typedef {{view: View}} Props */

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
    return [
      this.#card("a", log),
      h("div.tray", [
        rolled && h("div", { key: rolled.number }, dice(rolled.dice, 8), h("p", rolled.text)),
      ]),
      this.#card("b", log),
    ];
  }

  /** @type {(side: Side, log: Entry[]) => ReturnType<typeof h>} */
  #card = (side, log) => {
    const { view } = this.props;
    const reveal = log.findLast((entry) => entry.kind === "reveal" && entry.side === side);
    this.#noteReveal(side, reveal?.number ?? 0);
    const sealed = view.ready.includes(side);
    const choosing = view.waiting.includes(side);
    const faceDown = sealed && !(reveal && this.#beingRead.has(side));
    const now = sealed ? "next orders sealed" : choosing && "choosing again";
    const front = reveal
      ? h(
          "div.front",
          h("p.eyebrow", [`Round ${reveal.round}`, now].filter(Boolean).join(" · ")),
          h(
            "ul",
            reveal.reasons.map((label) => h("li", label)),
          ),
        )
      : h("div.front.blank", choosing ? "Choosing…" : "No orders");
    return h(
      `div.orders.side-${side}`,
      { role: "group", "aria-label": `Orders of ${view.sides[side].name}` },
      [
        h(
          "div.card",
          { key: reveal?.number, class: faceDown ? "face-down" : reveal && "revealed" },
          front,
          h("div.back", waxSeal(), "Orders sealed"),
        ),
      ],
    );
  };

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
