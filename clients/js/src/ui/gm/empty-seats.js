/** The way on for a GM who is left waiting for a side that no player has come to. */

/** @import { Side } from "../base/words.js" */
/** @import { ConsoleContext } from "./context.js" */
import { h } from "../base/dom.js";
import { inSentence, nameOf, playedBy, SIDES } from "../base/words.js";

/** @param {ConsoleContext} context */
export function emptySeats(context) {
  const { view, connection, attended } = context;
  const { presence } = connection;
  // A phone that has gone to sleep leaves no empty seat, and nor does a player by post.
  for (const side of SIDES) if (presence?.connected[side]) attended.add(side);
  if (!presence || view.discord || view.phase !== "fighting") return null;
  const empty = SIDES.filter(
    (side) =>
      view.waiting.includes(side) &&
      playedBy(view, side) === "players" &&
      !attended.has(side) &&
      !view.sides[side].council,
  );
  const offers = empty.map((side) => offer(context, side));
  return offers.length > 0 && h("div.vacancies", offers);
}

/** @param {ConsoleContext} context @param {Side} side */
function offer(context, side) {
  const title = `Nobody is here for ${inSentence(nameOf(context.view, side))}`;
  const giveTo = (/** @type {string} */ player) =>
    context.sender("configure", { options: { control: { [side]: player } } });
  return h(
    `section.panel.resting.force.side-${side}`,
    { key: side, "aria-label": title },
    h("p", `${title}.`),
    h(
      "p.buttons",
      h("button.primary", { onclick: giveTo("gm") }, "Play it yourself"),
      h("button", { onclick: giveTo("autopilot") }, "Leave it to the autopilot"),
    ),
  );
}
