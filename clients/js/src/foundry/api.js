// What macros call: `game.modules.get("warcouncil").api`.

import { Refusal } from "../sdk/warcouncil.js";
import { liveView } from "../vtt/connecting.js";
import { complain } from "./chat.js";
import { createBattle } from "./create.js";
import { choiceField, fillIn, textField } from "./dialog.js";
import { muster } from "./muster.js";
import { Table } from "./table.js";

/** @import { Scenario } from "../sdk/protocol.js" */
/** @import { Connection } from "../sdk/warcouncil.js" */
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
    resolve: (/** @type {number[]=} */ dice) => reported(seated((at) => at.resolve(dice))),
    /** @param {{ side?: "a" | "b" }} [options] */
    muster: ({ side } = {}) => reported(seated((at) => muster(at, side))),
    /** @param {Record<string, string>} [pick] @param {{ side?: "a" | "b" }} [options] */
    pick: (pick, { side } = {}) =>
      reported(seated((at) => (pick ? at.pick(pick, { side }) : askForPick(at, side)))),
  };
}

/** @param {Connection} connection @param {"a" | "b"} [side] */
async function askForPick(connection, side) {
  const view = await liveView(connection);
  const { questions, pick } = side && view.seat === "gm" ? view.sides[side] : view;
  if (!questions.length) throw new Refusal("illegal_pick", "There is nothing to pick now.");
  const defaults = Object.fromEntries(questions.map((each) => [each.id, each.default ?? ""]));
  return fillIn({
    title: "Seal a pick",
    button: "Seal",
    answers: { ...defaults, ...pick },
    fields: (answers) =>
      questions.map(({ id, label, group, options }) => {
        return choiceField(group ? `${group}: ${label}` : label, id, answers, options);
      }),
    submit: (pick) => connection.pick(pick, { side, step: view.step }),
  });
}

/** @template T @param {Promise<T>} outcome */
function reported(outcome) {
  outcome.catch(complain);
  return outcome;
}
