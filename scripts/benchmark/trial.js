// node trial.js WORK SERVER [--quick]: one trial on a fresh server. Prints its figures as JSON.

import { setTimeout as sleep } from "node:timers/promises";
import { start } from "./server.js";

/** @import { Server } from "./server.js" */
/** @import { Table } from "./table.js" */

const [work, name, quick] = process.argv.slice(2);
const UNITS = 5;
const COMMANDERS = 12;
const BATTLES = quick ? 40 : 200;
const SPECTATORS = quick ? 500 : 5000;
const LATE_ROUND = quick ? 100 : 500;
const ROUNDS_PER_SNAPSHOT = 33; // so that each stretch measured pays for one
const PATIENCE_SECONDS = 180;

/** Each table plays as fast as the server answers. @param {Table[]} tables @param {number} rounds */
const play = (tables, rounds) =>
  Promise.all(
    tables.map(async (table) => {
      for (let round = 0; round < rounds; round++) await table.playRound();
    }),
  );

/** @param {Server} server @param {Table[]} tables @param {number} rounds */
const cpuPerRound = async (server, tables, rounds) =>
  (await server.cpuDuring(() => play(tables, rounds))) / (tables.length * rounds);

/**
 * The two groups take turns, so that the machine's moods fall on both.
 * @param {Server} server @param {Table[]} these @param {Table[]} those @param {number} rounds
 */
async function cpuRatio(server, these, those, rounds) {
  let [over, under] = [0, 0];
  for (let round = 0; round < rounds; round++) {
    over += await server.cpuDuring(() => play(these, 1));
    under += await server.cpuDuring(() => play(those, 1));
  }
  return over / under;
}

/** Each table plays a round a second, whether or not the others are late. @param {Table[]} tables */
async function latencies(tables, seconds = 5) {
  const began = performance.now();
  /** @type {number[]} */
  const waits = [];
  await Promise.all(
    tables.map(async (table, index) => {
      for (let second = 0; second < seconds; second++) {
        await sleep(
          Math.max(began + 1000 * (second + index / tables.length) - performance.now(), 0),
        );
        waits.push(await table.playRound());
      }
    }),
  );
  return waits.sort((x, y) => x - y);
}

/** @type {Record<string, (server: Server) => Promise<Record<string, number>>>} */
const WORKS = {
  async battles(server) {
    const tables = await server.tables(BATTLES);
    // Fills War Council's log, warms the peers' compiler, and spreads the snapshots evenly.
    await Promise.all(tables.map((table, n) => play([table], 4 + (n % ROUNDS_PER_SNAPSHOT))));
    const waits = await latencies(tables);
    const sent = server.sentBytes();
    return {
      p50: waits[Math.floor(waits.length * 0.5)],
      p99: waits[Math.floor(waits.length * 0.99)],
      cpuPerRound: await cpuPerRound(server, tables, 12),
      sentPerRound: (server.sentBytes() - sent) / (12 * BATTLES),
    };
  },

  async crowd(server) {
    const [[warmUp], [table]] = [await server.tables(1), await server.tables(1)];
    await play([warmUp], 100);
    const before = server.residentKiB();
    await table.addSpectators(SPECTATORS);
    const kibPerConnection = (server.residentKiB() - before) / SPECTATORS;
    await play([table], 2);
    const deliveriesPerRound = 3 * (SPECTATORS + 6);
    const cpuPerDelivery = (await cpuPerRound(server, [table], 5)) / deliveriesPerRound;
    return { kibPerConnection, cpuPerDelivery };
  },

  async length(server) {
    const [old, young] = [await server.tables(4), await server.tables(4)];
    const stored = server.storedBytes();
    await play(old, LATE_ROUND - 1);
    const [journalPerRound, filePerRound] = server
      .storedBytes()
      .map((bytes, index) => (bytes - stored[index]) / (old.length * (LATE_ROUND - 1)));
    await play(young, 4);
    old[0].bytes = young[0].bytes = 0;
    await play([...old, ...young], 1);
    const lateBytes = old[0].bytes / young[0].bytes;
    const lateCpu = await cpuRatio(server, old, young, ROUNDS_PER_SNAPSHOT);
    return { journalPerRound, filePerRound, lateBytes, lateCpu };
  },

  async scale(server) {
    const [many, few] = [await server.tables(BATTLES), await server.tables(BATTLES / 10)];
    const [big, small] = [await server.tables(4, 200), await server.tables(4, 20)];
    await play([...many, ...few, ...big, ...small], 2);
    return {
      tenfoldBattles: await cpuRatio(server, many, few, 8),
      tenfoldUnits: await cpuRatio(server, big, small, 16),
    };
  },

  async party(server) {
    const [led, plain] = [await server.tables(4, COMMANDERS), await server.tables(4, COMMANDERS)];
    for (const table of led) await table.addCommanders(COMMANDERS);
    await play([...led, ...plain], 2);
    return { commanders: await cpuRatio(server, led, plain, ROUNDS_PER_SNAPSHOT) };
  },
};

setTimeout(() => {
  throw new Error(`${name} did not finish "${work}" in ${PATIENCE_SECONDS} seconds.`);
}, PATIENCE_SECONDS * 1000);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
console.log(JSON.stringify(await WORKS[work](await start(name, UNITS))));
process.exit();
