/** The GM's console: the stage, with the GM's controls above and beside it. */

/** @import { Schemas } from "../base/schema.js" */
/** @import { SeatProps } from "../stage/stage.js" */
/** @import { Side } from "../base/words.js" */
import { Component, define, stylesheet } from "../base/component.js";
import { h, use } from "../base/dom.js";
import { loadSchema } from "../base/schema.js";
import { isPlayedByGm, nameOf, playedBy, SIDES } from "../base/words.js";
import { openDialog } from "../forms/dialog.js";
import { ForceEditor } from "../muster/force-editor.js";
import { PickForm } from "../picks/pick-form.js";
import { news } from "../stage/log.js";
import { RoomSign } from "../stage/room-sign.js";
import { stage } from "../stage/stage.js";
import { beatBar } from "./beats.js";
import { commandBar } from "./command-bar.js";
import { ConsoleContext } from "./context.js";
import { deedCards } from "./deeds.js";
import { discordProblem } from "./discord.js";
import { emptySeats } from "./empty-seats.js";
import { Invitations } from "./invitations.js";
import { knocks } from "./knocks.js";
import { Narrator } from "./narration.js";
import { OddsChart } from "./odds.js";
import { powers } from "./powers.js";
import { inviteButton, tunnelNotice } from "./remote-players.js";
import { reports } from "./reports.js";
import { seatRequest, seats } from "./seats.js";

/** @extends {Component<SeatProps>} */
export class Console extends Component {
  /** @type {ConsoleContext | null} */
  #context = null;

  /** @override */
  draw() {
    return [
      stylesheet("form"),
      stylesheet("console"),
      stylesheet("party"),
      this.once(
        "console",
        () => loadSchema(this.props.connection),
        (schemas) => this.#console(schemas),
      ),
    ];
  }

  /** @param {Schemas} schemas */
  #console(schemas) {
    this.#context ??= new ConsoleContext(this, schemas);
    const context = this.#context;
    const { view, connection } = this.props;
    const seated = { view, connection };
    context.redrawDialogs();
    const editButton = (/** @type {Side} */ side) =>
      view.phase !== "ended" &&
      h(
        "button.small",
        { "aria-label": `Edit ${nameOf(view, side)}`, onclick: () => editForce(context, side) },
        "Edit",
      );
    const controls = view.phase === "muster" ? muster(context) : ownPicks(seated);
    return [
      commandBar(context),
      beatBar(context),
      discordProblem(seated),
      knocks(connection, view),
      view.requests.map((request) => seatRequest(context, request)),
      tunnelNotice(this, connection),
      h(
        "div.console",
        stage(
          seated,
          h("div.controls", deedCards(context), emptySeats(context), controls),
          editButton,
        ),
        h(
          "div.rail",
          seats(context),
          view.phase !== "ended" &&
            h(
              "section.panel",
              h("header", h("h3", "Odds"), balanceButton(context)),
              use(OddsChart, { ...seated, lossUnit: context.ruleset.loss_unit }),
            ),
          use(Narrator, seated),
          powers(context),
          reports(context),
        ),
      ),
    ];
  }
}

/** @param {ConsoleContext} context */
function muster(context) {
  const { view, connection } = context;
  const vacancy = (/** @type {Side} */ side) =>
    h(
      `section.panel.resting.force.side-${side}`,
      h(
        "button.primary",
        { onclick: () => editForce(context, side) },
        `Muster ${nameOf(view, side)}`,
      ),
      playedBy(view, side) === "players" &&
        h("p.help", "Or leave it to its players, from their link."),
    );
  const missing = SIDES.filter((side) => !view.sides[side].force);
  // Players scan from this screen, and must not get at a side that is played against them.
  const seats = /** @type {const} */ (["a", "watch", "b"]).filter(
    (seat) => seat === "watch" || playedBy(view, seat) === "players",
  );
  return [
    missing.length > 0 && h("div.vacancies", missing.map(vacancy)),
    h(
      "section.panel",
      h(
        "header",
        h("h3", "Invite the table"),
        h("p.muted", "Scan with a phone. No app, no account."),
        inviteButton(context.element, connection),
      ),
      use(RoomSign, { view, connection }),
      use(Invitations, { view, connection, seats }, seats.join()),
    ),
  ];
}

/**
 * The GM's own questions, and those of each side and each ally that the GM plays.
 * @param {SeatProps} seated
 */
function ownPicks(seated) {
  const { view } = seated;
  const mine = [...view.waiting, ...view.ready].filter((picker) => isPlayedByGm(view, picker));
  const allies = SIDES.filter((side) => !isPlayedByGm(view, side)).flatMap((picker) => {
    const { members = [], owners = {} } = view.sides[picker].council ?? {};
    return members
      .filter(({ id, played_by }) => played_by === "gm" && Object.values(owners).includes(id))
      .map(({ id }) =>
        h(`div.side-${picker}`, { key: id }, use(PickForm, { ...seated, picker, commander: id })),
      );
  });
  return [
    // The forms push the log off the screen just when it matters.
    mine.some((picker) => view.waiting.includes(picker)) &&
      news(
        view.log,
        SIDES.filter((side) => isPlayedByGm(view, side)),
      ),
    mine
      .sort()
      .map((picker) =>
        h(`div.side-${picker}`, { key: picker }, use(PickForm, { ...seated, picker })),
      ),
    allies,
  ];
}

/** Leads to the form of the players' enemy, which has the sizes. @param {ConsoleContext} context */
function balanceButton(context) {
  const { view } = context;
  if (view.phase !== "muster" || SIDES.some((side) => !view.sides[side].force)) return null;
  const isPlayers = (/** @type {Side} */ side) => playedBy(view, side) === "players";
  const enemy = isPlayers("b") && !isPlayers("a") ? "a" : "b";
  return h("button.small", { onclick: () => editForce(context, enemy) }, "Balance");
}

/**
 * @param {ConsoleContext} context
 * @param {Side} side
 */
function editForce(context, side) {
  const lossUnit = context.ruleset.loss_unit;
  const [name, saved] = [nameOf(context.view, side), context.view.sides[side].force];
  const dialog = openDialog(
    context.element,
    `${saved ? "Edit" : "Muster"} ${name}`,
    ({ close }) => {
      const { view, connection } = context;
      const odds = (/** @type {object} */ force) =>
        h(
          "section.panel",
          use(OddsChart, { view, connection, lossUnit, drafts: { [side]: force } }),
        );
      return use(ForceEditor, { view, connection, side, odds, ondone: close });
    },
  );
  dialog.element.classList.add("broad");
  context.keepCurrent(dialog);
}

define("wc-console", Console);
