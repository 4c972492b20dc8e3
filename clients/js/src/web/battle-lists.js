/** The host's battles, in progress and finished. */

/** @import { Listing } from "../sdk/protocol.js" */
/** @import { Hall } from "./new-battle.js" */
import { join, linkTo, parseLink } from "../sdk/warcouncil.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/feedback.js";
import { download } from "../ui/takeaway.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {Hall} hall
 * @param {Listing[]} battles
 */
export function battleLists(hall, battles) {
  const finished = battles.filter(({ phase }) => phase === "ended");
  const running = battles.filter(({ phase }) => phase !== "ended");
  const list = (/** @type {Listing[]} */ some) =>
    h(
      "ul.panel.battles",
      some.map((each) => row(hall, each)),
    );
  return [
    running.length > 0 && h("section", h("h2", "In progress"), list(running)),
    finished.length > 0 && h("section", h("h2", "Finished"), list(finished)),
  ];
}

/**
 * @param {Hall} hall
 * @param {Listing} listing
 */
function row({ element, connection, rulesets, refresh }, listing) {
  const { battle, title, phase, round, result, ruleset, updated, token } = listing;
  const link = linkTo(parseLink(connection.link).server, "battle", token);
  const save = async () => {
    const seat = join(link);
    try {
      download(title, ".json", (await seat.send("export_scenario")).scenario);
    } finally {
      seat.close();
    }
  };
  const remove = () =>
    ask(element, {
      title: `Delete ${title}?`,
      help: "Its log goes too, and its links stop working. This cannot be undone.",
      confirm: "Delete for good",
      submit: () => connection.send("delete", { battle }).then(refresh),
    });
  return h(
    "li",
    { key: battle },
    h(
      "div",
      h("a", { href: link }, title),
      h("p", result ?? (phase === "muster" ? "Mustering" : `Round ${round}`)),
      h("p.help", `${rulesets[ruleset]?.name ?? ruleset} · ${WHEN.format(updated * 1000)}`),
    ),
    h(
      "p.buttons",
      h("button.small", { onclick: () => attempt(element, save) }, "Save as a scenario"),
      h("button.small.quiet", { onclick: remove }, "Delete"),
    ),
  );
}
