import { stored } from "../vtt/storage.js";

/** Every game has the same address, and only the page's title tells them apart. */
export const GAME = `roll20.${document.title}`;

/** @template T @param {string} name @param {T} initial */
export function storedForGame(name, initial) {
  return stored(`${GAME}.${name}`, initial);
}
