import { Client } from "@colyseus/sdk";

/** @type {import("../table.js").Contender} */
export default {
  command: ({ units }) => [process.execPath, "servers/colyseus.js", String(units)],

  async create(url) {
    const client = new Client(url);
    let id = "";
    return async (seat, seen) => {
      const room = await (id ? client.joinById(id, { seat }) : client.create("battle", { seat }));
      id = room.roomId;
      await new Promise((resolve) => room.onStateChange.once(resolve));
      room.onStateChange((state) => seen(state.round));
      return {
        pick: (move) => room.send("pick", move),
        resolve: (dice) => room.send("resolve", dice),
      };
    };
  },
};
