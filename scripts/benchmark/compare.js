// Runs every trial in turn, several times over, and prints the medians.

import { execFileSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;
const PASSES = quick ? 1 : 3;
const US = "warcouncil";
const SERVERS = [US, "boardgame", "colyseus", "relay"];
const TRIALS = { battles: SERVERS, crowd: SERVERS, length: [US], scale: [US], party: [US] };

/** @type {Record<string, Record<string, number[]>>} By figure, then by server. */
const samples = {};
const began = Date.now();
const [load] = loadavg();
for (let pass = 1; pass <= PASSES; pass++) {
  for (const [work, servers] of Object.entries(TRIALS)) {
    for (const server of pass % 2 ? servers : servers.toReversed()) {
      const flags = ["trial.js", work, server, ...(quick ? ["--quick"] : [])];
      const output = execFileSync(process.execPath, flags, {
        cwd: import.meta.dirname,
        stdio: ["ignore", "pipe", "inherit"],
      });
      const figures = Object.entries(JSON.parse(String(output)));
      for (const [figure, value] of figures) {
        samples[figure] ??= {};
        samples[figure][server] = [...(samples[figure][server] ?? []), value];
      }
      const shown = figures.map(([figure, value]) => `${figure} ${rounded(value)}`).join(", ");
      console.error(`${pass} of ${PASSES}, ${work}, ${server}: ${shown}`);
    }
  }
}

/** @param {number | undefined} value */
function rounded(value) {
  return value?.toLocaleString("en", { maximumSignificantDigits: 3 }) ?? "";
}

/** @param {string} figure @param {string} server */
function median(figure, server) {
  const values = samples[figure][server]?.toSorted((x, y) => x - y);
  return values?.[Math.floor(values.length / 2)];
}

const LABELS = {
  cpuPerRound: "200 battles, saturated: CPU per round, µs",
  p99: "At 200 rounds/s: p99 from resolve to the last viewer, ms",
  p50: "The same, median, ms",
  sentPerRound: "Bytes sent per round, to six sockets",
  journalPerRound: "Bytes stored per round: commands and events",
  filePerRound: "The same, with receipts, indexes and slack",
  cpuPerDelivery: "5,000 spectators: CPU per delivery, µs",
  kibPerConnection: "Memory per idle connection, KiB",
  lateCpu: "Round 500 over round 5: CPU",
  lateBytes: "Round 500 over round 5: bytes",
  tenfoldBattles: "Cost of 10× the battles",
  tenfoldUnits: "Cost of 10× the units",
  commanders: "Cost of 12 commanders a side",
};

console.log("| Work | War Council | boardgame.io | Colyseus | Bare relay |");
console.log("|---|--:|--:|--:|--:|");
for (const [figure, label] of Object.entries(LABELS)) {
  const cells = SERVERS.map((server) => rounded(median(figure, server)));
  console.log(`| ${[label, ...cells].join(" | ")} |`);
}
const size = quick ? "One pass at a fraction of the sizes named" : `Medians of ${PASSES} passes`;
const seconds = Math.round((Date.now() - began) / 1000);
console.log(`\n${size}, in ${seconds} s. Load before the run: ${load}.`);
console.log(`${cpus().length} × ${cpus()[0].model}, Node ${process.versions.node}.`);
