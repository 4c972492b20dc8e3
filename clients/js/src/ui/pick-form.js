/** Answering the questions, then sealing, changing or unsealing the pick. */

/** @import { Option, Question } from "../sdk/protocol.js" */
/** @import { Seated } from "./stage.js" */
/** @import { Picker } from "./words.js" */
import { Component, define } from "./component.js";
import { Countdown } from "./countdown.js";
import { h, use } from "./dom.js";
import { attempt } from "./feedback.js";
import { waxSeal } from "./heraldry.js";
import { tabMemory } from "./memory.js";
import { counted, nameOf } from "./words.js";

const MOST_OPEN_GROUPS = 3;

/** @typedef {Record<string, string>} Pick */
/** @typedef {Seated & {picker: Picker, onsealed?: () => void}} Props */

/** @extends {Component<Props>} */
export class PickForm extends Component {
  /** What is chosen here and not yet sealed. @type {{step: number, pick: Pick} | null} */
  #draft = null;
  #recalled = false;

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
    return this.#side.side ? `Pick for ${nameOf(view, picker)}` : "Your move";
  }

  #picking() {
    const { view, connection } = this.props;
    const { questions, pick: sealed } = this.#asked;
    const chosen = this.#chosen();
    const few = new Set(questions.map(({ group }) => group)).size <= MOST_OPEN_GROUPS;
    const missing = questions.length - Object.keys(chosen).length;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      attempt(this, () => this.#seal(chosen));
    };
    return h(
      "form.panel.picking",
      { onsubmit },
      h("h2", { tabindex: -1 }, sealed ? "Change the pick" : this.#invitation()),
      sealed && h("p.notice", `Sealed for your side now: ${this.#inWords(sealed).join("; ")}.`),
      questions.map((question, index) => {
        const leads = !question.group || question.group !== questions[index - 1]?.group;
        return h(
          "div",
          { key: question.id },
          leads && question.group && h("h3", question.group),
          this.#question(question, chosen[question.id], (leads && few) || !question.default),
        );
      }),
      h(
        "div.buttons.sticky",
        h(
          "button.primary",
          { disabled: missing > 0 },
          missing ? `${counted(missing, "choice")} to make` : "Seal the pick",
        ),
        sealed && h("button", { type: "button", onclick: () => this.#turnTo(null) }, "Cancel"),
        !sealed && view.deadline !== null && use(Countdown, { view, connection }),
      ),
    );
  }

  /**
   * @param {Question} question
   * @param {string | undefined} answer
   * @param {boolean} prominent Otherwise it is folded down to its answer.
   */
  #question(question, answer, prominent) {
    const card = (/** @type {Option} */ option) =>
      h(
        "label.option",
        { key: option.id },
        h("input", {
          type: "radio",
          name: question.id,
          checked: option.id === answer,
          onchange: () => this.#keep({ ...this.#chosen(), [question.id]: option.id }),
        }),
        h("b", option.label),
        h("span", option.help),
      );
    const groups = [...new Set(question.options.map((option) => option.group))];
    const cards = h(
      "fieldset",
      h("legend", { class: !prominent && "unseen" }, question.label),
      groups.map((group) => [
        group && groups.length > 1 && h("p.eyebrow", group),
        h("div.options", question.options.filter((option) => option.group === group).map(card)),
      ]),
    );
    if (prominent) return cards;
    return h(
      "details",
      h("summary", `${question.label}: `, h("b", labelOf(question, answer))),
      cards,
    );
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
    await connection.send("pick", { step: view.step, pick, ...this.#side });
    this.#turnTo(null);
    onsealed?.();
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

/** @type {(question: Question, answer: string | undefined) => string} */
const labelOf = ({ options }, answer) => options.find(({ id }) => id === answer)?.label ?? "";

define("wc-pick-form", PickForm);
