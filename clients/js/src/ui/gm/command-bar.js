/** The one button that moves the battle on, with its dice and its undo. */

import { h } from "../base/dom.js";
import { attempt } from "../base/feedback.js";
import { swords } from "../base/heraldry.js";
import { awaited, listed } from "../base/words.js";
/** @import { View } from "../../sdk/protocol.js" */
/** @import { ConsoleContext } from "./context.js" */
import { openDialog } from "../forms/dialog.js";
import { beatSwitch } from "./beats.js";
import { deedsOutstanding, hasDeedToJudge } from "./deeds.js";
import { savePublicReport } from "./reports.js";

const UNDO_TERMS = [
  {
    label: "Undo, and keep the dice",
    help: "To mend a number: each roll comes again as it fell.",
    dice: "same",
  },
  {
    label: "Undo, with fresh dice",
    help: "The picks stand. Use this to mend a die that was mistyped.",
    dice: "fresh",
  },
  {
    label: "Undo, with fresh dice and picks",
    help: "The sides pick again.",
    dice: "fresh",
    reopen: true,
  },
];

/** @param {ConsoleContext} context */
export function commandBar(context) {
  const { view } = context;
  const onchange = (/** @type {any} */ event) => {
    context.tableDice = event.target.checked;
  };
  return h(
    "section.command-bar",
    { "aria-label": "Run the battle" },
    mainButton(context),
    (view.phase !== "ended" || view.actions.length > 0) &&
      h(
        "label.chip",
        { class: context.tableDice && "chosen" },
        h("input", { type: "checkbox", checked: context.tableDice, onchange }),
        "Roll at the table",
      ),
    beatSwitch(context),
    h("button", { disabled: !view.undo, onclick: () => undo(context) }, "Undo"),
    h(
      "button.to-rail",
      { onclick: () => context.element.querySelector(".rail")?.scrollIntoView() },
      "Controls",
    ),
  );
}

/** @param {ConsoleContext} context */
function mainButton(context) {
  const { view } = context;
  const blocked = view.waiting.length > 0;
  const label = { muster: "Start the battle", fighting: "Resolve", ended: "Save the report" };
  const action = () =>
    view.phase === "ended"
      ? savePublicReport(context)
      : context.roll("resolve", { step: view.step });
  // It gives up its colour to whatever should come first.
  const hasAftermath = view.phase === "ended" && context.connection.campaign;
  const isNext = blocked || !(view.knocks.length > 0 || hasDeedToJudge(view) || hasAftermath);
  return h(
    "button.resolve",
    {
      class: isNext && "primary",
      "aria-disabled": blocked,
      onclick: () => blocked || attempt(context.element, action),
    },
    swords(),
    h("span", h("b", label[view.phase]), " ", h("small", readiness(view))),
  );
}

/** @param {View} view */
function readiness(view) {
  if (view.phase === "ended") return "The whole battle, to share with the players";
  if (view.waiting.length > 0) {
    return `Waiting for ${awaited(view)} to ${view.phase === "muster" ? "muster" : "pick"}`;
  }
  const knocking = view.knocks.map(({ name }) => name);
  if (knocking.length > 0) return `${listed(knocking)} ${knocking[1] ? "are" : "is"} at the door`;
  const deeds = deedsOutstanding(view);
  if (deeds) return deeds;
  if (view.phase === "muster") return "Both forces are mustered";
  if (view.paused) return "Paused by the undo, until you resolve";
  return view.ready.length > 0 ? "Every pick is in" : "This step needs no picks";
}

/** @param {ConsoleContext} context */
function undo(context) {
  const { undo: what, step } = context.view;
  openDialog(context.element, `Undo ${what}`, ({ element, close }) =>
    h(
      "div.terms",
      UNDO_TERMS.map(({ label, help, ...terms }) => {
        const send = () => context.connection.send("undo", { step, ...terms }).then(close);
        const onclick = () => attempt(element, send);
        return h("button", { onclick }, h("b", label), " ", h("small.muted", help));
      }),
      h("p.help", "Everyone sees the undo in the log."),
    ),
  );
}
