import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { WebSocket } from "ws";
import { muster } from "../game.js";

const KEY = randomBytes(16).toString("hex");

/** @param {string} url @param {(message: any, bytes: number) => void} hear */
async function dial(url, hear = () => {}) {
  const socket = new WebSocket(`${url}/ws`); // it takes compression, as a browser does
  /** @type {(answer: any) => void} */
  let answered = () => {};
  socket.on("message", (/** @type {Buffer} */ data) => {
    const message = JSON.parse(data.toString());
    if (message.type === "error") throw new Error(message.message);
    if (message.type === "ok") answered(message);
    else hear(message, data.length);
  });
  await once(socket, "open");
  /** @param {object} command @returns {Promise<any>} */
  const ask = (command) =>
    new Promise((resolve) => {
      answered = resolve;
      socket.send(JSON.stringify({ id: randomBytes(12).toString("hex"), ...command }));
    });
  return { socket, ask };
}

/** @type {import("../table.js").Contender} */
export default {
  command: ({ python, folder }) => [
    ...["env", `WARCOUNCIL_HOST_KEY=${KEY}`, python, "-m", "warcouncil_server.cli", "serve"],
    ...["--host", "127.0.0.1", "--port", "0", "--data", folder, "--log-level", "warning"],
  ],

  async create(url, units) {
    const host = await dial(url);
    const scenario = { ruleset: "bcr", a: muster("a", units), b: muster("b", units) };
    const { tokens } = await host.ask({ type: "create", key: KEY, scenario });
    host.socket.close();

    /** @param {import("../game.js").Seat} side @param {number} unit */
    async function appoint(side, unit) {
      const gm = await dial(url);
      await gm.ask({ type: "join", token: tokens.gm });
      const { name } = scenario[/** @type {"a" | "b"} */ (side)].units[unit];
      const { token } = await gm.ask({ type: "commander", side, name, commands: [name] });
      gm.socket.close();
      return token;
    }

    return async (seat, seen, unit) => {
      const token = unit === undefined ? tokens[seat] : await appoint(seat, unit);
      let step = 0;
      const { ask } = await dial(url, ({ patch }, bytes) => {
        if (!patch) return;
        step = patch.find((/** @type {any} */ op) => op.path === "/step")?.value ?? step;
        seen(step, bytes);
      });
      await ask({ type: "join", token });
      return {
        pick: (move) => ask({ type: "pick", step, pick: { move } }),
        resolve: (dice) => ask({ type: "resolve", step, dice }),
      };
    };
  },
};
