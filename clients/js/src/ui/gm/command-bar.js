/** The one button that moves the battle on, with its dice and its undo. */

/** @import { View } from "../../sdk/protocol.js" */
/** @import { Desk } from "./desk.js" */
import { ask } from "../dialog.js";
import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { swords } from "../heraldry.js";
import { awaited } from "../words.js";

/** @param {Desk} desk */
export function commandBar(desk) {
  const { view } = desk;
  const blocked = view.phase === "ended" || view.waiting.length > 0;
  const resolve = (/** @type {MouseEvent} */ event) => {
    // The second half of a double click would resolve the step after this one.
    if (blocked || event.detail > 1) return;
    attempt(desk.element, () => desk.roll("resolve", { step: view.step }));
  };
  const onchange = (/** @type {any} */ event) => {
    desk.tableDice = event.target.checked;
  };
  return h(
    "section.command-bar",
    { "aria-label": "Run the battle" },
    h(
      "button.primary.resolve",
      { "aria-disabled": blocked, onclick: resolve },
      swords(),
      h(
        "span",
        h("b", view.phase === "muster" ? "Start the battle" : "Resolve"),
        " ",
        h("small", readiness(view)),
      ),
    ),
    h(
      "label.chip",
      h("input", { type: "checkbox", checked: desk.tableDice, onchange }),
      "Roll at the table",
    ),
    h("button", { disabled: !view.undo, onclick: () => undo(desk) }, "Undo"),
  );
}

/** @param {View} view */
function readiness(view) {
  if (view.phase === "ended") return "The battle is over";
  if (view.waiting.length > 0) {
    return `Waiting for ${awaited(view)} to ${view.phase === "muster" ? "muster" : "pick"}`;
  }
  if (view.phase === "muster") return "Both forces are mustered";
  if (view.paused) return "Paused by the undo, until you resolve";
  return view.ready.length > 0 ? "Every pick is in" : "Nobody has anything to pick";
}

/** @param {Desk} desk */
function undo(desk) {
  const { undo: what, step } = desk.view;
  const labels = {
    same: "Keep the same dice",
    fresh: "Roll fresh dice",
    reopen: "Roll fresh dice, and let the sides pick again",
  };
  const terms = {
    type: "string",
    title: "Next time",
    enum: Object.keys(labels),
    labels,
    default: "same",
  };
  ask(desk.element, {
    title: `Undo ${what}`,
    help: "Everyone sees the undo in the log.",
    schema: { properties: { terms } },
    confirm: "Undo",
    submit: ({ terms }) => {
      const dice = terms === "same" ? "same" : "fresh";
      return desk.connection.send("undo", { step, dice, reopen: terms === "reopen" });
    },
  });
}
