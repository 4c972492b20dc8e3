// One call for each thing that a macro does at a battle. Each takes a connection from `join`.
// A commander, an army, a question, an option and stakes are given by name or by id.

import { deedsIn, findCommander } from "./views.js";
import { linkTo, parseLink, Refusal } from "./warcouncil.js";

/** @import { Recap, View } from "./protocol.js" */
/** @import { Connection } from "./warcouncil.js" */

/** @typedef {"a" | "b"} Side */
/** @typedef {{ side?: Side, commander?: string, step?: number }} Whose */
/** @typedef {{ dice?: number[], rollRest?: boolean }} Rolled At the table. */
/**
 * @typedef {object} Post
 * @property {string[]} [commands] Some of the side's `troops`.
 * @property {boolean} [general] Owns the questions that nobody holds.
 * @property {string} [character] One of the side's `characters`, or "" for none.
 * @property {"players" | "gm" | "autopilot"} [playedBy] For the GM.
 * @property {string} [discordId] Whom posts to Discord mention, or "" for nobody.
 */
/**
 * @typedef {object} Terms
 * @property {string} [stakes] One of the commander's `stakes`. By default, the first.
 * @property {number} [bonus]
 * @property {boolean} [atRisk]
 * @property {number} [difficulty] For the GM.
 */

/**
 * Resolves to the new commander's own link. The GM names the `side`.
 * @param {Connection} battle @param {string} name @param {Post & { side?: Side }} [post]
 */
export async function appoint(battle, name, post) {
  // The server would rename the sender.
  if ((await viewOf(battle)).commander) {
    throw new Refusal("forbidden", "Appoint with the side's link, or the GM's.");
  }
  return setCommander(battle, { ...post, name });
}

/**
 * What is left out stays as it is.
 * @param {Connection} battle @param {string} commander @param {Post & { name?: string }} post
 */
export async function changeCommander(battle, commander, post) {
  await setCommander(battle, { ...post, commander });
}

/** @param {Connection} battle @param {string} commander */
export function commanderLink(battle, commander) {
  return setCommander(battle, { commander });
}

/** Resolves to their new link. @param {Connection} battle @param {string} commander */
export function revokeCommander(battle, commander) {
  return setCommander(battle, { commander, newLink: true });
}

/** @param {Connection} battle @param {string} commander */
export function dismiss(battle, commander) {
  return battle.send("dismiss", { commander });
}

/** @param {Connection} battle */
export async function commanders(battle) {
  const { commanders = [], sides } = await viewOf(battle);
  return commanders.map((each) => ({
    ...sides[each.side].council?.members.find(({ id }) => id === each.id),
    ...each,
  }));
}

/**
 * What this seat must answer or, if they are named, what `side` or `commander` must.
 * @param {Connection} battle @param {Whose} [whose]
 */
export async function questions(battle, { side, commander } = {}) {
  const view = await viewOf(battle);
  if (!commander) return (side && view.seat === "gm" ? view.sides[side] : view).questions;
  const owner =
    commander === "general"
      ? { id: commander, side: side ?? view.seat }
      : findCommander(view, commander);
  if (!owner) throw new Refusal("not_found", `There is no commander called "${commander}".`);
  const { council, questions } = view.sides[/** @type {Side} */ (owner.side)] ?? {};
  if (!council) return view.seat === "gm" && questions ? questions : view.questions;
  return questions.filter(({ id }) => council.owners[id] === owner.id);
}

/** @param {Connection} battle @param {Whose} [whose] */
export function withdraw(battle, whose) {
  return sendInStep(battle, "withdraw", whose);
}

/** @param {Connection} battle @param {Whose} [whose] */
export function autopick(battle, whose) {
  return sendInStep(battle, "autopick", whose);
}

/**
 * Mark an option for the teammate who owns the question. Null takes the mark back.
 * @param {Connection} battle @param {string} question @param {string | null} option
 */
export function advise(battle, question, option) {
  return sendInStep(battle, "advise", { question, option });
}

/**
 * Deal the questions that nobody holds round the side's commanders, or stop doing so.
 * @param {Connection} battle @param {boolean} [share] @param {{ side?: Side }} [options]
 */
export function share(battle, share = true, options = {}) {
  return battle.send("share", { ...options, share });
}

/** @param {Connection} battle */
export async function deeds(battle) {
  return deedsIn(await viewOf(battle));
}

/**
 * Resolves to the deed's id. One that the GM declares needs no approval.
 * @param {Connection} battle @param {string} [text]
 * @param {Terms & { commander?: string, secret?: boolean }} [terms]
 */
export async function declareDeed(battle, text, terms) {
  return String((await battle.send("deed", onTheWire({ ...terms, text }))).deed);
}

/**
 * @param {Connection} battle @param {string} deed Its id, or its commander.
 * @param {Terms & { text?: string }} [terms]
 */
export function approveDeed(battle, deed, terms) {
  return battle.send("judge_deed", onTheWire({ ...terms, deed }));
}

