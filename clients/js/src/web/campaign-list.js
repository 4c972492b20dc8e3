/** The host's campaigns, and the two ways to begin one. */

/** @import { CampaignListing, Ok } from "../sdk/protocol.js" */
/** @import { Hall } from "./new-battle.js" */
import { linkTo, parseLink } from "../sdk/warcouncil.js";
import { ask } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { attempt } from "../ui/feedback.js";
import { counted } from "../ui/words.js";
import { pack } from "./campaign/archive.js";

/**
 * @param {Hall} hall
 * @param {CampaignListing[]} campaigns
 */
export function campaignList(hall, campaigns) {
  const onchange = async (/** @type {any} */ { target }) => {
    await attempt(hall.element, async () => {
      const archive = await pack(target.files[0]);
      enter(hall, await hall.connection.send("import_campaign", { archive }));
    });
    target.value = ""; // so that the same file, once mended, can be chosen again
  };
  const chooser = h("input.unseen", { type: "file", accept: ".json", onchange });
  return h(
    "section",
    h(
      "header",
      h("h2", "Campaigns"),
      h(
        "p.buttons",
        h("button", { onclick: () => found(hall) }, "New campaign"),
        h("label.button", "Import a campaign", chooser),
      ),
    ),
    campaigns.length > 0
      ? h(
          "ul.panel.battles",
          campaigns.map((each) => row(hall, each)),
        )
      : h("p.muted", "Carry armies from battle to battle, with a calendar and links that last."),
  );
}

/** @type {(hall: Hall, token: string) => string} */
const pageOf = ({ connection }, token) =>
  linkTo(parseLink(connection.link).server, "campaign", token);

/** @type {(hall: Hall, answer: Ok) => void} */
const enter = (hall, { tokens }) => location.assign(pageOf(hall, tokens?.gm ?? ""));

/** @param {Hall} hall */
function found(hall) {
  const names = Object.entries(hall.rulesets).map(([id, { name }]) => [id, name]);
  const labels = Object.fromEntries(names);
  const ruleset = { type: "string", title: "Rules", enum: Object.keys(labels), labels };
  ask(hall.element, {
    title: "New campaign",
    help: "All its battles are fought under one set of rules. The armies come next.",
    schema: { properties: { title: { type: "string", title: "Title" }, ruleset } },
    path: "campaign",
    confirm: "Create the campaign",
    submit: async (campaign) =>
      enter(hall, await hall.connection.send("create_campaign", { campaign })),
  });
}

/**
 * @param {Hall} hall
 * @param {CampaignListing} listing
 */
function row(hall, { campaign, title, ruleset, day, armies, token }) {
  const remove = () =>
    ask(hall.element, {
      title: `Delete ${title}?`,
      help: "Its armies and chronicle go too, and its links stop working. This cannot be undone.",
      confirm: "Delete for good",
      submit: () => hall.connection.send("delete", { battle: campaign }).then(hall.refresh),
    });
  const rules = hall.rulesets[ruleset]?.name ?? ruleset;
  return h(
    "li",
    { key: campaign },
    h(
      "div",
      h("a", { href: pageOf(hall, token) }, title),
      h("p.help", `${rules} · Day ${day} · ${counted(armies, "army", "armies")}`),
    ),
    h("button.small.quiet", { onclick: remove }, "Delete"),
  );
}
