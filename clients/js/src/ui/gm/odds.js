/**
 * The server's odds as a chart, asked for again whenever a force or a rule changes: rough ones at
 * once, and the full ones after a pause.
 */

/** @import { Odds } from "../../sdk/protocol.js" */
/** @import { SeatProps } from "../stage/stage.js" */
import { Component, define, latest } from "../base/component.js";
import { h } from "../base/dom.js";
import { counted, nameOf, SIDES } from "../base/words.js";

/** @typedef {SeatProps & {lossUnit: string, drafts?: Record<string, object>}} Props */

/** @extends {Component<Props>} */
export class OddsChart extends Component {
  /** @type {Odds | null} */
  #odds = null;
  #problem = "";
  #askedAbout = "";
  /** @type {"stale" | "rough" | "full"} */
  #shown = "stale";

  #askInFull = latest(
    () => inTurn(this.props.connection, () => this.#send()),
    (answer, error) => {
      this.#odds = answer?.odds ?? null;
      this.#problem = error?.code === "waiting" ? "The odds need both forces." : error?.message;
      this.#shown = "full";
      this.update();
    },
  );

  /** @param {{rough?: boolean}} [how] */
  #send(how) {
    return this.props.connection.send("odds", { ...this.props.drafts, ...how });
  }

  /** @param {string} subject */
  async #askRoughly(subject) {
    const isCurrent = () => subject === this.#askedAbout;
    const ask = async () => (isCurrent() ? (await this.#send({ rough: true })).odds : null);
    // The request for the full odds reports any refusal.
    const rough = await inTurn(this.props.connection, ask).catch(() => null);
    if (!rough || !isCurrent()) return;
    // The last full figures stay, in italics, so that the panel does not jump.
    const { victory, exact, margin } = rough;
    this.#odds = { ...(this.#odds ?? rough), victory, exact, margin };
    this.#shown = "rough";
    this.update();
  }

  /** @override */
  draw() {
    const { view, drafts } = this.props;
    const forces = SIDES.map((side) => [view.sides[side].force, view.sides[side].summary]);
    const subject = JSON.stringify([view.step, view.options, forces, drafts]);
    if (subject !== this.#askedAbout) {
      this.#askedAbout = subject;
      this.#shown = "stale";
      this.#problem = "";
      this.#askRoughly(subject);
      this.#askInFull();
    }
    if (!this.#odds) return h("p.muted", this.#problem || "Working out the odds…");
    const busy = { "aria-busy": this.#shown !== "full" };
    return h("div.odds", { ...busy, "data-shown": this.#shown }, this.#chart(this.#odds));
  }

  /** @param {Odds} odds */
  #chart({ victory, advantage, mean_losses, death_risk, exact, margin, note }) {
    const { view } = this.props;
    const names = { a: nameOf(view, "a"), none: "No winner", b: nameOf(view, "b") };
    const outcomes = /** @type {const} */ (["a", "none", "b"]).filter(
      (who) => who !== "none" || victory.none,
    );
    const further = [
      ...SIDES.map((side) => {
        const edge = advantage[side];
        return edge && row(`${names[side]}: ${edge.label}`, percent(edge.victory[side]));
      }),
      ...SIDES.map((side) => {
        const lost = mean_losses[side];
        return (
          lost !== undefined && row(`${names[side]}: mean ${this.props.lossUnit}`, lost.toFixed(1))
        );
      }),
      ...Object.entries(death_risk).map(([name, risk]) => row(`${name} dies`, percent(risk))),
    ];
    return [
      h(
        "div.shares",
        { "aria-hidden": true },
        outcomes.map((who) =>
          h(`span.side-${who}`, { key: who, style: { "flex-grow": 100 * (victory[who] ?? 0) } }),
        ),
      ),
      h(
        "dl.figures.legend",
        outcomes.map((who) =>
          h("div", h("dt", h(`span.side-${who}`, names[who])), h("dd", percent(victory[who]))),
        ),
      ),
      h(
        "p.help",
        exact ? "Exact. " : `Give or take ${counted(Math.ceil(100 * (margin ?? 0)), "point")}. `,
        h("span.note", note),
      ),
      further.some(Boolean) && h("details", h("summary", "More figures"), h("dl.figures", further)),
    ];
  }
}

/** @type {WeakMap<object, Promise<unknown>>} */
const lastAsked = new WeakMap();

/**
 * The server answers one request for odds at a time, and refuses a long queue of them.
 * @template Answer
 * @param {SeatProps["connection"]} connection
 * @param {() => Promise<Answer>} ask
 */
function inTurn(connection, ask) {
  const asked = Promise.allSettled([lastAsked.get(connection)]).then(ask);
  lastAsked.set(connection, asked);
  return asked;
}

/** @type {(label: string, value: string) => ReturnType<typeof h>} */
const row = (label, value) => h("div", h("dt", label), h("dd", value));

/** Rounding never makes a chance look certain or impossible. */
function percent(chance = 0) {
  if (chance > 0 && chance < 0.005) return "<1%";
  return chance < 1 && chance >= 0.995 ? ">99%" : `${Math.round(100 * chance)}%`;
}

define("wc-odds-chart", OddsChart);
