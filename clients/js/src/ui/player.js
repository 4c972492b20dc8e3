/** A side's page: muster, pick, and watch. */

/** @import { SeatProps } from "./stage/stage.js" */
/** @import { Side } from "./base/words.js" */
import { Component, define, stylesheet } from "./base/component.js";
import { h, use } from "./base/dom.js";
import { GENERAL, listed, playedBy } from "./base/words.js";
import { news } from "./stage/log.js";
import { recentLog } from "./stage/recent-log.js";
import { stage } from "./stage/stage.js";

/** @typedef {SeatProps & {side: Side}} Props */

/** @extends {Component<Props>} */
export class Player extends Component {
  #editing = false;
  /** On the side's own link: also the questions that its commanders hold. */
  #forEveryone = false;

  /** @override */
  draw() {
    const { view, connection, side } = this.props;
    const { force, council } = view.sides[side];
    const hasParty =
      view.phase !== "ended" && playedBy(view, side) === "players" && Boolean(force || council);
    const controls = [
      hasParty &&
        view.commander &&
        this.once(
          "deed",
          () => import("./party/own-deed.js"),
          ({ ownDeed }) => ownDeed(this.props),
        ),
      this.#muster(),
      view.phase === "fighting" && this.#pick(),
      hasParty && this.#company(),
    ];
    // Loaded as soon as the muster is done with, before the network has a chance to drop.
    if (!this.#editing) this.#pickForm();
    const names = connection.presence?.names[side] ?? [];
    const comrades = !council && names.length > 1 && h("p.help", `On your side: ${listed(names)}`);
    const editing = this.#editing && playedBy(view, side) === "players" && "editing";
    return stage(
      { view, connection },
      h(`div.controls.side-${side}`, { class: editing }, controls, comrades),
    );
  }

  /** Each part is loaded only by the pages that show it. */
  #company() {
    const { view, side } = this.props;
    const { council } = view.sides[side];
    return [
      stylesheet("form"),
      stylesheet("party"),
      !view.commander &&
        this.once(
          "list of commands",
          () => import("./party/take-command.js"),
          ({ TakeCommand }) => use(TakeCommand, this.props),
        ),
      council &&
        this.once(
          "council",
          () => import("./party/council.js"),
          ({ councilPanel }) => councilPanel({ ...this.props, council, element: this }),
        ),
    ];
  }

  #muster() {
    const { view, connection, side } = this.props;
    const edit = (/** @type {boolean} */ editing) => () => {
      this.#editing = editing;
      this.update();
    };
    const mustering = view.phase === "muster";
    const unsaved = Boolean(this.querySelector("[data-unsaved]"));
    if (playedBy(view, side) !== "players") {
      if (this.querySelector(".force-editor")) this.#editing = unsaved;
      return mustering && this.#resting();
    }
    // Once open, the form stays open, even if a teammate musters first or the battle starts.
    if (mustering) this.#editing ||= !view.sides[side].force;
    else this.#editing &&= unsaved;
    if (!this.#editing && !mustering) return null;
    if (!this.#editing) {
      return h(
        "section.panel.resting",
        h("h2", "Your force is mustered"),
        h("p.muted", "The enemy cannot see it until the GM starts the battle."),
        view.locked
          ? h("p.muted", "The GM has begun to roll, so it can no longer change.")
          : h("button", { onclick: edit(true) }, "Edit the force"),
      );
    }
    return h(
      "section.panel",
      h("h2", mustering ? "Muster your force" : "Your unsaved changes"),
      this.once(
        "form",
        () => import("./muster/force-editor.js"),
        ({ ForceEditor }) => use(ForceEditor, { view, connection, side, ondone: edit(false) }),
      ),
    );
  }

  #pick() {
    const { view, side } = this.props;
    const isIdle = view.questions.length === 0 || this.#player !== "players";
    if (isIdle && !view.commander) return this.#resting();
    // The cards push the log off a phone's screen just when it matters.
    // A commander's own deed of this round has a panel to itself.
    const name = view.commanders.find(({ id }) => id === view.commander)?.name;
    // During a reveal the news is unseen but keeps its room, so that no card moves under a finger.
    const whole = { ...view, log: view.scene?.log ?? view.log };
    const log = recentLog({ ...this.props, view: whole }, this).filter(
      ({ who, round }) => !name || who !== name || round !== view.round,
    );
    const sincePlayed = log.slice(log.findLastIndex((entry) => entry.kind !== "gm") + 1);
    if (isIdle) return [news(log, [side]), this.#resting()];
    const told = view.pick ? sincePlayed.filter((entry) => entry.side === side) : log;
    const owners = Object.values(view.sides[side].council?.owners ?? {});
    const isAsked = this.#owner !== GENERAL || owners.includes(GENERAL);
    const onchange = () => {
      this.#forEveryone = !this.#forEveryone;
      this.update();
    };
    return [
      news(told, [side]),
      !view.commander &&
        owners.some((owner) => owner !== GENERAL) &&
        h(
          "label.tick",
          h("input", { type: "checkbox", checked: this.#forEveryone, onchange }),
          "Pick for everyone",
        ),
      isAsked && this.#pickForm(),
    ];
  }

  /** Whose questions this page asks, if not the whole side's. */
  get #owner() {
    const { view, side } = this.props;
    return view.commander ?? (view.sides[side].council && !this.#forEveryone ? GENERAL : undefined);
  }

  get #me() {
    const { view, side } = this.props;
    return view.sides[side].council?.members.find(({ id }) => id === view.commander);
  }

  get #player() {
    return this.#me?.played_by ?? playedBy(this.props.view, this.props.side);
  }

  #pickForm() {
    const { view, connection, side } = this.props;
    const commander = this.#owner;
    return this.once(
      "pick form",
      () => import("./picks/pick-form.js"),
      ({ PickForm }) => use(PickForm, { view, connection, picker: side, commander }, commander),
    );
  }

  #resting() {
    const { view } = this.props;
    const [who, what] = view.commander ? ["You have", "command"] : ["Your side has", "side"];
    const reason = {
      players: `${who} nothing to pick just now.`,
      gm: `The GM is playing your ${what}.`,
      autopilot: `The autopilot is playing your ${what}.`,
    }[this.#player];
    const kept = this.#editing && view.phase === "muster";
    return h("p.panel.resting", reason, kept && " Your unsaved changes come back with the side.");
  }
}

define("wc-player", Player);
