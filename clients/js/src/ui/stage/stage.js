/** The battle as everyone sees it. Each seat adds its own controls. */

import { h, use } from "../base/dom.js";
import { shield } from "../base/heraldry.js";
import { widthRuler } from "../base/ruler.js";
import { inSentence, nameOf, SIDES } from "../base/words.js";
import { banners } from "./banners.js";
/** @import { Child } from "../base/dom.js" */
/** @import { View } from "../../sdk/protocol.js" */
/** @import { Connection } from "../../sdk/warcouncil.js" */
/** @import { Side } from "../base/words.js" */
/** @import { ShownView } from "./director.js" */
import { caption, upperHand } from "./caption.js";
import { tray } from "./dice.js";
import { forcePanel } from "./force-panel.js";
import { Log } from "./log.js";
import { PickCards } from "./pick-cards.js";
import { recapPanel } from "./recap.js";
import { SoundSwitch } from "./sound.js";
import { theatre } from "./theatre.js";
import { trendChart } from "./trend.js";

export const STAGE_RULER = widthRuler((ems) => ({ narrow: ems < 52 }));

/** @typedef {{view: ShownView, connection: Connection}} SeatProps */

/**
 * @param {SeatProps} seated
 * @param {Child} [controls] Shown straight under the banners.
 * @param {(side: Side) => Child} [tools] Shown at the head of each force.
 */
export function stage({ view, connection }, controls, tools) {
  const started = view.phase !== "muster";
  return h(
    "div.stage",
    view.scene && h("div.curtain", theatre(view, caption(view))),
    banners(view),
    resultPanel(view),
    recapPanel({ view, connection }),
    controls,
    started &&
      theatre({ ...view, scene: undefined }, [
        upperHand(view),
        view.seat !== "watch" && view.phase === "fighting" && use(SoundSwitch, {}),
      ]),
    started && use(PickCards, { view, connection, centre: [tray(view.log), trendChart(view)] }),
    h(
      "div.field",
      { class: view.phase },
      started && use(Log, { log: view.log, connection }),
      SIDES.map((side) => {
        const { summary } = view.sides[side];
        if (!summary) return null;
        return h(
          `div.force-place.side-${side}`,
          forcePanel(side, { ...summary, name: nameOf(view, side) }, tools?.(side)),
        );
      }),
    ),
    STAGE_RULER,
  );
}

/** Only who won, since the recap follows it. @param {View} view */
export function resultPanel(view) {
  const { result, sides } = view;
  if (!result) return null;
  const { winner } = result;
  return h(
    "section.result",
    { class: winner && `side-${winner}`, "aria-label": "Result" },
    winner && shield(winner, sides[winner].name),
    h("h2", winner ? `Victory to ${inSentence(nameOf(view, winner))}` : "No winner"),
  );
}
