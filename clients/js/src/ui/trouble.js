/** What happened to a connection, and what to do about it. */

import { h } from "./dom.js";
import { brand } from "./heraldry.js";

/** @type {Record<string, string>} */
const HEADINGS = {
  revoked: "This link was revoked",
  bad_token: "This link opens no battle",
  bad_key: "This is not the host link",
  not_found: "This battle was deleted",
  invalid: "This link is incomplete",
  no_key: "You need a link to come in",
  not_a_spectator: "The overlay needs the spectators’ link",
};

/** @param {{code?: string, message: string} | null | undefined} error */
export const headingOf = (error) => HEADINGS[error?.code ?? ""] ?? "Disconnected";

/**
 * In place of a page that cannot be shown.
 * @param {{code?: string, message: string} | null | undefined} error
 */
export function deadEnd(error) {
  const detail = error?.message.replace(`${headingOf(error)}. `, "").replaceAll("`", "");
  return h(
    "section.panel.dead-end",
    { role: "alert" },
    brand(),
    h("h1", headingOf(error)),
    h("p", detail ?? "Reload the page to join again."),
  );
}

/**
 * In place of a page that has not arrived yet.
 * @param {string} status
 */
export function connecting(status) {
  const failing = status === "reconnecting";
  return h(
    "section.panel.dead-end",
    { role: "status" },
    brand(),
    h("h1", failing ? "The server is not answering" : "Connecting…"),
    failing && h("p", "Still trying. Check that it is running, and that you are on its network."),
  );
}

/**
 * Above a page that is still worth reading.
 * @param {string} status
 */
export function lostConnection(status) {
  const text = "Connection lost. Reconnecting… What you do now is sent once it is back.";
  return h("div.lost", { role: "status" }, status === "reconnecting" && h("p", text));
}
