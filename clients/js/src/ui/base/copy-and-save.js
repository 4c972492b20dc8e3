/** Copying and saving, in ways that work on a plain-http page. */

import { h } from "./dom.js";
import { layerOf, toast } from "./feedback.js";

/**
 * @param {HTMLElement} button
 * @param {string} text
 * @param {string} [advice] What to do with it.
 */
export function copy(button, text, advice = "") {
  const layer = layerOf(button);
  // `navigator.clipboard` is missing on plain http, and refused in many frames.
  const holder = Object.assign(document.createElement("textarea"), { className: "unseen" });
  Object.assign(holder, { value: text, readOnly: true });
  button.after(holder);
  holder.select();
  const copied = button.ownerDocument.execCommand("copy");
  holder.remove();
  button.focus();
  if (copied) toast(layer, `Copied. ${advice}`, "good");
  else window.prompt("This browser will not copy it for you. Copy it from here:", text);
}

/** @type {(label: string, text: string, advice?: string) => ReturnType<typeof h>} */
export function copyButton(label, text, advice) {
  const onclick = (/** @type {any} */ event) => copy(event.currentTarget, text, advice);
  return h("button.small", { onclick }, label);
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

/**
 * As a command takes a file. Only the server makes text of it.
 * @param {Blob} blob
 */
export async function base64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Hands on the TOML, JSON or YAML file that was chosen, and names it in any failure.
 * @param {HTMLInputElement} input
 * @param {(file: {file: string, format?: string}) => Promise<unknown>} read
 */
export async function readChosen(input, read) {
  const [file] = input.files ?? [];
  const format = file.name.split(".").at(-1)?.toLowerCase().replace("yml", "yaml");
  try {
    await read({ file: await base64(file), format });
  } catch (error) {
    throw new Error(`${file.name}: ${/** @type {Error} */ (error).message}`);
  } finally {
    input.value = ""; // so that the same file, once mended, can be chosen again
  }
}
