// A server under test, in a process of its own, and what Linux says that it has used.

import { execFileSync, spawn } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Table } from "./table.js";

/** @typedef {Awaited<ReturnType<typeof start>>} Server */

const STORED_BYTES = `import sqlite3, sys
print(*sqlite3.connect(sys.argv[1]).execute("""
    SELECT (SELECT total(length(command)) + total(length(events)) FROM journal), page_count * page_size
    FROM pragma_page_count, pragma_page_size
""").fetchone())`;

/** @type {import("node:net").Socket[]} */
const sockets = [];
subscribe("net.client.socket", (/** @type {any} */ { socket }) => sockets.push(socket));

/** It is stopped when this process exits. @param {string} name @param {number} units */
export async function start(name, units) {
  /** @type {import("./table.js").Contender} */
  const contender = (await import(`./clients/${name}.js`)).default;
  const folder = mkdtempSync(join(tmpdir(), "warcouncil-benchmark-"));
  const python = process.env.PYTHON ?? "python3";
  const [program, ...flags] = contender.command({ python, folder, units });
  const child = spawn(program, flags, {
    cwd: import.meta.dirname,
    env: { PATH: process.env.PATH, NODE_ENV: "production" }, // none of the user's own settings
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => {
    child.kill("SIGKILL");
    rmSync(folder, { recursive: true, force: true });
  });
  /** @type {string} */
  const url = await new Promise((resolve, reject) => {
    child.on("exit", () => reject(new Error(`${name} stopped.`)));
    child.stdout.on("data", (text) => {
      const address = String(text).match(/http:\/\/127\.0\.0\.1:\d+/);
      if (address) resolve(address[0]);
    });
  });

  /** @param {string} file */
  const read = (file) => readFileSync(`/proc/${child.pid}/${file}`, "utf8");
  const cpuMicroseconds = () =>
    readdirSync(`/proc/${child.pid}/task`)
      .map((thread) => Number.parseInt(read(`task/${thread}/schedstat`), 10) / 1000)
      .reduce((sum, each) => sum + each);

  return {
    residentKiB: () => Number(read("status").match(/VmRSS:\s+(\d+)/)?.[1]),

    sentBytes: () => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0),

    /** War Council's journal, and its whole database. */
    storedBytes() {
      const printed = execFileSync(python, ["-c", STORED_BYTES, join(folder, "warcouncil.db")]);
      return String(printed).split(" ").map(Number);
    },

    /** The microseconds of CPU that all its threads spend. @param {() => Promise<unknown>} work */
    async cpuDuring(work) {
      const before = cpuMicroseconds();
      await work();
      return cpuMicroseconds() - before;
    },

    /** @param {number} count @param {number} size Units a side. */
    async tables(count, size = units) {
      const tables = [];
      while (tables.length < count) {
        tables.push(await new Table(await contender.create(url, size), size).open());
      }
      return tables;
    },
  };
}
