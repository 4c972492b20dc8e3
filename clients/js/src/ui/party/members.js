/** A side's commanders, as its players and the GM both read them. */

/** @import { CommanderPost, Council, CouncilMember, View } from "../../sdk/protocol.js" */
/** @import { Schema } from "../base/schema.js" */
/** @import { Side } from "../base/words.js" */
/** @import { SeatProps } from "../stage/stage.js" */
import { h } from "../base/dom.js";
import { capitalised, listed } from "../base/words.js";

/** @typedef {SeatProps & {side: Side}} SideProps */

const STAND_INS = { players: "", gm: "played by the GM", autopilot: "played by the autopilot" };
export const DISCORD_ID = {
  type: "string",
  title: "Discord user ID",
  nullable: true,
  description: "To be mentioned when it is your side’s move. In Discord, use Copy User ID.",
};

/** @type {(view: View, side: Side) => CouncilMember[]} */
export const membersOf = (view, side) => view.sides[side].council?.members ?? [];

/** @param {CommanderPost & {name?: string}} post @param {string} [none] If that is nothing. */
export function postInWords(post, none = "no troops of their own") {
  const { name, general, character, commands, played_by } = post;
  const parts = [
    general && "general",
    character && character !== name && `as ${character}`,
    commands.length > 0 && `commands ${listed(commands)}`,
    STAND_INS[played_by],
  ];
  return capitalised(parts.filter(Boolean).join(" · ") || none);
}

/** @type {(council: Council, owner: string) => "Thinking" | "Sealed" | null} */
export function progress({ owners, waiting }, owner) {
  if (waiting.includes(owner)) return "Thinking";
  return Object.values(owners).includes(owner) ? "Sealed" : null;
}

/**
 * The name, whether they are connected, whether they have sealed, and their character's fate.
 * @param {SideProps} seated
 * @param {{id: string, name: string, played_by?: string, fate?: string | null}} owner
 */
export function nameLine({ view, connection, side }, { id, name, played_by, fate }) {
  const state = progress(/** @type {Council} */ (view.sides[side].council), id);
  const online = connection.presence?.names[side]?.includes(name);
  return h(
    "span.member-line",
    { class: fate && "fated" },
    played_by === "players" &&
      h("span.dot", {
        class: online && "sound",
        role: "img",
        "aria-label": online ? "Here" : "Away",
      }),
    h("b", name),
    id === view.commander && h("span.muted", "(you)"),
    state && h("span.tag", { class: state === "Sealed" && "sound" }, state),
    fate && h("span.problem.fate", fate),
  );
}

/**
 * The fields of a `commander` command. Only the GM can take what another commander holds.
 * @param {View} view
 * @param {Side} side
 * @param {CouncilMember} [member] Without one, for a newcomer.
 * @returns {Schema}
 */
export function commandFields(view, side, member) {
  const others = membersOf(view, side).filter(({ id }) => id !== member?.id);
  const isGm = view.seat === "gm";
  /** @type {(names: string[], held: (other: CouncilMember) => (string | null)[]) => Schema} */
  const choice = (names, held) => {
    const holder = (/** @type {string} */ name) => others.find((x) => held(x).includes(name))?.name;
    const open = [...new Set(names)].filter((name) => isGm || !holder(name));
    const labels = open.map((name) => [name, holder(name) ? `${name} (${holder(name)})` : name]);
    return { type: "string", enum: open, labels: Object.fromEntries(labels) };
  };
  const { troops, characters } = view.sides[side];
  const units = choice([...troops, ...(member?.commands ?? [])], (other) => other.commands);
  const own = member?.character ? [member.character] : [];
  const people = choice([...characters, ...own], (other) => [other.character]);
  const fields = {
    name: { type: "string", title: isGm ? "Name" : "Your character’s name", maxLength: 40 },
    commands: units.enum?.length && { type: "array", title: "Troops to command", items: units },
    character: people.enum?.length && {
      ...people,
      title: "In the force as",
      nullable: true,
      labels: { ...people.labels, "": "Someone new" },
    },
    general: (isGm || !others.some((other) => other.general)) && {
      type: "boolean",
      title: "General",
      description: "Decides for the whole side, and for troops that nobody commands.",
    },
    discord_id: view.discord && DISCORD_ID,
  };
  const offered = Object.entries(fields).filter(([, field]) => field);
  return { properties: /** @type {any} */ (Object.fromEntries(offered)), required: ["name"] };
}

/** A form has null for nobody, which to the server would mean no change. @param {any} fields */
export const asCommand = (fields) => ({
  ...fields,
  character: fields.character === null ? "" : fields.character,
  discord_id: fields.discord_id === null ? "" : fields.discord_id,
});
