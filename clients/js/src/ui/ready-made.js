/** A menu of the forces in a ruleset's ready-made scenarios, to begin a draft from. */

import { Component, define } from "./component.js";
import { h } from "./dom.js";
import { loadExamples } from "./schema.js";

/**
 * @typedef {object} Props
 * @property {{link: string}} connection
 * @property {string} ruleset
 * @property {object} draft
 * @property {(force: object) => void} onuse
 */

/** @extends {Component<Props>} */
export class ReadyMade extends Component {
  #chosen = "";
  /** What was typed before, which the first item of the menu brings back. */
  #own = {};

  /** @override */
  draw() {
    const { connection, ruleset } = this.props;
    return this.once(
      "list of ready-made forces",
      () => loadExamples(connection),
      (examples) =>
        this.#menu(examples.flatMap((each) => (each.ruleset === ruleset ? [each.a, each.b] : []))),
    );
  }

  /** @param {{name: string}[]} forces */
  #menu(forces) {
    const byName = new Map(forces.map((force) => [force.name, force]));
    const onchange = (/** @type {any} */ { target }) => {
      if (!this.#chosen) this.#own = this.props.draft;
      this.#chosen = target.value;
      this.props.onuse(byName.get(this.#chosen) ?? this.#own);
    };
    return h(
      "div.control",
      h("label", { for: "ready-made" }, "Start from a ready-made force"),
      h(
        "select",
        { id: "ready-made", value: this.#chosen, onchange },
        h("option", { value: "" }, "None: build your own"),
        [...byName.keys()].map((name) => h("option", name)),
      ),
    );
  }
}

define("wc-ready-made", ReadyMade);
