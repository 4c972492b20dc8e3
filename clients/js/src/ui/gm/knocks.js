/** Those who wait at the door of a battle or a campaign, and one tap for each place to put them. */

/** @import { CampaignView, View } from "../../sdk/protocol.js" */
/** @import { Connection } from "../../sdk/warcouncil.js" */
/** @import { Side } from "../base/words.js" */
import { findCommander } from "../../sdk/views.js";
import { stylesheet } from "../base/component.js";
import { h } from "../base/dom.js";
import { attempt } from "../base/feedback.js";
import { nameOf, SIDES } from "../base/words.js";

/**
 * @param {Connection} connection
 * @param {View | CampaignView} view
 */
export function knocks(connection, view) {
  const waiting = view.knocks ?? [];
  if (waiting.length === 0) return null;
  const { control } = /** @type {any} */ ("sides" in view ? view.options : view.battle_options);
  // The link of a side that is played against the players must not reach them by a slip.
  const sides = SIDES.filter((side) => control[side] === "players");
  return [stylesheet("room"), waiting.map((each) => card(connection, view, sides, each))];
}

/**
 * @param {Connection} connection
 * @param {View | CampaignView} view
 * @param {Side[]} sides
 * @param {View["knocks"][number]} knock
 */
function card(connection, view, sides, { code, name }) {
  const namesake = findCommander(/** @type {View} */ (view), name);
  const partySide = sides.find((x) => view.commanders.some(({ side }) => side === x)) ?? sides[0];
  /** @type {(label: string, place: object, isLikely?: boolean) => ReturnType<typeof h>} */
  const admit = (label, place, isLikely) => {
    const onclick = (/** @type {any} */ event) =>
      attempt(event.currentTarget, () => connection.send("admit", { code, ...place }));
    return h("button.small", { onclick, class: isLikely && "primary" }, label);
  };
  const places = (/** @type {Side} */ seat) => {
    const side = "sides" in view ? nameOf(view, seat) : `Side ${seat.toUpperCase()}`;
    return h(
      `p.buttons.side-${seat}`,
      { role: "group", "aria-label": `Admit to ${side}` },
      h("b", side),
      !namesake && admit("New commander", { seat, appoint: true }, seat === partySide),
      admit("Whole side", { seat }),
      view.commanders
        .filter((each) => each.side === seat)
        .map(({ id, name }) => admit(`As ${name}`, { commander: id }, id === namesake?.id)),
    );
  };
  return h(
    "section.notice.knock",
    { key: code, "aria-label": `${name} knocks` },
    h("p", { role: "alert" }, h("b", name), " knocks. Their screen shows ", h("b", code), "."),
    sides.map(places),
    h("p.buttons", admit("Audience", { seat: "watch" }), admit("Turn away", { allow: false })),
  );
}
