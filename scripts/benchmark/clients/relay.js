import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";

/** @type {import("../table.js").Contender} */
export default {
  command: ({ python }) => [python, "servers/relay.py"],

  async create(url) {
    const address = `${url}/${randomUUID()}`;
    return async (_seat, seen) => {
      const socket = new WebSocket(address, { perMessageDeflate: false });
      let round = 0;
      socket.on("message", (data) => {
        round = JSON.parse(data.toString()).round;
        seen(round);
      });
      await once(socket, "open");
      return {
        pick: (move) => socket.send(JSON.stringify({ round, move })),
        resolve: (dice) => socket.send(JSON.stringify({ round: round + 1, dice })),
      };
    };
  },
};
