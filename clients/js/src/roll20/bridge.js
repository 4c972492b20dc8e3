// The GM's link to a battle, and posting that battle to Roll20's chat.

import { narrate, nextBeat } from "../sdk/macros.js";
import { deedsIn } from "../sdk/views.js";
import { join, linkTo, parseLink, Refusal } from "../sdk/warcouncil.js";
import { amount } from "../ui/base/words.js";
import { roll20Template, roll20Text } from "../ui/reports/roll20-text.js";
import { liveView, reached } from "../vtt/connecting.js";
import { endOfLog, postSteps, withBookmark } from "../vtt/steps.js";
import { say } from "./chat.js";
import { storedForGame } from "./game.js";

/** @import { View } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
/** @import { Bookmark } from "../vtt/steps.js" */

/** Fires "change". */
export class Bridge extends EventTarget {
  /** @type {Connection | null} */
  gm = null;

  /** @type {Connection | null} */
  #watch = null;
  #link = storedForGame("link", "");
  #bookmarks = storedForGame("bookmarks", /** @type {Bookmark[]} */ ([]));
  #spectating = Promise.resolve();
  #complain;

  /** @param {(error: unknown) => void} complain */
  constructor(complain) {
    super();
    this.#complain = complain;
    if (this.#link.get()) this.#follow(join(this.#link.get(), { name: "Roll20" }));
  }

  /** @param {string} link */
  async connect(link) {
    const gm = await reached(join(link, { name: "Roll20" }));
    if (gm.view?.seat !== "gm") {
      gm.close();
      throw new Refusal("forbidden", "That is not the GM's link.");
    }
    this.#link.set(link);
    if (this.#posted(gm.view.battle) === undefined) this.#mark(endOfLog(gm.view));
    this.#follow(gm);
  }

  async resolve() {
    await liveView(connected(this.gm));
    await connected(this.gm).resolve();
  }

  async beat() {
    await nextBeat(connected(this.gm));
  }

  /** @param {string} text */
  async narrate(text) {
    await narrate(connected(this.gm), text);
  }

  async status() {
    await liveView(connected(this.gm));
    await this.#spectating;
    const view = await liveView(connected(this.#watch));
    const sides = Object.entries(view.sides).map(([side, { name, summary }]) => {
      const left = summary && `${summary.standing.label}: ${amount(summary.standing)}`;
      return /** @type {[string, string]} */ ([
        `${side.toUpperCase()}: ${name}`,
        left ?? "Sealed until the battle starts",
      ]);
    });
    say(roll20Template(view.title, [...sides, ["Now", standing(view)]]));
  }

  /** @param {string} battle */
  #posted(battle) {
    return this.#bookmarks.get().find((each) => each.battle === battle)?.number;
  }

  /** @param {Bookmark} bookmark */
  #mark(bookmark) {
    this.#bookmarks.set(withBookmark(this.#bookmarks.get(), bookmark));
  }

  /** @param {Connection} gm */
  #follow(gm) {
    this.gm?.close();
    this.gm = gm;
    // If it never opens, the panel shows why.
    this.#spectating = gm.ready.then(() => this.#spectate(gm)).catch(() => {});
    const update = () => this.dispatchEvent(new Event("change"));
    gm.addEventListener("view", update);
    gm.addEventListener("status", update);
    update();
  }

  /** @param {Connection} gm */
  async #spectate(gm) {
    const answer = await gm.send("links").catch(this.#complain);
    if (!answer?.tokens) return;
    const watch = join(linkTo(parseLink(gm.link).server, "battle", answer.tokens.watch));
    this.#watch?.close();
    this.#watch = watch;
    watch.addEventListener("status", () => watch.error?.code === "revoked" && this.#spectate(gm));
    postSteps(watch, {
      posted: (battle) => this.#posted(battle),
      takeTurn: async () => true,
      mark: (bookmark) => this.#mark(bookmark),
      complain: this.#complain,
      post: async (title, entries, bookmark) => {
        say(roll20Text(title, entries));
        if (bookmark) this.#mark(bookmark);
      },
    });
  }
}

/** @param {Connection | null} connection */
function connected(connection) {
  if (connection) return connection;
  throw new Refusal("not_joined", "Paste the battle's GM link under Set up first.");
}

/** Only the GM's view has commanders who are thinking, and open deeds. @param {View} view */
export function standing(view) {
  const { idle, result, waiting, sides } = view;
  if (idle) return "Waiting for the next battle.";
  if (result) return result.summary;
  const nameOf = (/** @type {string} */ id) =>
    view.commanders.find((each) => each.id === id)?.name ?? "the general";
  const names = waiting.map((picker) => {
    if (picker === "gm") return "the GM";
    const thinking = sides[picker].council?.waiting.map(nameOf).join(", ");
    return sides[picker].name + (thinking ? ` (${thinking})` : "");
  });
  const deeds = deedsIn(view)
    .filter(({ status }) => status !== "declined")
    .map(({ commander, status }) => {
      const due = status === "declared" ? "waits for your word" : "is still to be rolled";
      return ` ${nameOf(commander)}'s deed ${due}.`;
    });
  const now = names.length ? `Waiting for ${names.join(" and ")}.` : "Ready to resolve.";
  return now + deeds.join("");
}
