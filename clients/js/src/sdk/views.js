// Reading a view, for the macros and the pages. It is not public.

/** @import { View } from "./protocol.js" */

/** As the server reads a name: case, spaces, `-` and `_` do not matter. @param {View} view @param {string} name */
export function findCommander({ commanders = [] }, name) {
  const spelling = (/** @type {string} */ text) =>
    text
      .replace(/[\s_-]+/g, " ")
      .trim()
      .toLowerCase();
  return (
    commanders.find(({ id }) => id === name) ??
    commanders.find((each) => spelling(each.name) === spelling(name))
  );
}

/** Those that have yet to be rolled, of this seat's side or, for the GM, of both. @param {View} view */
export function deedsIn(view) {
  return Object.values(view.sides).flatMap((side) => side.council?.deeds ?? []);
}
