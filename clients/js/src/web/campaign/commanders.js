/** One side's commanders, their posts and their lasting links. */

/** @import { CommanderPost, CommanderView } from "../../sdk/protocol.js" */
/** @import { Schema } from "../../ui/base/schema.js" */
/** @import { Side } from "../../ui/base/words.js" */
/** @import { CampaignContext } from "./page.js" */
import { linkTo, parseLink } from "../../sdk/warcouncil.js";
import { copyButton } from "../../ui/base/copy-and-save.js";
import { h } from "../../ui/base/dom.js";
import { attempt } from "../../ui/base/feedback.js";
import { counted } from "../../ui/base/words.js";
import { ask, openDialog } from "../../ui/forms/dialog.js";
import { qrCode } from "../../ui/gm/invitations.js";
import { DISCORD_ID, postInWords } from "../../ui/party/members.js";

const NAME = { type: "string", title: "Name" };
const GENERAL = {
  type: "boolean",
  title: "General",
  description: "Decides what nobody else holds.",
};
const NOBODY = "Nobody in the army";

/**
 * @param {CampaignContext} context
 * @param {Side} side
 */
export function commanders(context, side) {
  const { view } = context;
  const party = (view.commanders ?? []).filter((each) => each.side === side);
  const mayAppoint = view.seat === "gm" || (view.seat === side && !view.commander);
  if (party.length === 0 && !mayAppoint) return null;
  const label = `Commanders of Side ${side.toUpperCase()}`;
  return h(
    "section.commanders",
    { "aria-label": label },
    party.length > 0 && h("h3", "Commanders"),
    party.map((each) => card(context, each, mayAppoint || each.id === view.commander)),
    mayAppoint && h("button.add", { onclick: () => appoint(context, side) }, "Add a commander"),
  );
}

/**
 * @param {CampaignContext} context
 * @param {CommanderView} commander
 * @param {boolean} mayChange
 */
function card(context, commander, mayChange) {
  const { id, side, name, post, battles } = commander;
  const link = () => attempt(context.element, () => showLink(context, id));
  return h(
    `div.digest.side-${side}`,
    { key: id, role: "group", "aria-label": name },
    h(
      "p",
      name,
      h("small.muted", ` ${counted(battles, "battle")} `),
      id === context.view.commander && h("span.tag", "You"),
    ),
    post && h("p", postInWords(post, "no troops yet")),
    post &&
      mayChange &&
      h(
        "p.buttons",
        h("button.small", { onclick: link }, "Link"),
        h("button.small", { onclick: () => change(context, commander, post) }, "Change"),
        h("button.small.quiet", { onclick: () => dismiss(context, commander) }, "Dismiss"),
      ),
  );
}

/**
 * @param {CampaignContext} context
 * @param {Side} side
 */
function appoint(context, side) {
  ask(context.element, {
    title: "Add a commander",
    help: "They get a link of their own, which lasts from battle to battle.",
    schema: { properties: { name: NAME }, required: ["name"] },
    confirm: "Add the commander",
    submit: async ({ name }) => {
      const { commander } = await context.connection.send("commander", { side, name });
      attempt(context.element, () => showLink(context, commander ?? ""));
    },
  });
}

/**
 * @param {CampaignContext} context
 * @param {CommanderView} commander
 * @param {CommanderPost} post
 */
function change({ element, connection, view }, { id, side, name }, post) {
  const [troops, characters] = [view.troops?.[side] ?? [], view.characters?.[side] ?? []];
  /** @type {Record<string, Schema>} */
  const properties = { name: NAME, general: GENERAL };
  if (characters.length > 0) {
    properties.character = { type: "string", title: "Character", enum: [NOBODY, ...characters] };
  }
  // The keys are not the troops' names, which could be those of the other fields.
  for (const [index, title] of troops.entries()) {
    properties[`troop${index}`] = { type: "boolean", title: `Commands ${title}` };
  }
  if (view.discord) properties.discord_id = DISCORD_ID;
  const held = troops.map((each, index) => [`troop${index}`, post.commands.includes(each)]);
  const { general, character, discord_id } = post;
  ask(element, {
    title: `Change ${name}`,
    schema: { properties, required: ["name", "character"] },
    value: {
      name,
      general,
      discord_id,
      character: character ?? NOBODY,
      ...Object.fromEntries(held),
    },
    confirm: "Save",
    submit: (draft, changes) => {
      const commands = troops.filter((_, index) => draft[`troop${index}`]);
      return connection.send("commander", {
        commander: id,
        name: changes.name,
        general: changes.general,
        discord_id: changes.discord_id === null ? "" : changes.discord_id,
        character: changes.character === NOBODY ? "" : changes.character,
        commands: held.some(([key]) => `${key}` in changes) ? commands : undefined,
      });
    },
  });
}

/**
 * @param {CampaignContext} context
 * @param {string} commander
 */
async function showLink(context, commander) {
  const { element, connection, view } = context;
  const answer = await connection.send("commander", { commander });
  const { server, secret } = parseLink(connection.shareable(answer.link ?? ""));
  const to = (/** @type {"battle" | "campaign"} */ page) => linkTo(server, page, secret);
  const link = to("battle");
  const qr = view.seat === "gm" && (await connection.send("qr", { link })).qr;
  const name = context.view.commanders?.find(({ id }) => id === commander)?.name;
  openDialog(element, `The link for ${name}`, ({ close }) => {
    const onclick = () => {
      close();
      revoke(context, commander);
    };
    return h(
      "div.invitation",
      h("p.muted", "Bookmark it. It opens whichever battle is current, and waits between battles."),
      qr && qrCode(qr, `QR code for ${name}`),
      h(
        "p.buttons",
        copyButton("Copy link", link),
        h("a.button.small", { href: link, target: "_blank", rel: "noreferrer" }, "Open"),
        copyButton("Copy campaign link", to("campaign")),
        view.seat === "gm" && h("button.small.quiet", { onclick }, "Revoke"),
      ),
    );
  }).element.classList.add("slim");
}

/**
 * @param {CampaignContext} context
 * @param {string} commander
 */
function revoke(context, commander) {
  ask(context.element, {
    title: "Revoke this link?",
    help: "Everyone who uses it is disconnected, and you get a new one to hand out.",
    confirm: "Revoke the link",
    submit: async () => {
      await context.connection.send("commander", { commander, new_link: true });
      attempt(context.element, () => showLink(context, commander));
    },
  });
}

/**
 * @param {CampaignContext} context
 * @param {CommanderView} commander
 */
function dismiss({ element, connection }, { id, name }) {
  ask(element, {
    title: `Dismiss ${name}?`,
    help: "Their link stops working, and their record stays in the chronicle. This cannot be undone.",
    confirm: "Dismiss them",
    submit: () => connection.send("dismiss", { commander: id }),
  });
}
