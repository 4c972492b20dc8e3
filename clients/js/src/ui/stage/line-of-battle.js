/** The two forces as ranks of soldiers, who thin, waver, flee and fall. */

/** @import { Block } from "../../sdk/protocol.js" */
/** @import { Side } from "../base/words.js" */
/** @import { Formation, Placed } from "./formation.js" */
/** @import { ShownView } from "./director.js" */
import { Component, define } from "../base/component.js";
import { h } from "../base/dom.js";
import { ruler } from "../base/ruler.js";
import { nameOf, SIDES } from "../base/words.js";
import { drawUp, FIGURE_DEPTH, stillStanding } from "./formation.js";

/** In em: between the two sides, and under a line that is too crowded for names. */
const [NO_MANS_LAND, TALLY_HEIGHT] = [2, 2];
/** Figures of this width can be seen behind a number. */
const ROOMY = 1;
/** @type {Record<string, string>} */
const BEARINGS = {
  steady: "steady",
  wavering: "wavering",
  fleeing: "fleeing",
  gone: "off the field",
  fallen: "fallen",
};
/** Each is 10 wide, faces right, and has its feet at the origin. */
const BODY =
  "M-1.9-9.3a1.7 1.9 0 0 1 3.4 0v.5a1.7 1.5 0 0 1-3.4 0ZM-2.3-7.1h4l.6 4.1-.9.1L2.2 0H.5L-.3-2.6-1.5 0h-1.7l1-3-.9-.2Z";
const SHIELDS = {
  a: "M.2-6.8h3.6v2.3c0 1.4-1 2.2-1.8 2.7C1.2-2.3.2-3.1.2-4.5Z",
  b: "M2-6.9a2.1 2.2 0 1 0 .01 0Z",
};
const SPEAR = "M3.1-1l.9-9.3-.5-.3.95-2.2.55 2.35-.5.2L3.6-1Z";
const STANDARD = "M-3.9 0v-13h.5v.3l4.9.2-1.2 1 1.2 1-4.9.2V0Z";
const FIGURES = h(
  "svg.unseen",
  { "aria-hidden": true },
  SIDES.flatMap((side) =>
    [SPEAR, STANDARD].map((arms, index) =>
      h(
        "g",
        { id: `${index ? "ensign" : "soldier"}-${side}` },
        h("path", { d: BODY }),
        h("path", { d: arms, style: { fill: index ? "var(--gilt)" : "var(--steel)" } }),
        h("path", { d: SHIELDS[side], style: { fill: "var(--field)", stroke: "var(--gilt)" } }),
      ),
    ),
  ),
);

/** @typedef {{view: ShownView}} Props */

/** @extends {Component<Props>} */
export class LineOfBattle extends Component {
  #room = { width: 0, height: 0 };
  /** @type {{inputs: object[], formation: Formation} | undefined} */
  #drawnUp;
  #ruler = ruler((_, { width, height }) => {
    const em = Number.parseFloat(getComputedStyle(this).fontSize);
    this.#room = { width: (width / em - NO_MANS_LAND) / 2, height: height / em };
    this.update();
  });

  /** @override */
  draw() {
    const { view } = this.props;
    const lines = SIDES.map((side) => view.sides[side].summary?.line ?? []);
    if (this.#room.width <= 0) return [null, null, this.#ruler];
    const { figure, gap, isLabelled, sides } = this.#formation(lines);
    const hosts = SIDES.map((side, at) =>
      h(
        `div.host.side-${side}`,
        {
          class: figure >= ROOMY && "roomy",
          role: "img",
          "aria-label": `${nameOf(view, side)}: ${tally(lines[at])}`,
          style: { "--figure": `${figure}em`, "--gap": `${gap}em` },
        },
        sides[at].map((row) =>
          h(
            "div.blocks",
            row.map((each) => this.#block(side, each, isLabelled)),
          ),
        ),
        !isLabelled && h("p.tally", tally(lines[at])),
      ),
    );
    return [FIGURES, hosts, this.#ruler];
  }

  /** Most views change nothing on the field. @param {Block[][]} lines */
  #formation(lines) {
    const inputs = [...lines, this.#room];
    if (this.#drawnUp?.inputs.every((each, at) => each === inputs[at]))
      return this.#drawnUp.formation;
    const { width, height } = this.#room;
    let formation = drawUp(lines, width, height);
    if (!formation.isLabelled) formation = drawUp(lines, width, height - TALLY_HEIGHT);
    this.#drawnUp = { inputs, formation };
    return formation;
  }

  /** @type {(side: Side, placed: Placed, isLabelled: boolean) => ReturnType<typeof h>} */
  #block(side, placed, isLabelled) {
    const { scene, earlier } = this.props.view;
    const { name, left, size, bearing } = placed.block;
    const before = earlier?.[side].summary?.line[placed.index];
    const change = before?.name === name ? whole(left) - whole(before.left) : 0;
    const strikes = scene?.beat === "dice" && scene.entries.some(({ unit }) => unit === name);
    return h(
      `div.block.${bearing in BEARINGS ? bearing : "steady"}`,
      {
        key: placed.index,
        class: strikes ? "striking" : change < 0 && "struck",
        style: { "flex-basis": `${placed.width}em` },
      },
      ranks(side, placed),
      isLabelled && [
        h("b", name),
        h(
          "small",
          change !== 0 && h("span.toll", { key: left }, change < 0 ? `−${-change}` : `+${change}`),
          bearing === "steady" ? size > 1 && whole(left) : h("em", BEARINGS[bearing] ?? bearing),
        ),
      ],
    );
  }
}

/** The front falls first, raggedly, and the standard last. @type {(side: Side, placed: Placed) => ReturnType<typeof h>} */
function ranks(side, placed) {
  const across = Math.ceil(placed.figures / placed.depth);
  // One creature is one figure, as large as its ground allows.
  const drawn = placed.block.single ? { ...placed, figures: 1, depth: 1 } : placed;
  const width = placed.block.single ? Math.min(across, placed.depth) : across;
  const { figures, depth } = drawn;
  const [files, standing] = [Math.ceil(figures / depth), stillStanding(drawn)];
  const places = Array.from({ length: figures }, (_, index) => {
    const [file, rank] = [Math.floor(index / depth), index % depth];
    const luck = ((index * 37 + placed.index * 11) % 17) / 17;
    return { index, file, rank, luck, risk: index && file + 2.5 * luck + 0.1 };
  });
  const lost = new Set([...places].sort((x, y) => x.risk - y.risk).slice(standing));
  return h(
    "svg.ranks",
    { viewBox: `0 0 ${files * 10} ${depth * FIGURE_DEPTH * 10}`, style: { "--files": width } },
    places.map((place) =>
      h("use", {
        href: `#${place.index === 0 && figures > 3 ? "ensign" : "soldier"}-${side}`,
        class: lost.has(place) && "lost",
        style: {
          "--x": `${place.file * 10 + 5}px`,
          "--y": `${(place.rank + 1) * FIGURE_DEPTH * 10}px`,
          "--luck": place.luck.toFixed(2),
        },
      }),
    ),
  );
}

/** `12 steady, 3 fallen`. @param {Block[]} line */
function tally(line) {
  return Object.entries(BEARINGS)
    .map(([bearing, words]) => [line.filter((block) => block.bearing === bearing).length, words])
    .filter(([count]) => count)
    .map((pair) => pair.join(" "))
    .join(", ");
}

/** A remnant still counts for one. @param {number} left */
const whole = (left) => Math.max(Math.round(left), Math.sign(left));

define("wc-line-of-battle", LineOfBattle);
