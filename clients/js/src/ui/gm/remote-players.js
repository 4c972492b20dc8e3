/** "Invite remote players": choose a tunnel, see it open, and copy the link for the group's chat. */

/** @import { TunnelService, TunnelStatus } from "../../sdk/protocol.js" */
/** @import { Connection } from "../../sdk/warcouncil.js" */
import { define, stylesheet } from "../base/component.js";
import { copy } from "../base/copy-and-save.js";
import { h, use } from "../base/dom.js";
import { attempt } from "../base/feedback.js";
import { ask, openDialog } from "../forms/dialog.js";
import { noteAddress, stateOf, TunnelNotice, TunnelWatcher } from "./tunnel-status.js";

const TITLE = "Invite remote players";
export const PASTE_IT = "Paste it into your group’s chat. You admit each player when they knock.";
const ONLY_THE_HOST = `Only the host can open a way in from the internet. On the computer that runs War Council, open its host page and press ${TITLE}. The links here will follow.`;
const WHAT_A_TUNNEL_IS =
  "A tunnel gives this computer an address on the internet, until you close it or stop War Council. Nobody sees a battle without a link or your leave. Choose whose tunnel to use.";

/** @typedef {{title: string, invitation?: string | null}} Room */

/** @param {Element} anchor @param {Connection} connection A GM's seat, or the host's. */
export function inviteButton(anchor, connection) {
  return h("button.small", { onclick: () => invite(anchor, connection) }, TITLE);
}

/** @param {Element} anchor @param {Connection} connection */
export function tunnelNotice(anchor, connection) {
  return use(TunnelNotice, { connection, invite: () => invite(anchor, connection) });
}

/** @param {Element} anchor @param {Connection} connection */
function invite(anchor, connection) {
  openDialog(anchor, TITLE, () => use(RemotePlayers, { connection }));
}

/** @typedef {{connection: Connection}} Props */

/** @extends {TunnelWatcher<Props>} */
class RemotePlayers extends TunnelWatcher {
  /** @override */
  draw() {
    return [stylesheet("remote-players"), h("div.remote", this.#content())];
  }

  #content() {
    const { address, link } = this.props.connection;
    if (!this.isHost) {
      return address || link.startsWith("https:") ? this.#links() : h("p", ONLY_THE_HOST);
    }
    if (!this.server) return h("p.muted.loading", "Loading…");
    const { tunnel, services, warnings } = this.server;
    const service = services.find(({ id }) => id === tunnel?.service);
    const usableFirst = [...services].sort((a, b) => Number(!!a.missing) - Number(!!b.missing));
    const choice = services.length
      ? [h("p", WHAT_A_TUNNEL_IS), usableFirst.map((each) => this.#offer(each))]
      : [h("p", "This server is on the internet already."), this.#links()];
    return [
      warnings.map((warning) => h("p.notice.problem", warning)),
      tunnel && service ? this.#progress(tunnel, service) : choice,
    ];
  }

  /** @param {TunnelService} service */
  #offer(service) {
    const { id, name, about, terms, missing, download } = service;
    const label = `Use ${id === "custom" ? name.toLowerCase() : name}`;
    const onclick = () => attempt(this, () => this.send("start_tunnel", { service: id }));
    return h(
      "section.panel",
      { key: id, "aria-label": name },
      h("h3", name),
      h("p", about, " ", terms && outward(terms, `Terms of ${name}`)),
      h("p.help", lifeOfLinks(service)),
      missing
        ? h("p.notice", missing, " ", download && outward(download, `Download ${name}’s program`))
        : h("p.buttons", h("button.primary", { onclick }, label)),
    );
  }

  /** @param {TunnelStatus} tunnel @param {TunnelService} service */
  #progress(tunnel, service) {
    const isOpen = tunnel.state === "open";
    const stop = () => this.send("stop_tunnel").then(() => noteAddress(null));
    const askFirst = () =>
      ask(this, {
        title: "Close the tunnel?",
        help: `Remote players lose their connection. ${lifeOfLinks(service)}`,
        confirm: "Close the tunnel",
        submit: stop,
      });
    return [
      h("p.progress", { role: "status", class: isOpen && "sound" }, stateOf(tunnel)),
      tunnel.problem && h("p.problem", tunnel.problem),
      isOpen ? this.#links() : printed(tunnel),
      // An address may be shut only from the GM's own network.
      tunnel.state === "checking" &&
        tunnel.problem &&
        h("details", h("summary", "Try the link anyway"), this.#links()),
      h("p.help", `${service.name}. ${service.about} ${lifeOfLinks(service)}`),
      h(
        "p.buttons",
        isOpen
          ? h("button.small", { onclick: askFirst }, "Close the tunnel")
          : h("button.small", { onclick: () => attempt(this, stop) }, "Stop trying"),
      ),
    ];
  }

  #links() {
    const { connection } = this.props;
    const none = connection.view
      ? "The room is closed. Open it under Links, or give each player their own link from there."
      : `Now begin a battle, and press ${TITLE} there for its link.`;
    return this.once(
      "list of links",
      () => openRooms(connection),
      (rooms) => (rooms.length ? rooms.map((room) => this.#link(room)) : h("p", none)),
    );
  }

  /** @param {Room} room */
  #link({ title, invitation }) {
    const { connection } = this.props;
    const link = connection.shareable(invitation ?? "");
    const onclick = (/** @type {any} */ event) => {
      copy(event.currentTarget, link, PASTE_IT);
      noteAddress(connection.address);
    };
    return h(
      "section.panel",
      { "aria-label": title },
      h("h3", title),
      h("p.help", link),
      h("p.buttons", h("button.primary", { onclick }, "Copy the link for everyone")),
    );
  }
}

/** @param {Connection} connection @returns {Promise<Room[]>} */
async function openRooms(connection) {
  if (connection.view) {
    const { title, room_code } = connection.view;
    return room_code ? [{ title, invitation: (await connection.send("invitation")).link }] : [];
  }
  const { campaigns } = await connection.send("list_campaigns");
  const { battles } = await connection.send("list_battles");
  return [...(campaigns ?? []), ...(battles ?? [])].filter((room) => room.invitation);
}

/** @param {TunnelService} service */
function lifeOfLinks({ lasting }) {
  return lasting
    ? "Links stay the same from one evening to the next."
    : "Links may change each time it starts.";
}

/** A program may be waiting for the GM to do something. @param {TunnelStatus} tunnel */
function printed({ output, state }) {
  return (
    output.length > 0 &&
    h(
      "details",
      { open: state !== "checking" },
      h("summary", "What its program says"),
      h("pre", output.join("\n")),
    )
  );
}

/** @param {string} href @param {string} text */
const outward = (href, text) =>
  href.startsWith("https://") && h("a", { href, target: "_blank", rel: "noreferrer" }, text);

define("wc-remote-players", RemotePlayers);
