/**
 * A whole battle as one HTML file that needs no server. Every move is written out in it, so it also
 * reads from top to bottom where scripts are off, as in a chat program's preview.
 */

/** @import { Entry, Recap, Report, Summary } from "../../sdk/protocol.js" */
/** @import { Move } from "./moves.js" */
import { h, render } from "../base/dom.js";
import { amount, SIDES } from "../base/words.js";
import { alsoNews, byMove } from "./moves.js";
import { recapText } from "./recap-card.js";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";
const STYLE = `
:root { color-scheme: light dark; --paper: #fbf6ea; --ink: #271f16; --gold: #7a5410; --a: #1f4f96; --b: #9e2420 }
@media (prefers-color-scheme: dark) {
  :root { --paper: #0f1218; --ink: #efe8d8; --gold: #e3bd6b; --a: #8dbcff; --b: #ff958a }
}
body { max-width: 46em; margin: auto; padding: 1em; background: var(--paper); color: var(--ink);
  font: 1.15em / 1.45 "Iowan Old Style", Palatino, "Noto Serif", Georgia, serif; overflow-wrap: anywhere }
h1, h2, h3, p { margin: 0.4em 0 }
h1 { font-size: 1.4em } h2 { font-size: 1.25em }
h3, .when { color: var(--gold); font-size: 1em; font-style: italic }
nav:not([hidden]) { display: flex; gap: 0.6em; align-items: center }
nav input { flex: 1; min-width: 0; accent-color: var(--gold) }
button { padding: 0.5em 0.8em; font: inherit }
blockquote { margin: 0.8em 0; padding-left: 0.8em; border-left: 3px double var(--gold); font-style: italic }
.side-a { --side: var(--a) } .side-b { --side: var(--b) }
.forces { display: grid; grid-template-columns: 1fr 1fr; gap: 1.2em; margin: 1em 0 }
.forces strong, .honoured strong { display: block; color: var(--side) }
.bar { height: 0.7em; background: linear-gradient(90deg, var(--side) var(--left), #8884 0) }
ul { padding-left: 1.1em } small { display: block }
`;

/** Runs in the saved file, from its own source, so it may use nothing outside itself. */
function playBack() {
  const scenes = [...document.querySelectorAll("section")];
  const nav = /** @type {HTMLElement} */ (document.querySelector("nav"));
  const [back, next] = nav.querySelectorAll("button");
  const [slider] = nav.querySelectorAll("input");
  const go = (/** @type {number} */ by) => {
    slider.valueAsNumber += by;
    for (const [index, scene] of scenes.entries()) scene.hidden = index !== slider.valueAsNumber;
  };
  back.onclick = () => go(-1);
  next.onclick = () => go(1);
  slider.oninput = () => go(0);
  nav.hidden = false;
  slider.value = "0";
  go(0);
}

/** @param {Report} report @param {Recap} recap */
export function replayFile(report, recap) {
  const page = document.implementation.createHTMLDocument(report.title);
  const scenes = scenesOf(report);
  page.head.insertAdjacentHTML(
    "afterbegin",
    `<meta charset="utf-8"><meta name="viewport" content="width=device-width"><meta http-equiv="Content-Security-Policy" content="${POLICY}">`,
  );
  render(page.body, [
    h(
      "main",
      h("h1", report.title),
      h(
        "nav",
        { hidden: true },
        h("button", "Back"),
        h("input", { type: "range", max: scenes.length, "aria-label": "Move" }),
        h("button", "Next"),
      ),
      h(
        "div",
        { "aria-live": "polite" },
        scenes.map(scene),
        h("section", h("h2", recap.outcome), recapText(recap)),
      ),
    ),
  ]);
  // As text, since this page's own policy would object to such elements.
  const [style, script] = [`<style>${STYLE}</style>`, `<script>(${playBack})()</script>`];
  const { head, body } = page;
  return `<!doctype html>\n<html lang="en"><head>${head.innerHTML}${style}</head><body>${body.innerHTML}${script}</body></html>\n`;
}

/** @typedef {{told: Move[], forces: Partial<Record<"a" | "b", Summary>>}} Scene */

/** One for each move that stands. Narration goes with the move before it. @param {Report} report */
function scenesOf({ records }) {
  /** @type {Scene[]} */
  const scenes = [];
  /** @type {Move[]} */
  let opening = [];
  for (const { log, summaries, undone } of records) {
    if (undone) continue;
    if (summaries.a) {
      scenes.push({ told: [...opening, ...byMove(log)], forces: summaries });
      opening = [];
    } else {
      const spoken = log.filter((entry) => entry.kind === "narration");
      (scenes.at(-1)?.told ?? opening).push(...byMove(spoken));
    }
  }
  return scenes;
}

/** @param {Scene} shown */
function scene({ told, forces }) {
  const round = told.at(-1)?.entries.at(-1)?.round;
  return h(
    "section",
    h("p.when", round ? `Round ${round}` : "Before the battle"),
    told.map(move),
    h(
      "div.forces",
      SIDES.map((side) => forces[side] && force(side, forces[side])),
    ),
  );
}

/** @param {Move} told */
function move(told) {
  const { headline, entries } = told;
  if (entries[0].kind === "narration") return h("blockquote", entries[0].text);
  return [
    h("h2", headline?.text ?? entries[0].text),
    headline && alsoNews(told).map((text) => h("p", text)),
    h("details", h("summary", "Workings"), h("ul", entries.map(workings))),
  ];
}

/** @param {Entry} entry */
function workings({ text, reasons, dice }) {
  const rolls = dice.map(({ sides, value }) => `d${sides}: ${value}`);
  return h("li", text, h("small", [...reasons, ...rolls].join(" · ")));
}

/** @param {string} side @param {Summary} summary */
function force(side, { name, standing, units }) {
  const { label, value, max } = standing;
  return h(
    `div.side-${side}`,
    h("strong", name),
    h("div.bar", { style: { "--left": `${(100 * Number(value)) / (max || 1)}%` } }),
    h("p", `${label}: ${amount(standing)}`),
    h(
      "ul",
      units.map((each) => h("li", each.out ? h("s", each.name) : each.name)),
    ),
  );
}
