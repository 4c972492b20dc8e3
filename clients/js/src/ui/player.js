/** A side's page: muster, pick, and watch. */

/** @import { Seated } from "./stage.js" */
/** @import { Side } from "./words.js" */
import { Component, define } from "./component.js";
import { h, use } from "./dom.js";
import { news } from "./log.js";
import { PickForm } from "./pick-form.js";
import { stage } from "./stage.js";
import { listed, playedBy } from "./words.js";

/** @typedef {Seated & {side: Side}} Props */

/** @extends {Component<Props>} */
export class Player extends Component {
  #editing = false;

  /** @override */
  draw() {
    const { view, connection, side } = this.props;
    const controls = view.phase === "muster" ? this.#muster() : this.#pick();
    const names = connection.presence?.names[side] ?? [];
    const comrades = names.length > 1 && h("p.help", `On your side: ${listed(names)}`);
    return stage({ view, connection }, h(`div.controls.side-${side}`, controls, comrades));
  }

  #muster() {
    const { view, connection, side } = this.props;
    const edit = (/** @type {boolean} */ editing) => () => {
      this.#editing = editing;
      this.update();
    };
    // Once open, the form stays open, even if a teammate musters first.
    this.#editing ||= !view.sides[side].force;
    if (!this.#editing) {
      return h(
        "section.panel.resting",
        h("h2", "Your force is mustered"),
        h("p.muted", "The enemy cannot see it until the GM starts the battle."),
        h("button", { onclick: edit(true) }, "Edit the force"),
      );
    }
    return h(
      "section.panel",
      h("h2", "Muster your force"),
      this.once(
        "form",
        () => import("./force-editor.js"),
        ({ ForceEditor }) => use(ForceEditor, { view, connection, side, ondone: edit(false) }),
      ),
    );
  }

  #pick() {
    const { view, connection, side } = this.props;
    if (view.phase === "ended") return null;
    if (view.questions.length > 0) {
      // The cards push the log off a phone's screen just when it matters.
      return [!view.pick && news(view.log), use(PickForm, { view, connection, picker: side })];
    }
    const reason = {
      players: "Your side has nothing to pick just now.",
      gm: "The GM is playing your side.",
      autopilot: "The autopilot is playing your side.",
    }[playedBy(view, side)];
    return h("p.panel.resting", reason);
  }
}

define("wc-player", Player);
