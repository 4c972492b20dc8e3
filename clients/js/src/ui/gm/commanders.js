/** Dealing out commands, and acting for one commander. */

/** @import { Council, CouncilMember } from "../../sdk/protocol.js" */
/** @import { Side } from "../base/words.js" */
/** @import { ConsoleContext } from "./context.js" */
import { h, use } from "../base/dom.js";
import { GENERAL, nameOf, PLAYERS } from "../base/words.js";
import { ask, openDialog } from "../forms/dialog.js";
import { asCommand, commandFields, nameLine, postInWords, progress } from "../party/members.js";
import { recordDeed } from "./deeds.js";
import { Invitations } from "./invitations.js";
import { standingIn } from "./standing-in.js";

/** @param {ConsoleContext} context @param {Side} side */
export function commanders(context, side) {
  const { view, connection } = context;
  const { council } = view.sides[side];
  if (!council) return null;
  const unheld = { id: GENERAL, name: "The general" };
  const row = (/** @type {CouncilMember | typeof unheld} */ owner) =>
    h(
      "li",
      { key: owner.id },
      h(
        "details",
        { "aria-label": owner.name },
        h("summary", nameLine({ view, connection, side }, owner)),
        h("p.help", "commands" in owner ? postInWords(owner) : "Whoever is on the side’s own link"),
        h(
          "p.buttons",
          standingIn(context, side, turnOf(council, owner)),
          "commands" in owner && tools(context, side, owner),
        ),
      ),
    );
  return h("ul.members", council.members.map(row), progress(council, GENERAL) && row(unheld));
}

/** @param {Council} council @param {Pick<CouncilMember, "id"> & Partial<CouncilMember>} owner */
function turnOf(council, { id, played_by = "players" }) {
  const state = progress(council, id);
  return { commander: id, played_by, waiting: state === "Thinking", ready: state === "Sealed" };
}

/** @param {ConsoleContext} context @param {Side} side @param {CouncilMember} member */
function tools(context, side, member) {
  if (context.view.phase === "ended") return null;
  /** @type {(label: string, onclick: () => void) => ReturnType<typeof h>} */
  const button = (label, onclick) => h("button.small", { onclick }, label);
  return [
    member.stakes.length > 0 && button("Record a deed", () => recordDeed(context, member)),
    button("Edit", () => appoint(context, side, member)),
    button("Link", () => showLink(context, side, member)),
    button("Dismiss", () => dismiss(context, member)),
  ];
}

/**
 * @param {ConsoleContext} context
 * @param {Side} side
 * @param {CouncilMember} [member] Without one, a newcomer.
 */
export function appoint({ element, view, connection }, side, member) {
  const schema = commandFields(view, side, member);
  const players = { ...PLAYERS, players: "Played by a player" };
  const played_by = {
    type: "string",
    title: "Who plays them",
    enum: Object.keys(players),
    labels: players,
    default: "players",
  };
  ask(element, {
    title: member ? `The command of ${member.name}` : `A commander for ${nameOf(view, side)}`,
    help: "Troops that another commander holds pass to this one.",
    schema: { ...schema, properties: { ...schema.properties, played_by } },
    value: member,
    confirm: member ? "Save" : "Add",
    submit: (all, changes) =>
      connection.send("commander", {
        ...asCommand(member ? changes : all),
        side,
        commander: member?.id,
      }),
  });
}

/** @param {ConsoleContext} context @param {Side} side @param {CouncilMember} member */
function showLink({ element, view, connection }, side, { id, name }) {
  openDialog(element, `The link of ${name}`, () =>
    use(Invitations, { view, connection, seats: [], commanders: [{ id, name, side }] }),
  ).element.classList.add("slim");
}

/** @param {ConsoleContext} context @param {CouncilMember} member */
function dismiss({ element, connection }, { id, name }) {
  ask(element, {
    title: `Dismiss ${name}?`,
    help: "Their link stops working, and their troops go to the general.",
    confirm: "Dismiss",
    submit: () => connection.send("dismiss", { commander: id }),
  });
}