/** @param {Connection} battle @param {string} deed @param {string} [reason] */
export function declineDeed(battle, deed, reason) {
  return battle.send("judge_deed", { deed, approve: false, reason });
}

/** @param {Connection} battle @param {string} [deed] By default, this link's commander's. */
export async function withdrawDeed(battle, deed) {
  const whose = deed ?? (await viewOf(battle)).commander;
  if (!whose) throw new Refusal("invalid", "Say which commander, or use a commander's own link.");
  return declineDeed(battle, whose);
}

/**
 * Resolves to its log. Give the `die` if it was rolled by hand.
 * @param {Connection} battle @param {{ deed?: string, die?: number }} [options]
 */
export function rollDeed(battle, options = {}) {
  return logged(battle, "roll_deed", options);
}

/**
 * For the GM: a deed that was played out elsewhere. Resolves to its log.
 * @param {Connection} battle @param {string} commander @param {string | undefined} text
 * @param {Terms & { outcome: "success" | "failure", secret?: boolean }} terms
 */
export async function recordDeed(battle, commander, text, terms) {
  if (!terms?.outcome) throw new Refusal("invalid", 'Give the outcome: "success" or "failure".');
  return logged(battle, "deed", { ...terms, commander, text });
}

/**
 * Take one of the view's `actions`: its `kind` and its fields. Resolves to its log.
 * @param {Connection} battle @param {{ kind: string } & Record<string, unknown>} action
 * @param {Rolled & { by?: string }} [options] The log names `by` in place of the GM.
 */
export function act(battle, action, options) {
  return logged(battle, "act", { ...withDice(options), action });
}

/**
 * End the battle now. Resolves to the log of that.
 * @param {Connection} battle @param {Rolled & { winner?: Side }} [options]
 */
export function end(battle, options) {
  return logged(battle, "end", withDice(options));
}

/**
 * Move a reveal that the GM leads on by one beat, or to its end. Resolves to the beat now shown.
 * @param {Connection} battle @param {{ rest?: boolean }} [options]
 */
export async function nextBeat(battle, options = {}) {
  await battle.send("beat", options);
  const { beats = [], held } = (await viewOf(battle)).reveal ?? {};
  return beats[held ?? -1]?.name ?? "outcome";
}

/**
 * For the GM: say it in the log now, to everyone or to one side.
 * @param {Connection} battle @param {string} text @param {{ to?: Side }} [options]
 */
export async function narrate(battle, text, options) {
  await battle.send("narrate", { ...options, text });
}

/**
 * Keep narration for later, in place of `passage` if that is given. Resolves to its id.
 * @param {Connection} battle @param {string} text
 * @param {{ to?: Side, when?: "start" | "end" | "a wins" | "b wins", round?: number, passage?: string }} [options]
 */
export async function prepareNarration(battle, text, options) {
  return String((await battle.send("prepare_narration", { ...options, text })).passage);
}

/** Say one of the view's `prepared` passages. @param {Connection} battle @param {string} passage */
export async function narratePrepared(battle, passage) {
  await battle.send("narrate", { passage });
}

/** @param {Connection} battle @param {string} passage */
export async function discardNarration(battle, passage) {
  await battle.send("discard_narration", { passage });
}

/** The finished battle, in 300 words at most. @param {Connection} battle */
export async function recap(battle) {
  return /** @type {Recap} */ ((await battle.send("recap", {})).recap);
}

/** @param {Connection} battle @returns {Promise<View>} */
async function viewOf(battle) {
  if (!battle.view) await battle.send("ping");
  if (!battle.view) throw new Refusal("not_joined", "Only a seat at a battle can do that.");
  return battle.view;
}

/** @param {Connection} battle @param {string} type @param {object} [fields] */
async function sendInStep(battle, type, fields) {
  return battle.send(type, { step: (await viewOf(battle)).step, ...fields });
}

/** @param {Connection} battle @param {string} type @param {object} fields */
async function logged(battle, type, fields) {
  const before = (await viewOf(battle)).log.at(-1)?.number;
  await battle.send(type, onTheWire(fields));
  return battle.log(before);
}

/** @param {Connection} battle @param {object} fields */
async function setCommander(battle, fields) {
  const { link, token } = await battle.send("commander", onTheWire(fields));
  return linkTo(parseLink(battle.shareable(String(link))).server, "battle", String(token));
}

/** @param {Rolled} [options] */
function withDice({ dice, rollRest, ...others } = {}) {
  return { ...others, ...(rollRest ? { newDice: dice ?? [], rollRest } : { dice }) };
}

/** `atRisk` becomes `at_risk`. A misspelt option is left for the server to refuse. @param {object} fields */
function onTheWire(fields) {
  const snakeCase = (/** @type {string} */ name) => name.replace(/[A-Z]/g, "_$&").toLowerCase();
  return Object.fromEntries(Object.entries(fields).map(([name, x]) => [snakeCase(name), x]));
}
