/** The host's battles, by their phase. */

/** @import { Listing } from "../sdk/protocol.js" */
/** @import { HostContext } from "./new-battle.js" */
import { join, linkTo, parseLink } from "../sdk/warcouncil.js";
import { download } from "../ui/base/copy-and-save.js";
import { h } from "../ui/base/dom.js";
import { attempt } from "../ui/base/feedback.js";
import { ask } from "../ui/forms/dialog.js";
import { beginCampaignFrom } from "./campaign-list.js";
import { beginCopy } from "./new-battle.js";

const HEADINGS = { fighting: "In progress", muster: "Not yet started", ended: "Finished" };
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {HostContext} context */
export function battleLists(context) {
  const { battles } = context;
  return Object.entries(HEADINGS).map(([phase, heading]) => {
    const rows = battles.filter((each) => each.phase === phase).map((each) => row(context, each));
    return rows.length > 0 && h("section", h("h2", heading), h("ul.panel.battles", rows));
  });
}

/**
 * @param {HostContext} context
 * @param {Listing} listing
 */
function row(context, listing) {
  const { element, connection, rulesets, refresh } = context;
  const { battle, title, phase, round, result, ruleset, updated, token } = listing;
  const link = linkTo(parseLink(connection.link).server, "battle", token);
  const scenario = async () => {
    const seat = join(link);
    try {
      return (await seat.send("export_scenario")).scenario;
    } finally {
      seat.close();
    }
  };
  const save = async () => download(title, ".json", await scenario());
  const again = async () => beginCopy(context, { title, ...(await scenario()) });
  const carryOn = async () => beginCampaignFrom(context, { title, ...(await scenario()) });
  const remove = () =>
    ask(element, {
      title: `Delete ${title}?`,
      help: "Its log goes too, and its links stop working. This cannot be undone.",
      confirm: "Delete for good",
      submit: () => connection.send("delete", { battle }).then(refresh),
    });
  const namesakes = context.battles.some((other) => other !== listing && other.title === title);
  const facts = [
    rulesets[ruleset]?.name ?? `${ruleset} (not installed)`,
    WHEN.format(updated * 1000),
  ];
  return h(
    "li",
    { key: battle },
    h(
      "div",
      h("a", { href: link }, title),
      phase !== "muster" && h("p", result ?? `Round ${round}`),
      h("p.help", (namesakes ? [...facts, battle] : facts).join(" · ")),
    ),
    h(
      "p.buttons",
      rulesets[ruleset] &&
        h("button.small", { onclick: () => attempt(element, again) }, "Start a copy"),
      rulesets[ruleset] &&
        phase === "ended" &&
        h("button.small", { onclick: () => attempt(element, carryOn) }, "Begin a campaign"),
      h("button.small", { onclick: () => attempt(element, save) }, "Save as a scenario"),
      h("button.small.quiet", { onclick: remove }, "Delete"),
    ),
  );
}
