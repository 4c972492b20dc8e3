import { appoint, changeCommander, commanderLink } from "../sdk/macros.js";
import { findCommander } from "../sdk/views.js";
import { join, linkTo, parseLink, Refusal } from "../sdk/warcouncil.js";
import { messageOf, randomPhrase, reached } from "./connecting.js";

/** @import { Post } from "../sdk/macros.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */

/** @typedef {{ link?: string, secret?: string, name?: string }} Keys The last two ask for a side. */
/** @typedef {{ get(): Keys, set(keys: Keys): unknown }} Keyring Private to this browser. */

/** One person's place at a battle, inside a VTT. Fires "change". */
export class Seat extends EventTarget {
  /** @type {Connection | null} By this person's own link. */
  own = null;
  /** @type {Connection | null} By the spectators' link, if the VTT shares that with everyone. */
  watch = null;
  /** @type {string | null} Of the request for a side that the GM has yet to answer. */
  code = null;
  notice = "";
  /** @type {string | undefined} The id of a commander whom the GM has dealt to this person. */
  dealt;

  #keyring;
  #isClaiming = false;
  #askedAs;

  /** @param {Keyring} keyring @param {string} [name] */
  constructor(keyring, name) {
    super();
    this.#keyring = keyring;
    const { link, name: askedAs } = keyring.get();
    this.name = name;
    this.#askedAs = askedAs;
    if (link) this.own = this.#listenTo(join(link, { name }));
  }

  /** What to show: a player whose link is dead, or is for an earlier battle, is a spectator. */
  get connection() {
    const { own, watch } = this;
    if (!own || !watch?.view) return own ?? watch;
    const isBehind = own.view && own.view.seat !== "gm" && own.view.battle !== watch.view.battle;
    return own.status === "closed" || isBehind ? watch : own;
  }

  /** The VTT's name for this person, or else the one under which they asked for a side. */
  get player() {
    return this.name ?? this.#askedAs;
  }

  get isAsking() {
    return Boolean(this.#keyring.get().secret);
  }

  /** Take the seat that `link` is for. If it fails, the present seat is kept. @param {string} link */
  async use(link) {
    const connection = await reached(join(link, { name: this.name }));
    await this.#keyring.set({ link });
    this.own?.close();
    this.own = this.#listenTo(connection);
    this.code = null;
    this.#tell("");
  }

  /** @param {string} link The spectators'. */
  spectate(link) {
    this.watch?.close();
    this.watch = this.#listenTo(join(link));
    this.#tell(this.notice);
    return this.watch;
  }

  /** @param {string} side @param {string} name */
  async ask(side, name) {
    const secret = randomPhrase();
    await (this.watch ?? this.own)?.send("ask", { side, name, secret });
    await this.#keyring.set({ ...this.#keyring.get(), secret, name });
    this.#askedAs = name;
    this.#tell("");
  }

  /**
   * From a side's link, become this person's commander, who is appointed if there is none.
   * @param {Post} [post]
   */
  async takeCommand(post) {
    const { connection, player = "" } = this;
    const view = connection?.view;
    if (!connection || (view?.seat !== "a" && view?.seat !== "b")) {
      throw new Refusal("forbidden", "Only a player who has been admitted to a side can do that.");
    }
    const own = view.commander ?? this.#ownCommander()?.id;
    if (own && post) await changeCommander(connection, own, post);
    if (view.commander) return;
    const link = await (own ? commanderLink(connection, own) : appoint(connection, player, post));
    await this.use(linkTo(parseLink(connection.link).server, "battle", parseLink(link).secret));
  }

  #ownCommander() {
    const view = this.connection?.view;
    const found = [this.dealt, this.player].map(
      (name) => view && name && findCommander(view, name),
    );
    return found.find((each) => each && each.side === view?.seat) || undefined;
  }

  /** @param {Connection} connection */
  #listenTo(connection) {
    for (const type of ["view", "address"]) {
      connection.addEventListener(type, () => this.#tell(this.notice));
    }
    connection.addEventListener("status", () => {
      const isLost = connection === this.own && connection.error && this.watch;
      this.#tell(isLost ? messageOf(connection.error) : this.notice);
    });
    connection.addEventListener("link", () => this.#keyring.set({ link: connection.link }));
    return connection;
  }

  /** @param {string} notice */
  #tell(notice) {
    this.notice = notice;
    this.dispatchEvent(new Event("change"));
    this.#claim();
  }

  /** Ask how our request stands, unless the view shows that it is still waiting. */
  async #claim() {
    const { secret } = this.#keyring.get();
    const { connection } = this;
    if (!secret || this.#isClaiming || connection?.status !== "open") return;
    if (connection.view?.requests.some(({ code }) => code === this.code)) return;
    this.#isClaiming = true;
    let { notice } = this;
    try {
      const { code, seat, tokens } = await connection.send("claim", { secret });
      this.code = code ?? null;
      const { server } = parseLink(connection.link);
      if (seat && tokens) {
        await this.use(linkTo(server, "battle", tokens[seat]));
        if (this.#ownCommander()) await this.takeCommand();
      }
    } catch (error) {
      notice = messageOf(error);
      if (!(error instanceof Refusal && ["not_found", "revoked"].includes(error.code))) {
        this.#isClaiming = false;
        return; // the next change asks again
      }
      this.code = null;
      await this.#keyring.set({ link: this.#keyring.get().link });
    }
    this.#isClaiming = false;
    this.#tell(notice);
  }
}
