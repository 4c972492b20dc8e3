/** The host's campaigns, and the ways to begin one. */

/** @import { CampaignListing, Ok } from "../sdk/protocol.js" */
/** @import { HostContext } from "./new-battle.js" */
import { join, linkTo, parseLink } from "../sdk/warcouncil.js";
import { h } from "../ui/base/dom.js";
import { attempt } from "../ui/base/feedback.js";
import { houseRulesOf } from "../ui/base/schema.js";
import { counted, SIDES } from "../ui/base/words.js";
import { ask } from "../ui/forms/dialog.js";
import { pack } from "./campaign/archive.js";
import { chosenSet, setMenu } from "./house-rules-list.js";

/**
 * @param {HostContext} context
 * @param {CampaignListing[]} campaigns
 */
export function campaignList(context, campaigns) {
  const onchange = async (/** @type {any} */ { target }) => {
    await attempt(context.element, async () => {
      const archive = await pack(target.files[0]);
      enter(context, await context.connection.send("import_campaign", { archive }));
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
        h("button", { onclick: () => found(context) }, "New campaign"),
        h("label.button", "Import a campaign", chooser),
      ),
    ),
    campaigns.length > 0
      ? h(
          "ul.panel.battles",
          campaigns.map((each) => row(context, each)),
        )
      : h("p.muted", "Carry armies from battle to battle, with a calendar and links that last."),
  );
}

/** @type {(context: HostContext, token: string) => string} */
const pageOf = ({ connection }, token) =>
  linkTo(parseLink(connection.link).server, "campaign", token);

/** @type {(context: HostContext, answer: Ok) => void} */
const enter = (context, { tokens }) => location.assign(pageOf(context, tokens?.gm ?? ""));

/** @param {HostContext} context */
function found(context) {
  const names = Object.entries(context.rulesets).map(([id, { name }]) => [id, name]);
  const labels = Object.fromEntries(names);
  const ruleset = { type: "string", title: "Rules", enum: Object.keys(labels), labels };
  const sets = { draw: (/** @type {any} */ draft) => [setMenu(context, draft.ruleset)] };
  ask(context.element, {
    title: "New campaign",
    help: "All its battles are fought under one set of rules. The armies come next.",
    schema: { properties: { title: { type: "string", title: "Title" }, ruleset, sets } },
    path: "campaign",
    confirm: "Create the campaign",
    submit: async (campaign) => {
      const fields = { campaign, house_rules: chosenSet(context, campaign.ruleset) };
      enter(context, await context.connection.send("create_campaign", fields));
    },
  });
}

/**
 * @param {HostContext} context
 * @param {Record<string, any>} scenario A battle's, with both forces.
 */
export function beginCampaignFrom(context, scenario) {
  const { title, ruleset, options, a, b } = scenario;
  const forces = { a, b: a.name === b.name ? { ...b, name: `${b.name} (B)` } : b };
  // Its siege or its storm is not that of every battle to come.
  const { properties } = houseRulesOf(context.rulesets[ruleset].options);
  const houseRules = Object.keys(properties).map((name) => [name, options[name]]);
  ask(context.element, {
    title: "Begin a campaign",
    help: `It has this battle’s house rules, and ${a.name} and ${forces.b.name} as they were mustered, before their losses. Add the players’ commanders again there.`,
    schema: { properties: { title: { type: "string", title: "Title" } } },
    value: { title },
    path: "campaign",
    confirm: "Create the campaign",
    submit: async (named) => {
      const campaign = { ...named, ruleset, battle_options: Object.fromEntries(houseRules) };
      const created = await context.connection.send("create_campaign", { campaign });
      const gm = join(pageOf(context, created.tokens?.gm ?? ""), { to: "campaign" });
      try {
        for (const side of SIDES) await gm.send("add_army", { side, force: forces[side] });
      } catch (refusal) {
        await context.connection.send("delete", { battle: created.campaign });
        throw refusal;
      } finally {
        gm.close();
      }
      enter(context, created);
    },
  });
}

/**
 * @param {HostContext} context
 * @param {CampaignListing} listing
 */
function row(context, { campaign, title, ruleset, day, armies, token }) {
  const remove = () =>
    ask(context.element, {
      title: `Delete ${title}?`,
      help: "Its armies and chronicle go too, and its links stop working. This cannot be undone.",
      confirm: "Delete for good",
      submit: () => context.connection.send("delete", { battle: campaign }).then(context.refresh),
    });
  const rules = context.rulesets[ruleset]?.name ?? `${ruleset} (not installed)`;
  return h(
    "li",
    { key: campaign },
    h(
      "div",
      h("a", { href: pageOf(context, token) }, title),
      h("p.help", `${rules} · Day ${day} · ${counted(armies, "army", "armies")}`),
    ),
    h("button.small.quiet", { onclick: remove }, "Delete"),
  );
}
