/** Answering the questions, then sealing, changing or unsealing the pick. */

/** @import { Seated } from "./stage.js" */
/** @import { Picker } from "./words.js" */
import { Component, define } from "./component.js";
import { Countdown } from "./countdown.js";
import { h, use } from "./dom.js";
import { attempt } from "./feedback.js";
import { waxSeal } from "./heraldry.js";
import { tabMemory } from "./memory.js";
import { labelOf, questionGroups } from "./questions.js";
import { counted, nameOf } from "./words.js";

/** @typedef {Record<string, string>} Pick */
/** @typedef {Seated & {picker: Picker, onsealed?: () => void}} Props */

/** @extends {Component<Props>} */
export class PickForm extends Component {
  /** What is chosen here and not yet sealed. @type {{step: number, pick: Pick} | null} */
  #draft = null;
  #recalled = false;
  #sealing = false;

  /** The GM reads a side's questions from that side, and everyone else from the view itself. */
  get #asked() {
    const { view, picker } = this.props;
    return view.seat === "gm" && picker !== "gm" ? view.sides[picker] : view;
  }

  get #side() {
    const { view, picker } = this.props;
    return view.seat === "gm" && picker !== "gm" ? { side: picker } : {};
  }

  get #memoryName() {
    return `pick.${this.props.view.battle}.${this.props.picker}`;
  }

  /** @override */
  draw() {
    const { view } = this.props;
    if (!this.#recalled) this.#draft = tabMemory.get(this.#memoryName);
    this.#recalled = true;
    if (this.#draft?.step !== view.step) this.#draft = null;
    const { pick } = this.#asked;
    return pick && (!this.#draft || view.locked) ? this.#sealed(pick) : this.#picking();
  }

  /** @param {Pick} pick */
  #sealed(pick) {
    const { view, connection } = this.props;
    const withdraw = () => connection.send("withdraw", { step: view.step, ...this.#side });
    return h(
      "section.panel.sealed",
      waxSeal(),
      h("h2", { tabindex: -1 }, "Pick sealed"),
      h(
        "ul",
        this.#inWords(pick).map((line) => h("li", line)),
      ),
      view.locked
        ? h("p.muted", "The dice are cast, so this pick stands.")
        : h(
            "p.buttons",
            h("button", { onclick: () => this.#turnTo({}) }, "Change"),
            h("button.quiet", { onclick: () => attempt(this, withdraw) }, "Unseal"),
          ),
    );
  }

  #invitation() {
    const { view, picker } = this.props;
    return this.#side.side ? `Pick for ${nameOf(view, picker)}` : "Your pick";
  }

  #picking() {
    const { view, connection } = this.props;
    const { questions, pick: sealed } = this.#asked;
    const chosen = this.#chosen();
    const missing = questions.length - Object.keys(chosen).length;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      if (missing) this.#showUnanswered();
      else if (!this.#sealing) this.#seal(chosen);
    };
    const prompt = missing ? `${counted(missing, "question")} to answer` : "Seal the pick";
    return h(
      "form.panel.picking",
      { onsubmit },
      h("h2", { tabindex: -1 }, sealed ? "Change the pick" : this.#invitation()),
      sealed && h("p.notice", `Sealed for your side now: ${this.#inWords(sealed).join("; ")}.`),
      h(
        "div.questions",
        questionGroups(questions, chosen, (id, answer) =>
          this.#keep({ ...this.#chosen(), [id]: answer }),
        ),
      ),
      h(
        "div.buttons.sticky",
        h("button.seal", { class: !missing && "primary" }, this.#sealing ? "Sealing…" : prompt),
        sealed && h("button", { type: "button", onclick: () => this.#turnTo(null) }, "Cancel"),
        !sealed && view.deadline !== null && use(Countdown, { view, connection }),
      ),
    );
  }

  #showUnanswered() {
    const unanswered = this.querySelector("fieldset:not(:has(:checked))");
    unanswered?.querySelector("input")?.focus({ preventScroll: true });
    unanswered?.scrollIntoView();
  }

  /** @returns {Pick} */
  #chosen() {
    const { questions, pick } = this.#asked;
    /** @type {Pick} */
    const given = { ...pick, ...this.#draft?.pick };
    const answers = questions.map(({ id, default: usual }) => [id, given[id] ?? usual]);
    return Object.fromEntries(answers.filter(([, answer]) => answer));
  }

  /** @param {Pick} pick */
  #inWords(pick) {
    /** @type {Map<string, string>} */
    const lines = new Map();
    for (const question of this.#asked.questions) {
      const key = question.group ?? question.id;
      const start = lines.has(key) ? `${lines.get(key)}, ` : question.group ? `${key}: ` : "";
      lines.set(key, start + labelOf(question, pick[question.id]));
    }
    return [...lines.values()];
  }

  /** @param {Pick} pick */
  async #seal(pick) {
    const { view, connection, onsealed } = this.props;
    this.#sealing = true;
    this.update();
    await attempt(this, async () => {
      await connection.send("pick", { step: view.step, pick, ...this.#side });
      this.#turnTo(null);
      onsealed?.();
    });
    this.#sealing = false;
    this.update();
  }

  /** @param {Pick | null} pick */
  #keep(pick) {
    this.#draft = pick && { step: this.props.view.step, pick };
    tabMemory.set(this.#memoryName, this.#draft);
    this.update();
  }

  /**
   * The button that was pressed goes away, so focus moves to what takes its place.
   * @param {Pick | null} pick
   */
  #turnTo(pick) {
    this.#keep(pick);
    queueMicrotask(() => this.querySelector("h2")?.focus());
  }
}

define("wc-pick-form", PickForm);
