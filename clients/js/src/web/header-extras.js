/** What the battle's page adds to its header, apart from the muster form so as to keep that light. */

/** @import { View } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
/** @import { Child } from "../ui/base/dom.js" */
import { linkTo, parseLink } from "../sdk/warcouncil.js";
import { h, use } from "../ui/base/dom.js";
import { RoomSign } from "../ui/stage/room-sign.js";
import { wayBackToHost } from "./host-link.js";
import { notificationSwitch, notifyOfMove } from "./notifications.js";
import { rememberSeat, wayBackToSeat } from "./own-seat.js";

/**
 * Call it with every view.
 * @param {Connection} connection
 * @param {View} view
 * @param {() => void} redraw
 */
export function headerExtras(connection, view, redraw) {
  if (view.knocks.length > 0) document.title = `${view.knocks[0].name} knocks · ${view.title}`;
  return [
    forTheSeat(connection, view, redraw),
    connection.campaign && toTheCampaign(connection.link, view),
    view.seat === "gm" && wayBackToHost(),
  ];
}

/** @type {(connection: Connection, view: View, redraw: () => void) => Child} */
function forTheSeat(connection, view, redraw) {
  if (view.seat === "watch") {
    return [wayBackToSeat(connection.link), use(RoomSign, { connection, view })];
  }
  rememberSeat(connection.link, view);
  notifyOfMove(view);
  const isAhead = view.phase === "fighting" || (view.phase === "muster" && view.discord);
  return isAhead && notificationSwitch(redraw);
}

/** @type {(link: string, view: View) => ReturnType<typeof h>} */
function toTheCampaign(link, { seat, phase }) {
  const { server, secret } = parseLink(link);
  const href = linkTo(server, "campaign", secret);
  return seat === "gm" && phase === "ended"
    ? h("a.button.small.primary", { href }, "See the aftermath")
    : h("a.button.small", { href }, "The campaign");
}
