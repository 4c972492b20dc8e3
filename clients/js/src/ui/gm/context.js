/** What the parts of the console share: the battle as it is now, and ways to act on it. */

/** @import { Component } from "../base/component.js" */
/** @import { Dialog } from "../forms/dialog.js" */
/** @import { Schemas } from "../base/schema.js" */
/** @import { SeatProps } from "../stage/stage.js" */
import { attempt } from "../base/feedback.js";
import { tabMemory } from "../base/memory.js";
import { withTableDice } from "./table-dice.js";

export class ConsoleContext {
  /** @type {Set<Dialog>} */
  #dialogs = new Set();
  /** The sides that a player has been connected to. @type {Set<string>} */
  attended = new Set();
  #tableDice = Boolean(tabMemory.get("table-dice"));

  /**
   * @param {Component<SeatProps>} element
   * @param {Schemas} schemas
   */
  constructor(element, schemas) {
    this.element = element;
    this.model = schemas.model;
    this.ruleset = schemas.rulesets[this.view.ruleset];
  }

  get view() {
    return this.element.props.view;
  }

  get connection() {
    return this.element.props.connection;
  }

  get tableDice() {
    return this.#tableDice;
  }

  set tableDice(on) {
    this.#tableDice = on;
    tabMemory.set("table-dice", on);
  }

  /**
   * A click handler that sends a command, and shows why if it is refused.
   * @param {string} type
   * @param {object} fields
   */
  sender(type, fields) {
    return () => attempt(this.element, () => this.connection.send(type, fields));
  }

  /**
   * Send a command that rolls, on the table's dice if the GM has chosen those.
   * @param {"resolve" | "act" | "end"} type
   * @param {object} fields
   */
  async roll(type, fields) {
    /** @type {(dice?: number[], rollRest?: boolean) => Promise<unknown>} */
    const send = (dice, rollRest) =>
      this.connection.send(type, { ...fields, new_dice: dice, roll_rest: rollRest });
    if (!this.#tableDice) return send();
    try {
      return await withTableDice(this.element, send);
    } catch (givenUp) {
      // With no die on the table, the players' forces are open again.
      if (this.view.phase === "muster" && this.view.locked) send([]).catch(() => {});
      throw givenUp;
    }
  }

  /** @param {Dialog} dialog Redrawn with the console from now on. */
  keepCurrent(dialog) {
    this.#dialogs.add(dialog);
    dialog.element.addEventListener("close", () => this.#dialogs.delete(dialog));
  }

  redrawDialogs() {
    for (const dialog of this.#dialogs) dialog.redraw();
  }
}
