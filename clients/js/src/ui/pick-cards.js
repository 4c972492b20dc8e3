/** Each side's pick as a card, sealed or turned over. */

/** @import { Entry } from "../sdk/protocol.js" */
/** @import { Seated } from "./stage.js" */
/** @import { Child } from "./dom.js" */
/** @import { Side } from "./words.js" */
import { Component, define } from "./component.js";
import { h } from "./dom.js";
import { waxSeal } from "./heraldry.js";

/** Time to read a card, even if its side seals the next one at once. */
const READING_MS = 5000;
const MOST_LINES = 3;
const LONGEST_ROUND = 300;
/** Picks of up to this many characters get large type. */
const TERSE = 50;

/** @typedef {Seated & {centre: Child}} Props `centre` goes between the cards. */

/** @extends {Component<Props>} */
export class PickCards extends Component {
  /** @type {Map<Side, number>} */
  #lastReveal = new Map();
  /** @type {Map<Side, number>} */
  #beingRead = new Map();

  /** @type {{before: number, entries: Entry[]}} */
  #fetched = { before: 0, entries: [] };

  /** @override */
  draw() {
    const log = [...this.#crowdedOut(), ...this.props.view.log].filter((entry) => !entry.undone);
    return h(
      "div.table",
      this.#card("a", log),
      h("div.panel.middle", this.props.centre),
      this.#card("b", log),
    );
  }

  /** A round of many armies writes more than a view's log holds, and its reveals come first. */
  #crowdedOut() {
    const { view, connection } = this.props;
    const [first] = view.log;
    if (!first || first.number === 1 || first.undone || first.round !== view.log.at(-1)?.round)
      return [];
    const before = first.number;
    if (this.#fetched.before !== before) {
      this.#fetched.before = before;
      connection.send("log", { before, limit: LONGEST_ROUND }).then(
        ({ entries }) => {
          this.#fetched.entries = entries ?? [];
          this.update();
        },
        () => {}, // the cards stay blank, and the log still has the picks
      );
    }
    return this.#fetched.entries.filter((entry) => entry.round === first.round);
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
    const picking = view.waiting.includes(side);
    const faceDown = sealed && !(reveal && this.#beingRead.has(side));
    const next = sealed ? "The next is sealed" : picking && "Picking the next…";
    const front = reveal
      ? h("div.front", revealed(reveal), next && h("p.next", next))
      : h(
          "div.front.blank",
          { class: !picking && "idle" },
          h("p.eyebrow", view.sides[side].name),
          h("p", picking ? "Picking…" : "Nothing to pick"),
        );
    const card = h(
      "div.card",
      { key: reveal?.number, class: faceDown ? "face-down" : reveal && "revealed" },
      front,
      h("div.back", waxSeal(), "Pick sealed"),
    );
    const label = `Pick of ${view.sides[side].name}`;
    return h(`div.pick.side-${side}`, { role: "group", "aria-label": label }, card);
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

/** @param {Entry} reveal */
function revealed({ round, reasons: lines }) {
  return [
    h("p.eyebrow", `Picked in round ${round}`),
    h(
      "ul",
      { class: lines.join("").length > TERSE && "lengthy" },
      lines.slice(0, MOST_LINES).map((line) => h("li", line)),
      lines.length > MOST_LINES && h("li", `and ${lines.length - MOST_LINES} more`),
    ),
  ];
}

define("wc-pick-cards", PickCards);
