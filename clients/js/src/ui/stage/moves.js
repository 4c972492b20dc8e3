/** A log as people read it: a headline for each move, with that move's entries under it. */

/** @import { Entry, Headline } from "../../sdk/protocol.js" */

/** The weight from which an entry is too important to fold away. */
export const MOMENTOUS = 2;

/** A name's "The" may have lost its capital in one of them. @param {string} whole @param {string} part */
export const says = (whole, part) => whole.toLowerCase().includes(part.toLowerCase());

/** @typedef {{headline: Headline | null, entries: Entry[]}} Move */

/**
 * An entry that is no part of a move, or is the whole of one, stands alone with no headline.
 * @param {Entry[]} log
 * @returns {Move[]}
 */
export function byMove(log) {
  /** @type {Move[]} */
  const moves = [];
  for (const entry of log) {
    const { headline, number, text } = entry;
    if (!headline || (headline.first === number && says(text, headline.text))) {
      moves.push({ headline: null, entries: [entry] });
      continue;
    }
    const start = moves.findLastIndex(({ entries }) => entries[0].number < headline.first) + 1;
    const earlier = moves.splice(start).flatMap((each) => each.entries);
    moves.push({ headline, entries: [...earlier, entry] });
  }
  return moves;
}

/** What is momentous, and found no room in the headline. @param {Move} move */
export function alsoNews({ headline, entries }) {
  const told = entries.filter((each) => each.weight >= MOMENTOUS).map((x) => x.gist ?? x.text);
  return [...new Set(told)].filter((text) => !says(headline?.text ?? "", text));
}
