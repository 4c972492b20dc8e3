/**
 * `<wc-battle>`: a whole battle, for whichever seat its connection holds.
 *
 *     const battle = document.createElement("wc-battle");
 *     battle.connection = join(link);
 *
 * It brings its own styles and lays itself out by its own width. It follows the device's light or
 * dark setting, unless it has `data-theme="dark"`. Its children are shown in its header.
 *
 * When a player takes a command it fires "command-taken", with `{link, commander}` as its `detail`:
 * join that link in place of the side's. `data-player` is the name that it suggests to them.
 */

/** @import { View } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
/** @import { SeatProps } from "./stage/stage.js" */
import { Component, define, stylesheet } from "./base/component.js";
import {
  betweenBattles,
  closedNotice,
  connecting,
  lostConnection,
} from "./base/connection-notices.js";
import { h, use } from "./base/dom.js";
import { brand } from "./base/heraldry.js";
import { widthRuler } from "./base/ruler.js";
import { awaited, isMyMove } from "./base/words.js";
import { Player } from "./player.js";
import { Countdown } from "./stage/countdown.js";
import { Director } from "./stage/director.js";
import { cue, SoundSwitch } from "./stage/sound.js";

const STYLES = ["theme", "stage", "banners"];
/** A player who has yet to muster has the largest form to load, and no need of these. */
const FIELD_STYLES = ["pick-cards", "log", "pick-form", "line-of-battle", "theatre"];
const RULER = widthRuler((ems) => ({ phone: ems < 46, wide: ems >= 46, desk: ems >= 62 }));
const EVENTS = ["view", "presence", "status"];

/** @extends {Component<{}>} */
export class Battle extends Component {
  /** @override */
  root = this.attachShadow({ mode: "open" });
  /** @type {Connection | null} */
  #connection = null;
  #stylesDue = new Set([...STYLES, ...FIELD_STYLES, "tv"]);
  #hasField = false;
  /** Once a battle is on screen, it is not hidden again to wait for more styles. */
  #isVisible = false;
  /** The battle whose replay is open, if one is. */
  #replaying = "";
  #shown = "";
  #isOver = false;
  #refresh = () => this.update();
  #director = new Director(this.#refresh, cue);

  get connection() {
    return this.#connection;
  }

  set connection(connection) {
    this.disconnectedCallback();
    this.#connection = connection;
    if (this.isConnected) this.connectedCallback();
  }

  connectedCallback() {
    for (const event of EVENTS) this.#connection?.addEventListener(event, this.#refresh);
    this.update();
  }

  disconnectedCallback() {
    for (const event of EVENTS) this.#connection?.removeEventListener(event, this.#refresh);
  }

  /** @override */
  draw() {
    const loaded = (/** @type {string} */ name) => () =>
      this.#stylesDue.delete(name) && this.update();
    const view = this.#connection?.view;
    this.#hasField ||= Boolean(view && !isYetToMuster(view));
    const styles = [...STYLES, ...(this.#hasField ? FIELD_STYLES : [])];
    if (view?.seat === "watch") styles.push("tv");
    const needed = this.#isVisible ? [] : styles;
    const hidden = needed.some((name) => this.#stylesDue.has(name));
    this.#isVisible ||= Boolean(view) && !hidden;
    return [
      styles.map((name) => stylesheet(name, loaded(name))),
      h("div.frame", { hidden }, [this.#content()], RULER),
    ];
  }

  #content() {
    const connection = this.#connection;
    const view = connection?.status === "closed" ? null : connection?.view;
    const key = view ? `${view.battle}/${view.seat}/${view.commander}` : "";
    if (key !== this.#shown)
      for (const dialog of this.root.querySelectorAll("dialog")) dialog.close();
    this.#shown = key;
    if (connection?.status === "closed")
      return closedNotice(connection.error, connection.campaign ? "campaign" : "battle");
    if (!connection || !view) return connecting(connection?.status ?? "connecting");
    if (view.idle) {
      const load = () => import("./gm/knocks.js");
      return [
        lostConnection(connection),
        view.knocks?.[0] && this.once("door", load, (x) => x.knocks(connection, view)),
        betweenBattles(view.title),
      ];
    }
    if (view.phase !== "ended") this.#replaying = "";
    const staged = this.#director.present(view, connection);
    // The GM is told at once, so as to have something to narrate.
    const seated = {
      view: view.seat === "gm" ? { ...view, earlier: staged.earlier } : staged,
      connection,
    };
    // The result comes at the top, and the last button pressed may be far below it.
    const isOver = Boolean(seated.view.result);
    if (isOver && !this.#isOver && this.getBoundingClientRect().top < 0) this.scrollIntoView();
    this.#isOver = isOver;
    const isOnShow =
      view.seat === "watch" &&
      view.phase !== "muster" &&
      !view.read_only &&
      this.#replaying !== view.battle;
    return h(
      `div.battle.seat-${view.seat}`,
      { key, class: isOnShow && "tv" },
      lostConnection(connection),
      this.#header(seated),
      view.phase === "muster" && view.seat !== "gm" && prologue(view),
      this.#body(seated),
    );
  }

  /** @param {SeatProps} seated */
  #header(seated) {
    const { view } = seated;
    const replaying = this.#replaying === view.battle;
    const onclick = () => {
      this.#replaying = replaying ? "" : view.battle;
      this.update();
    };
    return h(
      "header.masthead",
      h("div", brand(), h("h1", view.title)),
      h(
        "div.state",
        h("p.status", { role: "status", class: isMyMove(view) && "mine" }, status(view)),
        view.deadline !== null && use(Countdown, seated),
        view.phase === "ended" &&
          h(
            "button.small",
            { onclick },
            replaying ? "Leave the replay" : "Replay and check the dice",
          ),
        view.seat === "watch" && view.phase !== "ended" && use(SoundSwitch, {}),
        h("slot"),
      ),
    );
  }

  /** @param {SeatProps} seated */
  #body(seated) {
    const { seat, battle } = seated.view;
    if (this.#replaying === battle) {
      return this.once(
        "replay",
        () => import("./reports/replay.js"),
        ({ Replay }) => use(Replay, seated),
      );
    }
    if (seated.view.read_only) {
      return this.once(
        "battle",
        () => import("./read-only.js"),
        ({ readOnly }) => readOnly(this.root.querySelector(".frame") ?? this, seated),
      );
    }
    if (seat === "gm") {
      return this.once(
        "console",
        () => import("./gm/console.js"),
        ({ Console }) => use(Console, seated),
      );
    }
    if (seat !== "watch") return use(Player, { ...seated, side: seat });
    return this.once(
      "field",
      () => import("./stage/tv.js"),
      ({ tv }) => tv(seated),
    );
  }
}

/** @param {View} view */
export const isYetToMuster = ({ seat, sides }) =>
  (seat === "a" || seat === "b") && !sides[seat].force;

/** What the GM last narrated, while there is no log to show it. @param {View} view */
function prologue({ log }) {
  const spoken = log.findLast(({ kind }) => kind === "narration");
  return spoken && h("p.prologue", { key: spoken.number }, spoken.text);
}

/** @param {SeatProps["view"]} view */
function status(view) {
  if (view.phase === "ended") return "The battle is over";
  if (view.read_only) return "Read-only";
  if (isMyMove(view)) return "Your move";
  if (view.scene) return "Battle is joined";
  return `Waiting for ${awaited(view) || "the GM"}`;
}

define("wc-battle", Battle);
