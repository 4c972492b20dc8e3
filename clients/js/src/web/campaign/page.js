/** The page behind a campaign's links: the calendar, the open battles, the armies, the chronicle. */

/** @import { CampaignView } from "../../sdk/protocol.js" */
/** @import { Connection } from "../../sdk/warcouncil.js" */
/** @import { Ruleset } from "../../ui/base/schema.js" */
import { join } from "../../sdk/warcouncil.js";
import { Component, define } from "../../ui/base/component.js";
import { closedNotice, connecting, lostConnection } from "../../ui/base/connection-notices.js";
import { h, use } from "../../ui/base/dom.js";
import { brand } from "../../ui/base/heraldry.js";
import { loadSchema } from "../../ui/base/schema.js";
import { SIDES } from "../../ui/base/words.js";
import { discordProblem } from "../../ui/gm/discord.js";
import { knocks } from "../../ui/gm/knocks.js";
import { tunnelNotice } from "../../ui/gm/remote-players.js";
import { RoomSign } from "../../ui/stage/room-sign.js";
import { wayBackToHost } from "../host-link.js";
import { show } from "../page.js";
import { armies } from "./armies.js";
import { openBattle } from "./battles.js";
import { Chronicle } from "./chronicle.js";
import { commanders } from "./commanders.js";
import { calendar, tools } from "./powers.js";

/**
 * @typedef {object} CampaignContext
 * @property {HTMLElement} element
 * @property {Connection} connection
 * @property {CampaignView} view Always the latest, also in a dialog that has been open a while.
 * @property {Ruleset} ruleset
 */
/** @typedef {{connection: Connection}} Props */

const SEATS = { gm: "The GM", a: "Side A", b: "Side B", watch: "Spectator" };

/** @param {Connection} connection */
const viewOf = ({ view }) => /** @type {CampaignView} */ (/** @type {unknown} */ (view));

/** @extends {Component<Props>} */
class CampaignPage extends Component {
  connectedCallback() {
    const { connection } = this.props;
    for (const type of ["view", "status"]) connection.addEventListener(type, () => this.update());
    // A GM who revokes their own link stays on, and a reload must find the new one.
    addEventListener("revoked", () => history.replaceState(null, "", connection.link));
  }

  /** @override */
  draw() {
    const { connection } = this.props;
    if (connection.status === "closed") return closedNotice(connection.error, "campaign");
    if (!connection.view) return connecting(connection.status);
    document.title = `${viewOf(connection).title} · War Council`;
    return this.once(
      "campaign",
      () => loadSchema(connection),
      ({ rulesets }) =>
        page({
          element: this,
          connection,
          ruleset: rulesets[viewOf(connection).ruleset],
          get view() {
            return viewOf(connection);
          },
        }),
    );
  }
}

/** @param {CampaignContext} context */
function page(context) {
  const { view, connection, ruleset } = context;
  const gm = view.seat === "gm";
  const own = view.commanders?.find(({ id }) => id === view.commander);
  const [a, b] = SIDES.map((side) =>
    h(`div.side-column.side-${side}`, armies(context, side), commanders(context, side)),
  );
  return [
    lostConnection(connection),
    h(
      "header.masthead",
      h("div", brand(), h("h1", view.title)),
      h(
        "div.state",
        h("p.status", `${ruleset.name} · ${own ? `${own.name}, ` : ""}${SEATS[view.seat]}`),
        (gm || view.seat === "watch") && use(RoomSign, { connection, view }),
        gm && h("p.buttons", tools(context), wayBackToHost()),
      ),
    ),
    discordProblem(context),
    gm && tunnelNotice(context.element, connection),
    knocks(connection, view),
    calendar(context),
    view.battles.map((battle) => openBattle(context, battle)),
    h("div.realm", use(Chronicle, { connection, view }), a, b),
  ];
}

define("wc-campaign", CampaignPage);
show(use(CampaignPage, { connection: join(location.href, { to: "campaign" }) }));
