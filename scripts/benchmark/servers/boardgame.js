// boardgame.io with its in-memory store. Player 0 is side A, 1 is side B and 2 is the GM.

import { createRequire } from "node:module";
import { muster, playRound, SIDES } from "../game.js";

/** @import { Force, Line, Side } from "../game.js" */
/**
 * @typedef {object} State
 * @property {number} round
 * @property {Record<Side, Force>} forces
 * @property {Partial<Record<Side, string>>} picks
 * @property {Line[]} lines
 */

const require = createRequire(import.meta.url); // its entry points are folders
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

/** @param {Side} side @returns {Force} */
function force(side) {
  const { name, units } = muster(side, Number(process.argv[2]));
  return { name, units: units.map((unit) => ({ ...unit, lost: 0, rallied: 0 })), fallen: [] };
}

const onTheServer = { client: false, ignoreStaleStateID: true };

/** @type {import("boardgame.io").Game<State>} */
const game = {
  name: "battle",
  disableUndo: true,
  setup: () => ({ round: 0, forces: { a: force("a"), b: force("b") }, picks: {}, lines: [] }),
  turn: { activePlayers: ActivePlayers.ALL },
  playerView: ({ G, playerID }) => {
    const own = playerID ? SIDES[Number(playerID)] : undefined;
    const picks = Object.entries(G.picks).map(([side, move]) => [side, side === own ? move : "?"]);
    return { ...G, picks: Object.fromEntries(picks) };
  },
  moves: {
    pick: {
      ...onTheServer,
      redact: true,
      move: ({ G, playerID }, move) => {
        G.picks[SIDES[Number(playerID)]] = move;
      },
    },
    resolve: {
      ...onTheServer,
      move: ({ G, playerID }, dice) => {
        if (playerID !== "2" || (G.round && !(G.picks.a && G.picks.b))) return INVALID_MOVE;
        G.lines = playRound(G.forces, G.picks, dice);
        G.picks = {};
        G.round++;
      },
    },
  },
};

// `port` goes straight to Node's `listen`, which is the only way to give it a host.
const port = /** @type {any} */ ({ port: 0, host: "127.0.0.1" });
const { appServer } = await Server({ games: [game], origins: [] }).run({ port });
console.log(`http://127.0.0.1:${/** @type {any} */ (appServer.address()).port}`);
