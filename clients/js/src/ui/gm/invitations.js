/** Each seat's or commander's link, as a QR code and a button. */

/** @import { Commander, View } from "../../sdk/protocol.js" */
/** @import { Connection } from "../../sdk/warcouncil.js" */
import { isLocal, linkTo, parseLink } from "../../sdk/warcouncil.js";
import { Component, define } from "../base/component.js";
import { copyButton } from "../base/copy-and-save.js";
import { h } from "../base/dom.js";
import { attempt } from "../base/feedback.js";
import { nameOf } from "../base/words.js";
import { ask } from "../forms/dialog.js";

/** @typedef {View["seat"]} Seat */
/** @typedef {{link: string, rows: string[]}} Invitation */

const SEATS = { gm: "The GM", a: "Side A", b: "Side B", watch: "Spectators" };
const OBS_ADVICE = "In OBS, add a Browser source of any size, and paste this as its URL.";
const QUIET_ZONE = 4;
/** A link may be revoked from another console, and no view holds the links. */
const RECHECK_MS = 3000;
const LINKS_CHANGED = "warcouncil-links-changed";

/** @typedef {{id: string, name: string, side: Seat, commander?: boolean}} Guest */
/**
 * A campaign gives no view.
 * @typedef {{connection: Connection, seats: Seat[], view?: View, commanders?: Commander[]}} Props
 */

/** @extends {Component<Props>} */
export class Invitations extends Component {
  /** @type {Partial<Record<string, Invitation>>} */
  #invitations = {};
  #reload = () => {
    if (this.props.connection.status === "open") attempt(this, () => this.#load());
  };
  #recheck = () => {
    if (this.props.connection.status !== "open" || this.ownerDocument.hidden) return;
    this.#load().catch(() => {}); // the next check tries again
  };

  #shown = new AbortController();

  connectedCallback() {
    this.#shown = new AbortController();
    for (const type of [LINKS_CHANGED, "status", "address"]) {
      this.props.connection.addEventListener(type, this.#reload, { signal: this.#shown.signal });
    }
    const timer = setInterval(this.#recheck, RECHECK_MS);
    this.#shown.signal.onabort = () => clearInterval(timer);
    this.#reload();
  }

  disconnectedCallback() {
    this.#shown.abort();
  }

  /** @returns {Guest[]} */
  get #guests() {
    const { seats, view, commanders = [] } = this.props;
    const name = (/** @type {Seat} */ seat) =>
      seat === "gm" || seat === "watch" || !view ? SEATS[seat] : nameOf(view, seat);
    return [
      ...seats.map((seat) => ({ id: seat, side: seat, name: name(seat) })),
      ...commanders.map((commander) => ({ ...commander, commander: true })),
    ];
  }

  async #load() {
    const { connection } = this.props;
    const { links, commander_links } = await connection.send("links");
    /** @type {Partial<Record<string, string>>} */
    const all = { ...links, ...commander_links };
    for (const { id } of this.#guests) {
      const given = all[id];
      if (!given) continue;
      const link = connection.shareable(given);
      if (link === this.#invitations[id]?.link) continue;
      const { qr } = await connection.send("qr", { link });
      this.#invitations[id] = { link, rows: qr ?? [] };
    }
    this.update();
  }

  /** @override */
  draw() {
    const link = Object.values(this.#invitations)[0]?.link;
    return [
      h(
        "div.invitations",
        this.#guests.map((guest) => this.#card(guest)),
      ),
      link &&
        isLocal(link) &&
        h(
          "p.notice",
          "These links open only on this computer. For phones, join a network and start the server without --host.",
        ),
    ];
  }

  /** @param {Guest} guest */
  #card(guest) {
    const { id, name, side: seat } = guest;
    const invitation = this.#invitations[id];
    if (!invitation) return null;
    const { link, rows } = invitation;
    const { view } = this.props;
    const { server, secret } = parseLink(link);
    const code = qrCode(rows, `QR code for ${name}`);
    return h(
      `div.invitation.side-${seat}`,
      { role: "group", "aria-label": `Link for ${name}` },
      h("h4", name),
      seat === "gm"
        ? h("details", h("summary", "Show the code. It gives every power."), code)
        : code,
      h(
        "p.buttons",
        copyButton("Copy link", link),
        h("a.button.small", { href: link, target: "_blank", rel: "noreferrer" }, "Open"),
        !view && copyButton("Copy battle link", linkTo(server, "battle", secret)),
        h("button.small.quiet", { onclick: () => this.#revoke(guest) }, "Revoke"),
        seat === "watch" &&
          copyButton("Copy OBS overlay", linkTo(server, "overlay", secret), OBS_ADVICE),
      ),
    );
  }

  /** @param {Guest} guest */
  #revoke({ id, name, commander }) {
    const { connection } = this.props;
    ask(this, {
      title: `Revoke the link for ${name}?`,
      help: "Everyone who uses it is disconnected, and you get a new one to hand out.",
      confirm: "Revoke the link",
      submit: async () => {
        if (commander) await connection.send("commander", { commander: id, new_link: true });
        else await connection.send("revoke", { seat: id });
        connection.dispatchEvent(new Event(LINKS_CHANGED));
        this.dispatchEvent(new Event("revoked", { bubbles: true, composed: true }));
      },
    });
  }
}

/**
 * @param {string[]} rows The answer to a `qr` command.
 * @param {string} label
 */
export function qrCode(rows, label) {
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}`),
  );
  const size = rows.length + 2 * QUIET_ZONE;
  const viewBox = `${-QUIET_ZONE} ${-QUIET_ZONE} ${size} ${size}`;
  return h(
    "svg.qr",
    { viewBox, role: "img", "aria-label": label },
    h("path", { d: runs.join("") }),
  );
}

define("wc-invitations", Invitations);
