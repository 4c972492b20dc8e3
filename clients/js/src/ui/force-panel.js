/** The two forces: face to face on their banners, and one by one in detail. */

/** @import { Child } from "./dom.js" */
/** @import { Stat, Summary, Unit, View } from "../sdk/protocol.js" */
/** @import { Side } from "./words.js" */
import { h } from "./dom.js";
import { shield, swords } from "./heraldry.js";
import { amount } from "./words.js";

/** @param {View} view */
export function faceOff(view) {
  const stage = { muster: "Muster", fighting: "Round", ended: "Ended" }[view.phase];
  return h(
    "section.face-off",
    { "aria-label": "The forces" },
    banner(view, "a"),
    h("p.medallion", h("span", stage), view.phase === "fighting" ? h("b", view.round) : swords()),
    banner(view, "b"),
  );
}

/** @type {(view: View, side: Side) => Child} */
function banner(view, side) {
  const { name, summary } = view.sides[side];
  const roles = [view.seat === side && "Your side", view.result?.winner === side && "Victor"];
  return h(
    `div.banner.side-${side}`,
    shield(side, summary?.name),
    h("div.title", h("p.eyebrow", roles.filter(Boolean).join(" · ")), h("h2", name)),
    summary
      ? [
          h("p.strength", h("b", amount(summary.strength)), h("span", summary.strength.label)),
          h(
            "div.standing",
            bar(summary.standing),
            h("p", h("b", amount(summary.standing)), " ", summary.standing.label),
          ),
        ]
      : h("p.standing", view.ready.includes(side) ? "Mustered in secret" : "Not yet mustered"),
  );
}

/** @param {Stat} stat */
function bar({ value, max }) {
  const style = { "--share": max ? Math.min(1, Math.max(0, Number(value) / max)) : 0 };
  return h("span.bar", { style, "aria-hidden": true });
}

/**
 * @param {Side} side
 * @param {Summary} summary
 * @param {Child} [tools]
 */
export function roster(side, summary, tools) {
  return h(
    `section.panel.roster.side-${side}`,
    h("header", h("h3", summary.name), tools),
    summary.notices.map((notice) => h("p.notice", notice)),
    summary.units.length > 0 && h("ul.units", summary.units.map(unit)),
    figures([summary.strength, ...summary.stats]),
  );
}

/** @param {Unit} unit */
function unit({ name, tags, stats, out }) {
  const [chief] = stats;
  const heading = [
    h("span.name", name, out && h("span.unseen", " (out of the fight)")),
    chief && h("span.chief", h("small", chief.label), " ", amount(chief)),
    chief?.max ? bar(chief) : null,
    tags.length > 0 &&
      h(
        "span.tags",
        tags.map((tag) => h("span.tag", tag)),
      ),
  ];
  return h(
    "li",
    { class: out && "out" },
    chief ? h("details", h("summary.unit", heading), figures(stats)) : h("div.unit", heading),
  );
}

/** @param {Stat[]} stats */
function figures(stats) {
  return h(
    "dl.figures",
    stats.map((stat) =>
      h(
        "div",
        h("dt", stat.label),
        h("dd", amount(stat)),
        stat.reasons.length > 0 && h("dd.reasons", stat.reasons.join(" · ")),
      ),
    ),
  );
}
