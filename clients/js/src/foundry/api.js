// What macros call: `game.modules.get("warcouncil").api`.

import * as macros from "../sdk/macros.js";
import { findCommander } from "../sdk/views.js";
import { Refusal } from "../sdk/warcouncil.js";
import { SIDES } from "../ui/base/words.js";
import { liveView } from "../vtt/connecting.js";
import { complain } from "./chat.js";
import { createBattle } from "./create.js";
import { askForDeal, deal } from "./deals.js";
import { choiceField, fillIn, textField } from "./dialog.js";
import { muster } from "./muster.js";
import { Table } from "./table.js";

/** @import { Post, Whose } from "../sdk/macros.js" */
/** @import { Scenario } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
/** @import { Command } from "./deals.js" */
/** @typedef {ReturnType<typeof start>} Api */

/** Each method shows a refusal as a notification and rejects. A dismissed form gives null. */
export function start() {
  const table = new Table();
  const { seat } = table;

  /** @param {string} [link] Asked for if it is not given. */
  async function connect(link) {
    if (link) return seat.use(link);
    return fillIn({
      title: "Join a battle",
      button: "Join",
      fields: (answers) => [textField("Your link to the battle", "link", answers, "password")],
      submit: (answers) => seat.use(answers.link),
    });
  }

  /** @template T @param {(connection: Connection) => Promise<T>} action */
  async function seated(action) {
    const lacksLink = game.user.isGM ? !seat.own || seat.own.error : !seat.connection;
    if (lacksLink && (await connect()) === null) return null;
    const connection = /** @type {Connection} */ (seat.connection);
    await liveView(connection);
    return action(connection);
  }

  /**
   * One of the SDK's macros, at this user's seat.
   * @template {unknown[]} A @template T @param {(at: Connection, ...given: A) => Promise<T>} macro
   */
  function here(macro) {
    return (/** @type {A} */ ...given) => reported(seated((at) => macro(at, ...given)));
  }

  /** @param {Scenario} [scenario] */
  async function create(scenario) {
    const link = await createBattle(scenario);
    if (!link) return null;
    await seat.use(link);
    return table.open();
  }

  return {
    /** The SDK's connection, for every other command. */
    get connection() {
      return seat.connection;
    },
    open: () => reported(table.open()),
    connect: (/** @type {string=} */ link) => reported(connect(link)),
    create: (/** @type {Scenario=} */ scenario) => reported(create(scenario)),
    /** @param {number[]} [dice] @param {{ rollRest?: boolean }} [options] */
    resolve: (dice, options) => reported(seated((at) => at.resolve(dice, options))),
    /** @param {{ side?: "a" | "b" }} [options] */
    muster: ({ side } = {}) => reported(seated((at) => muster(at, side))),
    /** @param {Record<string, string>} [pick] @param {Whose & { amend?: boolean }} [options] */
    pick: (pick, options) =>
      reported(seated((at) => (pick ? at.pick(pick, options) : askForPick(at, options)))),
    /** @param {string} [player] @param {Command} [command] */
    deal: (player, command) =>
      reported(seated((at) => (player ? deal(at, player, command) : askForDeal(at)))),
    takeCommand: (/** @type {Post=} */ post) => reported(seated(() => seat.takeCommand(post))),
    appoint: here(macros.appoint),
    changeCommander: here(macros.changeCommander),
    commanders: here(macros.commanders),
    commanderLink: here(macros.commanderLink),
    revokeCommander: here(macros.revokeCommander),
    dismiss: here(macros.dismiss),
    questions: here(macros.questions),
    withdraw: here(macros.withdraw),
    autopick: here(macros.autopick),
    advise: here(macros.advise),
    share: here(macros.share),
    deeds: here(macros.deeds),
    declareDeed: here(macros.declareDeed),
    approveDeed: here(macros.approveDeed),
    declineDeed: here(macros.declineDeed),
    withdrawDeed: here(macros.withdrawDeed),
    rollDeed: here(macros.rollDeed),
    recordDeed: here(macros.recordDeed),
    act: here(macros.act),
    end: here(macros.end),
    /** @param {string} [text] @param {{ to?: "a" | "b" }} [options] */
    narrate: (text, options) =>
      reported(seated((at) => (text ? macros.narrate(at, text, options) : askForNarration(at)))),
    prepareNarration: here(macros.prepareNarration),
    narratePrepared: here(macros.narratePrepared),
    discardNarration: here(macros.discardNarration),
    recap: here(macros.recap),
    nextBeat: here(macros.nextBeat),
  };
}

/** @param {Connection} connection @param {Whose} [whose] */
async function askForPick(connection, { side, commander } = {}) {
  const view = await liveView(connection);
  const questions = await macros.questions(connection, { side, commander });
  const of = side ?? (commander ? findCommander(view, commander)?.side : undefined);
  const { pick, unsealed } = of && view.seat === "gm" ? view.sides[of] : view;
  if (!questions.length) throw new Refusal("illegal_pick", "There is nothing to pick now.");
  const defaults = Object.fromEntries(questions.map((each) => [each.id, each.default ?? ""]));
  return fillIn({
    title: "Seal a pick",
    button: "Seal",
    answers: { ...defaults, ...unsealed, ...pick },
    fields: (answers) =>
      questions.map(({ id, label, group, options }) => {
        return choiceField(group ? `${group}: ${label}` : label, id, answers, options);
      }),
    submit: (pick) => connection.pick(pick, { side, commander, step: view.step }),
  });
}

/** @param {Connection} connection */
async function askForNarration(connection) {
  const sides = Object.entries((await liveView(connection)).sides);
  const hearers = sides.map(([id, { name }]) => ({ id, label: `${name} alone` }));
  return fillIn({
    title: "Narrate",
    button: "Say it",
    fields: (answers) => [
      textField("What you say", "text", answers),
      choiceField("To", "to", answers, [{ id: "", label: "Everyone" }, ...hearers]),
    ],
    submit: ({ text, to }) => macros.narrate(connection, text, { to: SIDES.find((x) => x === to) }),
  });
}

/** @template T @param {Promise<T>} outcome */
function reported(outcome) {
  outcome.catch(complain);
  return outcome;
}
