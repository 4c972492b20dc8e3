/** `<wc-balance>`: has the server scale the force in a form to a difficulty or a chance. */

/** @import { SeatProps } from "../stage/stage.js" */
/** @import { Side } from "../base/words.js" */
import { isSame } from "../base/changes.js";
import { Component, define } from "../base/component.js";
import { h } from "../base/dom.js";
import { inSentence, nameOf } from "../base/words.js";

const DIFFICULTIES = ["Easy", "Fair", "Hard", "Desperate"];

/**
 * @typedef {object} Props
 * @property {Side} side
 * @property {object} draft
 * @property {(force: object) => object} onuse Puts it in the form, and returns the new draft.
 */

/** @extends {Component<SeatProps & Props>} */
export class Balance extends Component {
  #percent = "";
  #working = false;
  #problem = "";
  /** Its note holds until the form is edited. @type {{from: object, to: object, note: string} | null} */
  #last = null;

  /** @override */
  draw() {
    const { view, connection, side, draft, onuse } = this.props;
    const enemy = side === "a" ? "b" : "a";
    const enemyName = inSentence(nameOf(view, enemy));
    if (!view.sides[enemy].force) {
      return h("p.help", `Once ${enemyName} has mustered, you can balance the fight.`);
    }
    const last = isSame(this.#last?.to, draft) ? this.#last : null;
    const disabled = this.#working;
    const buttons = DIFFICULTIES.map((difficulty) =>
      h("button.small", { disabled, onclick: () => this.#ask({ difficulty }) }, difficulty),
    );
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const percent = Number(this.#percent.replace("%", "").replace(",", "."));
      if (percent >= 1 && percent <= 99) return this.#ask({ chance: percent / 100 });
      this.#problem = "Give a chance from 1 to 99.";
      return this.update();
    };
    const chance = h("input", {
      type: "text",
      inputmode: "numeric",
      value: this.#percent,
      oninput: (/** @type {any} */ { target }) => {
        this.#percent = target.value;
      },
    });
    return h(
      "section.panel.balance",
      { "aria-label": "Balance" },
      h("p", `Scale this force, so that the fight for ${enemyName} is:`),
      h("p.buttons", buttons),
      h(
        "form.buttons",
        { onsubmit },
        h("label", "Or so that this force wins", chance, "%"),
        h("button.small", { disabled }, "Scale"),
      ),
      connection.campaign &&
        h("p.help", "For this battle only. An army in the campaign keeps its own size."),
      h("p", { role: "status" }, this.#working ? "Trying sizes…" : last?.note),
      this.#problem && h("p.problem", { role: "alert" }, this.#problem),
      last && h("button.small", { disabled, onclick: () => onuse(last.from) }, "Put it back"),
    );
  }

  /** Always from the force as it was typed, since each rounding would bend the mix. @param {object} goal */
  async #ask(goal) {
    const { connection, side, draft } = this.props;
    const asked = structuredClone(draft);
    const from = this.#last && isSame(this.#last.to, asked) ? this.#last.from : asked;
    [this.#working, this.#problem] = [true, ""];
    this.update();
    try {
      const { balanced } = await connection.send("balance", { side, [side]: from, ...goal });
      if (!isSame(asked, this.props.draft)) throw new Error("The force has changed. Ask again.");
      const to = structuredClone(this.props.onuse(balanced?.force ?? from));
      this.#last = { from, to, note: balanced?.note ?? "" };
    } catch (/** @type {any} */ error) {
      this.#problem = error.path ? "Finish the force first." : error.message;
    }
    this.#working = false;
    this.update();
  }
}

define("wc-balance", Balance);
