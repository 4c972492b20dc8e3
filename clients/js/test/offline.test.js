import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { roll20Text } from "../src/roll20/template.js";
import { applyPatch, join, linkTo, parseLink } from "../src/sdk/warcouncil.js";

const vectors = new URL("../../../tests/fixtures/patches.json", import.meta.url);

for (const { name, before, patch, after } of JSON.parse(readFileSync(vectors))) {
  test(`patch: ${name}`, () => {
    const original = JSON.stringify(before);
    if (after) assert.deepEqual(applyPatch(before, patch), after);
    else assert.throws(() => applyPatch(before, patch));
    assert.equal(JSON.stringify(before), original);
  });
}

test("what a patch leaves alone keeps its identity", () => {
  const before = { sides: { a: {}, b: { name: "" } }, log: [{}, {}] };
  const after = applyPatch(before, [
    { op: "replace", path: "/sides/b/name", value: "Horde" },
    { op: "remove", path: "/log/0" },
  ]);
  assert.equal(after.sides.a, before.sides.a);
  assert.equal(after.log[0], before.log[1]);
});

test("a link keeps its prefix and its secret", () => {
  const link = linkTo("https://war.example/games/one", "host", "a key#%");
  assert.deepEqual(parseLink(` ${link}\n`), {
    server: "https://war.example/games/one",
    secret: "a key#%",
  });
});

test("a bad link closes the connection and says what is wrong with it", async () => {
  await assert.rejects(join("abc.def").ready, /should start with http/);
  await assert.rejects(join("ftp://127.0.0.1/battle#x").ready, /should start with http/);
  await assert.rejects(join("http://127.0.0.1/battle").ready, /cut short/);
});

test("an https page is told how to reach a plain-http server", async (t) => {
  globalThis.location = { protocol: "https:" };
  t.after(() => delete globalThis.location);
  const dialled = [];
  class Refusing {
    constructor(url) {
      dialled.push(url);
      throw new Error("SecurityError");
    }
  }
  const refusal = (server) => join(`${server}/battle#x`, { WebSocket: Refusing }).ready;
  await assert.rejects(refusal("http://war.example"), { code: "insecure", message: /over https/ });
  await assert.rejects(refusal("http://localhost:8420"), { code: "insecure" });
  await assert.rejects(refusal("https://war.example/x"), { code: "unreachable" });
  assert.deepEqual(dialled, ["ws://localhost:8420/ws", "wss://war.example/x/ws"]);
});

test("no name becomes a roll, a macro or a command in Roll20", () => {
  const name = "[[1d6]] @{x|y} %{a} ?{q} #m &#91; }} {{a=b}} [c](!d) **e** `f` <g>\n/w \u2028!api";
  const entry = { text: name, reasons: [name], dice: [{ sides: 20, value: 7 }] };
  const line = roll20Text(name, [entry, { ...entry, undone: true }]);
  const inert = "[^\\[\\]{}#&=|*<>`\\n\\u2028]+";
  const rows = ["name", "1\\.", "2\\."].map((label) => `\\{\\{${label}=${inert}\\}\\}`);
  assert.match(line, new RegExp(`^&\\{template:default\\} ${rows.join(" ")}$`));
  assert.match(line, /d20: 7.*\(Undone\)/);
});
