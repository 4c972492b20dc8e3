// Its wire protocol without its client, which would run the game again for every seat.

import { randomUUID } from "node:crypto";
import { io } from "socket.io-client";

const PLAYERS = { a: "0", b: "1", gm: "2", watch: undefined };

/** @type {import("../table.js").Contender} */
export default {
  command: ({ units }) => [process.execPath, "servers/boardgame.js", String(units)],

  async create(url) {
    const match = randomUUID();
    return async (seat, seen) => {
      const playerID = PLAYERS[seat];
      const socket = io(`${url}/battle`, { transports: ["websocket"], forceNew: true });
      let stateID = 0;
      socket.on("update", (_match, state) => {
        stateID = state._stateID;
        seen(state.G.round);
      });
      socket.emit("sync", match, playerID, undefined, 3);
      await new Promise((resolve) => socket.once("sync", resolve));
      /** @param {string} type @param {unknown} argument */
      const move = (type, argument) => {
        const action = { type: "MAKE_MOVE", payload: { type, args: [argument], playerID } };
        socket.emit("update", action, stateID, match, playerID);
      };
      return { pick: (name) => move("pick", name), resolve: (dice) => move("resolve", dice) };
    };
  },
};
