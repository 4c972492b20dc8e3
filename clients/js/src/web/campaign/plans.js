/** Sending armies to fight: at the table, or off-screen in a batch. */

/** @import { Schema } from "../../ui/schema.js" */
/** @import { Side } from "../../ui/words.js" */
/** @import { Council } from "./page.js" */
import { linkTo, parseLink } from "../../sdk/warcouncil.js";
import { ask } from "../../ui/dialog.js";
import { SIDES } from "../../ui/words.js";

const PLACE = { type: "string", title: "Where", description: "A hex or a place, for the records." };

/** @param {Council} council */
export function battleLink({ connection }) {
  const { server, secret } = parseLink(connection.link);
  return linkTo(server, "battle", secret);
}

/**
 * @param {Council} council
 * @param {Side} side
 * @returns {Schema}
 */
function armyChoice({ view }, side) {
  const free = view.armies.filter((army) => army.side === side && army.ready && !army.battle);
  const labels = Object.fromEntries(
    free.map(({ id, summary, hidden }) => [id, summary.name + (hidden ? " (hidden)" : "")]),
  );
  const title = `Army of side ${side.toUpperCase()}`;
  const usual = free.find((army) => !army.hidden)?.id ?? null;
  return {
    type: "string",
    title,
    nullable: true,
    enum: Object.keys(labels),
    labels: { ...labels, "": "A one-off force" },
    default: usual,
  };
}

/** @param {Council} council */
export function startBattle(council) {
  const [a, b] = SIDES.map((side) => armyChoice(council, side));
  const reveal = {
    type: "boolean",
    title: "Reveal hidden armies",
    description: "Otherwise a battle with one in it is for your eyes only.",
    default: true,
  };
  const hides = council.view.armies.some((army) => army.hidden);
  const title = { type: "string", title: "Title" };
  ask(council.element, {
    title: "Start a battle",
    help: "A side with no army musters a one-off force. Circumstances, and who stays behind, are set at the muster and hold for this battle only.",
    schema: { properties: { a, b, title, place: PLACE, ...(hides && { reveal }) } },
    confirm: "To the muster",
    submit: async (draft) => {
      const sides = { a: { army: draft.a }, b: { army: draft.b } };
      await council.connection.send("start_battle", { ...draft, ...sides });
      location.assign(battleLink(council));
    },
  });
}

/** @param {Council} council */
export function fightOffscreen(council) {
  const [a, b] = SIDES.map((side) => {
    const army = armyChoice(council, side);
    const title = army.default ? "A one-off force instead" : "The one-off force";
    const force = { ...council.ruleset.force, title, description: undefined };
    const oneOff = { ...force, nullable: true, default: army.default ? null : {} };
    return { properties: { army, force: oneOff } };
  });
  const items = {
    properties: {
      a,
      b,
      place: PLACE,
      times: { type: "integer", title: "How many times", minimum: 1, maximum: 20, default: 1 },
      days_after: { type: "integer", title: "Days after each", minimum: 0, default: 0 },
    },
  };
  const dialog = ask(council.element, {
    title: "Fight off-screen",
    help: "The autopilot fights each in turn, and its aftermath is applied. One undo takes them all back.",
    schema: { properties: { battles: { title: "Battles", items, minItems: 1, maxItems: 20 } } },
    confirm: "Fight them all",
    submit: (draft) => sendBatch(council, draft.battles),
  });
  dialog.element.classList.add("batch");
}

/**
 * @param {Council} council
 * @param {any[]} rows
 */
async function sendBatch({ connection, view }, rows) {
  const contingent = (/** @type {any} */ { army, force }) => (force ? { force } : { army });
  const rowOf = rows.flatMap(({ times }, row) => Array(Math.max(times | 0, 1)).fill(row));
  const battles = rowOf.map((row) => {
    const { a, b, place, days_after } = rows[row];
    return { a: contingent(a), b: contingent(b), place, days_after };
  });
  try {
    await connection.send("fight_offscreen", { battles, step: view.step });
  } catch (/** @type {any} */ refusal) {
    // The server names a battle and a force's field. The form has rows, and the force one deeper.
    const [, index, side, field] = refusal.path?.match(/^battles\[(\d+)\]\.([ab])\.(.+)/) ?? [];
    if (field && field !== "army") {
      refusal.path = `battles[${rowOf[index]}].${side}.force.${field}`;
      refusal.message = refusal.message.replace(/^.*?: .*?: /, "");
    }
    throw refusal;
  }
}
