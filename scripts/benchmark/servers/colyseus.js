// Colyseus in memory, patching at once after each command.

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { muster, playRound, SIDES } from "../game.js";

/** @import { Client } from "@colyseus/core" */
/** @import { Side } from "../game.js" */

const count = () => t.uint16().default(0);
const Unit = schema({ name: t.string(), count: count(), lost: count(), rallied: count() }, "Unit");
const Force = schema(
  { name: t.string(), units: t.array(Unit), fallen: t.array("uint16"), ready: t.boolean() },
  "Force",
);
const Line = schema({ text: t.string(), dice: t.array("uint8") }, "Line");
const State = schema({ round: count(), a: Force, b: Force, lines: t.array(Line) }, "State");

class Battle extends Room {
  state = new State();
  /** @type {Partial<Record<Side, string>>} Outside the state, which everyone is sent. */
  picks = {};

  onCreate() {
    const { state } = this;
    this.patchRate = null;
    for (const side of SIDES) {
      const { name, units } = muster(side, Number(process.argv[2]));
      state[side] = new Force({ name, ready: false });
      state[side].units.push(...units.map((unit) => new Unit(unit)));
    }
    this.onMessage("pick", (client, move) => {
      const side = /** @type {Side} */ (client.userData);
      this.picks[side] = move;
      state[side].ready = true;
      this.broadcastPatch();
    });
    this.onMessage("resolve", (client, dice) => {
      if (client.userData !== "gm" || (state.round && !(state.a.ready && state.b.ready))) return;
      const lines = playRound(/** @type {any} */ (state), this.picks, dice);
      state.lines.clear();
      for (const { text, dice } of lines) {
        const line = new Line({ text });
        line.dice.push(...dice);
        state.lines.push(line);
      }
      this.picks = {};
      state.a.ready = state.b.ready = false;
      state.round++;
      this.broadcastPatch();
    });
  }

  /** @param {Client} client @param {{ seat: string }} options */
  onJoin(client, { seat }) {
    client.userData = seat;
  }
}

// It pings every 3 seconds by default, and the Python servers every 20.
const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false });
server.define("battle", Battle);
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${/** @type {any} */ (transport.server).address().port}`);
