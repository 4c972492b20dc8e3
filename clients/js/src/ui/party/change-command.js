/** A commander's own post, and the call to take troops for one who was admitted with none. */

/** @import { CouncilMember } from "../../sdk/protocol.js" */
/** @import { SideProps } from "./members.js" */
import { h } from "../base/dom.js";
import { listed } from "../base/words.js";
import { ask } from "../forms/dialog.js";
import { asCommand, commandFields, membersOf } from "./members.js";

/** @param {Element} element @param {SideProps} seated @param {CouncilMember} me */
export function changeCommand(element, { view, connection, side }, me) {
  ask(element, {
    title: "Your command",
    schema: commandFields(view, side, me),
    value: me,
    confirm: "Save",
    submit: (_, changes) => connection.send("commander", asCommand(changes)),
  });
}

/** @param {Element} element @param {SideProps} seated @param {CouncilMember} me */
export function troopsOnOffer(element, seated, me) {
  const { view, side } = seated;
  const held = membersOf(view, side).flatMap(({ commands }) => commands);
  const free = view.sides[side].troops.filter((name) => !held.includes(name));
  const hasPost = me.general || me.commands.length > 0;
  if (hasPost || me.played_by !== "players" || free.length === 0) return null;
  return h(
    "section.panel.resting.foremost",
    { key: "troops", "aria-label": "Troops to lead" },
    h("p", `You lead no troops yet. ${listed(free)} could be yours.`),
    h("button.primary", { onclick: () => changeCommand(element, seated, me) }, "Choose troops"),
  );
}
