/** Passing messages, copying and saving. All of it works on a plain-http page. */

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
function toast(layer, text, tone) {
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

/**
 * @param {HTMLElement} button
 * @param {string} text
 */
export async function copy(button, text) {
  const layer = layerOf(button);
  // `navigator.clipboard` is missing on plain http, and refused in many frames.
  const holder = Object.assign(document.createElement("textarea"), { className: "unseen" });
  Object.assign(holder, { value: text, readOnly: true });
  button.after(holder);
  holder.select();
  const copied = button.ownerDocument.execCommand("copy");
  holder.remove();
  button.focus();
  if (copied) toast(layer, "Copied.", "good");
  else window.prompt("This browser will not copy it for you. Copy it from here:", text);
}

/**
 * @param {string} title Becomes the file's name.
 * @param {string} suffix
 * @param {unknown} content Anything but text or a Blob is saved as JSON.
 */
export function download(title, suffix, content) {
  const isReady = typeof content === "string" || content instanceof Blob;
  const data = isReady ? content : `${JSON.stringify(content, null, 2)}\n`;
  const name =
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "battle";
  const href = URL.createObjectURL(new Blob([data]));
  Object.assign(document.createElement("a"), { href, download: name + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
