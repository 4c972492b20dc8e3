/** Rolls a report's dice again from their seeds, in the viewer's own browser. */

/** @import { Record as ReportRecord } from "../sdk/protocol.js" */
import { hmac, sha256 } from "./sha256.js";

const WORD = 2 ** 32;
const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text);

/** @param {string} seed */
function commitmentTo(seed) {
  return Array.from(sha256(bytes(seed)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} seed */
function roller(seed) {
  let counter = 0;
  return (/** @type {number} */ sides) => {
    for (;;) {
      const word = new DataView(hmac(bytes(seed), bytes(String(counter++))).buffer).getUint32(0);
      if (word < WORD - (WORD % sides)) return (word % sides) + 1;
    }
  };
}

/** @param {ReportRecord[]} records */
export function checkDice(records) {
  const tally = { checked: 0, entered: 0, faults: /** @type {string[]} */ ([]) };
  for (const { proof, log } of records) {
    const where = `Round ${log[0]?.round}`;
    const count = (/** @type {boolean} */ entered) =>
      log.filter((entry) => entry.entered === entered).flatMap((entry) => entry.dice);
    const rolled = count(false);
    tally.entered += count(true).length;
    tally.checked += rolled.length;
    if (!proof) {
      if (rolled.length > 0) tally.faults.push(`${where} has dice but no seed.`);
    } else if (commitmentTo(proof.seed) !== proof.commitment) {
      tally.faults.push(`${where}: the seed does not match its published hash.`);
    } else {
      const roll = roller(proof.seed);
      for (const { sides, value, purpose } of rolled) {
        const right = roll(sides);
        if (right !== value)
          tally.faults.push(`${where}: ${purpose} shows ${value}, not ${right}.`);
      }
    }
  }
  return tally;
}
