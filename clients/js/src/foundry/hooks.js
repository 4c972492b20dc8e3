// The hooks that the module calls. Each browser calls its own, from what its user may see.

import { deedsIn } from "../sdk/views.js";
import { endOfLog } from "../vtt/steps.js";

/** @import { View } from "../sdk/protocol.js" */
/** @import { Seat } from "../vtt/seat.js" */

/** What had happened before this browser came to the battle is no news. @param {Seat} seat */
export function callHooks(seat) {
  /** @type {View | undefined} */
  let latest;
  /** An undo brings a deed back, which is not to declare it. */
  const knownDeeds = new Set();

  seat.addEventListener("change", () => {
    const view = seat.connection?.view;
    if (!view) return;
    const before = latest?.battle === view.battle ? latest : undefined;
    if (before && view.step < before.step) return; // a new connection may be a little behind
    latest = view;

    for (const deed of deedsIn(view).filter(({ id }) => !knownDeeds.has(id))) {
      knownDeeds.add(deed.id);
      const commander = view.commanders.find(({ id }) => id === deed.commander);
      if (commander && before?.seat === view.seat) {
        Hooks.callAll("warcouncil.deedDeclared", deed, commander, view);
      }
    }
    if (!before) return;
    const entries = view.log.filter(({ number }) => number > endOfLog(before).number);
    // An undo changes the step's dice too, but logs only the GM's note. So does a start that
    // plays no step, in round 0.
    const hasNewDice = view.commitments?.step !== before.commitments?.step;
    if (hasNewDice && entries.find(({ kind }) => kind !== "gm")?.round) {
      Hooks.callAll("warcouncil.stepResolved", entries, view);
    }
    if (view.result && !before.result) Hooks.callAll("warcouncil.battleEnded", view.result, view);
  });
}
