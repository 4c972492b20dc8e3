/** Passing messages: that something worked, or why it did not. */

const TOAST_MS = 6000;

/**
 * Where something must be put to be seen from `anchor`: an open dialog hides all else.
 * @param {Element} anchor
 */
export function layerOf(anchor) {
  // Not `instanceof`: in a detached window, a node may belong to that window's classes.
  const root = /** @type {ShadowRoot | Document} */ (anchor.getRootNode());
  return anchor.closest("dialog") ?? ("mode" in root ? root : document.body);
}

/** @type {(layer: ParentNode, text: string, tone: "good" | "bad") => void} */
export function toast(layer, text, tone) {
  layer.querySelector(".toast")?.remove();
  const note = Object.assign(document.createElement("p"), { className: `toast ${tone}` });
  note.setAttribute("role", "alert");
  note.textContent = text;
  layer.append(note);
  setTimeout(() => note.remove(), TOAST_MS);
}

/**
 * Run `action`, and show why if it fails. Resolves to whether it went through.
 * @param {Element} anchor
 * @param {() => Promise<unknown>} action
 */
export async function attempt(anchor, action) {
  const layer = layerOf(anchor);
  try {
    await action();
    return true;
  } catch (error) {
    toast(layer, explain(error), "bad");
    return false;
  }
}

/**
 * A refusal's message, without the step numbers that only programs use.
 * @param {any} error
 * @returns {string}
 */
export function explain(error) {
  return error.code === "stale_step" ? "Things have moved on. Look again first." : error.message;
}
