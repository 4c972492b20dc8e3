import { parseLink, Refusal } from "../sdk/warcouncil.js";

/** @import { Connection } from "../sdk/warcouncil.js" */

/** 128 random bits, as text. */
export function randomPhrase() {
  const words = crypto.getRandomValues(new Uint32Array(4));
  return Array.from(words, (word) => word.toString(36)).join("");
}

/**
 * Wait for the first attempt only: a link that someone has just pasted should fail at once.
 * @param {Connection} connection
 */
export async function reached(connection) {
  await new Promise((done) => connection.addEventListener("status", done, { once: true }));
  if (connection.status === "open") return connection;
  connection.close();
  throw connection.error ?? unreachable(connection);
}

/**
 * The view, if a command could be sent now. A macro should fail at once, not act a minute later.
 * @param {Connection} connection
 */
export async function liveView(connection) {
  if (connection.status === "connecting") {
    await new Promise((done) => connection.addEventListener("status", done, { once: true }));
  }
  if (connection.status === "open" && connection.view) return connection.view;
  throw connection.error ?? unreachable(connection);
}

/** @param {Connection} connection */
function unreachable(connection) {
  const advice = "Is War Council running, and may this page reach your local network?";
  return new Refusal("unreachable", `Cannot reach ${parseLink(connection.link).server}. ${advice}`);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
