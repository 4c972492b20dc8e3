/** The GM's word on deeds, and recording those that were played elsewhere. */

/** @import { CouncilMember, OpenDeed, View } from "../../sdk/protocol.js" */
/** @import { Schema } from "../base/schema.js" */
/** @import { ConsoleContext } from "./context.js" */
import { h } from "../base/dom.js";
import { listed, SIDES } from "../base/words.js";
import { ask } from "../forms/dialog.js";
import { deedFields, deedTerms, lastDeedOf, outcomes, SECRET } from "../party/deed-terms.js";
import { membersOf } from "../party/members.js";

/** @param {View} view */
const openDeeds = (view) =>
  SIDES.flatMap((side) => {
    const { deeds = [], members = [], deed_die: sides = null } = view.sides[side].council ?? {};
    return members.flatMap((doer) =>
      deeds
        .filter(({ commander, status }) => commander === doer.id && status !== "declined")
        .map((deed) => ({ deed, doer, side, sides })),
    );
  });

/** @param {View} view */
export const hasDeedToJudge = (view) =>
  openDeeds(view).some(({ deed }) => deed.status === "declared");

/** For the main button: what would be passed over by pressing it now. @param {View} view */
export function deedsOutstanding(view) {
  const open = openDeeds(view).map(({ doer }) => doer.name);
  if (open.length > 0)
    return `${listed(open)} ${open.length > 1 ? "have deeds" : "has a deed"} open`;
  // The dice that come next may be the whole battle.
  const isUnfought =
    view.phase === "muster" || (view.ready.length === 0 && view.log[0]?.number === 1);
  const idle = SIDES.flatMap((side) => membersOf(view, side))
    .filter(({ played_by, stakes }) => played_by === "players" && stakes.length > 0)
    .map(({ name }) => name)
    .filter((name) => !lastDeedOf(view, name));
  return isUnfought && idle.length > 0 ? `No deed yet from ${listed(idle)}` : "";
}

/** @param {ConsoleContext} context */
export function deedCards(context) {
  const cards = openDeeds(context.view).map(({ deed, doer, side, sides }) => {
    const isDeclared = deed.status === "declared";
    const rollForThem = context.tableDice
      ? () => enterDie(context, deed, sides)
      : context.sender("roll_deed", { deed: deed.id });
    return h(
      `section.panel.party.deed.open.side-${side}`,
      { key: deed.id, "aria-label": `The deed of ${doer.name}` },
      h("h3", isDeclared ? `${doer.name} declares a deed` : `${doer.name} is to roll`),
      deedTerms(deed, doer, sides),
      h(
        "p.buttons",
        isDeclared &&
          h(
            "button.primary",
            { onclick: context.sender("judge_deed", { deed: deed.id }) },
            "Approve",
          ),
        !isDeclared && h("button", { onclick: rollForThem }, "Roll for them"),
        h("button", { onclick: () => change(context, deed, doer) }, "Change"),
        h("button.quiet", { onclick: () => decline(context, deed) }, "Decline"),
      ),
      context.view.phase === "muster" &&
        h("p.help", "Approving it ends the muster. No step is played until you resolve."),
    );
  });
  return cards.length > 0 && h("div.deeds", cards);
}

/**
 * @param {CouncilMember} doer
 * @param {Record<string, Schema>} [more]
 * @returns {Schema}
 */
function termsForm(doer, more) {
  const stakes = {
    type: "string",
    title: "Stakes",
    enum: doer.stakes.map(({ id }) => id),
    labels: Object.fromEntries(doer.stakes.map(({ id, suggestion }) => [id, suggestion])),
    default: doer.stakes[0]?.id,
  };
  /** @type {Schema["draw"]} */
  const draw = (draft) => {
    const chosen = doer.stakes.find(({ id }) => id === draft.stakes);
    return chosen && h("p.help", outcomes(chosen), `The usual difficulty is ${chosen.difficulty}.`);
  };
  return {
    properties: {
      text: { type: "string", title: "The deed", nullable: true },
      stakes,
      worth: { draw },
      difficulty: { type: "integer", title: "Difficulty", nullable: true },
      ...deedFields(doer),
      ...more,
    },
  };
}

/** @param {ConsoleContext} context @param {OpenDeed} deed @param {CouncilMember} doer */
function change({ element, connection }, deed, doer) {
  ask(element, {
    title: `The deed of ${doer.name}`,
    schema: termsForm(doer),
    value: deed,
    confirm: "Approve on these terms",
    submit: (terms) => connection.send("judge_deed", { ...terms, deed: deed.id }),
  });
}

/** @param {ConsoleContext} context @param {OpenDeed} deed */
function decline({ element, connection }, deed) {
  ask(element, {
    title: "Decline the deed",
    help: `“${deed.text}”`,
    schema: {
      properties: { reason: { type: "string", title: "Why, if you like", nullable: true } },
    },
    confirm: "Decline",
    submit: ({ reason }) =>
      connection.send("judge_deed", { deed: deed.id, approve: false, reason }),
  });
}

/** @param {ConsoleContext} context @param {OpenDeed} deed @param {number | null} sides */
function enterDie({ element, connection }, deed, sides) {
  const die = { type: "integer", title: `The d${sides} shows`, minimum: 1, nullable: true };
  ask(element, {
    title: "Roll at the table",
    help: "Leave it empty, and the server rolls.",
    schema: { properties: { die } },
    confirm: "Enter",
    submit: (rolled) => connection.send("roll_deed", { ...rolled, deed: deed.id }),
  });
}

/** @param {ConsoleContext} context @param {CouncilMember} doer */
export function recordDeed({ element, connection, view }, doer) {
  const outcome = {
    type: "string",
    title: "Outcome",
    enum: ["success", "failure"],
    labels: { "": "Still to be rolled" },
    nullable: true,
  };
  const ending = view.phase === "muster" ? " This ends the muster." : "";
  ask(element, {
    title: `A deed of ${doer.name}`,
    help: `Give the outcome of one that was played out elsewhere, or leave it to be rolled.${ending}`,
    schema: termsForm(doer, { secret: SECRET, outcome }),
    confirm: "Record",
    submit: (terms) => connection.send("deed", { ...terms, commander: doer.id }),
  });
}
