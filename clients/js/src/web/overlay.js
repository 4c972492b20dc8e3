/** For a stream: the banners and the latest news on a clear background, with nothing to click. */

import { join } from "../sdk/warcouncil.js";
import { banners } from "../ui/banners.js";
import { Countdown } from "../ui/countdown.js";
import { h, use } from "../ui/dom.js";
import { news } from "../ui/log.js";
import { PickCards } from "../ui/pick-cards.js";
import { resultPanel } from "../ui/stage.js";
import { connecting, deadEnd, lostConnection } from "../ui/trouble.js";
import { show } from "./page.js";

const NOT_FOR_STREAMS = {
  code: "not_a_spectator",
  message:
    "This one would put a side’s secrets on the stream. In the console, choose Links, then Copy OBS overlay.",
};

const connection = join(location.href);
for (const type of ["view", "status"]) connection.addEventListener(type, () => show(overlay()));

function overlay() {
  const { view, status, error } = connection;
  if (status === "closed") return deadEnd(error);
  if (!view) return connecting(status);
  if (view.seat !== "watch") return deadEnd(NOT_FOR_STREAMS);
  if (view.idle) return h("h1.unseen", view.title);
  return h(
    "div.stage",
    { key: view.battle },
    h("h1.unseen", view.title),
    banners(view),
    lostConnection(status),
    view.deadline !== null && use(Countdown, { view, connection }),
    view.phase !== "muster" &&
      use(PickCards, { view, connection, centre: resultPanel(view) ?? news(view.log) }),
  );
}
