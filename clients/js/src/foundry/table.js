// Keeping a Foundry world at one battle: everyone watches it, and the GM's link says which it is.

import { deedsIn } from "../sdk/views.js";
import { linkTo, parseLink } from "../sdk/warcouncil.js";
import { Seat } from "../vtt/seat.js";
import { endOfLog, postSteps } from "../vtt/steps.js";
import { chat, complain, saveBookmark } from "./chat.js";
import { followDeals } from "./deals.js";
import { callHooks } from "./hooks.js";
import { ID, keyring, registerSettings } from "./settings.js";
import { BattleWindow } from "./window.js";

/** @import { Connection } from "../sdk/warcouncil.js" */

export class Table {
  seat;
  #window;
  #postWhatIsDue = () => {};
  /** @type {{ gm: Connection | null, address: string | null, replacing?: Connection | null }} */
  #shared;
  #prompted = new Set();

  /** Once Foundry is ready. */
  constructor() {
    registerSettings(
      () => this.#spectate(),
      () => meetDeals(),
    );
    this.seat = new Seat(keyring("seat"), game.user.name);
    const meetDeals = followDeals(this.seat);
    callHooks(this.seat);
    this.#window = new BattleWindow(this.seat);
    this.#shared = { gm: this.seat.own, address: null };
    this.seat.addEventListener("change", () => {
      this.#shareWatchLink().catch(complain);
      this.#prompt();
    });
    Hooks.on("userConnected", () => this.#postWhatIsDue()); // the active GM may have left
    this.#spectate();
  }

  async open() {
    await this.#window.render({ force: true });
  }

  #spectate() {
    const shared = game.settings.get(ID, "watchLink");
    if (!shared) return;
    // A GM on the server's own machine may reach it by an address that the players cannot use.
    const { server } = parseLink((game.user.isGM && this.seat.own?.link) || shared);
    const watch = this.seat.spectate(linkTo(server, "battle", parseLink(shared).secret));
    this.#postWhatIsDue = postSteps(watch, chat);
  }

  /** When the GM takes a link or the tunnel moves, and when the shared one is missing or revoked. */
  async #shareWatchLink() {
    const { own, watch } = this.seat;
    if (!game.user.isGM || own?.status !== "open" || own.view?.seat !== "gm") return;
    const isNewLink = own !== this.#shared.gm || own.address !== this.#shared.address;
    const isNewlyDead = (!watch || watch.error) && watch !== this.#shared.replacing;
    if (!isNewLink && !isNewlyDead) return;
    this.#shared = { gm: own, address: own.address, replacing: watch };
    // A battle that was under way before it came to this world is posted from here on.
    if (chat.posted(own.view.battle) === undefined) await saveBookmark(endOfLog(own.view));
    const { links, tokens } = await own.send("links");
    if (!links || !tokens) return;
    const link = linkTo(parseLink(own.shareable(links.watch)).server, "battle", tokens.watch);
    if (link === game.settings.get(ID, "watchLink")) this.#spectate();
    else await game.settings.set(ID, "watchLink", link);
  }

  /** Once for each thing that waits for this user, so that a window which was closed stays closed. */
  #prompt() {
    const view = this.seat.connection?.view;
    if (!view) return;
    const isGm = view.seat === "gm";
    const deeds = deedsIn(view).filter(({ status, commander }) =>
      isGm ? status === "declared" : status !== "declared" && commander === view.commander,
    );
    const waiting = [
      ...(view.questions.length > 0 && !view.pick ? [`${view.battle} ${view.step}`] : []),
      ...(isGm ? [...view.requests, ...(view.knocks ?? [])].map(({ code }) => code) : []),
      ...deeds.map(({ id, status }) => `${id} ${status}`),
    ];
    if (waiting.some((each) => !this.#prompted.has(each))) this.open().catch(complain);
    for (const each of waiting) this.#prompted.add(each);
  }
}
